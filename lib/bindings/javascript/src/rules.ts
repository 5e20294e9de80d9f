import { KIND_NAMES, MORRIS_E_ARGUMENT } from "./c-api.js";
import { createError, createHandle } from "./errors.js";
import {
  c,
  encodeText,
  makeArray,
  type Pointer,
  passArray,
  passOutput,
  passString,
  readDouble,
  readInt32,
  readInt32List,
  readInt64List,
  readString,
  readText,
  withTemporaries,
} from "./library.js";
import { getSideCode, type Side } from "./side.js";
import { TurnCache } from "./turn-cache.js";

/** A point's name, or its index in {@link Rules.points}. */
export type Point = string | number;

/** Settings that replace a definition's, under the definition's keys: `{ fly_at: 4 }`. */
export interface Overrides {
  readonly [key: string]: string | number | boolean | { white?: number; black?: number };
}

/** Rules, or the name of a shipped game. */
export type RulesLike = Rules | string;

/** The parts of a turn or step. */
export interface Turn {
  text: string;
  /** The kind of its first step. */
  kind: Exclude<(typeof KIND_NAMES)[number], "none">;
  /** The point that a sliding or flying man leaves. */
  source: string | undefined;
  /** The point that a man is placed on or moves to. */
  target: string | undefined;
  removals: string[];
  steps: string[];
}

const DEFAULT_GAME = "nine-mens-morris";

/** The names of the games that are built into the library. */
export function shippedGames(): string[] {
  return makeArray(c.morris_shipped_count(), (index) => readString(c.morris_shipped_name(index)));
}

/** Overrides in the syntax of the C API. JSON is valid YAML. */
function formatOverrides(overrides: Overrides): string {
  return Object.entries(overrides)
    .map(([key, value]) => `${key}=${typeof value === "object" ? JSON.stringify(value) : value}`)
    .join(", ");
}

/** One wrapper for each C handle, so that games of the same rules share a turn cache. */
const wrappers = new Map<Pointer, WeakRef<Rules>>();
const finalizer = new FinalizationRegistry<Pointer>((handle) => {
  if (!wrappers.get(handle)?.deref()) wrappers.delete(handle);
  c.morris_rules_free(handle);
});

/** @internal A constructor argument that transfers the ownership of a C handle. */
export class OwnedHandle {
  readonly pointer: Pointer;

  constructor(pointer: Pointer) {
    this.pointer = pointer;
  }
}

/** A board and the way to play on it. Immutable. */
export class Rules {
  /** @internal */
  readonly handle: Pointer;
  /** @internal */
  readonly turnCache: TurnCache;
  /** The names of the points, in the definition's order. */
  readonly points: readonly string[];

  /** Loads a shipped game by its name, alias or title. */
  constructor(name?: string, overrides?: Overrides);
  /** @internal */
  constructor(handle: OwnedHandle);
  constructor(source: string | OwnedHandle = DEFAULT_GAME, overrides: Overrides = {}) {
    const load = (name: string) => (out: Pointer, error: Pointer) =>
      c.morris_rules_load(
        passString(name, "name"),
        passString(formatOverrides(overrides), "overrides"),
        out,
        error,
      );
    this.handle = source instanceof OwnedHandle ? source.pointer : createHandle(load(source));
    finalizer.register(this, this.handle);
    wrappers.set(this.handle, new WeakRef(this));
    this.turnCache = new TurnCache(this.handle);
    this.points = Object.freeze(
      makeArray(c.morris_rules_point_count(this.handle), (index) =>
        readString(c.morris_rules_point_name(this.handle, index)),
      ),
    );
  }

  /** Compiles a YAML definition. */
  static parse(definition: string | Uint8Array, overrides: Overrides = {}): Rules {
    const text = encodeText(definition, "definition");
    const handle = createHandle((out, error) =>
      c.morris_rules_parse(
        passArray(text),
        text.length,
        passString(formatOverrides(overrides), "overrides"),
        out,
        error,
      ),
    );
    return new Rules(new OwnedHandle(handle));
  }

  /** @internal The wrapper of a handle that something else owns. */
  static fromBorrowedHandle(handle: Pointer): Rules {
    return (
      wrappers.get(handle)?.deref() ?? new Rules(new OwnedHandle(c.morris_rules_retain(handle)))
    );
  }

  /** These rules with some settings changed. */
  replace(overrides: Overrides): Rules {
    return Rules.parse(this.definition, overrides);
  }

  get name(): string {
    return readString(c.morris_rules_name(this.handle));
  }

  get title(): string {
    return readString(c.morris_rules_title(this.handle));
  }

  get description(): string {
    return readString(c.morris_rules_description(this.handle));
  }

  get aliases(): string[] {
    return makeArray(c.morris_rules_alias_count(this.handle), (index) =>
      readString(c.morris_rules_alias(this.handle, index)),
    );
  }

  /** The definition as YAML, with any overrides applied. */
  get definition(): string {
    return readText((buffer, size) => c.morris_rules_definition(this.handle, buffer, size));
  }

  /** The value of every option, by its key in a definition. */
  get options(): { [key: string]: string | number } {
    const entries = makeArray(c.morris_option_count(), (index) => {
      const key = c.morris_option_key(index);
      const value = readText((buffer, size) =>
        c.morris_rules_option(this.handle, key, buffer, size),
      );
      return [readString(key), /^\d+$/.test(value) ? Number(value) : value] as const;
    });
    return Object.fromEntries(entries);
  }

  /** The men that `side` has in hand at the start. */
  hand(side: Side): number {
    return c.morris_rules_hand(this.handle, getSideCode(side));
  }

  /** Identifies the rules, whatever their labels and formatting, in every version. */
  get fingerprint(): bigint {
    return BigInt.asUintN(64, c.morris_rules_fingerprint(this.handle));
  }

  /** The fingerprint without the draw rules. Rules that agree in it can share tables. */
  get valueFingerprint(): bigint {
    return BigInt.asUintN(64, c.morris_rules_value_fingerprint(this.handle));
  }

  /** The index of a point in {@link points}. Case is ignored. */
  pointIndex(point: Point): number {
    const index = typeof point === "string" ? this.points.indexOf(point.toLowerCase()) : point;
    if (Number.isInteger(index) && index >= 0 && index < this.points.length) return index;
    throw createError({ status: MORRIS_E_ARGUMENT, message: `the board has no point ${point}` });
  }

  /** @internal */
  getPointNames(indexes: number[]): string[] {
    return indexes.flatMap((index) => this.points[index] ?? []);
  }

  /** The layout coordinates of a point: x grows to the right and y upwards. */
  coordinates(point: Point): [x: number, y: number] {
    return withTemporaries(() => {
      const [x, y] = [passOutput(), passOutput()];
      c.morris_rules_point_coordinates(this.handle, this.pointIndex(point), x, y);
      return [readDouble(x), readDouble(y)];
    });
  }

  neighbours(point: Point): string[] {
    const index = this.pointIndex(point);
    return this.getPointNames(
      readInt32List((points, capacity) =>
        c.morris_rules_neighbours(this.handle, index, points, capacity),
      ),
    );
  }

  /** Each edge once, as a pair of points. */
  get edges(): string[][] {
    return withTemporaries(() => {
      const [first, second] = [passOutput(), passOutput()];
      return makeArray(c.morris_rules_edge_count(this.handle), (index) => {
        c.morris_rules_edge(this.handle, index, first, second);
        return this.getPointNames([readInt32(first), readInt32(second)]);
      });
    });
  }

  /** @internal */
  getLine(index: number): string[] {
    return this.getPointNames(
      readInt32List((points, capacity) =>
        c.morris_rules_line(this.handle, index, points, capacity),
      ),
    );
  }

  /** The points of every line, including those that count for one side only. */
  get lines(): string[][] {
    return makeArray(c.morris_rules_line_count(this.handle), (index) => this.getLine(index));
  }

  /** The lines that `side` can complete. */
  linesFor(side: Side): string[][] {
    const code = getSideCode(side);
    return this.lines.filter((_, index) =>
      c.morris_rules_line_counts_for(this.handle, index, code),
    );
  }

  /** For each symmetry, the image of each point. The first is the identity. */
  get symmetries(): string[][] {
    return makeArray(c.morris_rules_symmetry_count(this.handle), (index) =>
      this.getPointNames(
        readInt32List((points, capacity) =>
          c.morris_rules_symmetry(this.handle, index, points, capacity),
        ),
      ),
    );
  }

  /** Parses a turn or step, legal or not, into its parts. */
  turn(text: string): Turn {
    const value = this.turnCache.parse(text);
    const steps = [
      ...readInt64List((items, capacity) => c.morris_turn_steps(value, items, capacity)),
    ];
    const first = steps[0] ?? 0n;
    const getKind = (step: bigint) => KIND_NAMES[c.morris_step_kind(step)] as Turn["kind"];
    const removals = steps.filter((step) => getKind(step) === "remove");
    return {
      text: this.turnCache.format(value),
      kind: getKind(first),
      source: getKind(first) === "move" ? this.points[c.morris_step_from(first)] : undefined,
      target: this.points[c.morris_step_to(first)],
      removals: this.getPointNames(removals.map((step) => c.morris_step_from(step))),
      steps: steps.map((step) => this.turnCache.format(step)),
    };
  }
}

const MAX_CACHED_RULES = 64;
const rulesByName = new Map<string, Rules>();

/** @internal Resolves a {@link RulesLike}. Shipped games are cached, since loading one compiles it. */
export function resolveRules(rules: RulesLike = DEFAULT_GAME, overrides: Overrides = {}): Rules {
  const settings = formatOverrides(overrides);
  if (rules instanceof Rules) return settings ? rules.replace(overrides) : rules;
  const key = `${rules}\n${settings}`;
  const resolved = rulesByName.get(key) ?? new Rules(rules, overrides);
  if (rulesByName.size > MAX_CACHED_RULES) rulesByName.clear();
  rulesByName.set(key, resolved);
  return resolved;
}
