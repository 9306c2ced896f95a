<?php
/**
 * The admin screen's routes for agents' orders.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Admin;

use Lintel\Connection;
use Lintel\Connector\Refusal;
use Lintel\Edge\Client;
use Lintel\Orders\Approvals;
use Lintel\Orders\Mandates;
use Lintel\Orders\Ordering;
use Lintel\Orders\Rules;
use Lintel\Orders\Sales;
use Lintel\Plugin;
use Lintel\Settings;
use WC_Order;
use WP_Error;
use WP_REST_Request;

/**
 * Their types are in shared/orders.ts. They exist only while WooCommerce runs.
 */
final class OrderRoutes {
	private const DRY_RUN = array(
		'guardrails' => Rules::GUARDRAILS,
		'total'      => Rules::AMOUNT,
		'country'    => Rules::COUNTRY,
		'items'      => array(
			'type'     => 'array',
			'required' => true,
			'maxItems' => 50,
			'items'    => array(
				'type'       => 'object',
				'properties' => array(
					'id'       => Rules::ID,
					'quantity' => Rules::COUNT,
				),
			),
		),
	);

	private const APPROVE = array(
		'checked_failures' => array(
			'type'    => 'integer',
			'minimum' => 0,
			'default' => 0,
		),
	);

	private const SALES = array(
		'days' => array(
			'type'    => 'integer',
			'minimum' => 1,
			'maximum' => 366,
			'default' => 30,
		),
	);

	/**
	 * Registers them.
	 */
	public static function register(): void {
		if ( ! Plugin::has_woocommerce() ) {
			return;
		}
		self::add( 'GET', 'approvals', static fn(): array => array( 'approvals' => Approvals::all() ) );
		self::add( 'GET', 'approvals/count', static fn(): array => array( 'count' => Connection::current() ? Mandates::count_waiting() : 0 ) );
		self::add( 'POST', 'approvals/(?P<id>\d+)/approve', array( self::class, 'approve' ), self::APPROVE );
		self::add( 'POST', 'approvals/(?P<id>\d+)/decline', array( self::class, 'decline' ) );
		self::add( 'POST', 'guardrails/dry-run', array( self::class, 'dry_run' ), self::DRY_RUN );
		self::add( 'GET', 'sales', static fn( WP_REST_Request $request ): array => Sales::by_day( (int) $request['days'] ), self::SALES );
	}

	/**
	 * Approves a waiting request.
	 *
	 * @param WP_REST_Request $request Names it.
	 * @return array<string, mixed>
	 */
	public static function approve( WP_REST_Request $request ): array {
		$row   = Approvals::approve( self::connection(), (int) $request['id'], (int) $request['checked_failures'] );
		$order = new WC_Order( $row['order_id'] );
		$order->add_order_note( __( 'Approved in Lintel.', 'lintel' ), 0, true );
		return array(
			'approvals' => Approvals::all(),
			'order'     => Approvals::link( $order ),
		) + wp_array_slice_assoc( $row['details'], array( 'repayment' ) );
	}

	/**
	 * Declines a waiting request.
	 *
	 * @param WP_REST_Request $request Names it.
	 * @return array<string, mixed>
	 */
	public static function decline( WP_REST_Request $request ): array {
		self::connection();
		Approvals::decline( (int) $request['id'] );
		return array( 'approvals' => Approvals::all() );
	}

	/**
	 * Has the edge judge an imagined order.
	 *
	 * @param WP_REST_Request $request Describes it.
	 * @return array<string, mixed>|WP_Error
	 * @throws Refusal If it names no product.
	 */
	public static function dry_run( WP_REST_Request $request ) {
		$lines = array();
		foreach ( $request['items'] as $item ) {
			$product = wc_get_product( (int) $item['id'] );
			if ( ! $product ) {
				/* translators: %s: a product's id */
				throw new Refusal( 'unknown_product', sprintf( __( 'There is no product %s.', 'lintel' ), $item['id'] ) );
			}
			$lines[] = Ordering::line( $product, $item['quantity'] );
		}
		$trial  = array(
			'guardrails' => Rules::with_currency( $request['guardrails'] ? array( 'currency' => null ) + $request['guardrails'] : Settings::get()['guardrails'] ),
			'facts'      => array(
				'total'    => $request['total'],
				'currency' => strtoupper( get_woocommerce_currency() ),
				'country'  => $request['country'],
				'lines'    => $lines,
			),
		);
		$result = Client::call( self::connection(), 'orders/dry-run', $trial );
		return is_wp_error( $result ) ? Routes::failure( $result ) : $result;
	}

	/**
	 * Registers a route whose refusals reach the screen as errors.
	 *
	 * @param string               $method  The HTTP method.
	 * @param string               $name    The last part of its path.
	 * @param callable             $handler Its handler.
	 * @param array<string, mixed> $args    The schema of each parameter.
	 */
	private static function add( string $method, string $name, callable $handler, array $args = array() ): void {
		$guarded = static function ( WP_REST_Request $request ) use ( $handler ) {
			try {
				return $handler( $request );
			} catch ( Refusal $refusal ) {
				return Routes::failure( new WP_Error( $refusal->reason, wp_specialchars_decode( $refusal->getMessage(), ENT_QUOTES ) ) );
			}
		};
		Routes::add( $method, $name, $guarded, $args );
	}

	/**
	 * This site's connection. A copy of a site has none, and so decides nothing.
	 *
	 * @throws Refusal If there is none.
	 */
	private static function connection(): Connection {
		$connection = Connection::current();
		if ( ! $connection ) {
			throw new Refusal( 'not_connected', __( 'This site is not connected to an edge.', 'lintel' ) );
		}
		return $connection;
	}
}
