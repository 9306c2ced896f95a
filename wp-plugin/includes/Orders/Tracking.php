<?php
/**
 * An order's parcels.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Orders;

use WC_Data_Store;
use WC_Order;

/**
 * An order has no field for tracking, so it is gathered from where shops keep it.
 */
final class Tracking {
	private const MAX_PARCELS = 50;

	/**
	 * Each parcel's carrier, number and link. What is not known is an empty string.
	 *
	 * @param WC_Order $order The order.
	 * @return array<array<string, string>>
	 */
	public static function of( WC_Order $order ): array {
		/**
		 * Filters the parcels that agents are told of.
		 *
		 * @param array<array<string, mixed>> $shipments Each has `carrier`, `number` and `url`, all optional.
		 * @param WC_Order                    $order     The order.
		 */
		$found   = apply_filters( 'lintel_order_shipments', array_merge( self::fulfilments( $order ), self::from_metadata( $order ) ), $order );
		$parcels = array();
		foreach ( array_filter( (array) $found, 'is_array' ) as $shipment ) {
			$parcel = array();
			foreach ( array( 'carrier', 'number', 'url' ) as $field ) {
				$parcel[ $field ] = is_scalar( $shipment[ $field ] ?? null ) ? trim( (string) $shipment[ $field ] ) : '';
			}
			// Some shops record a parcel in two places.
			$parcels[ '' === $parcel['number'] ? $parcel['url'] : $parcel['number'] ] ??= $parcel;
		}
		return array_slice( array_values( $parcels ), 0, self::MAX_PARCELS );
	}

	/**
	 * From WooCommerce's own fulfilments. Drafts are the owner's, and shoppers do not see them.
	 *
	 * @param WC_Order $order The order.
	 * @return array<array<string, mixed>>
	 */
	private static function fulfilments( WC_Order $order ): array {
		// Its class has moved between releases, so it is reached by the name of its store.
		// phpcs:ignore WordPress.NamingConventions.PrefixAllGlobals -- WooCommerce's list of stores.
		if ( ! isset( apply_filters( 'woocommerce_data_stores', array() )['order-fulfillment'] ) ) {
			return array();
		}
		$shipments = array();
		foreach ( WC_Data_Store::load( 'order-fulfillment' )->__call( 'read_fulfillments', array( WC_Order::class, (string) $order->get_id() ) ) as $fulfilment ) {
			if ( $fulfilment->get_is_fulfilled() ) {
				$name        = $fulfilment->get_meta( '_provider_name' );
				$shipments[] = array(
					'carrier' => $name ? $name : $fulfilment->get_meta( '_shipment_provider' ),
					'number'  => $fulfilment->get_meta( '_tracking_number' ),
					'url'     => $fulfilment->get_meta( '_tracking_url' ),
				);
			}
		}
		return $shipments;
	}

	/**
	 * From the metadata of the Shipment Tracking extension, which other plugins also write.
	 *
	 * @param WC_Order $order The order.
	 * @return array<array<string, mixed>>
	 */
	private static function from_metadata( WC_Order $order ): array {
		return array_map(
			static fn( array $item ): array => array(
				'carrier' => empty( $item['custom_tracking_provider'] ) ? $item['tracking_provider'] ?? '' : $item['custom_tracking_provider'],
				'number'  => $item['tracking_number'] ?? '',
				'url'     => $item['custom_tracking_link'] ?? '',
			),
			array_values( array_filter( (array) $order->get_meta( '_wc_shipment_tracking_items' ), 'is_array' ) )
		);
	}
}
