<?php
namespace Lintel\Admin;
final class CustomSkillRoutes {
	public static function register(): void {}
}
