<?php
namespace Lintel\Agents;
final class Signposts {
	public static function register(): void {}
}
