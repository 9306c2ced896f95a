// A webpack loader. DataViews' "wp" build keeps each style's source map in a string, where no
// minifier can drop it, and these are most of its size.
module.exports = ( source ) =>
	source.replace( /\/\*# sourceMappingURL=data:[^*]*\*\//g, '' );
