// The messages between a session and its worker. Each worker serves one set of rules.
import type { VALUE_NAMES } from "./c-api.js";
import type { ErrorDetails } from "./errors.js";
import type { GameSnapshot } from "./game-storage.js";

export interface EngineOptions {
  /** The size of the transposition table in MiB; by default 4. */
  hashMib?: number;
  /** If false, a very small game is not solved when the engine starts. */
  solve?: boolean;
  /** Uses the evaluation derived from the definition, even if the game has a trained network. */
  generalEvaluation?: boolean;
}

/** A search ends at the first limit that it reaches. With none, it visits 500,000 nodes. */
export interface SearchLimits {
  /** From 1, which a beginner can beat, to the default of 10. */
  level?: number;
  /** In seconds. */
  time?: number;
  /** In turns. */
  depth?: number;
  nodes?: number;
  /** Varies the play. Keep one for a whole game. */
  seed?: number;
}

export interface SolveOptions {
  /** Omits distances, which is faster and smaller. */
  valuesOnly?: boolean;
  /** Solves only endgames: empty hands, and at most this many men. */
  maxMen?: number;
}

export type Value = (typeof VALUE_NAMES)[number];

/** A game-theoretic value for the side to move. */
export interface Exact {
  value: Value;
  /** The number of turns to the end of a win or loss, if it is known. */
  distance: number | undefined;
  /** Such as `"win 11"`. */
  text: string;
}

/** A turn that a search has scored, for the side that plays it. */
export interface Candidate {
  turn: string;
  /** Positive is good, and 100 is about one man. */
  score: number;
  /** Undefined if the score is only an estimate. */
  exact: Exact | undefined;
  /** The expected play, starting with the turn. */
  variation: string[];
}

export interface Analysis {
  /** The engine's choice is first. */
  candidates: Candidate[];
  depth: number;
  nodes: number;
  /** In seconds. */
  time: number;
}

/** @internal What a new worker builds before its first request. */
export interface Setup {
  definition: string;
  solve?: SolveOptions | undefined;
  engine?: EngineOptions;
}

/** @internal A game with the definition of its rules. */
export interface GameMessage extends GameSnapshot {
  definition: string;
}

/** @internal */
export interface Operations {
  setUp(setup: Setup): Promise<void>;
  probe(game: GameMessage): Exact;
  probeTurns(game: GameMessage): Map<string, Exact>;
  bestTurn(game: GameMessage, limits: SearchLimits): string;
  analyse(game: GameMessage, limits: SearchLimits, candidateCount: number): Analysis;
  review(pgn: string, limits: SearchLimits): string;
}

/** @internal */
export interface Request {
  operation: keyof Operations;
  parameters: unknown[];
}

/** @internal A request gets any number of progress replies, and then a result or an error. */
export type Reply =
  | { progress: unknown[] }
  | { result: unknown }
  | { libraryError: ErrorDetails }
  | { error: unknown };
