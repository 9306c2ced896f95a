import type { Edge } from "../edge.ts";
import type { Site } from "../sites/site.ts";

export async function tendCustomSkills(_edge: Edge, _site: Site): Promise<void> {}
