import assert from "node:assert/strict";
import test from "node:test";
import * as morris from "libmorris";
import { findPoint, Game, locatePoint, Rules } from "libmorris";

function makeGame(name, turns) {
  const game = new Game(name);
  game.play(turns);
  return game;
}

test("perft matches counts derived by hand", () => {
  // The fifth turn can close each of 16 mills in 3! orders, which adds one more choice of removal.
  assert.equal(new Game().perft(5), 24 * 23 * 22 * 21 * 20 + 16 * 6 * 21 * 20);
  const countGames = (game) =>
    game.isOver
      ? 1
      : game.legalMoves.reduce((sum, turn) => {
          const child = game.copy();
          child.play(turn);
          return sum + countGames(child);
        }, 0);
  assert.equal(countGames(new Game("tic-tac-toe")), 255_168);
});

test("a turn can be played whole or in steps, and undone", () => {
  const game = makeGame("morris", "a7 b6 d7 d6");
  assert.equal(game.legalMoves.length, 21);
  assert.ok(game.legalMoves.includes("g7xb6"));
  game.play("g7");
  assert.deepEqual([game.side, game.removalsOwed, game.legalSteps], ["white", 1, ["xb6", "xd6"]]);
  game.play("xb6");
  assert.deepEqual(
    [game.lastTurn, game.turnCount, game.men("black"), game.hand("black")],
    ["g7xb6", 5, 1, 7],
  );
  assert.deepEqual(game.completeLines("white"), [["a7", "d7", "g7"]]);
  assert.deepEqual(
    [game.owner("D6"), game.board.slice(2, 5)],
    ["black", ["white", undefined, "black"]],
  );
  game.undo();
  assert.equal(game.position, "WW.BB................... w 7 7");
  assert.deepEqual(game.rules.turn("a4-d7xa1"), {
    text: "a4-d7xa1",
    kind: "move",
    source: "a4",
    target: "d7",
    removals: ["a1"],
    steps: ["a4-d7", "xa1"],
  });
});

test("outcomes", () => {
  const { winner, ending } = makeGame("tic-tac-toe", "a1 a2 b1 b2 c1").outcome;
  assert.deepEqual([winner, ending], ["white", "line"]);
  const game = new Game("achi", { first: "black" });
  assert.equal(game.outcome, undefined);
  game.resign();
  assert.equal(game.outcome.winner, "white");
  assert.throws(() => game.agreeDraw(), morris.IllegalError);
});

test("errors are the library's, and change nothing", () => {
  const game = new Game("achi");
  assert.throws(() => game.play("b2 b2"), {
    name: "IllegalError",
    refusal: "occupied",
    token: "b2",
  });
  assert.throws(() => game.play("z9"), morris.NotationError);
  assert.throws(() => game.play("b2\0"), TypeError);
  assert.throws(() => game.play(7), TypeError);
  assert.throws(() => game.perft(-1), RangeError);
  assert.throws(() => game.hand("red"), morris.ArgumentError);
  assert.throws(() => game.owner(9), morris.ArgumentError);
  assert.equal(game.turnCount, 0);
  assert.equal(game.checkTurn("a1-a2").refusal, "must-place");
  assert.throws(() => new Game("chess"), morris.NotFoundError);
  assert.throws(() => Rules.parse("points: [a]\nhnad: 3"), {
    name: "DefinitionError",
    line: 2,
    column: 1,
  });
});

test("rules from text, with overrides", () => {
  const definition =
    "title: Für zwei\npoints: [a1, b1, c1]\nedges: [[a1, b1, c1]]\nlines: [[a1, b1]]\nhand: 1";
  const rules = Rules.parse(definition, { hand: { white: 2, black: 1 }, repetition: 0 });
  assert.deepEqual(
    [rules.title, rules.hand("white"), rules.options.repetition],
    ["Für zwei", 2, 0],
  );
  assert.deepEqual(
    [rules.neighbours("b1"), rules.lines, rules.edges.length],
    [["a1", "c1"], [["a1", "b1"]], 2],
  );
  assert.equal(Rules.parse(rules.definition).fingerprint, rules.fingerprint);
  assert.equal(new Rules("morris").symmetries.length, 16);
  assert.equal(new Game("morris", { overrides: { hand: 5 } }).hand("black"), 5);
});

test("every shipped game survives a round trip through text", () => {
  for (const name of morris.shippedGames()) {
    const game = new Game(name);
    game.playRandom({ seed: 1, maxTurns: 30 });
    assert.equal(new Game(name, { position: game.position }).hash, game.hash, name);
    assert.equal(makeGame(name, game.playedSteps.join(" ")).position, game.position, name);
  }
});

test("a synchronous loop can create any number of games, and earlier ones keep their history", () => {
  const resigned = makeGame("morris", "a7 b6 d7 d6 g7");
  resigned.resign("white");
  const before = process.memoryUsage().rss;
  // Each takes over a kilobyte in C.
  for (let count = 0; count < 400_000; count++) new Game("achi");
  assert.ok(process.memoryUsage().rss - before < 200e6);
  assert.deepEqual([resigned.outcome.ending, resigned.outcome.winner], ["resignation", "black"]);
  resigned.undo();
  assert.deepEqual(resigned.legalSteps, ["xb6", "xd6"]);
});

test("pictures escape text, and hit testing inverts the layout", () => {
  const game = makeGame("achi", "b2");
  const options = { width: 300, flip: true, caption: "<b>", arrows: ["a1", ["c3", "#123456"]] };
  assert.match(game.svg(options), /&lt;b&gt;/);
  assert.match(game.svg(options), /#123456/);
  assert.throws(() => game.svg({ boardColor: '"/><script>' }), morris.ArgumentError);
  for (const point of game.rules.points) {
    const { x, y } = locatePoint(game.rules, point, options);
    assert.equal(findPoint(game.rules, x, y, options), point);
  }
  assert.equal(`${game}`.match(/W/g).length, 1);
});
