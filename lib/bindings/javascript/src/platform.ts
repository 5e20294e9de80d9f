// The differences between Node.js and browsers. Node's modules are not imported statically, so that
// bundlers never see them.

const nodeProcess = globalThis.process?.versions?.node ? globalThis.process : undefined;

/** `node:worker_threads`, or undefined in a browser. */
export const nodeThreads = nodeProcess?.getBuiltinModule("node:worker_threads");

/** Reads a file of this package. */
export async function readAsset(url: URL): Promise<Uint8Array<ArrayBuffer>> {
  if (nodeProcess) return nodeProcess.getBuiltinModule("node:fs/promises").readFile(url);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`cannot load ${url}: HTTP status ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}
