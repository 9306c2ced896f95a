import assert from "node:assert/strict";
import fc from "fast-check";
import { isLoopbackHost, isPublicAddress } from "./addresses.ts";

const words = (text: string) => text.trim().split(/\s+/);

Deno.test("public addresses are recognised in every form", () => {
  const addresses = words(`
    93.184.216.34 172.32.0.1 100.128.0.1 2606:2800:220:1::1
    ::ffff:93.184.216.34 64:ff9b::5db8:d822`);
  assert.deepEqual(addresses.filter((address) => !isPublicAddress(address)), []);
});

Deno.test("private, local, reserved and tunnelled addresses are not public", () => {
  const addresses = words(`
    0.0.0.0 10.0.0.1 100.64.0.1 127.0.0.1 127.9.9.9 169.254.0.1 172.16.0.1 172.31.255.255
    192.0.0.1 192.0.2.1 192.168.0.1 198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255
    :: ::1 ::a00:1 fc00::1 fd00::1 fe80::1 fe80::1%eth0 fec0::1 ff02::1 100::1 4000::1 2001:db8::1
    ::ffff:10.0.0.1 ::ffff:7f00:1 ::ffff:0:a00:1 64:ff9b::a00:1 64:ff9b:1::5db8:d822
    2002:a00:1:: 2002:5db8:d822:: 2001::1 shop.example`);
  assert.deepEqual(addresses.filter(isPublicAddress), []);
});

Deno.test("wrapping an IPv4 address in IPv6 never changes the verdict", () => {
  const wrapped = fc.property(
    fc.ipV4(),
    fc.constantFrom("::ffff:", "64:ff9b::"),
    (address, prefix) => isPublicAddress(prefix + address) === isPublicAddress(address),
  );
  fc.assert(wrapped, { seed: 1, numRuns: 1000 });
});

Deno.test("loopback hosts are known without DNS", () => {
  const loopback = words("localhost LOCALHOST. a.b.localhost 127.0.0.1 127.1.2.3 [::1] ::1");
  const others = words("localhost.example notlocalhost 127.0.0.1.example 0.0.0.0 [::] 10.0.0.1");
  assert.deepEqual([...loopback, ...others].filter(isLoopbackHost), loopback);
});
