import assert from "node:assert/strict";
import test from "node:test";
import { Game, IllegalError, Reader, Record } from "libmorris";

test("a tree round-trips through PGN", () => {
  const record = new Record(new Game("morris"), { Event: "Café" });
  const first = record.root.addVariation("d6");
  first.addVariation("f4").addVariation("d2");
  Object.assign(first.addVariation("b4"), {
    mark: "dubious",
    comment: "Passive",
    clock: 61.5,
    evaluation: -25,
  });
  assert.throws(() => first.addVariation("d6"), IllegalError);

  const loaded = Record.parse(record.pgn());
  assert.deepEqual([loaded.turns, loaded.tags.get("Event")], [["d6", "f4", "d2"], "Café"]);
  const variation = loaded.root.next().variations[1];
  assert.deepEqual(
    [`${variation}`, variation.comment, variation.clock, variation.evaluation],
    ["1... b4?!", "Passive", 61.5, -25],
  );
  assert.equal(variation.parent.parent, loaded.root);
  variation.promoteToMain();
  assert.deepEqual(loaded.game.playedTurns, ["d6", "b4"]);
  variation.remove();
  assert.equal(loaded.gameAt(2).lastTurn, "f4");
});

test("an illegal variation is a warning", () => {
  const [warning] = Record.parse("1. d6 f4 2. d2 (2. d6 zz9) b4").warnings;
  assert.deepEqual([warning.line, warning.column], [1, 20]);
});

test("a reader throws at an invalid game, or reports it and continues", () => {
  const text = "1. b2 a3 *\n\n1. b2 b2 *\n\n1. c1 *\n";
  assert.throws(() => [...new Reader(text, "achi")], { line: 3 });
  const failures = [];
  const reader = new Reader(text, "achi", {
    onError: (_, gameNumber) => failures.push(gameNumber),
  });
  assert.deepEqual(
    [Array.from(reader, (record) => record.turns), failures],
    [[["b2", "a3"], ["c1"]], [2]],
  );
});
