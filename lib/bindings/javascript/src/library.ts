// The WebAssembly instance of the C library, and the C API's conventions for text, lists and structs.
// The importing thread loads core.wasm, and each worker loads engine.wasm.
import type { CFunctions } from "./c-api.js";
import { readAsset } from "./platform.js";

/** An address in the instance's memory; 0 is NULL. */
export type Pointer = number;

interface Exports extends CFunctions {
  memory: WebAssembly.Memory;
  _initialize(): void;
  malloc(size: number): Pointer;
  free(pointer: Pointer): void;
  /** These are in glue.c. */
  get_progress_callback(): Pointer;
  get_analysis_callback(): Pointer;
  allocate_weights(size: number): Pointer;
}

export let c: Exports;

/** The targets of the function pointers that glue.c provides. */
export const callbacks = {
  onProgress: (_done: bigint, _total: bigint): void => {},
  onAnalysis: (_analysis: Pointer): void => {},
};

const WASI_ENOSYS = 52;

export async function loadLibrary(url: URL): Promise<void> {
  // The library uses only the clock and an empty environment.
  const systemCalls: { [name: string]: unknown } = {
    clock_time_get(_clock: number, _precision: bigint, result: Pointer): number {
      getView().setBigUint64(result, BigInt(Math.round(performance.now() * 1e6)), true);
      return 0;
    },
    environ_sizes_get(count: Pointer, size: Pointer): number {
      for (const result of [count, size]) getView().setUint32(result, 0, true);
      return 0;
    },
  };
  const { instance } = await WebAssembly.instantiate(await readAsset(url), {
    wasi_snapshot_preview1: new Proxy(
      {},
      { get: (_, name: string) => systemCalls[name] ?? (() => WASI_ENOSYS) },
    ),
    env: {
      on_progress: (done: bigint, total: bigint) => callbacks.onProgress(done, total),
      on_analysis: (analysis: Pointer) => callbacks.onAnalysis(analysis),
    },
  });
  c = instance.exports as unknown as Exports;
  c._initialize();
}

let bytes = new Uint8Array();
let words = new Int32Array();
let view = new DataView(bytes.buffer);

/** The instance's memory. Any C call can grow it, which detaches the earlier views. */
export function getBytes(): Uint8Array {
  if (bytes.length === 0) {
    bytes = new Uint8Array(c.memory.buffer);
    words = new Int32Array(c.memory.buffer);
    view = new DataView(c.memory.buffer);
  }
  return bytes;
}

export function getWords(): Int32Array {
  getBytes();
  return words;
}

export function getView(): DataView {
  getBytes();
  return view;
}

function allocate(size: number): Pointer {
  const pointer = c.malloc(size || 1);
  if (!pointer) throw new RangeError(`cannot allocate ${size} bytes of WebAssembly memory`);
  return pointer;
}

/** A copy of `data` that the caller must free. */
export function copyToHeap(data: Uint8Array): Pointer {
  const pointer = allocate(data.length);
  getBytes().set(data, pointer);
  return pointer;
}

const temporaries: Pointer[] = [];

/** Runs `body`, and then frees the arguments that it allocated with the functions below. */
export function withTemporaries<T>(body: () => T): T {
  const count = temporaries.length;
  try {
    return body();
  } finally {
    while (temporaries.length > count) c.free(temporaries.pop() ?? 0);
  }
}

/** Temporary zeroed memory, for an output parameter. */
export function passOutput(size = 8): Pointer {
  const pointer = allocate(size);
  temporaries.push(pointer);
  getBytes().fill(0, pointer, pointer + size);
  return pointer;
}

/** A temporary copy of an array, followed by a NUL. */
export function passArray({ buffer, byteOffset, byteLength }: ArrayBufferView): Pointer {
  const pointer = passOutput(byteLength + 1);
  getBytes().set(new Uint8Array(buffer, byteOffset, byteLength), pointer);
  return pointer;
}

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** `text` as UTF-8. `name` is the parameter's name, for the error if it is not text. */
export function encodeText(text: string | Uint8Array, name: string): Uint8Array {
  if (text instanceof Uint8Array) return text;
  if (typeof text !== "string") throw new TypeError(`${name} is ${text}, not a string`);
  return encoder.encode(text);
}

/** A temporary C string; NULL for `undefined`. */
export function passString(text: string | undefined, name: string): Pointer {
  if (text === undefined) return 0;
  const encoded = encodeText(text, name);
  if (encoded.includes(0)) throw new TypeError(`${name} contains a NUL character`);
  return passArray(encoded);
}

/** `value`, after checking that C would receive it unchanged. */
export function checkInteger(value: number, name: string, max = 2 ** 31 - 1): number {
  if (Number.isInteger(value) && value >= 0 && value <= max) return value;
  throw new RangeError(`${name} is ${value}, not an integer from 0 to ${max}`);
}

type Layout = { readonly [field: string]: "i32" | "i64" | "f64" };

/** A temporary options struct. The fields that `values` omits are zero, which means the default. */
export function passStruct<L extends Layout>(
  layout: L,
  values: { [Field in keyof L]?: number | bigint | boolean | undefined },
): Pointer {
  const pointer = passOutput(8 * Object.keys(layout).length);
  let offset = 0;
  for (const [field, type] of Object.entries(layout)) {
    const value = values[field] ?? 0;
    if (typeof value !== "bigint")
      checkInteger(Number(value), field, type === "i32" ? 2 ** 32 - 1 : 2 ** 53);
    if (type === "i32") getView().setUint32(pointer + offset, Number(value), true);
    else getView().setBigUint64(pointer + offset, BigInt(value), true);
    offset += type === "i32" ? 4 : 8;
  }
  getView().setUint32(pointer, offset, true);
  return pointer;
}

export const readInt32 = (pointer: Pointer): number => getView().getInt32(pointer, true);
export const readInt64 = (pointer: Pointer): bigint => getView().getBigInt64(pointer, true);
export const readDouble = (pointer: Pointer): number => getView().getFloat64(pointer, true);

/** The text of a C string that the library owns. */
export function readString(pointer: Pointer): string {
  return pointer
    ? decoder.decode(getBytes().subarray(pointer, getBytes().indexOf(0, pointer)))
    : "";
}

/** A C function that returns the full count of its items and stores up to `capacity` of them. */
export type ListFunction = (items: Pointer, capacity: number) => number;

/** The buffer that receives every list and text. The next call overwrites it. */
export let outputBuffer: Pointer = 0;
let outputSize = 0;

/** Stores the whole list in `outputBuffer`, with capacity for one more item, and returns its count. */
export function fillOutputBuffer(itemSize: number, list: ListFunction): number {
  const capacity = (outputSize / itemSize) | 0;
  const count = list(outputBuffer, capacity);
  if (count < capacity) return count;
  const size = Math.max(2 * (count + 1) * itemSize, 1 << 15);
  const buffer = allocate(size);
  c.free(outputBuffer);
  [outputBuffer, outputSize] = [buffer, size];
  return list(outputBuffer, size / itemSize);
}

export function readText(write: ListFunction): string {
  const length = fillOutputBuffer(1, write);
  return decoder.decode(getBytes().subarray(outputBuffer, outputBuffer + length));
}

export function readInt32List(list: ListFunction): number[] {
  const count = fillOutputBuffer(4, list);
  return [...new Int32Array(c.memory.buffer, outputBuffer, count)];
}

export function readInt64List(list: ListFunction): BigInt64Array {
  const count = fillOutputBuffer(8, list);
  return new BigInt64Array(c.memory.buffer, outputBuffer, count).slice();
}

/** `[getItem(0), getItem(1), ...]` */
export function makeArray<T>(length: number, getItem: (index: number) => T): T[] {
  return Array.from({ length }, (_, index) => getItem(index));
}
