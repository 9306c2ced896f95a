<?php
/**
 * Orders and refunds that wait for the owner.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Orders;

use Lintel\Connection;
use Lintel\Connector\Operations;
use Lintel\Connector\Refusal;
use Lintel\Connector\Shopper;
use Lintel\Edge\Client;
use Lintel\Refunds\Failures;
use Lintel\Refunds\Refunding;
use Lintel\Refunds\Requests;
use WC_Order;

/**
 * A waiting order is only a request: it holds no stock, and is no WooCommerce order yet.
 *
 * @phpstan-import-type Row from Mandates
 */
final class Approvals {
	/**
	 * Queues the prepared cart, and emails the owner.
	 *
	 * @param Row                   $row      The mandate, under its lock.
	 * @param string                $agent    The agent's name.
	 * @param array<string, string> $price    The order's total and currency.
	 * @param array<string, mixed>  $referral Why it waits, and until when.
	 * @return Row
	 */
	public static function queue( array $row, string $agent, array $price, array $referral ): array {
		$address = WC()->cart->needs_shipping() ? WC()->customer->get_shipping() : WC()->customer->get_billing();
		$line    = static fn( array $item ): array => array(
			'name'     => self::plain( Quote::name( $item ) ),
			'quantity' => (int) $item['quantity'],
		);

		$row['state']    = 'waiting';
		$row['lapses']   = (int) $referral['lapses_at'];
		$row['details'] += $price + array(
			'agent_name' => $agent,
			'reasons'    => $referral['reasons'],
			'lines'      => array_map( $line, array_values( WC()->cart->get_cart() ) ),
			'customer'   => array(
				'name'    => self::plain( WC()->customer->get_billing_first_name() . ' ' . WC()->customer->get_billing_last_name() ),
				'email'   => WC()->customer->get_billing_email(),
				'address' => self::plain( WC()->countries->get_formatted_address( $address, ', ' ) ),
			),
		);
		self::email( Mandates::save( $row ) );
		return $row;
	}

	/**
	 * The queue, in the shape of `Approval` in shared/orders.ts.
	 *
	 * @return array<array<string, mixed>>
	 */
	public static function all(): array {
		return array_map(
			static fn( array $row ): array => ( Mandates::is_refund( $row ) ? Refunding::for_queue( $row ) : array( 'kind' => 'order' ) ) + array(
				'id'             => $row['id'],
				'agent'          => $row['details']['agent_name'],
				'payment_method' => $row['details']['basket']['payment_method'] ?? null,
				'created_at'     => gmdate( 'c', $row['created'] ),
				'lapses_at'      => gmdate( 'c', $row['lapses'] ),
			) + wp_array_slice_assoc( $row['details'], array( 'action', 'reasons', 'total', 'currency', 'lines', 'customer' ) ),
			Connection::current() ? Mandates::waiting() : array()
		);
	}

	/**
	 * Makes a waiting refund, or a waiting order at today's price. If it cannot, it goes on waiting.
	 *
	 * @param Connection $connection This site's connection.
	 * @param int        $id         Its row.
	 * @param int        $checked    For a refund, how many failures the owner has looked up.
	 * @return Row
	 * @throws Refusal If it cannot be made now.
	 */
	public static function approve( Connection $connection, int $id, int $checked ): array {
		$row = self::decide(
			$id,
			static function ( array $row ) use ( $connection, $checked ): array {
				if ( Mandates::is_refund( $row ) ) {
					return Refunding::approve( $connection, $row, $checked );
				}
				Operations::require_skill( 'place_order' );
				return Checkout::finish( Shopper::with_empty_cart( static fn(): array => self::place( $connection, $row ) ) );
			}
		);
		if ( ! in_array( $row['state'], array( 'ordered', 'refunded' ), true ) ) {
			throw new Refusal( 'order_refused', __( 'WooCommerce could not save the order. Its log has the cause.', 'lintel' ) );
		}
		if ( 'ordered' === $row['state'] ) {
			PayLink::announce( $row['order_id'] );
		}
		return $row;
	}

	/**
	 * Declines a waiting request.
	 *
	 * @param int $id Its row.
	 */
	public static function decline( int $id ): void {
		self::decide(
			$id,
			static fn( array $row ): array => Mandates::is_refund( $row )
				? Requests::close( $row, 'approval_declined', 'The owner declined this refund.' )
				: Mandates::close( $row, 'approval_declined', 'The owner declined this order.' )
		);
	}

	/**
	 * An order in the shape of `OrderLink` in shared/orders.ts.
	 *
	 * @param WC_Order $order The order.
	 * @return array<string, mixed>
	 */
	public static function link( WC_Order $order ): array {
		return array(
			'id'       => $order->get_id(),
			'number'   => (string) $order->get_order_number(),
			'edit_url' => $order->get_edit_order_url(),
		);
	}

	/**
	 * Acts on a request if it still waits, and no one else is acting on it.
	 *
	 * @param int               $id     Its row.
	 * @param callable(Row):Row $action What to do.
	 * @return Row
	 * @throws Refusal If it does not wait.
	 */
	private static function decide( int $id, callable $action ): array {
		ignore_user_abort( true );
		Nudge::send_later();
		$found = Mandates::by_id( $id );
		if ( ! $found ) {
			throw new Refusal( 'not_waiting', __( 'There is no such request.', 'lintel' ) );
		}
		$decided = Mandates::is_refund( $found )
			? Requests::exclusively( $found['order_id'], static fn(): array => $action( self::still_waiting( Mandates::by_id( $id ) ) ) )
			: Mandates::exclusively( $found['reference'], static fn(): array => $action( self::still_waiting( Standing::tidy( $found['reference'] ) ) ) );
		if ( ! $decided ) {
			throw new Refusal( 'busy', __( 'This request is being worked on. Try again in a moment.', 'lintel' ) );
		}
		return $decided;
	}

	/**
	 * A request that has yet to be decided.
	 *
	 * @param Row|null $row Its row, under its lock.
	 * @return Row
	 * @throws Refusal If it does not wait.
	 */
	private static function still_waiting( ?array $row ): array {
		if ( ! $row || 'waiting' !== $row['state'] ) {
			throw new Refusal( 'not_waiting', __( 'This request has already been approved or declined, or has lapsed.', 'lintel' ) );
		}
		return $row;
	}

	/**
	 * Prices a request again in an empty cart, and orders it if the edge agrees.
	 *
	 * @param Connection $connection This site's connection.
	 * @param Row        $row        The request, under its lock.
	 * @return Row
	 */
	private static function place( Connection $connection, array $row ): array {
		$name = Ordering::trusted_name( $row['details']['agent'] );
		Checkout::prepare( $row['details']['basket'] );
		$appraisal = Ordering::appraise_cart();
		self::clear_with_edge( $connection, $row, $appraisal );
		return Checkout::place( $row, wp_array_slice_assoc( $appraisal['facts'], array( 'total', 'currency' ) ), $name );
	}

	/**
	 * Has the edge check the mandate's amount and the guardrails again. It calls nobody back.
	 *
	 * @param Connection           $connection This site's connection.
	 * @param Row                  $row        The request.
	 * @param array<string, mixed> $appraisal  Its price today.
	 * @throws Refusal If the order may not be made.
	 */
	private static function clear_with_edge( Connection $connection, array $row, array $appraisal ): void {
		$answer = Client::call( $connection, 'orders/approve', $appraisal + wp_array_slice_assoc( $row['details'], array( 'mandate', 'reasons' ) ) );
		if ( is_wp_error( $answer ) ) {
			throw new Refusal( (string) $answer->get_error_code(), $answer->get_error_message() );
		}
		if ( $answer['rejected_by'] ) {
			/* translators: %s: the names of guardrails */
			throw new Refusal( 'guardrail_rejected', sprintf( __( 'Your guardrails now reject this order (%s).', 'lintel' ), implode( ', ', $answer['rejected_by'] ) ) );
		}
		if ( ! $answer['admitted'] ) {
			$row['details']['reasons'] = $answer['reasons'];
			Mandates::save( $row );
			throw new Refusal( 'new_reasons', __( 'This order is now outside another of your guardrails. Look at it again before you approve it.', 'lintel' ) );
		}
	}

	/**
	 * Tells the owner that a request waits. The shopper's details and reason stay in WordPress.
	 *
	 * @param Row $row The request.
	 */
	public static function email( array $row ): void {
		$details = $row['details'];
		$total   = self::price( $details['total'] ?? $details['amount'], $details['currency'] );
		if ( Mandates::is_refund( $row ) ) {
			/* translators: %s: an amount of money */
			$subject = __( 'A refund of %s awaits your approval', 'lintel' );
			/* translators: 1: an agent's name, 2: an amount of money */
			$opening = __( '%1$s asks for a refund of %2$s.', 'lintel' );
		} else {
			/* translators: %s: an amount of money */
			$subject = __( 'An order for %s awaits your approval', 'lintel' );
			/* translators: 1: an agent's name, 2: an amount of money */
			$opening = __( '%1$s wants to place an order for %2$s:', 'lintel' );
		}
		$failures   = Mandates::is_refund( $row ) ? Failures::of_order( $row['order_id'] ) : array();
		$paragraphs = array(
			sprintf( $opening, $details['agent_name'], $total ),
			implode( "\n", array_map( static fn( array $line ): string => "{$line['quantity']} × {$line['name']}", $details['lines'] ) ),
			implode( "\n", array_map( static fn( array $failure ): string => Failures::describe( $failure, $details['currency'] ), $failures ) ),
			/* translators: %s: a date and time */
			sprintf( __( 'Approve or decline it by %s, or it lapses:', 'lintel' ), wp_date( wc_date_format() . ' ' . wc_time_format(), $row['lapses'] ) ),
			admin_url( 'admin.php?page=lintel#orders' ),
		);
		self::mail_owner( sprintf( $subject, $total ), $paragraphs );
	}

	/**
	 * Writes to whoever gets WooCommerce's new-order emails.
	 *
	 * @param string   $subject    Plain text.
	 * @param string[] $paragraphs Plain text. Empty ones are left out.
	 */
	public static function mail_owner( string $subject, array $paragraphs ): void {
		$to = get_option( 'woocommerce_new_order_settings' )['recipient'] ?? '';
		wp_mail( $to ? $to : get_option( 'admin_email' ), $subject, implode( "\n\n", array_filter( $paragraphs ) ) );
	}

	/**
	 * An amount of money as plain text.
	 *
	 * @param string $amount   In major units.
	 * @param string $currency Its code.
	 */
	public static function price( string $amount, string $currency ): string {
		return self::plain( wc_price( (float) $amount, compact( 'currency' ) ) );
	}

	/**
	 * HTML as plain text.
	 *
	 * @param string $html What WooCommerce gave.
	 */
	public static function plain( string $html ): string {
		return html_entity_decode( wp_strip_all_tags( $html ), ENT_QUOTES, 'UTF-8' );
	}
}
