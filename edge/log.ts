/** Writes one event. Fields never hold a secret, a shopper's details or an agent's arguments. */
export type Log = (
  level: "info" | "warn" | "error",
  event: string,
  fields?: Record<string, unknown>,
) => void;

/** One JSON object a line, on standard error. */
export const consoleLog: Log = (level, event, fields) => {
  const line = { time: new Date().toISOString(), level, event, ...fields };
  console.error(
    JSON.stringify(line, (_key, value) => value instanceof Error ? value.stack : value),
  );
};
