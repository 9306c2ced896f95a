<?php
/**
 * Lintel's entry in WordPress's Site Health.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Health;

use Lintel\Connection;

/**
 * The test is a direct one, so it shows even where a locked REST API breaks the admin screen.
 */
final class SiteHealth {
	/**
	 * The address of the plugin's own health screen.
	 */
	public static function screen_url(): string {
		return admin_url( 'admin.php?page=lintel#health' );
	}

	/**
	 * Adds the test, once there is a connection to test.
	 *
	 * @param array<string, array<string, mixed>> $tests By kind.
	 * @return array<string, array<string, mixed>>
	 */
	public static function add_test( $tests ) {
		if ( Connection::stored() ) {
			$tests['direct']['lintel'] = array(
				'label' => __( 'AI agents', 'lintel' ),
				'test'  => array( self::class, 'run' ),
			);
		}
		return $tests;
	}

	/**
	 * Runs the test.
	 *
	 * @return array<string, mixed>
	 */
	public static function run(): array {
		$report      = Report::read();
		$is_good     = 'good' === $report['status'];
		$description = '';
		foreach ( $report['checks'] as $check ) {
			if ( $is_good ) {
				$description .= '<p>' . esc_html( $check['label'] ) . '</p>';
			} elseif ( 'good' !== $check['status'] ) {
				$detail       = isset( $check['detail'] ) ? '<br><code>' . esc_html( $check['detail'] ) . '</code>' : '';
				$description .= sprintf( '<p><strong>%s</strong><br>%s %s%s</p>', esc_html( $check['label'] ), esc_html( $check['cause'] ), esc_html( $check['fix'] ), $detail );
			}
		}
		return array(
			'test'        => 'lintel',
			'label'       => esc_html( $is_good ? __( 'Lintel has found nothing in the way of AI agents', 'lintel' ) : $report['checks'][0]['label'] ),
			'status'      => 'warning' === $report['status'] ? 'recommended' : $report['status'],
			'badge'       => array(
				'label' => __( 'Lintel', 'lintel' ),
				'color' => 'blue',
			),
			'description' => $description,
			'actions'     => sprintf( '<p><a href="%s">%s</a></p>', esc_url( self::screen_url() ), esc_html__( 'Test again in Lintel', 'lintel' ) ),
		);
	}
}
