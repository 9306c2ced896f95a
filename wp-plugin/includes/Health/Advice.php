<?php
/**
 * Findings in the owner's words.
 *
 * @package Lintel
 */

declare( strict_types=1 );

namespace Lintel\Health;

/**
 * Turns a code into `HealthCheck` of shared/health.ts.
 *
 * @phpstan-type Fault array{string, string, string, string}
 * @phpstan-type Check array{id: string, code: string, status: string, label: string, cause: string, fix: string, detail?: string}
 */
final class Advice {
	/**
	 * Describes one test's result.
	 *
	 * @param string $id     Which test.
	 * @param string $code   What it found.
	 * @param string $detail What was seen.
	 * @return Check
	 */
	public static function check( string $id, string $code, string $detail = '' ): array {
		list( $status, $label, $cause, $fix ) = 'ok' === $code ? array( 'good', self::passed()[ $id ] ?? $id, '', '' ) : ( self::faults()[ $code ] ?? self::unknown() );

		$check = compact( 'id', 'code', 'status', 'label', 'cause', 'fix' );
		return '' === $detail ? $check : $check + compact( 'detail' );
	}

	/**
	 * Whether there is advice for a code.
	 *
	 * @param string $code Any error's.
	 */
	public static function knows( string $code ): bool {
		return isset( self::faults()[ $code ] );
	}

	/**
	 * A fault's cause and fix, for an error message.
	 *
	 * @param string $code One that is known.
	 */
	public static function in_brief( string $code ): string {
		return implode( ' ', array_slice( self::faults()[ $code ], 2 ) );
	}

	/**
	 * By code: how bad it is, the finding, its cause and its fix. docs/hosting.md lists the same codes.
	 *
	 * @return array<string, Fault>
	 */
	private static function faults(): array {
		return Faults\ReachingTheShop::all() + Faults\ReachingTheEdge::all() + Faults\OwnDomain::all() + Faults\InsideWordPress::all();
	}

	/**
	 * What to say of any other code, such as one from a newer edge.
	 *
	 * @return Fault
	 */
	private static function unknown(): array {
		return array(
			'warning',
			__( 'The edge reports a problem', 'lintel' ),
			__( 'One of its requests to this site did not go as it should.', 'lintel' ),
			__( 'Update Lintel and test again. If it stays, send the detail to the edge’s operator.', 'lintel' ),
		);
	}

	/**
	 * What to say of each test that passed.
	 *
	 * @return array<string, string>
	 */
	private static function passed(): array {
		return array(
			'edge'          => __( 'This site can reach the edge', 'lintel' ),
			'connector'     => __( 'The edge can reach this site', 'lintel' ),
			'proxy'         => __( 'The MCP address on your domain works', 'lintel' ),
			'authorization' => __( 'The Authorization header gets through', 'lintel' ),
			'well_known'    => __( 'Agents can read your agent card', 'lintel' ),
			'clock'         => __( 'This server’s clock is right', 'lintel' ),
			'output'        => __( 'No plugin prints stray text', 'lintel' ),
			'shop'          => __( 'The shop is open to agents', 'lintel' ),
			'audit_log'     => __( 'No change to the activity log has been seen', 'lintel' ),
			'rest'          => __( 'The Lintel screen can use the REST API', 'lintel' ),
		);
	}
}
