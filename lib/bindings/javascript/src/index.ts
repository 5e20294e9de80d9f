/** Nine Men's Morris, Achi and any alignment game defined as a graph. */
import { c, loadLibrary, readString } from "./library.js";

export { type AnalysisOptions, Engine } from "./engine.js";
export {
  ArgumentError,
  DefinitionError,
  IllegalError,
  LimitError,
  MismatchError,
  MorrisError,
  NotationError,
  NotFoundError,
  OutOfMemoryError,
  type Refusal,
  UnsupportedError,
} from "./errors.js";
export {
  type Ending,
  Game,
  type GameOptions,
  type Objection,
  type Outcome,
  type Phase,
} from "./game.js";
export { type Mark, Node } from "./node.js";
export { findPoint, locatePoint, type SvgOptions } from "./picture.js";
export type {
  Analysis,
  Candidate,
  EngineOptions,
  Exact,
  SearchLimits,
  SolveOptions,
  Value,
} from "./protocol.js";
export { Reader, type ReaderOptions } from "./reader.js";
export { Record } from "./record.js";
export {
  type Overrides,
  type Point,
  Rules,
  type RulesLike,
  shippedGames,
  type Turn,
} from "./rules.js";
export { BLACK, type Side, WHITE } from "./side.js";
export { type AbortOptions, type ProgressOptions, solve, Tables } from "./tables.js";

await loadLibrary(new URL("./core.wasm", import.meta.url));

/** The version of the C library, such as `"1.1.0"`. */
export const version: string = readString(c.morris_version());
