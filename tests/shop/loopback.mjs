// Loaded into Playground's CLI, which has no option for the address that it listens on, and would
// offer a shop with a well-known password to the whole network.
import { Server } from "node:http";

const listen = Server.prototype.listen;
Server.prototype.listen = function (port, ...rest) {
  const hasNoHost = typeof port === "number" && typeof rest[0] !== "string";
  return listen.call(this, port, ...(hasNoHost ? ["127.0.0.1"] : []), ...rest);
};
