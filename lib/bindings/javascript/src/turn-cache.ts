// Turns are strings in JavaScript and 64-bit values in C. This cache converts between the two, so
// that listing and playing turns neither formats nor parses text.
import { callChecked } from "./errors.js";
import {
  c,
  fillOutputBuffer,
  getWords,
  type ListFunction,
  outputBuffer,
  type Pointer,
  passOutput,
  passString,
  readInt64,
  readString,
  withTemporaries,
} from "./library.js";

const MAX_ENTRY_COUNT = 1 << 16;
const RECENT_BITS = 13;
const RECENT_COUNT = 1 << RECENT_BITS;

export class TurnCache {
  readonly #rules: Pointer;
  readonly #textByValue = new Map<bigint, string>();
  readonly #valueByText = new Map<string, bigint>();
  /** A direct-mapped cache of the turns that fit in 32 bits, which avoids creating bigints. */
  #recent: { values: Int32Array; texts: string[] } | undefined;

  constructor(rules: Pointer) {
    this.#rules = rules;
  }

  /** The value of a turn that this cache has formatted, or undefined. */
  findValue(text: string): bigint | undefined {
    return this.#valueByText.get(text);
  }

  parse(text: string): bigint {
    return (
      this.findValue(text) ??
      withTemporaries(() => {
        const out = passOutput();
        callChecked((error) =>
          c.morris_turn_parse(this.#rules, passString(text, "turn"), out, error),
        );
        return readInt64(out);
      })
    );
  }

  /** The text of a turn; undefined for MORRIS_TURN_NONE. */
  formatOptional(value: bigint): string | undefined {
    return value ? this.format(value) : undefined;
  }

  format(value: bigint): string {
    return this.#textByValue.get(value) ?? this.#addEntry(value);
  }

  /** The texts of the turns that a C function lists. */
  readList(list: ListFunction): string[] {
    const count = fillOutputBuffer(8, list);
    const texts = new Array<string>(count);
    this.#recent ??= {
      values: new Int32Array(RECENT_COUNT),
      texts: new Array(RECENT_COUNT).fill(""),
    };
    const { values, texts: recentTexts } = this.#recent;
    let words = getWords();
    for (let index = 0, word = outputBuffer >> 2; index < count; index++, word += 2) {
      const low = words[word] as number;
      const isSmall = words[word + 1] === 0;
      const slot = Math.imul(low, 0x9e3779b1) >>> (32 - RECENT_BITS);
      if (isSmall && values[slot] === low) {
        texts[index] = recentTexts[slot] as string;
        continue;
      }
      const text = this.format(readInt64(4 * word));
      texts[index] = text;
      if (isSmall) [values[slot], recentTexts[slot]] = [low, text];
      words = getWords();
    }
    return texts;
  }

  /** Does not use the output buffer, which holds the list that `readList` is converting. */
  #addEntry(value: bigint): string {
    const text = withTemporaries(() => {
      const size = c.morris_rules_max_text(this.#rules);
      const buffer = passOutput(size);
      c.morris_turn_text(this.#rules, value, buffer, size);
      return readString(buffer);
    });
    if (this.#textByValue.size === MAX_ENTRY_COUNT) {
      this.#textByValue.clear();
      this.#valueByText.clear();
    }
    this.#textByValue.set(value, text);
    this.#valueByText.set(text, value);
    return text;
  }
}
