import { __ } from '@wordpress/i18n';

export function Disclosure() {
	return (
		<div className="lintel-disclosure">
			<div>
				<h3>{ __( 'Sent to the edge', 'lintel' ) }</h3>
				<ul>
					<li>
						{ __(
							'Your site’s address, name and language, and your Lintel settings',
							'lintel'
						) }
					</li>
					<li>
						{ __(
							'The products any visitor can see, with prices and stock',
							'lintel'
						) }
					</li>
					<li>
						{ __(
							'Agents’ requests, and the IP addresses they come from',
							'lintel'
						) }
					</li>
					<li>
						{ __(
							'Baskets that agents price or order, and the orders that a shopper lets an agent see. These, and names and addresses, pass through and are not kept',
							'lintel'
						) }
					</li>
				</ul>
			</div>
			<div>
				<h3>{ __( 'Stays on your site', 'lintel' ) }</h3>
				<ul>
					<li>
						{ __(
							'Your customer list, passwords and payment details',
							'lintel'
						) }
					</li>
					<li>
						{ __( 'Draft, private and hidden products', 'lintel' ) }
					</li>
					<li>
						{ __(
							'Any product or category that you exclude',
							'lintel'
						) }
					</li>
				</ul>
			</div>
		</div>
	);
}
