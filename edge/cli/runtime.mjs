// How Deno is started to run the bundle. The benchmark starts it in the same way.

export const FLAGS = [
  "--allow-all",
  "--no-config",
  "--no-lock",
  "--unstable-kv",
  "--unstable-cron",
  // On a large machine V8 would let a hundred megabytes of garbage gather between collections.
  "--v8-flags=--max-semi-space-size=8,--heap-growing-percent=50",
];

export const ENVIRONMENT = {
  DENO_NO_UPDATE_CHECK: "1",
  DENO_NO_PACKAGE_JSON: "1",
  // Without this, glibc keeps the memory of a freed index for itself.
  MALLOC_MMAP_THRESHOLD_: String(1024 * 1024),
};
