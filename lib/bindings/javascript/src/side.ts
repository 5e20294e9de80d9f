import { MORRIS_E_ARGUMENT } from "./c-api.js";
import { createError } from "./errors.js";

export type Side = "white" | "black";

export const WHITE = "white";
export const BLACK = "black";

/** @internal Indexed by `morris_side`. */
export const SIDES: readonly Side[] = [WHITE, BLACK];

/** @internal */
export function getSideCode(side: Side): number {
  const code = SIDES.indexOf(side);
  if (code >= 0) return code;
  throw createError({ status: MORRIS_E_ARGUMENT, message: `side is ${side}, not white or black` });
}
