/** Gives memory back now. Left to the collector, a large catalog's would pile up first. */
export function release(...arrays: Uint8Array[]): void {
  for (const { buffer } of arrays) if (buffer instanceof ArrayBuffer) buffer.transfer(0);
}
