const config = require( '@wordpress/scripts/config/webpack.config' );

config.module.rules.push( {
	test: /dataviews[\\/]build-wp[\\/]/,
	loader: require.resolve( './strip-source-maps.cjs' ),
} );
// One named file for each part that loads on demand.
config.optimization.splitChunks = false;
// DataViews is such a part, and the only large one.
config.performance = { maxAssetSize: 1_000_000 };
// Minifying it takes most of a build, so that is done once.
config.cache = {
	type: 'filesystem',
	buildDependencies: { config: [ __filename ] },
};
// .ci/plugin.ts tells a current build by its files' times.
config.output.compareBeforeEmit = false;

module.exports = config;
