import { execFile } from "node:child_process";
import { isIP } from "node:net";
import { join } from "node:path";
import { promisify } from "node:util";

const NEW_CERTIFICATE = "req -x509 -nodes -days 2 -newkey ec -pkeyopt ec_paramgen_curve:P-256";

export interface TestAuthority extends AsyncDisposable {
  /** Makes a Deno process trust this authority. Deno reads it only as it starts. */
  env: Record<string, string>;
  /** A certificate for these host names or addresses and its key, as `Deno.serve` takes them. */
  issue(...names: string[]): Promise<{ cert: string; key: string }>;
}

/** A throwaway certificate authority, made with the `openssl` command. */
export async function createTestAuthority(): Promise<TestAuthority> {
  const folder = await Deno.makeTempDir({ prefix: "lintel-ca-" });

  async function certify(name: string, extra: string[]) {
    const files = ["-subj", `/CN=${name}`, "-keyout", `${name}.key`, "-out", `${name}.pem`];
    const args = [...NEW_CERTIFICATE.split(" "), ...files, ...extra];
    await promisify(execFile)("openssl", args, { cwd: folder });
    return {
      cert: await Deno.readTextFile(join(folder, `${name}.pem`)),
      key: await Deno.readTextFile(join(folder, `${name}.key`)),
    };
  }

  await certify("authority", []);
  return {
    env: { DENO_CERT: join(folder, "authority.pem") },
    issue: (...names) =>
      certify(crypto.randomUUID(), [
        ...["-CA", "authority.pem", "-CAkey", "authority.key"],
        ...["-addext", "basicConstraints=critical,CA:FALSE"],
        ...[
          "-addext",
          `subjectAltName=${names.map((name) => `${isIP(name) ? "IP" : "DNS"}:${name}`)}`,
        ],
      ]),
    [Symbol.asyncDispose]: () => Deno.remove(folder, { recursive: true }),
  };
}
