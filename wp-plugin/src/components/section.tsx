import { Card, CardBody } from '@wordpress/components';
import type { ReactNode } from 'react';

interface Props {
	title: string;
	description?: string;
	children: ReactNode;
}

export function Section( { title, description, children }: Props ) {
	return (
		<Card>
			<CardBody className="lintel-section lintel-stack">
				<div>
					<h2>{ title }</h2>
					{ description && (
						<p className="lintel-muted">{ description }</p>
					) }
				</div>
				{ children }
			</CardBody>
		</Card>
	);
}
