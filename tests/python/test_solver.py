import pickle

import pytest

import morris
from morris import Game, Value


def test_achi_is_a_win_in_11(achi_tables):
    game = Game("achi")
    assert achi_tables.probe(game) == (Value.WIN, 11)
    assert str(achi_tables.probe(game)) == "win 11"
    turns = achi_tables.probe_turns(game)
    assert tuple(turns) == game.legal_moves
    assert min(exact.distance for exact in turns.values() if exact.value is Value.WIN) == 11
    assert achi_tables.has_distances and achi_tables.rules == game.rules
    assert achi_tables.verify() > achi_tables.verify(samples=2, threads=1) > 0
    with pytest.raises(morris.MismatchError):
        achi_tables.probe(Game())
    with pytest.raises(TypeError, match="folder"):
        pickle.dumps(achi_tables)


def test_tables_in_a_directory_reopen_and_pickle(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    morris.solve("tapatan", "tables", values_only=True, threads=1, memory_mib=500).close()
    with morris.Tables("tapatan", "tables", cache_mib=1) as tables:
        monkeypatch.chdir("/")
        for opened in tables, pickle.loads(pickle.dumps(tables)):
            assert opened.probe(Game("tapatan")) == (Value.WIN, None)
            assert not opened.has_distances
    with pytest.raises(morris.MismatchError):
        morris.Tables("achi", tmp_path / "tables")
    with pytest.raises(FileNotFoundError):
        morris.Tables("achi", tmp_path / "nothing")


def test_endgames_leave_the_rest_unknown():
    tables = morris.solve("morris", max_men=6)
    assert str(tables.probe(Game())) == "unknown"
    [sector] = [s for s in tables.sectors() if s.solved and (s.mover_men, s.other_men) == (3, 3)]
    assert sector.wins + sector.draws + sector.losses == 2024 * 1330
    assert (sector.longest_win, sector.longest_loss) == (25, 26)


def test_a_game_that_cannot_fit_is_refused():
    assert (
        morris.estimate("morris").positions > 1e9 > morris.estimate("morris", max_men=8).positions
    )
    with pytest.raises(morris.LimitError):
        morris.solve("qubic")


def test_exact_values_order_by_how_good_they_are(achi_tables):
    game = Game("achi")
    game.play("a3 b3")
    assert str(max(achi_tables.probe_turns(game).values())) == "win 5"
    worst_to_best = [
        morris.Exact(*fields)
        for fields in [
            (Value.LOSS, 0),
            (Value.LOSS, 10),
            (Value.LOSS, None),
            (Value.UNSURE_LOSS, 4),
            (Value.UNKNOWN, None),
            (Value.DRAW, None),
            (Value.UNSURE_WIN, 3),
            (Value.WIN, None),
            (Value.WIN, 11),
            (Value.WIN, 1),
        ]
    ]
    for i, left in enumerate(worst_to_best):
        for j, right in enumerate(worst_to_best):
            actual = left < right, left <= right, left == right, left >= right, left > right
            assert actual == (i < j, i <= j, i == j, i >= j, i > j)


def test_a_position_has_the_value_of_its_best_turn(achi_tables):
    for seed in range(100):
        game = Game("achi")
        game.play_random(seed=seed, max_turns=seed % 12)
        if not game.is_over:
            assert achi_tables.probe(game) == max(achi_tables.probe_turns(game).values())


def test_puzzles_have_a_unique_winning_turn(achi_tables):
    puzzles = achi_tables.puzzles(5, distance=5, seed=1)
    assert len({puzzle.root.game().canonical_hash for puzzle in puzzles}) == 5
    for puzzle in puzzles:
        values = achi_tables.probe_turns(puzzle.root.game())
        wins = {turn: exact.distance for turn, exact in values.items() if exact.value is Value.WIN}
        assert (wins, len(puzzle)) == ({puzzle.turns[0]: 5}, 5)
    assert list(map(str, achi_tables.puzzles(5, distance=5, seed=1))) == list(map(str, puzzles))
    assert achi_tables.puzzles(0) == []
