// The worker that runs the solver and the engine. It has no top-level await, which the default
// worker format of bundlers does not support.
import * as api from "./c-api.js";
import { callChecked, checkStatus, createHandle, MorrisError } from "./errors.js";
import { restoreSnapshot } from "./game-storage.js";
import {
  c,
  callbacks,
  getBytes,
  loadLibrary,
  makeArray,
  type Pointer,
  passOutput,
  passStruct,
  readInt32,
  readInt64,
  readText,
  withTemporaries,
} from "./library.js";
import { nodeThreads, readAsset } from "./platform.js";
import type {
  Analysis,
  Exact,
  GameMessage,
  Operations,
  Reply,
  Request,
  SearchLimits,
} from "./protocol.js";
import { Record } from "./record.js";
import { Rules } from "./rules.js";
import { WEIGHT_URLS } from "./weights.js";

const port = (nodeThreads?.parentPort ?? globalThis) as unknown as MessagePort;
const post = (reply: Reply): void => port.postMessage(reply);

let rules: Rules;
let tables: Pointer = 0;
let engine: Pointer = 0;

/** The rules of the last game. They can differ from `rules` in their draw rules, or mismatch. */
let gameRules: { definition: string; rules: Rules };

/** Runs `body` on a temporary C game, inside `withTemporaries`. */
function withGame<T>(message: GameMessage, body: (game: Pointer) => T): T {
  if (message.definition !== gameRules.definition)
    gameRules = { definition: message.definition, rules: Rules.parse(message.definition) };
  const game = restoreSnapshot(gameRules.rules, message);
  try {
    return withTemporaries(() => body(game));
  } finally {
    c.morris_game_free(game);
  }
}

function makeExact(value: number, distance: number): Exact {
  return {
    value: api.VALUE_NAMES[value] ?? "unknown",
    distance: distance < 0 ? undefined : distance,
    text: readText((buffer, size) => c.morris_value_text(value, distance, buffer, size)),
  };
}

function readAnalysis(analysis: Pointer): Analysis {
  const candidates = makeArray(c.morris_analysis_count(analysis), (rank) => {
    const value = c.morris_analysis_value(analysis, rank);
    return {
      turn: rules.turnCache.format(c.morris_analysis_turn(analysis, rank)),
      score: c.morris_analysis_score(analysis, rank),
      exact: value ? makeExact(value, c.morris_analysis_distance(analysis, rank)) : undefined,
      variation: rules.turnCache.readList((turns, capacity) =>
        c.morris_analysis_variation(analysis, rank, turns, capacity),
      ),
    };
  });
  return {
    candidates,
    depth: c.morris_analysis_depth(analysis),
    nodes: Number(c.morris_analysis_nodes(analysis)),
    time: Number(c.morris_analysis_time_ms(analysis)) / 1000,
  };
}

function passSearchOptions({ level, time, depth, nodes, seed }: SearchLimits): Pointer {
  return passStruct(api.morris_search_options, {
    level,
    // In C, 0 means no time limit.
    time_ms: time === 0 ? 1 : time && Math.ceil(time * 1000),
    depth,
    nodes: nodes === Infinity ? -1n : nodes,
    seed,
  });
}

/** Downloads the network's weights, if the game has any. */
async function loadWeights(): Promise<void> {
  const entry = WEIGHT_URLS.find(
    ([game]) => new Rules(game).valueFingerprint === rules.valueFingerprint,
  );
  if (!entry) return;
  const weights = await readAsset(entry[1]);
  const address = c.allocate_weights(weights.length);
  checkStatus(address ? api.MORRIS_OK : api.MORRIS_E_MEMORY);
  getBytes().set(weights, address);
}

const operations: Operations = {
  async setUp({ definition, solve, engine: engineOptions }) {
    await loadLibrary(new URL("./engine.wasm", import.meta.url));
    rules = Rules.parse(definition);
    gameRules = { definition, rules };
    if (solve) {
      tables = createHandle((out, error) => {
        const options = passStruct(api.morris_solve_options, {
          values_only: solve.valuesOnly,
          max_men: solve.maxMen,
          progress: c.get_progress_callback(),
        });
        return c.morris_solve(rules.handle, 0, options, out, error);
      });
    }
    if (!engineOptions) return;
    if (!engineOptions.generalEvaluation) await loadWeights();
    engine = createHandle((out, error) => {
      const options = passStruct(api.morris_engine_options, {
        hash_mib: engineOptions.hashMib,
        no_solving: engineOptions.solve === false,
        general_evaluation: engineOptions.generalEvaluation,
      });
      return c.morris_engine_new(rules.handle, options, out, error);
    });
    if (tables) callChecked((error) => c.morris_engine_set_tables(engine, tables, error));
  },

  probe: (message) =>
    withGame(message, (game) => {
      const [value, distance] = [passOutput(), passOutput()];
      callChecked((error) => c.morris_tables_probe(tables, game, value, distance, error));
      return makeExact(readInt32(value), readInt32(distance));
    }),

  probeTurns: (message) =>
    withGame(message, (game) => {
      const turns = gameRules.rules.turnCache.readList((items, capacity) =>
        c.morris_game_legal_turns(game, items, capacity),
      );
      const [values, distances] = [passOutput(4 * turns.length), passOutput(4 * turns.length)];
      callChecked((error) =>
        c.morris_tables_probe_turns(
          tables,
          game,
          0,
          values,
          distances,
          turns.length,
          passOutput(),
          error,
        ),
      );
      return new Map(
        turns.map((turn, index) => [
          turn,
          makeExact(readInt32(values + 4 * index), readInt32(distances + 4 * index)),
        ]),
      );
    }),

  bestTurn: (message, limits) =>
    withGame(message, (game) => {
      const turn = passOutput();
      callChecked((error) =>
        c.morris_engine_best_turn(engine, game, passSearchOptions(limits), turn, error),
      );
      return rules.turnCache.format(readInt64(turn));
    }),

  analyse: (message, limits, candidateCount) =>
    withGame(message, (game) => {
      const analysis = createHandle((out, error) =>
        c.morris_engine_analyse(
          engine,
          game,
          passSearchOptions(limits),
          candidateCount,
          0,
          c.get_analysis_callback(),
          0,
          out,
          error,
        ),
      );
      const result = readAnalysis(analysis);
      c.morris_analysis_free(analysis);
      return result;
    }),

  review(pgn, limits) {
    const record = Record.parse(pgn);
    callChecked((error) =>
      c.morris_record_evaluate_turns(
        record.handle,
        engine,
        passSearchOptions(limits),
        c.get_progress_callback(),
        0,
        error,
      ),
    );
    return record.pgn();
  },
};

callbacks.onProgress = (done, total) => post({ progress: [Number(done), Number(total)] });
callbacks.onAnalysis = (analysis) => post({ progress: [readAnalysis(analysis)] });

port.onmessage = async ({ data: { operation, parameters } }: MessageEvent<Request>) => {
  try {
    post({ result: await Reflect.apply(operations[operation], operations, parameters) });
  } catch (error) {
    post(
      error instanceof MorrisError
        ? { libraryError: { ...error, message: error.message } }
        : { error },
    );
  }
};
