<?php
namespace Lintel\Admin;
final class AuditRoutes {
	public static function register(): void {}
}
