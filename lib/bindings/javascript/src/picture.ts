import { MORRIS_E_ARGUMENT, morris_svg_options } from "./c-api.js";
import { checkStatus } from "./errors.js";
import {
  c,
  type Pointer,
  passArray,
  passOutput,
  passString,
  passStruct,
  readDouble,
  readText,
  withTemporaries,
} from "./library.js";
import type { Point, Rules } from "./rules.js";

/** Options of `Game.svg`. Text is escaped, so it may be untrusted. Colors are `"#rrggbb"`. */
export interface SvgOptions {
  /** In pixels. */
  width?: number;
  /** Points to ring. */
  highlights?: readonly Point[];
  /** Turns to draw as arrows, each optionally with its color. */
  arrows?: readonly (string | readonly [turn: string, color: string])[];
  caption?: string;
  /** Rotates the board by 180 degrees. */
  flip?: boolean;
  /** Draws a ring of points as a polygon instead of a circle. */
  straightEdges?: boolean;
  /** Each of these four is shown unless it is false. */
  coordinates?: boolean;
  hands?: boolean;
  lastTurn?: boolean;
  lines?: boolean;
  whiteName?: string;
  blackName?: string;
  whiteColor?: string;
  blackColor?: string;
  boardColor?: string;
  frameColor?: string;
  highlightColor?: string;
  lastTurnColor?: string;
  lineColor?: string;
}

function passSvgOptions(rules: Rules, options: SvgOptions): Pointer {
  const { highlights = [] } = options;
  const arrows = (options.arrows ?? []).map((arrow) =>
    typeof arrow === "string" ? ([arrow] as const) : arrow,
  );
  return passStruct(morris_svg_options, {
    width: options.width,
    hide_coordinates: options.coordinates === false,
    hide_hands: options.hands === false,
    hide_last_turn: options.lastTurn === false,
    hide_lines: options.lines === false,
    highlights: passArray(Int32Array.from(highlights, (point) => rules.pointIndex(point))),
    highlight_count: highlights.length,
    caption: passString(options.caption, "caption"),
    flip: options.flip,
    straight_edges: options.straightEdges,
    arrows: passArray(BigInt64Array.from(arrows, ([turn]) => rules.turnCache.parse(turn))),
    arrow_count: arrows.length,
    arrow_colors: passArray(Int32Array.from(arrows, ([, color]) => passString(color, "arrows"))),
    white_name: passString(options.whiteName, "whiteName"),
    black_name: passString(options.blackName, "blackName"),
    white_color: passString(options.whiteColor, "whiteColor"),
    black_color: passString(options.blackColor, "blackColor"),
    board_color: passString(options.boardColor, "boardColor"),
    frame_color: passString(options.frameColor, "frameColor"),
    highlight_color: passString(options.highlightColor, "highlightColor"),
    last_turn_color: passString(options.lastTurnColor, "lastTurnColor"),
    line_color: passString(options.lineColor, "lineColor"),
  });
}

/** @internal */
export function drawSvg(rules: Rules, game: Pointer, options: SvgOptions): string {
  return withTemporaries(() => {
    const cOptions = passSvgOptions(rules, options);
    const svg = readText((buffer, size) => c.morris_game_svg(game, cOptions, buffer, size));
    if (!svg) checkStatus(MORRIS_E_ARGUMENT, "a color is not of the form #rrggbb or #rgb");
    return svg;
  });
}

/** The point at (`x`, `y`), in pixels from the top left of a picture drawn with `options`. */
export function findPoint(
  rules: Rules,
  x: number,
  y: number,
  options: SvgOptions = {},
): string | undefined {
  return withTemporaries(
    () => rules.points[c.morris_svg_find_point(rules.handle, passSvgOptions(rules, options), x, y)],
  );
}

/** The center of a point, and the radius of a man, in a picture drawn with `options`. */
export function locatePoint(
  rules: Rules,
  point: Point,
  options: SvgOptions = {},
): { x: number; y: number; radius: number } {
  return withTemporaries(() => {
    const [x, y, radius] = [passOutput(), passOutput(), passOutput()];
    const cOptions = passSvgOptions(rules, options);
    checkStatus(
      c.morris_svg_locate_point(rules.handle, cOptions, rules.pointIndex(point), x, y, radius),
    );
    return { x: readDouble(x), y: readDouble(y), radius: readDouble(radius) };
  });
}
