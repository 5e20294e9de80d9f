import type { Game } from "./game.js";
import type { Exact, SolveOptions } from "./protocol.js";
import { type Rules, type RulesLike, resolveRules } from "./rules.js";
import { makeGameMessage, Session } from "./session.js";

export interface AbortOptions {
  /** Aborting it stops the work and rejects the promise with the signal's reason. */
  signal?: AbortSignal | undefined;
}

export interface ProgressOptions extends AbortOptions {
  /** Called several times a second. */
  progress?: (done: number, total: number) => void;
}

/** The exact values of a game, held in the memory of a worker. {@link solve} creates them. */
export class Tables {
  readonly rules: Rules;
  /** @internal */
  readonly solveOptions: SolveOptions;
  /** @internal */
  readonly session: Session;

  private constructor(rules: Rules, solveOptions: SolveOptions) {
    this.rules = rules;
    this.solveOptions = solveOptions;
    this.session = new Session(this, { definition: rules.definition, solve: solveOptions });
  }

  /** @internal */
  static create(rules: Rules, solveOptions: SolveOptions): Tables {
    return new Tables(rules, solveOptions);
  }

  get hasDistances(): boolean {
    return !this.solveOptions.valuesOnly;
  }

  /** The value of the game's position for the side to move. */
  async probe(game: Game): Promise<Exact> {
    return this.session.call("probe", [makeGameMessage(game)], {});
  }

  /** The value of each legal turn for the side that plays it. */
  async probeTurns(game: Game): Promise<Map<string, Exact>> {
    return this.session.call("probeTurns", [makeGameMessage(game)], {});
  }

  /** Frees the worker now instead of at garbage collection. A later probe solves the game again. */
  close(): void {
    this.session.close();
  }
}

/** Solves a game in memory, in a worker. */
export async function solve(
  rules: RulesLike,
  { signal, progress, ...options }: SolveOptions & ProgressOptions = {},
): Promise<Tables> {
  const tables = Tables.create(resolveRules(rules), options);
  await tables.session.start({ signal, progress });
  return tables;
}
