import * as api from "./c-api.js";
import { callChecked, checkStatus, createHandle, getRefusal, type Refusal } from "./errors.js";
import { createGameAt, GameStorage } from "./game-storage.js";
import {
  c,
  checkInteger,
  type Pointer,
  passArray,
  passOutput,
  passString,
  readInt32,
  readInt32List,
  readInt64,
  readText,
  withTemporaries,
} from "./library.js";
import { drawSvg, type SvgOptions } from "./picture.js";
import {
  type Overrides,
  OwnedHandle,
  type Point,
  Rules,
  type RulesLike,
  resolveRules,
} from "./rules.js";
import { getSideCode, SIDES, type Side, WHITE } from "./side.js";

export type Ending = Exclude<(typeof api.ENDING_NAMES)[number], "none">;
export type Phase = Exclude<(typeof api.PHASE_NAMES)[number], "none">;

export interface Outcome {
  /** Undefined for a draw. */
  winner: Side | undefined;
  ending: Ending;
  /** The result and its reason, in English. */
  text: string;
}

/** Why a turn or step is not legal. */
export interface Objection {
  refusal: Refusal;
  point: string | undefined;
  text: string;
}

export interface GameOptions {
  /** Position text to start from. */
  position?: string;
  /** The side that starts, if there is no `position`. */
  first?: Side;
  overrides?: Overrides;
}

const GAME_OVER = "the game is already over";
const NO_HISTORY = "there is no turn to undo";

/** A temporary generator state. Without a `seed`, it comes from `Math.random`. */
function passSeed(seed: number = Math.floor(Math.random() * 2 ** 53)): Pointer {
  return passArray(BigUint64Array.of(BigInt(seed)));
}

/** A game and its history. Turns and steps are strings, such as `"d6-d5xd7"`. */
export class Game {
  readonly rules: Rules;
  readonly #storage: GameStorage;

  constructor(rules?: RulesLike, options?: GameOptions);
  /** @internal */
  constructor(handle: OwnedHandle);
  constructor(
    source?: RulesLike | OwnedHandle,
    { position, first = WHITE, overrides }: GameOptions = {},
  ) {
    if (source instanceof OwnedHandle) {
      this.rules = Rules.fromBorrowedHandle(c.morris_game_rules(source.pointer));
      this.#storage = new GameStorage(this.rules, source.pointer);
      return;
    }
    this.rules = resolveRules(source, overrides);
    const handle =
      position === undefined
        ? createHandle((out) => c.morris_game_new(this.rules.handle, getSideCode(first), out))
        : createGameAt(this.rules, position);
    this.#storage = new GameStorage(this.rules, handle);
  }

  /** @internal */
  get handle(): Pointer {
    return this.#storage.handle;
  }

  /** @internal Copies a C game that something else owns. */
  static copyHandle(game: Pointer): Game {
    return new Game(new OwnedHandle(createHandle((out) => c.morris_game_copy(game, out))));
  }

  /** An independent game with the same history. */
  copy(): Game {
    return Game.copyHandle(this.handle);
  }

  /** The image of the whole game under one of `rules.symmetries`. */
  transformed(symmetry: number): Game {
    const game = this.copy();
    const status = c.morris_game_transform(game.handle, checkInteger(symmetry, "symmetry"));
    checkStatus(status, `the rules have no symmetry ${symmetry}`);
    return game;
  }

  /** Restarts from position text, without the history. */
  setPosition(position: string): void {
    callChecked((error) =>
      c.morris_game_set_position(this.handle, passString(position, "position"), error),
    );
  }

  /** Undoes every turn. */
  reset(): void {
    c.morris_game_reset(this.handle);
  }

  #readTurns(list: (game: Pointer, turns: Pointer, capacity: number) => number): string[] {
    const game = this.handle;
    return this.rules.turnCache.readList((turns, capacity) => list(game, turns, capacity));
  }

  #readText(write: (game: Pointer, buffer: Pointer, size: number) => number): string {
    const game = this.handle;
    return readText((buffer, size) => write(game, buffer, size));
  }

  /** The legal turns. With a removal owed, the ways to finish the turn. */
  get legalMoves(): string[] {
    return this.#readTurns(c.morris_game_legal_turns);
  }

  /** The legal steps, in which each removal is a step of its own. */
  get legalSteps(): string[] {
    return this.#readTurns(c.morris_game_legal_steps);
  }

  /** Plays the turns and steps in `text`, such as `"a7 b6 d7"`: all of them, or none if it throws. */
  play(text: string): void {
    const turn = this.rules.turnCache.findValue(text);
    if (turn !== undefined && c.morris_game_play_turn(this.handle, turn) === api.MORRIS_OK) return;
    callChecked((error) => c.morris_game_play(this.handle, passString(text, "text"), error));
  }

  #check(
    check: (game: Pointer, turn: bigint, point: Pointer) => number,
    text: string,
  ): Objection | undefined {
    return withTemporaries(() => {
      const pointAddress = passOutput();
      const code = check(this.handle, this.rules.turnCache.parse(text), pointAddress);
      const [refusal, point] = [getRefusal(code), readInt32(pointAddress)];
      return (
        refusal && {
          refusal,
          point: this.rules.points[point],
          text: readText((buffer, size) =>
            c.morris_refusal_text(this.rules.handle, code, point, buffer, size),
          ),
        }
      );
    });
  }

  /** Why a whole turn is not legal, or undefined if it is. */
  checkTurn(turn: string): Objection | undefined {
    return this.#check(c.morris_game_check_turn, turn);
  }

  /** Why a step is not legal, or undefined if it is. */
  checkStep(step: string): Objection | undefined {
    return this.#check(c.morris_game_check_step, step);
  }

  /** Whether `turn` is a legal turn or step. */
  isLegal(turn: string): boolean {
    return !this.checkTurn(turn) || !this.checkStep(turn);
  }

  /** Undoes the last turn, or the played part of this one, or a resignation or agreed draw. */
  undo(): void {
    checkStatus(c.morris_game_undo_turn(this.handle), NO_HISTORY);
  }

  undoStep(): void {
    checkStatus(c.morris_game_undo_step(this.handle), NO_HISTORY);
  }

  resign(side: Side = this.side): void {
    checkStatus(c.morris_game_resign(this.handle, getSideCode(side)), GAME_OVER);
  }

  forfeitOnTime(side: Side = this.side): void {
    checkStatus(c.morris_game_forfeit_on_time(this.handle, getSideCode(side)), GAME_OVER);
  }

  agreeDraw(): void {
    checkStatus(c.morris_game_agree_draw(this.handle), GAME_OVER);
  }

  /** The side to move, or to remove. */
  get side(): Side {
    return SIDES[c.morris_game_side(this.handle)] ?? WHITE;
  }

  /** The owner of each of `rules.points`. */
  get board(): (Side | undefined)[] {
    const game = this.handle;
    return readInt32List((owners, capacity) => c.morris_game_board(game, owners, capacity)).map(
      (code) => SIDES[code],
    );
  }

  owner(point: Point): Side | undefined {
    return SIDES[c.morris_game_owner(this.handle, this.rules.pointIndex(point))];
  }

  /** Whether `point` is marked, so that nobody can enter it until placing ends. */
  hasMark(point: Point): boolean {
    return c.morris_game_has_mark(this.handle, this.rules.pointIndex(point)) !== 0;
  }

  /** Whether the side to move has played part of its turn. */
  get isMidTurn(): boolean {
    return c.morris_game_is_mid_turn(this.handle) !== 0;
  }

  /** The number of men that `side` has on the board. */
  men(side: Side): number {
    return c.morris_game_men(this.handle, getSideCode(side));
  }

  hand(side: Side): number {
    return c.morris_game_hand(this.handle, getSideCode(side));
  }

  phase(side: Side = this.side): Phase {
    return api.PHASE_NAMES[c.morris_game_phase(this.handle, getSideCode(side))] as Phase;
  }

  get removalsOwed(): number {
    return c.morris_game_removals_owed(this.handle);
  }

  /** The points of each line that `side` has complete. */
  completeLines(side: Side): string[][] {
    const [game, code] = [this.handle, getSideCode(side)];
    return readInt32List((lines, capacity) =>
      c.morris_game_complete_lines(game, code, lines, capacity),
    ).map((index) => this.rules.getLine(index));
  }

  /** The position as text. */
  get position(): string {
    return this.#readText(c.morris_game_position);
  }

  /** A hash of the position, the same in every version and language. */
  get hash(): bigint {
    return BigInt.asUintN(64, c.morris_game_hash(this.handle));
  }

  /** The form of the position that all its symmetric images share. */
  get canonicalPosition(): string {
    return this.#readText(c.morris_game_canonical_position);
  }

  get canonicalHash(): bigint {
    return BigInt.asUintN(64, c.morris_game_canonical_hash(this.handle));
  }

  get firstPosition(): string {
    return this.#readText(c.morris_game_first_position);
  }

  /** The finished turns. */
  get playedTurns(): string[] {
    return this.#readTurns(c.morris_game_played_turns);
  }

  get playedSteps(): string[] {
    return this.#readTurns(c.morris_game_played_steps);
  }

  get turnCount(): number {
    return c.morris_game_played_turns(this.handle, 0, 0);
  }

  get lastTurn(): string | undefined {
    return this.rules.turnCache.formatOptional(c.morris_game_last_turn(this.handle));
  }

  /** How often the position has occurred, including now. */
  get occurrences(): number {
    return c.morris_game_occurrences(this.handle);
  }

  get isOver(): boolean {
    return c.morris_game_outcome(this.handle) !== api.MORRIS_OUTCOME_NONE;
  }

  /** Undefined while the game is in progress. */
  get outcome(): Outcome | undefined {
    if (!this.isOver) return undefined;
    return {
      winner: SIDES[c.morris_game_winner(this.handle)],
      ending: api.ENDING_NAMES[c.morris_game_ending(this.handle)] as Ending,
      text: this.#readText(c.morris_game_outcome_text),
    };
  }

  /** A uniformly random legal turn. Throws if the game is over. */
  randomTurn(seed?: number): string {
    if (this.isOver) checkStatus(api.MORRIS_E_ILLEGAL, GAME_OVER);
    return this.rules.turnCache.format(
      withTemporaries(() => c.morris_game_random_turn(this.handle, passSeed(seed))),
    );
  }

  /** Plays random steps until the game ends or `maxTurns` turns have been played. */
  playRandom({ seed, maxTurns = 10_000 }: { seed?: number; maxTurns?: number } = {}): void {
    callChecked(() =>
      c.morris_game_play_random(this.handle, passSeed(seed), checkInteger(maxTurns, "maxTurns")),
    );
  }

  /** Counts the sequences of `depth` legal turns, ignoring the draw rules. */
  perft(depth: number): number {
    return withTemporaries(() => {
      const count = passOutput();
      const status = c.morris_game_perft(this.handle, checkInteger(depth, "depth"), 0, count);
      checkStatus(status, `depth ${depth} exceeds the limit of perft`);
      return Number(readInt64(count));
    });
  }

  /** The position as one `<svg>` element. */
  svg(options: SvgOptions = {}): string {
    return drawSvg(this.rules, this.handle, options);
  }

  /** The board in ASCII. */
  toString(): string {
    return this.#readText(c.morris_game_diagram);
  }
}
