import { Card, CardBody } from '@wordpress/components';
import type { ReactNode } from 'react';

interface Props {
	title: string;
	description?: string;
	/** A control or badge beside the title. */
	aside?: ReactNode;
	children?: ReactNode;
}

export function Section( { title, description, aside, children }: Props ) {
	return (
		<Card as="section" aria-label={ title }>
			<CardBody className="lintel-section lintel-stack">
				<div className="lintel-section__head">
					<div>
						<h2>{ title }</h2>
						{ description && (
							<p className="lintel-muted">{ description }</p>
						) }
					</div>
					{ aside }
				</div>
				{ children }
			</CardBody>
		</Card>
	);
}
