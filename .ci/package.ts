import { packagePlugin } from "./plugin.ts";

console.log(await packagePlugin());
