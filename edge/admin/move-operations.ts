import { Registration } from "../../shared/admin.ts";
import { parseOrRefuse } from "../refusal.ts";
import { continueMove, requestMove } from "../sites/move.ts";
import type { AdminOperation } from "./operation.ts";

const Destination = Registration.pick({ home_url: true });

export const moveOperations: Record<string, AdminOperation> = {
  "move/start": (edge, site, body) =>
    requestMove(edge, site, parseOrRefuse(Destination, body).home_url),

  "move/status": (edge, site) =>
    continueMove(edge, site, (work) => {
      work.catch((error) => edge.log("error", "move_failed", { site: site.key, error }));
    }),
};
