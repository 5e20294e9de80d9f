// A page that plays any game against the engine or a second person. `./dev web` builds it.
import { Engine, Game, type Node, Record, Rules, shippedGames } from "libmorris";
import { Board, type BoardView } from "./board.js";
import { editText } from "./dialog.js";
import { getButton, getContainer, getElement } from "./dom.js";

const STORAGE_KEY = "libmorris";
const gameSelect = getElement("game", HTMLSelectElement);
const engineSideSelect = getElement("engine-side", HTMLSelectElement);
const levelInput = getElement("level", HTMLInputElement);
const statusText = getContainer("status");

let record = restoreRecord();
let game = record.game;
let engine = new Engine(game.rules);
/** An earlier position that the board shows instead of the current one. */
let viewedNode: Node | undefined;
let hint: string | undefined;
let search: AbortController | undefined;
const board = new Board(getBoardView(), playStep);

function restoreRecord(): Record {
  try {
    const { pgn, engineSide, level } = JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "");
    engineSideSelect.value = engineSide;
    levelInput.value = level;
    return Record.parse(pgn);
  } catch {
    return new Record(new Game());
  }
}

function saveRecord(): void {
  const state = { pgn: record.pgn(), engineSide: engineSideSelect.value, level: levelInput.value };
  localStorage.setItem(STORAGE_KEY, JSON.stringify(state));
}

function isEngineTurn(): boolean {
  return !game.isOver && game.side === engineSideSelect.value;
}

function mustPass(): boolean {
  return game.legalSteps[0] === "pass";
}

function getBoardView(): BoardView {
  const isInteractive = !viewedNode && !isEngineTurn();
  return {
    game: viewedNode?.game() ?? game,
    isInteractive,
    flip: engineSideSelect.value === "white",
    hint,
  };
}

function getStatus(): string {
  if (viewedNode)
    return `After ${viewedNode.toString() || "no turns"}. Choose the last turn to continue.`;
  if (game.outcome) return game.outcome.text;
  const side = game.side === "white" ? "White" : "Black";
  if (isEngineTurn()) return `${side} is thinking…`;
  const count = game.removalsOwed;
  if (count) return `${side} removes ${count === 1 ? "a man" : `${count} men`}.`;
  return `${side} to ${{ placing: "place", moving: "move", flying: "fly" }[game.phase()]}.`;
}

function viewNode(node: Node | undefined): void {
  viewedNode = node?.next() ? node : undefined;
  hint = undefined;
  render();
}

function renderTurns(): void {
  const nodes = [...record.root.mainline()];
  const currentNode = viewedNode ?? nodes.at(-1) ?? record.root;
  const buttons = nodes.map((node) => {
    const button = document.createElement("button");
    button.textContent = node.toString().replace(/^\d+\.\.\. /, "");
    button.ariaCurrent = String(node === currentNode);
    button.onclick = () => viewNode(node);
    if (node.mark) button.dataset.mark = node.mark;
    return button;
  });
  const list = getContainer("turns");
  list.replaceChildren(...buttons);
  if (!viewedNode) list.scrollTop = list.scrollHeight;
  getContainer("comment").textContent = currentNode.comment;

  const graph = getContainer("graph");
  const isReviewed = nodes.some((node) => node.evaluation !== undefined);
  graph.innerHTML = isReviewed ? record.plotEvaluations({ width: 420, currentNode }) : "";
  graph.onclick = ({ clientX }) => {
    const { left, width } = graph.getBoundingClientRect();
    viewNode([record.root, ...nodes][Math.round(((clientX - left) / width) * nodes.length)]);
  };
}

function render(): void {
  document.title = getContainer("title").textContent = game.rules.title || "Your game";
  statusText.textContent = getStatus();
  gameSelect.value = game.rules.name;
  getContainer("level-value").textContent = levelInput.value;
  getButton("undo").disabled = getButton("review").disabled = game.lastTurn === undefined;
  getButton("hint").disabled = game.isOver || !getBoardView().isInteractive;
  board.show(getBoardView());
  renderTurns();
}

/** Runs an engine request in place of any earlier one. */
function startSearch(run: (signal: AbortSignal) => Promise<void>): void {
  search?.abort();
  search = new AbortController();
  const { signal } = search;
  run(signal).catch((error: Error) => {
    if (!signal.aborted) statusText.textContent = error.message;
  });
}

/** Call after any change to the game or the settings. */
function update(): void {
  search?.abort();
  while (mustPass()) game.play("pass");
  record.game = game;
  viewNode(undefined);
  if (isEngineTurn()) {
    const limits = {
      level: levelInput.valueAsNumber,
      time: 1,
      seed: Math.floor(Math.random() * 2 ** 32),
    };
    startSearch(async (signal) => playStep(await engine.bestTurn(game, { ...limits, signal })));
  }
  saveRecord();
}

function playStep(step: string): void {
  game.play(step);
  update();
}

function loadRecord(newRecord: Record): void {
  search?.abort();
  engine.close();
  record = newRecord;
  game = record.game;
  engine = new Engine(game.rules);
  update();
}

function startGame(rules: Rules | string): void {
  loadRecord(new Record(new Game(rules)));
}

getButton("undo").onclick = () => {
  do game.undo();
  while (game.lastTurn !== undefined && (isEngineTurn() || mustPass()));
  update();
};

getButton("hint").onclick = () =>
  startSearch(async (signal) => {
    hint = await engine.bestTurn(game, { time: 0.3, signal });
    render();
    statusText.textContent = `Try ${hint}.`;
  });

getButton("review").onclick = () =>
  startSearch(async (signal) => {
    const progress = (done: number, total: number) => {
      statusText.textContent = `Reviewing turn ${done} of ${total}…`;
    };
    statusText.textContent = "Reviewing…";
    record = await engine.review(record, { nodes: 100_000, progress, signal });
    update();
  });

getButton("new-game").onclick = () => startGame(game.rules);
getButton("edit-pgn").onclick = () =>
  editText("The game as PGN or a list of turns", "game.pgn", record.pgn(), (text) =>
    loadRecord(Record.parse(text, game.rules)),
  );
getButton("edit-definition").onclick = () =>
  editText("The rules as YAML", "game.yaml", game.rules.definition, (text) =>
    startGame(Rules.parse(text)),
  );
gameSelect.onchange = () => startGame(gameSelect.value);
engineSideSelect.onchange = levelInput.oninput = update;

gameSelect.append(...shippedGames().map((name) => new Option(new Rules(name).title, name)));
update();
