<?php
/**
 * The admin screen's routes for agents' orders.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Admin;

use Lintel\Connector\Refusal;
use Lintel\Edge\Client;
use Lintel\Orders\Approvals;
use Lintel\Orders\Ordering;
use Lintel\Orders\Queue;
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
		Rest::add( 'GET', 'approvals', static fn(): array => array( 'approvals' => Queue::all() ) );
		Rest::add( 'POST', 'approvals/(?P<id>\d+)/approve', array( self::class, 'approve' ), self::APPROVE );
		Rest::add( 'POST', 'approvals/(?P<id>\d+)/decline', array( self::class, 'decline' ) );
		Rest::add( 'POST', 'guardrails/dry-run', array( self::class, 'dry_run' ), self::DRY_RUN );
		Rest::add( 'GET', 'sales', static fn( WP_REST_Request $request ): array => Sales::by_day( (int) $request['days'] ), self::SALES );
	}

	/**
	 * Approves a waiting request.
	 *
	 * @param WP_REST_Request $request Names it.
	 * @return array<string, mixed>
	 */
	public static function approve( WP_REST_Request $request ): array {
		$row   = Approvals::approve( Rest::connection(), self::id( $request ), (int) $request['checked_failures'] );
		$order = new WC_Order( $row['order_id'] );
		$order->add_order_note( __( 'Approved in Lintel.', 'lintel' ), 0, true );
		return array(
			'approvals' => Queue::all(),
			'order'     => Queue::link( $order ),
		) + wp_array_slice_assoc( $row['details'], array( 'repayment' ) );
	}

	/**
	 * Declines a waiting request.
	 *
	 * @param WP_REST_Request $request Names it.
	 * @return array<string, mixed>
	 */
	public static function decline( WP_REST_Request $request ): array {
		Rest::connection();
		Approvals::decline( self::id( $request ) );
		return array( 'approvals' => Queue::all() );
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
		$trial = array(
			'guardrails' => $request['guardrails'] ? Rules::as_entered( $request['guardrails'] ) : Settings::for_json()['guardrails'],
			'facts'      => array(
				'total'    => $request['total'],
				'currency' => strtoupper( get_woocommerce_currency() ),
				'country'  => $request['country'],
				'lines'    => $lines,
			),
		);
		return Client::call( Rest::connection(), 'orders/dry-run', $trial );
	}

	/**
	 * The id in a route's path. `$request['id']` would prefer one in the body or the query.
	 *
	 * @param WP_REST_Request $request A decision.
	 */
	private static function id( WP_REST_Request $request ): int {
		return (int) $request->get_url_params()['id'];
	}
}
