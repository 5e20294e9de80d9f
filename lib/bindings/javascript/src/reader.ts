import { checkStatus, createHandle, MorrisError } from "./errors.js";
import { c, copyToHeap, encodeText } from "./library.js";
import { Record } from "./record.js";
import { OwnedHandle, type Rules, type RulesLike, resolveRules } from "./rules.js";

export interface ReaderOptions {
  /** Applies the reader's rules to every game, whatever its tags name. */
  forceRules?: boolean;
  /** Receives the error of an invalid game, which is then skipped. Without it, iteration throws. */
  onError?: (error: MorrisError, gameNumber: number) => void;
}

/** The games of a text, as an iterable of records. */
export class Reader implements Iterable<Record> {
  readonly #text: Uint8Array;
  readonly #rules: Rules;
  readonly #options: ReaderOptions;

  /** `rules` apply to the games that name none. */
  constructor(text: string | Uint8Array, rules?: RulesLike, options: ReaderOptions = {}) {
    this.#text = encodeText(text, "text");
    this.#rules = resolveRules(rules);
    this.#options = options;
  }

  *[Symbol.iterator](): Generator<Record, void, undefined> {
    const { forceRules, onError } = this.#options;
    const text = copyToHeap(this.#text);
    let reader = 0;
    try {
      reader = createHandle((out) =>
        c.morris_reader_from_text(this.#rules.handle, text, this.#text.length, out),
      );
      if (forceRules) checkStatus(c.morris_reader_force_rules(reader));
      for (;;) {
        let record: number;
        try {
          record = createHandle((out, error) => c.morris_reader_next(reader, out, error));
        } catch (error) {
          if (!onError || !(error instanceof MorrisError)) throw error;
          onError(error, Number(c.morris_reader_game_number(reader)));
          continue;
        }
        if (!record) return;
        yield new Record(new OwnedHandle(record));
      }
    } finally {
      c.morris_reader_free(reader);
      c.free(text);
    }
  }
}
