import pickle
import threading
import time
from xml.etree import ElementTree

import pytest

import morris
from morris import Engine, Game, Value

UNLIMITED_NODES = 2**64 - 1


def test_it_plays_achi_perfectly():
    game, engine = Game("achi"), Engine("achi")
    while not game.is_over:
        game.play(engine.best_turn(game))
    assert (game.outcome.winner, game.turn_count) == (morris.WHITE, 11)
    with pytest.raises(morris.IllegalError):
        engine.best_turn(game)
    with pytest.raises(morris.MismatchError):
        engine.best_turn(Game())


def test_analysis_tells_exact_from_estimated():
    engine, game = Engine(hash_mib=1, general_evaluation=True), Game()
    analysis = engine.analyse(game, None, depth=2)
    assert {candidate.turn for candidate in analysis.candidates} == set(game.legal_moves)
    assert (analysis.depth, analysis.best.exact) == (2, None)
    assert analysis.best.variation[0] == analysis.best.turn
    assert analysis.nodes > 24
    won = engine.analyse(Game("morris", "W.W......W...........BBB w 0 0"), 2, nodes=10_000)
    assert (won.best.exact, won.best.turn.target) == ((Value.WIN, 1), "d7")
    assert len(won.candidates) == 2


def test_it_plays_from_tables_and_keeps_them(tmp_path):
    with morris.solve("achi", tmp_path) as tables:
        engine = Engine("achi", tables, solve=False)
    for player in engine, pickle.loads(pickle.dumps(engine)):
        assert player.analyse(Game("achi"), depth=1).best.exact == (Value.WIN, 11)
    engine.tables = None
    assert engine.analyse(Game("achi"), depth=1).best.exact is None


def test_seeds_vary_the_play_and_repeat_it():
    engine, game = Engine(), Game()
    choices = [[engine.best_turn(game, level=1, seed=seed) for seed in range(20)] for _ in "12"]
    assert choices[0] == choices[1]
    assert len(set(choices[0])) > 1


def test_time_is_in_seconds():
    start = time.monotonic()
    analysis = Engine().analyse(Game(), time=0.05)
    assert 0.01 < analysis.time <= time.monotonic() - start + 0.001 < 5
    assert Engine().best_turn(Game(), time=0) in Game().legal_moves


def test_progress_can_end_a_search():
    seen = []

    def continue_until_depth_3(analysis):
        seen.append(analysis)
        return analysis.depth < 3

    analysis = Engine().analyse(Game(), nodes=UNLIMITED_NODES, progress=continue_until_depth_3)
    assert analysis.depth == 3
    assert seen[0].best.turn in Game().legal_moves


def test_another_thread_runs_meanwhile_and_can_stop_it():
    stop = morris.Stop()
    threading.Timer(0.05, stop.request).start()
    assert Engine().best_turn(Game(), nodes=UNLIMITED_NODES, stop=stop) in Game().legal_moves


def test_a_review_marks_the_turn_that_lost_in_a_copy():
    record = morris.Record.parse("b2 a2 a1 c3 b1 c1 b3", "tic-tac-toe")
    reviewed = Engine("tic-tac-toe").review(record, nodes=1000)
    assert [entry.turn for entry in reviewed if entry.mark] == ["a2"]
    assert reviewed[1].comment.startswith("Exact:")
    assert not record[1].mark


def test_the_search_can_be_restricted_to_some_turns():
    engine, game = Engine(), Game()
    analysis = engine.analyse(game, None, depth=2, turns=["A7", "g1"])
    assert {candidate.turn for candidate in analysis.candidates} == {"a7", "g1"}
    assert engine.best_turn(game, depth=2, turns="c3") == "c3"
    with pytest.raises(morris.IllegalError):
        engine.best_turn(game, turns=["a7-d7"])
    with pytest.raises(ValueError, match="empty"):
        engine.best_turn(game, turns=[])


def test_damaged_tables_are_reported_with_a_playable_turn_and_repaired(tmp_path):
    morris.solve("morris", tmp_path, max_men=6).close()
    path = max(tmp_path.iterdir(), key=lambda path: path.stat().st_size)
    data = path.read_bytes()
    path.write_bytes(data[:200] + bytes(len(data) - 200))
    game = Game(position="W...W....W.....B..B....B w 0 0")
    with pytest.raises(morris.CorruptError) as raised:
        Engine("morris", morris.Tables("morris", tmp_path)).best_turn(game, nodes=1000)
    assert raised.value.turn in game.legal_moves
    with pytest.warns(RuntimeWarning, match=path.name) as caught:
        morris.solve("morris", tmp_path, max_men=6)
    assert (caught[0].filename, path.read_bytes()) == (__file__, data)


def test_a_review_can_store_evaluations_and_plot_them():
    record = morris.Record.parse("b2 a2 a1 c3", "tic-tac-toe")
    reviewed = Engine("tic-tac-toe").review(record, nodes=1000, evaluations=True)
    is_won = [node.evaluation > 5000 for node in reviewed.root.walk()]
    assert is_won == [False, False, True, True, True]
    graph = reviewed.evaluation_svg(width=300)
    assert ElementTree.fromstring(graph).get("width") == "300"
    assert graph != reviewed.evaluation_svg(width=300, current=reviewed[1].node)
    with pytest.raises(ValueError, match="another record"):
        reviewed.evaluation_svg(current=record.root)
