<?php
/**
 * What any visitor can learn about the shop.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Catalog;

/**
 * Reads it in the shape of `StoreFacts` in shared/connector.ts.
 */
final class Facts {
	/** WooCommerce has no setting for a contact page, so it is known by its slug. */
	private const CONTACT_SLUGS = array( 'contact', 'contact-us', 'kontakt', 'contacto', 'contatti', 'contato' );

	/**
	 * The facts.
	 *
	 * @return array<string, mixed>
	 */
	public static function read(): array {
		$countries = WC()->countries;
		$gateways  = array_filter( WC()->payment_gateways()->payment_gateways(), static fn( $gateway ): bool => 'yes' === $gateway->enabled );
		$titles    = array_map( static fn( $gateway ): string => mb_substr( wp_strip_all_tags( (string) $gateway->get_title() ), 0, 100 ), $gateways );
		return array(
			'country'         => $countries->get_base_country(),
			'sells_to'        => self::countries( array_keys( $countries->get_allowed_countries() ) ),
			'ships_to'        => self::countries( self::shipping_countries() ),
			'payment_methods' => array_slice( array_values( array_filter( $titles ) ), 0, 30 ),
			'pages'           => self::pages(),
		);
	}

	/**
	 * The countries that the settings allow and that some shipping method covers, in whole or part.
	 *
	 * @return string[]
	 */
	private static function shipping_countries(): array {
		$allowed = wc_shipping_enabled() ? array_keys( WC()->countries->get_shipping_countries() ) : array();
		$covered = array();
		foreach ( array( 0, ...array_keys( \WC_Shipping_Zones::get_zones() ) ) as $id ) {
			$zone    = new \WC_Shipping_Zone( $id );
			$methods = array_diff( array_column( $zone->get_shipping_methods( true ), 'id' ), array( 'local_pickup' ) );
			if ( $methods ) {
				array_push( $covered, ...( self::zone_countries( $zone ) ?? $allowed ) );
			}
		}
		return array_intersect( $allowed, $covered );
	}

	/**
	 * The countries that a zone names, or null for a zone that takes any.
	 *
	 * @param \WC_Shipping_Zone $zone The zone.
	 * @return string[]|null
	 */
	private static function zone_countries( \WC_Shipping_Zone $zone ): ?array {
		$countries = array();
		foreach ( $zone->get_zone_locations() as $location ) {
			if ( 'continent' === $location->type ) {
				array_push( $countries, ...( WC()->countries->get_continents()[ $location->code ]['countries'] ?? array() ) );
			} elseif ( 'postcode' !== $location->type ) {
				$countries[] = explode( ':', $location->code )[0];
			}
		}
		return $countries ? $countries : null;
	}

	/**
	 * Country codes, or one word for all of them.
	 *
	 * @param string[] $codes ISO 3166 codes.
	 * @return string[]|string
	 */
	private static function countries( array $codes ) {
		$all = count( $codes ) === count( WC()->countries->get_countries() );
		return $all ? 'everywhere' : array_values( $codes );
	}

	/**
	 * The policy and contact pages that are published.
	 *
	 * @return array<array{kind: string, url: string}>
	 */
	private static function pages(): array {
		$contact = get_posts(
			array(
				'post_type'     => 'page',
				'post_name__in' => self::CONTACT_SLUGS,
				'fields'        => 'ids',
			)
		);
		$ids     = array(
			'terms'   => wc_terms_and_conditions_page_id(),
			'privacy' => wc_privacy_policy_page_id(),
			'returns' => wc_get_page_id( 'refund_returns' ),
			'contact' => $contact[0] ?? 0,
		);
		$pages   = array();
		foreach ( $ids as $kind => $id ) {
			if ( $id > 0 && is_post_publicly_viewable( $id ) && ! post_password_required( $id ) ) {
				$pages[] = array(
					'kind' => $kind,
					'url'  => (string) get_permalink( $id ),
				);
			}
		}
		return $pages;
	}
}
