<?php
namespace Lintel\Orders;
final class Hooks {
	public static function register(): void {}
}
