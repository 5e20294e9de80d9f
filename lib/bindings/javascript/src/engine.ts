import type { Game } from "./game.js";
import { checkInteger } from "./library.js";
import type { Analysis, EngineOptions, SearchLimits } from "./protocol.js";
import { Record } from "./record.js";
import { type Rules, type RulesLike, resolveRules } from "./rules.js";
import { makeGameMessage, Session } from "./session.js";
import type { AbortOptions, ProgressOptions, Tables } from "./tables.js";

export interface AnalysisOptions extends SearchLimits, AbortOptions {
  /** The number of turns to score: by default one, and `Infinity` for all. */
  candidates?: number;
  /** Receives the results so far, after each depth and several times a second. */
  progress?: (analysis: Analysis) => void;
}

/**
 * A computer opponent and analyst for one set of rules. It searches in a worker of its own, which
 * starts at the first request. Requests run in order, on the game as it was when they were made.
 */
export class Engine {
  readonly rules: Rules;
  readonly #session: Session;

  /** With `tables`, the engine's worker repeats their solve and then plays from them. */
  constructor(rules?: RulesLike, { tables, ...options }: EngineOptions & { tables?: Tables } = {}) {
    this.rules = resolveRules(rules);
    this.#session = new Session(this, {
      definition: this.rules.definition,
      solve: tables?.solveOptions,
      engine: options,
    });
  }

  /** Chooses a turn for the side to move. */
  async bestTurn(
    game: Game,
    { signal, ...limits }: SearchLimits & AbortOptions = {},
  ): Promise<string> {
    return this.#session.call("bestTurn", [makeGameMessage(game), limits], { signal });
  }

  /** Finds and scores the best turns. */
  async analyse(
    game: Game,
    { signal, progress, candidates = 1, ...limits }: AnalysisOptions = {},
  ): Promise<Analysis> {
    const count = checkInteger(Math.min(candidates, 2 ** 31 - 1), "candidates");
    return this.#session.call("analyse", [makeGameMessage(game), limits, count], {
      signal,
      progress,
    });
  }

  /** A copy of `record` with an evaluation for each turn, and a mark and comment for each mistake. */
  async review(
    record: Record,
    { signal, progress, ...limits }: SearchLimits & ProgressOptions = {},
  ): Promise<Record> {
    return Record.parse(
      await this.#session.call("review", [record.pgn(), limits], { signal, progress }),
    );
  }

  /** Aborts unfinished requests, and frees the worker now instead of at garbage collection. */
  close(): void {
    this.#session.close();
  }
}
