// A module of its own, so that only the Activity tab loads it, and only this much of the package.
// The "wp" build brings its own components, as WordPress's differ from release to release.
export { DataViews } from '@wordpress/dataviews/wp';
