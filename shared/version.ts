import manifest from "../package.json" with { type: "json" };

export const VERSION: string = manifest.version;

/** Tells the plugin that the edge answered, and not something in front of it. */
export const VERSION_HEADER = "lintel-version";
