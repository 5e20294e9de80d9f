// Draws a game, and converts clicks, drags, touches and keys into steps.
import { findPoint, type Game, locatePoint, type SvgOptions, type Turn } from "libmorris";
import { getContainer } from "./dom.js";

export interface BoardView {
  game: Game;
  isInteractive: boolean;
  flip: boolean;
  hint: string | undefined;
}

const board = getContainer("board");
const pointButtons = getContainer("points");
const draggedMan = getContainer("dragged-man");

/** The picture is laid out 100 units wide, so that a unit is one CSS `cqw`. */
const WIDTH = 100;
const DIRECTIONS: { [key: string]: [x: number, y: number] } = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export class Board {
  readonly #playStep: (step: string) => void;
  #view: BoardView;
  #steps: Turn[] = [];
  /** The man that has been chosen to move. */
  #selected: string | undefined;

  constructor(view: BoardView, playStep: (step: string) => void) {
    this.#view = view;
    this.#playStep = playStep;
    board.onpointerdown = (event) => this.#press(event);
    board.onpointermove = (event) => this.#drag(event);
    board.onpointerup = board.onpointercancel = (event) => this.#release(event);
  }

  show(view: BoardView): void {
    const { game } = view;
    this.#view = view;
    this.#steps = view.isInteractive ? game.legalSteps.map((step) => game.rules.turn(step)) : [];
    this.#selected = undefined;
    this.#draw();
  }

  get #layout(): SvgOptions {
    return { width: WIDTH, flip: this.#view.flip };
  }

  /** The legal step that choosing `point` would play. */
  #findStep(point: string): Turn | undefined {
    return this.#steps.find(
      (step) => (step.target ?? step.removals[0]) === point && step.source === this.#selected,
    );
  }

  #choose(point: string): void {
    const step = this.#findStep(point);
    if (step) {
      this.#playStep(step.text);
      return;
    }
    const canMove = point !== this.#selected && this.#steps.some(({ source }) => source === point);
    this.#selected = canMove ? point : undefined;
    this.#draw();
  }

  #getPosition({ clientX, clientY }: PointerEvent): [x: number, y: number] {
    const { left, top, width } = board.getBoundingClientRect();
    return [((clientX - left) / width) * WIDTH, ((clientY - top) / width) * WIDTH];
  }

  #findPoint(event: PointerEvent): string | undefined {
    return findPoint(this.#view.game.rules, ...this.#getPosition(event), this.#layout);
  }

  #press(event: PointerEvent): void {
    const point = this.#findPoint(event);
    if (event.button !== 0 || !point) return;
    board.setPointerCapture(event.pointerId);
    this.#choose(point);
  }

  #drag(event: PointerEvent): void {
    if (!this.#selected || !board.hasPointerCapture(event.pointerId)) return;
    const { game } = this.#view;
    const [x, y] = this.#getPosition(event);
    setCircle(draggedMan, {
      x,
      y,
      radius: locatePoint(game.rules, this.#selected, this.#layout).radius,
    });
    draggedMan.style.background = game.side;
    draggedMan.hidden = false;
  }

  #release(event: PointerEvent): void {
    const point = !draggedMan.hidden && event.type === "pointerup" && this.#findPoint(event);
    draggedMan.hidden = true;
    if (point && this.#findStep(point)) this.#choose(point);
  }

  /** Moves the focus to the nearest point in the direction of an arrow key. */
  #moveFocus(origin: string, event: KeyboardEvent): void {
    const direction = DIRECTIONS[event.key];
    if (!direction) return;
    event.preventDefault();
    const { rules } = this.#view.game;
    const from = locatePoint(rules, origin, this.#layout);
    const costs = rules.points.map((point) => {
      const to = locatePoint(rules, point, this.#layout);
      const [dx, dy] = [to.x - from.x, to.y - from.y];
      const forward = dx * direction[0] + dy * direction[1];
      return forward > 0.5
        ? forward + 4 * Math.abs(dx * direction[1] + dy * direction[0])
        : Infinity;
    });
    const minCost = Math.min(...costs);
    if (minCost < Infinity)
      pointButtons.querySelectorAll("button")[costs.indexOf(minCost)]?.focus();
  }

  #draw(): void {
    const { game, hint } = this.#view;
    const { rules } = game;
    const targets = rules.points.filter((point) => this.#findStep(point));
    const movableMen = this.#selected ? [] : this.#steps.flatMap(({ source }) => source ?? []);
    // The library escapes all text in its SVG.
    getContainer("picture").innerHTML = game.svg({
      ...this.#layout,
      highlights: [...new Set([...targets, ...movableMen])],
      highlightColor: game.removalsOwed ? "#d22c1e" : "#2f8f6e",
      arrows: hint ? [hint] : [],
    });

    // The buttons are reused, so that the keyboard focus survives a turn.
    if (pointButtons.children.length !== rules.points.length)
      pointButtons.replaceChildren(...rules.points.map(() => document.createElement("button")));
    pointButtons.querySelectorAll("button").forEach((button, index) => {
      const point = rules.points[index] ?? "";
      setCircle(button, locatePoint(rules, point, this.#layout));
      button.ariaLabel = `${point}, ${game.owner(point) ?? "empty"}${targets.includes(point) ? ", legal" : ""}`;
      button.ariaPressed = String(point === this.#selected);
      button.onclick = () => this.#choose(point);
      button.onkeydown = (event) => this.#moveFocus(point, event);
    });
  }
}

function setCircle(
  { style }: HTMLElement,
  { x, y, radius }: { x: number; y: number; radius: number },
): void {
  Object.assign(style, { left: `${x}cqw`, top: `${y}cqw`, width: `${2 * radius}cqw` });
}
