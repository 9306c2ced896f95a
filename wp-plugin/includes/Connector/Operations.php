<?php
/**
 * All that the edge can ask of the shop.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Connector;

use Lintel\Catalog\Changes;
use Lintel\Catalog\LiveStock;
use Lintel\Catalog\Scan;
use Lintel\Connection;
use Lintel\Consent\Consents;
use Lintel\Orders\Ordering;
use Lintel\Orders\Quote;
use Lintel\Orders\Reading;
use Lintel\Plugin;
use Lintel\Profile;
use Lintel\Refunds\Refunding;
use Lintel\Refunds\Requests;
use Lintel\Settings;
use Throwable;
use WP_Error;

/**
 * Their inputs and outputs are defined in shared/connector.ts.
 */
final class Operations {
	/** The skills that move money. */
	private const OFF_BY_DEFAULT = array( 'place_order', 'request_refund' );

	/**
	 * Checks that a request is the edge's, is fresh and is new, and gives its nonce.
	 *
	 * @param Connection $connection This site's connection.
	 * @param string     $operation  What is asked.
	 * @param string     $body       Its input, as JSON.
	 * @param string     $signature  The edge's signature.
	 * @return string|WP_Error
	 */
	public static function admit( Connection $connection, string $operation, string $body, string $signature ) {
		$nonce = Signature::verify( $connection, $operation, $body, $signature );
		if ( is_wp_error( $nonce ) || Nonces::spend( $nonce ) ) {
			return $nonce;
		}
		return new WP_Error( 'replayed', 'This request has been made before.' );
	}

	/**
	 * Runs an operation that was admitted, and gives the signed reply.
	 *
	 * @param Connection $connection This site's connection.
	 * @param string     $operation  What is asked.
	 * @param string     $body       Its input, as JSON.
	 * @param string     $nonce      What `admit` gave.
	 */
	public static function run( Connection $connection, string $operation, string $body, string $nonce ): string {
		try {
			$reply = array( 'result' => self::dispatch( $connection, $operation, new Input( $body ) ) );
		} catch ( Refusal $refusal ) {
			$reply = $refusal->reply();
		} catch ( Throwable $error ) {
			// Its message could hold anything, so it stays on this server.
			error_log( "Lintel's \"$operation\" failed: $error" ); // phpcs:ignore WordPress.PHP.DevelopmentFunctions
			$reply = ( new Refusal( 'shop_failed', 'PHP failed in the shop. Its error log has the cause.' ) )->reply();
		}
		return Signature::reply( $connection, $nonce, $reply );
	}

	/**
	 * Runs an operation.
	 *
	 * @param Connection $connection This site's connection.
	 * @param string     $operation  What is asked.
	 * @param Input      $input      Its input.
	 * @return array<string, mixed>
	 * @throws Refusal If the shop will not or cannot.
	 */
	private static function dispatch( Connection $connection, string $operation, Input $input ): array {
		switch ( $operation ) {
			case 'prove':
				return array( 'profile' => Profile::as_loaded() );
			case 'changes':
				return array(
					'profile' => Profile::as_loaded(),
					'catalog' => Plugin::has_woocommerce() ? Changes::read( $connection, $input->integers( 'acknowledge' ) ) : null,
				);
			case 'scan':
				self::require_woocommerce();
				return Scan::page( $connection, $input->integer( 'after' ), $input->has( 'categories' ) );
			case 'stock':
				self::require_skill( 'check_availability' );
				return LiveStock::read( $input->strings( 'ids' ), $input->strings( 'skus' ) );
			case 'basket':
				self::require_skill( $input->string( 'skill' ) );
				return LiveStock::read( $input->strings( 'ids' ), $input->strings( 'skus' ) );
			case 'quote':
				self::require_skill( 'quote_cart' );
				return Quote::give( $input->object( 'basket' ), $input->string( 'agent' ) );
			case 'appraise':
				self::require_skill( 'place_order' );
				return Ordering::appraise( $input->object( 'basket' ) );
			case 'order':
				self::require_skill( 'place_order' );
				return Ordering::order( $input );
			case 'mandates':
				// It orders nothing, and what was begun must be settled even once the skill is off.
				self::require_woocommerce();
				return Ordering::states( $input->strings( 'references', Shape::ORDER_REFERENCE ), $input->strings( 'close' ) );
			case 'orders':
				self::require_skill( $input->string( 'skill' ) );
				return Reading::orders( $input );
			case 'refund':
				self::require_skill( Requests::ACTION );
				return array( 'refund' => Refunding::request( $input ) );
			case 'refunds':
				self::require_woocommerce();
				return array( 'refunds' => array_map( array( Requests::class, 'read' ), $input->strings( 'references', Shape::REFUND_REFERENCE ) ) );
			case 'end_consent':
				return array( 'ended' => Consents::remove( $input->string( 'consent', Shape::CONSENT ) ) );
			default:
				throw new Refusal( 'unknown_operation', 'Lintel ' . Plugin::VERSION . ' for WordPress does not have this operation. Update the plugin.' );
		}
	}

	/**
	 * Refuses without WooCommerce.
	 *
	 * @throws Refusal If it is not running.
	 */
	private static function require_woocommerce(): void {
		if ( ! Plugin::has_woocommerce() ) {
			throw new Refusal( 'closed', 'WooCommerce is not active.' );
		}
	}

	/**
	 * Refuses what the owner has switched off, whatever the edge believes.
	 *
	 * @param string $skill The skill that the operation serves.
	 * @throws Refusal If agents may not use it now.
	 */
	public static function require_skill( string $skill ): void {
		self::require_woocommerce();
		$settings = Settings::get();
		$is_on    = $settings['skills'][ $skill ] ?? ! in_array( $skill, self::OFF_BY_DEFAULT, true );
		if ( $settings['paused'] || Profile::is_coming_soon() || ! $is_on ) {
			throw new Refusal( 'closed', 'The shop is not offering this to agents.' );
		}
	}
}
