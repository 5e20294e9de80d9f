import * as api from "./c-api.js";
import { c, type Pointer, passOutput, readInt32, readString, withTemporaries } from "./library.js";

/** Why a turn is not legal. */
export type Refusal = Exclude<(typeof api.REFUSAL_NAMES)[number], "none">;

/** @internal The contents of a C error, in a form that a worker can post. */
export interface ErrorDetails {
  status: number;
  message: string;
  line?: number | undefined;
  column?: number | undefined;
  token?: string | undefined;
  refusal?: Refusal | undefined;
}

/** A failure in the library. The call that throws it changes nothing. */
export class MorrisError extends Error {
  /** The location of the invalid input, from 1, if there is one. */
  line: number | undefined;
  column: number | undefined;
  /** The invalid token of the input. */
  token: string | undefined;
  /** For an {@link IllegalError} about a turn, the reason. */
  refusal: Refusal | undefined;
  /** @internal */
  status = 0;
}

/** An argument is out of range. */
export class ArgumentError extends MorrisError {}
/** The WebAssembly memory is exhausted. */
export class OutOfMemoryError extends MorrisError {}
/** A definition or an override describes no valid game. */
export class DefinitionError extends MorrisError {}
/** The request is valid but unsupported. */
export class UnsupportedError extends MorrisError {}
/** No shipped game has the name. */
export class NotFoundError extends MorrisError {}
/** The text is not a valid turn, position or record. */
export class NotationError extends MorrisError {}
/** The rules or the state of the game do not allow it. */
export class IllegalError extends MorrisError {}
/** The input or the job exceeds a limit. */
export class LimitError extends MorrisError {}
/** Two objects must have the same rules, but do not. */
export class MismatchError extends MorrisError {}

// The names are spelled out because minifiers rename classes.
const ERROR_CLASSES = new Map<number, [typeof MorrisError, string]>([
  [api.MORRIS_E_ARGUMENT, [ArgumentError, "ArgumentError"]],
  [api.MORRIS_E_MEMORY, [OutOfMemoryError, "OutOfMemoryError"]],
  [api.MORRIS_E_DEFINITION, [DefinitionError, "DefinitionError"]],
  [api.MORRIS_E_UNSUPPORTED, [UnsupportedError, "UnsupportedError"]],
  [api.MORRIS_E_NOT_FOUND, [NotFoundError, "NotFoundError"]],
  [api.MORRIS_E_NOTATION, [NotationError, "NotationError"]],
  [api.MORRIS_E_ILLEGAL, [IllegalError, "IllegalError"]],
  [api.MORRIS_E_LIMIT, [LimitError, "LimitError"]],
  [api.MORRIS_E_MISMATCH, [MismatchError, "MismatchError"]],
]);

/** @internal */
export function createError({ message, ...fields }: ErrorDetails): MorrisError {
  const [ErrorClass, name] = ERROR_CLASSES.get(fields.status) ?? [MorrisError, "MorrisError"];
  return Object.assign(new ErrorClass(message), fields, { name });
}

/** @internal */
export function getRefusal(code: number): Refusal | undefined {
  return code ? (api.REFUSAL_NAMES[code] as Refusal) : undefined;
}

/** @internal Copies a `morris_error`. */
export function readError(error: Pointer): MorrisError {
  return createError({
    status: c.morris_error_status(error),
    message: readString(c.morris_error_message(error)),
    line: c.morris_error_line(error) || undefined,
    column: c.morris_error_column(error) || undefined,
    token: readString(c.morris_error_token(error)) || undefined,
    refusal: getRefusal(c.morris_error_refusal(error)),
  });
}

/** @internal Throws unless `status` is MORRIS_OK. `message` replaces the status's own text. */
export function checkStatus(status: number, message?: string): void {
  if (status)
    throw createError({ status, message: message ?? readString(c.morris_status_text(status)) });
}

/** @internal Calls a C function that has an `error` parameter, and throws if it fails. */
export function callChecked(call: (error: Pointer) => number): void {
  withTemporaries(() => {
    const errorAddress = passOutput();
    const status = call(errorAddress);
    const error = readInt32(errorAddress);
    if (!error) return checkStatus(status);
    const exception = readError(error);
    c.morris_error_free(error);
    throw exception;
  });
}

/** @internal As {@link callChecked}, and returns the handle that the call stores in `out`. */
export function createHandle(call: (out: Pointer, error: Pointer) => number): Pointer {
  return withTemporaries(() => {
    const out = passOutput();
    callChecked((error) => call(out, error));
    return readInt32(out);
  });
}
