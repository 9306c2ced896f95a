// Writes languages/lintel.pot from the PHP and the TypeScript. It needs GNU gettext's xgettext.
import { execFileSync } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import ts from 'typescript';

// prettier-ignore
const KEYWORDS = [
	'__', '_e', 'esc_html__', 'esc_html_e', 'esc_attr__', 'esc_attr_e',
	'_x:1,2c', '_n:1,2', '_nx:1,2,4c',
];

function filesIn( folder, pattern ) {
	return fs
		.readdirSync( folder, { recursive: true } )
		.filter( ( name ) => pattern.test( name ) )
		.map( ( name ) => `${ folder }/${ name }` )
		.sort();
}

function toJavaScript( fileName ) {
	const compilerOptions = { target: 'esnext', jsx: 'react' };
	const source = fs.readFileSync( fileName, 'utf8' );
	return ts.transpileModule( source, { fileName, compilerOptions } )
		.outputText;
}

// WordPress finds a script's translations by the name of its built file, so xgettext must see that.
const scratch = fs.mkdtempSync( join( tmpdir(), 'lintel-' ) );
try {
	fs.mkdirSync( join( scratch, 'build' ) );
	fs.writeFileSync(
		join( scratch, 'build/index.js' ),
		filesIn( 'src', /\.tsx?$/ )
			.map( toJavaScript )
			.join( '\n' )
	);
	fs.mkdirSync( 'languages', { recursive: true } );
	execFileSync(
		'xgettext',
		[
			...KEYWORDS.map( ( keyword ) => `--keyword=${ keyword }` ),
			'--from-code=UTF-8',
			'--add-comments=translators:',
			'--add-location=file',
			'--package-name=Lintel',
			'--copyright-holder=The Lintel authors',
			'--output=languages/lintel.pot',
			`--directory=${ scratch }`,
			'--directory=.',
			'build/index.js',
			...filesIn( 'includes', /\.php$/ ),
		],
		{ stdio: 'inherit' }
	);
} finally {
	fs.rmSync( scratch, { recursive: true } );
}
