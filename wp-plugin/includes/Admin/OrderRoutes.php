<?php
namespace Lintel\Admin;
final class OrderRoutes {
	public static function register(): void {}
}
