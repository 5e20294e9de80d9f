import copy
import itertools
import json
import pickle

import numpy as np
import pytest

import morris

ROW = """
name: row
title: Two in a row
aliases: [pair]
description: Für zwei.
points: [a1, b1, c1, d1]
edges: [[a1, b1, c1, d1]]
lines: [[a1, b1]]
own_lines: {black: [[c1, d1]]}
hand: {white: 2, black: 1}
"""


def test_a_definition_is_reported_as_written():
    rules = morris.Rules.parse(ROW)
    labels = rules.name, rules.title, rules.aliases, rules.description
    assert labels == ("row", "Two in a row", ("pair",), "Für zwei.")
    assert rules.points == ("a1", "b1", "c1", "d1")
    assert rules.edges == (("a1", "b1"), ("b1", "c1"), ("c1", "d1"))
    assert rules.neighbours("B1") == rules.neighbours(1) == ("a1", "c1")
    assert rules.lines == rules.lines_for("black") == (("a1", "b1"), ("c1", "d1"))
    assert rules.lines_for(morris.WHITE) == (("a1", "b1"),)
    assert (rules.hand("white"), rules.hand("black")) == (2, 1)
    assert rules.coordinates("a1")[0] < rules.coordinates("b1")[0]
    assert rules.symmetries == (rules.points,)


def test_the_morris_board():
    rules = morris.Rules()
    sizes = map(len, (rules.points, rules.edges, rules.lines, rules.symmetries))
    assert list(sizes) == [24, 32, 16, 16]
    assert (rules.action_count, rules.observation_size, rules.max_removals) == (600, 56, 1)
    assert rules.max_turns >= rules.max_steps >= 3 * 18
    for number, images in enumerate(rules.symmetries):
        back = rules.symmetries[rules.inverse_symmetry(number)]
        assert tuple(back[rules.point_index(image)] for image in images) == rules.points


def test_every_shipped_game_loads():
    assert {"achi", "nine-mens-morris", "qubic"} <= set(morris.shipped_games())
    for name in morris.shipped_games():
        assert morris.Game(name).rules.name == name


def test_keywords_override_options():
    hand = {"white": np.int64(5), "black": 3}
    rules = morris.Rules("morris", repetition=0, blocked="pass", move_early=True, hand=hand)
    changed = {"repetition": 0, "blocked": "pass", "move_early": True}
    assert rules.options == morris.Rules().options | changed
    assert morris.Game(rules).position.endswith(" w 5 3")
    assert morris.Rules().replace(hand=hand, **changed) == rules != morris.Rules()
    without_draws = morris.Rules().replace(repetition=0)
    assert without_draws.fingerprint != morris.Rules().fingerprint
    assert without_draws.value_fingerprint == morris.Rules().value_fingerprint


@pytest.mark.parametrize(
    "overrides",
    [{"blocked": "pass, hand=3"}, {"hand=3, repetition": 0}, {"repetiton": 0}, {"fly_at": -1}],
)
def test_a_bad_override_is_refused(overrides):
    with pytest.raises(morris.DefinitionError):
        morris.Game("achi", **overrides)


def test_a_file_is_reloaded_and_only_when_asked(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "row", "other":
        (tmp_path / "achi").write_text(ROW.replace("name: row", f"name: {name}"))
        assert morris.Game(tmp_path / "achi").rules.name == morris.Game("./achi").rules.name == name
    assert morris.Rules("achi").name == "achi"
    with pytest.raises(FileNotFoundError):
        morris.Rules.shipped("./achi")


def test_an_error_keeps_its_location_through_pickling():
    with pytest.raises(morris.DefinitionError, match="hand") as raised:
        morris.Rules.parse("points: [a, b]\nhnad: 1\n")
    error = pickle.loads(pickle.dumps(raised.value))
    assert (error.line, error.column, error.token, str(error)) == (2, 1, "hnad", str(raised.value))


def test_rules_survive_copying_and_pickling():
    rules = morris.Rules.parse(ROW, blocked="draw")
    assert copy.deepcopy(rules) is rules
    restored = pickle.loads(pickle.dumps(rules))
    assert {restored} == {rules}
    assert restored.options["blocked"] == "draw"


def test_a_turn_is_its_text_and_knows_its_parts():
    rules = morris.Rules()
    turn = rules.turn("D6 - D5 x D7")
    assert turn == "d6-d5xd7" == json.loads(json.dumps(turn))
    assert (turn.kind, turn.source, turn.target) == (morris.Kind.MOVE, "d6", "d5")
    assert (turn.removals, turn.steps) == (("d7",), ("d6-d5", "xd7"))
    assert [step.action for step in turn.steps] == [24 + 24 * 4 + 7, 1]
    assert (turn.steps[1].source, turn.steps[1].target) == (None, None)
    assert pickle.loads(pickle.dumps(turn)).removals == copy.deepcopy(turn).removals == ("d7",)
    assert {rules.turn("a7").transformed(i) for i in range(16)} == {
        "a7",
        "g7",
        "a1",
        "g1",
        "c5",
        "e5",
        "c3",
        "e3",
    }


def test_a_turn_is_built_from_its_parts():
    rules = morris.Rules()
    parts = [("d6", "d5", "d7"), (None, 0), (None, None, "d7"), ()]
    assert [morris.Turn.build(rules, *some) for some in parts] == ["d6-d5xd7", "a7", "xd7", "pass"]
    for bad in ("d6",), (None, "z9"), (None, 24), (None, *range(12)):
        with pytest.raises(ValueError):
            morris.Turn.build(rules, *bad)


def test_enumerations_read_well_and_allow_for_later_values():
    assert f"{morris.WHITE} {morris.Ending.TOO_FEW_MEN}" == "white too few men"
    assert morris.Side("Black") is morris.WHITE.other
    assert morris.WHITE
    assert morris.Ending(99) == 99


def test_gravity_columns_and_losing_lines():
    columns = morris.Rules("connect-four").gravity_columns
    assert (len(columns), columns[0]) == (7, ("a1", "a2", "a3", "a4", "a5", "a6"))
    rules = morris.Rules("misere-tic-tac-toe")
    assert set(rules.losing_lines) == set(morris.Rules("tic-tac-toe").lines)
    assert rules.lines == rules.gravity_columns == ()


@pytest.mark.parametrize("name", morris.shipped_games())
def test_options_round_trip_through_replace(name):
    rules = morris.Rules(name)
    assert rules.replace(**rules.options).fingerprint == rules.fingerprint


def test_turns_stay_valid_when_the_cache_overflows():
    rules = morris.Rules("qubic")
    first_turn, points = rules.turn(rules.points[0]), rules.points
    for a, b, c in itertools.islice(itertools.permutations(points, 3), 70_000):
        assert rules.turn(f"{a}-{b}x{c}").source == a
    game = morris.Game(rules)
    game.play(first_turn)
    assert game.last_turn == first_turn
