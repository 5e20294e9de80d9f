import assert from "node:assert/strict";
import test from "node:test";
import { Engine, Game, IllegalError, LimitError, MismatchError, Record, solve } from "libmorris";

test("the engine blocks a mill, and reports its progress", async () => {
  const game = new Game();
  game.play("a7 b6 d7");
  const engine = new Engine();
  assert.equal(await engine.bestTurn(game, { depth: 4 }), "g7");
  const depths = [];
  const { candidates, depth } = await engine.analyse(game, {
    candidates: Infinity,
    depth: 3,
    progress: (analysis) => depths.push(analysis.depth),
  });
  assert.deepEqual([candidates.length, candidates[0].variation[0], depth], [21, "g7", 3]);
  assert.ok(depths.includes(1));
});

test("only the default evaluation uses the downloaded network", async () => {
  const getScores = async (options) => {
    const { candidates } = await new Engine("morris", options).analyse(new Game(), {
      depth: 1,
      candidates: 24,
    });
    return candidates.map(({ score }) => score);
  };
  assert.notDeepEqual(await getScores({}), await getScores({ generalEvaluation: true }));
});

test("an aborted search rejects, and the engine stays usable", async () => {
  const [engine, game, controller] = [new Engine(), new Game(), new AbortController()];
  const running = engine.analyse(game, {
    nodes: Infinity,
    signal: controller.signal,
    progress: () => controller.abort(),
  });
  const queued = engine.bestTurn(game, { depth: 1 });
  await assert.rejects(engine.bestTurn(game, { signal: AbortSignal.abort() }), {
    name: "AbortError",
  });
  await assert.rejects(running, { name: "AbortError" });
  assert.ok(game.isLegal(await queued));

  const unlimited = engine.bestTurn(game, { nodes: Infinity });
  engine.close();
  await assert.rejects(unlimited, { name: "AbortError" });
  assert.ok(game.isLegal(await engine.bestTurn(game, { time: 0.01 })));
});

test("errors cross from the worker", async () => {
  const engine = new Engine("tic-tac-toe");
  const game = new Game("tic-tac-toe");
  await assert.rejects(engine.bestTurn(new Game("achi")), MismatchError);
  await assert.rejects(engine.bestTurn(game, { depth: -1 }), RangeError);
  game.play("a1 a2 b1 b2 c1");
  await assert.rejects(engine.bestTurn(game), IllegalError);
  await assert.rejects(solve("qubic"), LimitError);
});

test("solving gives the published values", async () => {
  const tables = await solve("achi");
  assert.deepEqual(await tables.probe(new Game("achi")), {
    value: "win",
    distance: 11,
    text: "win 11",
  });
  const { candidates } = await new Engine("achi", { tables, solve: false }).analyse(
    new Game("achi"),
    { depth: 1 },
  );
  assert.equal(candidates[0].exact.text, "win 11");

  const game = new Game("tic-tac-toe");
  game.play("a1");
  const values = await (await solve("tic-tac-toe", { valuesOnly: true })).probeTurns(game);
  assert.deepEqual(
    [...values].filter(([, { value }]) => value === "draw").map(([turn]) => turn),
    ["b2"],
  );
});

test("a review marks the losing turn", async () => {
  const record = await new Engine("tic-tac-toe").review(Record.parse("1. a1 b1", "tic-tac-toe"));
  assert.deepEqual(
    Array.from(record.root.mainline(), ({ mark }) => mark),
    [undefined, "blunder"],
  );
  assert.match(record.plotEvaluations(), /^<svg/);
});
