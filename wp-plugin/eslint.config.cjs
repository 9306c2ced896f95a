const wordpress = require( '@wordpress/eslint-plugin' );

module.exports = [
	...wordpress.configs.recommended,
	{
		rules: {
			'@wordpress/i18n-text-domain': [ 'error', { allowedTextDomain: 'lintel' } ],
			// Types already say what each parameter is.
			'jsdoc/require-param': 'off',
		},
	},
];
