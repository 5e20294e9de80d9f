// usage: node javascript_calls.js
// Times the JavaScript package, after `./dev npm`. Compare perft, search and solving with
// `bench-core`, `morris-engine` and `bench-solve`.
import { Engine, Game, solve } from "../../lib/bindings/javascript/dist/index.js";

/** The highest rate of five runs of `work`, which returns the amount that it did. */
async function measureRate(work) {
  let best = 0;
  for (let run = 0; run < 5; run++) {
    const start = performance.now();
    const count = await work();
    best = Math.max(best, (1000 * count) / (performance.now() - start));
  }
  return best;
}

const game = new Game();

function playRandomTurns(count = 500_000) {
  for (let index = 0; index < count; index++) {
    const turns = game.legalMoves;
    if (turns.length) game.play(turns[Math.floor(Math.random() * turns.length)]);
    else game.reset();
  }
  return count;
}

async function search() {
  return (await engine.analyse(new Game(), { nodes: 1_000_000 })).nodes;
}

async function solveOnce(name) {
  (await solve(name)).close();
  return 1;
}

const engine = new Engine();
const report = (label, rate) =>
  console.log(`${label}: ${(rate / 1e6).toFixed(2)} million a second`);
report("list the legal turns and play one", await measureRate(playRandomTurns));
report("perft 6", await measureRate(() => new Game().perft(6)));
report("search nodes", await measureRate(search));
for (const name of ["tic-tac-toe", "six-mens-morris"]) {
  const seconds = 1 / (await measureRate(() => solveOnce(name)));
  console.log(`start a worker and solve ${name}: ${seconds.toFixed(3)} s`);
}
