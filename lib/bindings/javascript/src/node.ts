import { MARK_NAMES, MORRIS_EVALUATION_NONE } from "./c-api.js";
import { callChecked, checkStatus, createHandle } from "./errors.js";
import { Game } from "./game.js";
import { c, checkInteger, passString, readInt32List, readText } from "./library.js";
import type { Record } from "./record.js";
import { OwnedHandle } from "./rules.js";

/** `"mistake"` is `?`, `"blunder"` is `??`, and so on. */
export type Mark = Exclude<(typeof MARK_NAMES)[number], "none">;

/** A position in a record's tree, with the turn that leads to it and that turn's annotations. */
export class Node {
  readonly record: Record;
  /** @internal */
  readonly id: number;

  private constructor(record: Record, id: number) {
    this.record = record;
    this.id = id;
  }

  /** @internal */
  static create(record: Record, id: number): Node {
    return new Node(record, id);
  }

  /** Undefined for the root. */
  get parent(): Node | undefined {
    const id = c.morris_node_get_parent(this.record.handle, this.id);
    return id ? this.record.getNode(id) : undefined;
  }

  /** The children. The first continues this line, and the others are its alternatives. */
  get variations(): Node[] {
    return readInt32List((ids, capacity) =>
      c.morris_node_get_children(this.record.handle, this.id, ids, capacity),
    ).map((id) => this.record.getNode(id));
  }

  /** The first child. */
  next(): Node | undefined {
    return this.variations[0];
  }

  /** The nodes after this one, following each first child. */
  *mainline(): Generator<Node, void, undefined> {
    for (let node = this.next(); node; node = node.next()) yield node;
  }

  /** The number of turns from the root. */
  get depth(): number {
    return c.morris_node_get_depth(this.record.handle, this.id);
  }

  /** Undefined for the root. */
  get turn(): string | undefined {
    return this.record.rules.turnCache.formatOptional(
      c.morris_node_get_turn(this.record.handle, this.id),
    );
  }

  /** A new game at this position, with its history. */
  game(): Game {
    return new Game(
      new OwnedHandle(
        createHandle((out) => c.morris_node_create_game(this.record.handle, this.id, out)),
      ),
    );
  }

  /** Plays a whole turn here, and returns the child that has it, existing or new. */
  addVariation(turn: string): Node {
    const value = this.record.rules.turnCache.parse(turn);
    return this.record.getNode(
      createHandle((child, error) =>
        c.morris_node_add_turn(this.record.handle, this.id, value, child, error),
      ),
    );
  }

  /** Makes the line from the root to this node the start of the main line. */
  promoteToMain(): void {
    checkStatus(c.morris_node_promote_variation(this.record.handle, this.id));
  }

  /** Moves this node to `index` among its parent's children. */
  moveTo(index: number): void {
    checkStatus(
      c.morris_node_move_variation(this.record.handle, this.id, checkInteger(index, "index")),
    );
  }

  /** Deletes this node and its descendants. */
  remove(): void {
    checkStatus(c.morris_node_delete_variation(this.record.handle, this.id));
  }

  get mark(): Mark | undefined {
    const code = c.morris_node_get_mark(this.record.handle, this.id);
    return code ? (MARK_NAMES[code] as Mark) : undefined;
  }

  set mark(mark: Mark | undefined) {
    checkStatus(
      c.morris_node_set_mark(this.record.handle, this.id, MARK_NAMES.indexOf(mark ?? "none")),
    );
  }

  /** The comment after the turn. The root's is the text before the first turn. */
  get comment(): string {
    return readText((buffer, size) =>
      c.morris_node_get_comment(this.record.handle, this.id, buffer, size),
    );
  }

  set comment(comment: string) {
    callChecked(() =>
      c.morris_node_set_comment(this.record.handle, this.id, passString(comment, "comment")),
    );
  }

  /** The comment that introduces a variation which starts with this turn. */
  get intro(): string {
    return readText((buffer, size) =>
      c.morris_node_get_intro(this.record.handle, this.id, buffer, size),
    );
  }

  set intro(intro: string) {
    callChecked(() =>
      c.morris_node_set_intro(this.record.handle, this.id, passString(intro, "intro")),
    );
  }

  /** The seconds that the player had left after the turn. */
  get clock(): number | undefined {
    const milliseconds = Number(c.morris_node_get_clock(this.record.handle, this.id));
    return milliseconds < 0 ? undefined : milliseconds / 1000;
  }

  set clock(seconds: number | undefined) {
    const milliseconds =
      seconds === undefined ? -1 : checkInteger(Math.round(seconds * 1000), "clock", 2 ** 53);
    checkStatus(c.morris_node_set_clock(this.record.handle, this.id, BigInt(milliseconds)));
  }

  /** The position's score from White's point of view, on the scale of `Candidate.score`. */
  get evaluation(): number | undefined {
    const score = c.morris_node_get_evaluation(this.record.handle, this.id);
    return score === MORRIS_EVALUATION_NONE ? undefined : score;
  }

  set evaluation(score: number | undefined) {
    checkInteger(Math.abs(score ?? 0), "the magnitude of evaluation");
    checkStatus(
      c.morris_node_set_evaluation(this.record.handle, this.id, score ?? MORRIS_EVALUATION_NONE),
    );
  }

  /** The turn with its move number and mark, such as `"2... d6?!"`. */
  toString(): string {
    return readText((buffer, size) =>
      c.morris_node_format_turn(this.record.handle, this.id, buffer, size),
    );
  }
}
