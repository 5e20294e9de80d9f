// The memory of games. A finalizer runs only between tasks, so a synchronous loop that copies games
// would exhaust the WebAssembly memory. Instead a fixed number of games are resident in C. The
// others are snapshots on the JavaScript heap, which are replayed when they are next used.
import * as api from "./c-api.js";
import { checkStatus, createHandle } from "./errors.js";
import { c, type Pointer, passString, readInt64List, readText } from "./library.js";
import type { Rules } from "./rules.js";

/** A whole game as plain data, which can also be posted to a worker. */
export interface GameSnapshot {
  firstPosition: string;
  steps: BigInt64Array;
  ending: number;
  winner: number;
}

export function takeSnapshot(game: Pointer): GameSnapshot {
  return {
    firstPosition: readText((buffer, size) => c.morris_game_first_position(game, buffer, size)),
    steps: readInt64List((steps, capacity) => c.morris_game_played_steps(game, steps, capacity)),
    ending: c.morris_game_ending(game),
    winner: c.morris_game_winner(game),
  };
}

export function createGameAt(rules: Rules, position: string): Pointer {
  return createHandle((out, error) =>
    c.morris_game_from_position(rules.handle, passString(position, "position"), out, error),
  );
}

export function restoreSnapshot(
  rules: Rules,
  { firstPosition, steps, ending, winner }: GameSnapshot,
): Pointer {
  const game = createGameAt(rules, firstPosition);
  try {
    for (const step of steps) checkStatus(c.morris_game_play_step(game, step));
  } catch (error) {
    c.morris_game_free(game);
    throw error;
  }
  if (ending === api.MORRIS_ENDING_RESIGNATION) c.morris_game_resign(game, 1 - winner);
  if (ending === api.MORRIS_ENDING_TIME_FORFEIT) c.morris_game_forfeit_on_time(game, 1 - winner);
  if (ending === api.MORRIS_ENDING_AGREEMENT) c.morris_game_agree_draw(game);
  return game;
}

const MAX_RESIDENT_GAMES = 4096;

/** A ring buffer. A new game evicts the one that has been resident longest. */
const residentGames: GameStorage[] = [];
let nextIndex = 0;

export class GameStorage {
  readonly #rules: Rules;
  #state: Pointer | GameSnapshot = 0;

  /** Takes ownership of `game`. */
  constructor(rules: Rules, game: Pointer) {
    this.#rules = rules;
    this.#makeResident(game);
  }

  /** The C game. It is valid until another game is created or restored. */
  get handle(): Pointer {
    const state = this.#state;
    return typeof state === "number"
      ? state
      : this.#makeResident(restoreSnapshot(this.#rules, state));
  }

  #makeResident(game: Pointer): Pointer {
    const evicted = residentGames[nextIndex];
    if (evicted) {
      const evictedGame = evicted.handle;
      evicted.#state = takeSnapshot(evictedGame);
      c.morris_game_free(evictedGame);
    }
    residentGames[nextIndex] = this;
    nextIndex = (nextIndex + 1) % MAX_RESIDENT_GAMES;
    this.#state = game;
    return game;
  }
}
