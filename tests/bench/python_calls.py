"""Measures the Python package, in CPU time. Usage: python_calls.py [GAME]

It uses only calls that release 1.0 has, unless the package has more, so that both can be measured.
If python-chess is importable, its counterparts of the calls are measured too.
"""

import importlib.util
import io
import pickle
import random
import sys
import time
import timeit

import morris

RULES = morris.Rules(sys.argv[1] if len(sys.argv) > 1 else "nine-mens-morris")
RUN_COUNT = 5  # The fastest run is the least disturbed.

#: The name of each call, its statement, and the statement of its python-chess counterpart.
CALLS = [
    ("legal moves", "game.legal_moves", "list(board.legal_moves)"),
    ("membership in them", "turn in game.legal_moves", "move in board.legal_moves"),
    ("is legal", "game.is_legal(turn)", "board.is_legal(move)"),
    ("play and undo", "game.play(turn); game.undo()", "board.push(move); board.pop()"),
    ("copy", "game.copy()", "board.copy(stack=False)"),
    ("board", "game.board", "board.piece_map()"),
    ("owner of a point", "game.owner(3)", "board.color_at(3)"),
    ("side to move", "game.side", "board.turn"),
    ("last turn", "game.last_turn", "board.peek()"),
    ("turn count", "game.turn_count", "board.ply()"),
    ("target of a turn", "turn.target", "move.to_square"),
    ("parse a turn", "RULES.turn(text)", "chess.Move.from_uci('e2e4')"),
    ("is over", "game.is_over", "board.is_game_over()"),
    ("outcome", "game.outcome", "board.outcome()"),
    ("hash", "game.hash", "chess.polyglot.zobrist_hash(board)"),
    ("new game", "morris.Game(RULES)", "chess.Board()"),
    ("position text", "game.position", "board.fen()"),
    ("game from text", "morris.Game(RULES, position)", "chess.Board(fen)"),
    ("compare games", "game == twin", "board == twin_board"),
    ("pickle and unpickle", "loads(dumps(game))", "loads(dumps(board))"),
    ("diagram", "str(game)", "str(board)"),
    ("SVG", "game.svg()", "chess.svg.board(board)"),
    ("write PGN", "str(record)", "str(chess_record)"),
    ("read PGN", "record.parse(pgn, RULES)", "chess.pgn.read_game(io.StringIO(chess_pgn))"),
    ("observation and mask", "game.observation(); game.action_mask()", None),
]
NEWER_CALLS = [
    ("legal actions", "game.legal_actions", None),
    ("play an action and undo", "game.play_action(action); game.undo_step()", None),
    ("bitboard", "game.bitboard(morris.WHITE)", "board.pieces(chess.PAWN, chess.WHITE)"),
    ("parent node", "node.parent", "chess_node.parent"),
    ("next node", "node.next()", "chess_node.next()"),
    ("game at a node", "node.game()", "chess_node.board()"),
    ("main line", "list(record.root.mainline())", "list(chess_record.mainline())"),
]


def create_morris_namespace():
    """A game after 30 random turns, or fewer if it is over by then."""
    game = morris.Game(RULES)
    game.play_random(seed=1, max_turns=30)
    if game.is_over:
        game.undo()
    turn, record = game.legal_moves[0], morris.Record(game)
    return {
        "game": game,
        "twin": game.copy(),
        "turn": turn,
        "text": str(turn),
        "action": turn.action,
        "position": game.position,
        "record": record,
        "pgn": str(record),
        "node": record.root.end().parent if hasattr(record, "root") else None,
        "loads": pickle.loads,
        "dumps": pickle.dumps,
    }


def create_chess_namespace():
    import chess.pgn
    import chess.polyglot
    import chess.svg

    board, rng = chess.Board(), random.Random(1)
    for _ in range(30):
        board.push(rng.choice(list(board.legal_moves)))
    record = chess.pgn.Game.from_board(board)
    return {
        "chess": chess,
        "board": board,
        "twin_board": board.copy(),
        "move": next(iter(board.legal_moves)),
        "fen": board.fen(),
        "chess_record": record,
        "chess_pgn": str(record),
        "chess_node": record.end().parent,
    }


def measure_nanoseconds(statement, namespace):
    timer = timeit.Timer(statement, timer=time.process_time, globals=namespace)
    count = 1
    while timer.timeit(count) < 0.005:
        count *= 4
    return min(timer.repeat(RUN_COUNT, count)) / count * 1e9


def report_calls():
    has_chess = importlib.util.find_spec("chess") is not None
    namespace = globals() | create_morris_namespace()
    namespace |= create_chess_namespace() if has_chess else {}
    print(f"{'ns per call':32}{'morris':>12}{'python-chess' if has_chess else '':>14}")
    for name, statement, counterpart in CALLS + (NEWER_CALLS if namespace["node"] else []):
        row = f"{name:32}{measure_nanoseconds(statement, namespace):12,.0f}"
        if has_chess and counterpart:
            row += f"{measure_nanoseconds(counterpart, namespace):14,.0f}"
        print(row)


def report_rate(name, workload):
    """`workload` returns the number of items that it processed."""
    rates = []
    for _ in range(RUN_COUNT):
        start = time.process_time()
        count = workload()
        rates.append(count / (time.process_time() - start))
    print(f"{name:48}{max(rates):14,.0f} per second")


def play_random_games(use_library_rng):
    rng, turn_count = random.Random(1), 0
    random.seed(1)
    while turn_count < 50_000:
        game = morris.Game(RULES)
        if use_library_rng:
            while not game.is_over:
                game.play(game.random_turn())
        else:
            while not game.is_over:
                game.play(rng.choice(game.legal_moves))
        turn_count += game.turn_count
    return turn_count


def count_leaves(game, depth):
    if depth == 0:
        return 1
    count = 0
    for turn in game.legal_moves:
        game.play(turn)
        count += count_leaves(game, depth - 1)
        game.undo()
    return count


def count_leaves_in_bulk(game, depth):
    if depth == 1:
        return len(game.legal_moves)
    count = 0
    for turn in game.legal_moves:
        game.play(turn)
        count += count_leaves_in_bulk(game, depth - 1)
        game.undo()
    return count


def prepare_batch_steps(size, round_count):
    """Chooses the actions beforehand; the workload replays the same games."""
    batch, script = morris.Batch(RULES, size, seed=1), []
    for _ in range(round_count):
        script.append(batch.random_actions())
        batch.step(script[-1])

    def replay():
        batch.reset(seed=1)
        for actions in script:
            info = batch.step(actions)[4]
        assert not info["refusal"].any()
        return size * round_count

    return replay


def prepare_tree_search(tree_count, simulation_count):
    """The evaluator gets planes and masks, and returns constant arrays."""
    import numpy as np

    batch = morris.Batch(RULES, tree_count, seed=1, random_steps=40)
    search = morris.TreeSearch(RULES, tree_count, seed=1)
    priors = np.ones((tree_count, search.action_count), np.float32)
    values = np.zeros(tree_count, np.float32)

    def evaluate(leaves):
        return priors[: len(leaves["planes"])], values[: len(leaves["planes"])]

    return lambda: int(search.run(batch, simulation_count, evaluate).visit_counts.sum())


def prepare_record_reading(game_count):
    games = [morris.Game(RULES) for _ in range(game_count)]
    for seed, game in enumerate(games):
        game.play_random(seed=seed, max_turns=100)
    pgn = "".join(morris.Record(game).pgn() for game in games).encode()
    return lambda: sum(len(record.turns) for record in morris.Reader(io.BytesIO(pgn), RULES))


def main():
    report_calls()
    report_rate("random games by random.choice: turns", lambda: play_random_games(False))
    report_rate("random games by random_turn: turns", lambda: play_random_games(True))
    game = create_morris_namespace()["game"]
    report_rate("recursive perft, playing the leaves: leaves", lambda: count_leaves(game, 5))
    report_rate("recursive perft, counting them: leaves", lambda: count_leaves_in_bulk(game, 6))
    report_rate("turns read from a file of records", prepare_record_reading(1000))
    for size, round_count in (16, 10_000), (1024, 1000), (16_384, 100):
        report_rate(f"steps in a batch of {size:,}", prepare_batch_steps(size, round_count))
    if hasattr(morris, "TreeSearch"):
        report_rate("simulations in 256 trees of 200", prepare_tree_search(256, 200))


if __name__ == "__main__":
    main()
