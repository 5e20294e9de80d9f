import { MORRIS_E_ARGUMENT, MORRIS_NODE_ROOT, morris_plot_options } from "./c-api.js";
import { callChecked, checkStatus, createHandle, type MorrisError, readError } from "./errors.js";
import { Game } from "./game.js";
import {
  c,
  checkInteger,
  encodeText,
  makeArray,
  type Pointer,
  passArray,
  passString,
  passStruct,
  readString,
  readText,
  withTemporaries,
} from "./library.js";
import { Node } from "./node.js";
import { OwnedHandle, Rules, type RulesLike, resolveRules } from "./rules.js";

const finalizer = new FinalizationRegistry<Pointer>((handle) => c.morris_record_free(handle));

/** A game with its tags, and a tree of turns with their annotations. */
export class Record {
  /** @internal */
  readonly handle: Pointer;
  readonly #nodes = new Map<number, Node>();

  /** Records a copy of `game`: its rules, first position, turns and outcome. */
  constructor(game: Game, tags?: { readonly [name: string]: string });
  /** @internal */
  constructor(handle: OwnedHandle);
  constructor(source: Game | OwnedHandle, tags: { readonly [name: string]: string } = {}) {
    this.handle =
      source instanceof OwnedHandle
        ? source.pointer
        : createHandle((out) => c.morris_record_new(source.handle, out));
    finalizer.register(this, this.handle);
    for (const [name, value] of Object.entries(tags)) this.setTag(name, value);
  }

  /** Reads PGN or a pasted list that holds one game. `rules` apply if it names none. */
  static parse(text: string | Uint8Array, rules?: RulesLike): Record {
    const encoded = encodeText(text, "text");
    const handle = createHandle((out, error) =>
      c.morris_record_parse(
        resolveRules(rules).handle,
        passArray(encoded),
        encoded.length,
        out,
        error,
      ),
    );
    return new Record(new OwnedHandle(handle));
  }

  copy(): Record {
    return new Record(
      new OwnedHandle(createHandle((out) => c.morris_record_copy(this.handle, out))),
    );
  }

  get rules(): Rules {
    return Rules.fromBorrowedHandle(c.morris_game_rules(c.morris_record_game(this.handle)));
  }

  /** A copy of the game at the end of the main line. */
  get game(): Game {
    return Game.copyHandle(c.morris_record_game(this.handle));
  }

  /** Replaces the main line and the result. Tags, and the annotations of the common turns, stay. */
  set game(game: Game) {
    checkStatus(c.morris_record_set_game(this.handle, game.handle));
  }

  /** The game after the first `turnCount` turns of the main line. */
  gameAt(turnCount: number): Game {
    const count = checkInteger(turnCount, "turnCount", c.morris_record_turns(this.handle, 0, 0));
    return new Game(
      new OwnedHandle(createHandle((out) => c.morris_record_game_at(this.handle, count, out))),
    );
  }

  /** The turns of the main line. */
  get turns(): string[] {
    return this.rules.turnCache.readList((turns, capacity) =>
      c.morris_record_turns(this.handle, turns, capacity),
    );
  }

  /** `"1-0"`, `"0-1"`, `"1/2-1/2"` or `"*"`. */
  get result(): string {
    return readString(c.morris_record_result(this.handle));
  }

  /** A copy of the tags. */
  get tags(): ReadonlyMap<string, string> {
    const entries = makeArray(c.morris_record_tag_count(this.handle), (index) => {
      const name = readText((buffer, size) =>
        c.morris_record_tag_name(this.handle, index, buffer, size),
      );
      const value = withTemporaries(() =>
        readText((buffer, size) =>
          c.morris_record_tag(this.handle, passString(name, "name"), buffer, size),
        ),
      );
      return [name, value] as const;
    });
    return new Map(entries);
  }

  /** Sets a tag, or removes it if `value` is undefined. */
  setTag(name: string, value: string | undefined): void {
    callChecked((error) =>
      c.morris_record_set_tag(
        this.handle,
        passString(name, "name"),
        passString(value, "value"),
        error,
      ),
    );
  }

  /** What the reader accepted with a warning, such as an illegal variation. */
  get warnings(): MorrisError[] {
    const warnings: MorrisError[] = [];
    for (;;) {
      const warning = c.morris_record_get_warning(this.handle, warnings.length);
      if (!warning) return warnings;
      warnings.push(readError(warning));
    }
  }

  /** The node of the first position. */
  get root(): Node {
    return this.getNode(MORRIS_NODE_ROOT);
  }

  /** @internal One wrapper for each node, so that `===` compares nodes. */
  getNode(id: number): Node {
    const node = this.#nodes.get(id) ?? Node.create(this, id);
    this.#nodes.set(id, node);
    return node;
  }

  /** The main line's evaluations as an SVG graph. Turn `i` of `n` is at `x = width * i / n`. */
  plotEvaluations({
    width,
    height,
    currentNode,
  }: {
    width?: number;
    height?: number;
    currentNode?: Node;
  } = {}): string {
    return withTemporaries(() => {
      const options = passStruct(morris_plot_options, {
        width,
        height,
        current_node: currentNode?.id,
      });
      const svg = readText((buffer, size) =>
        c.morris_record_plot_evaluations(this.handle, options, buffer, size),
      );
      if (!svg) checkStatus(MORRIS_E_ARGUMENT, "currentNode is not a node of this record");
      return svg;
    });
  }

  pgn(): string {
    return readText((buffer, size) => c.morris_record_pgn(this.handle, buffer, size));
  }

  toString(): string {
    return this.pgn();
  }
}
