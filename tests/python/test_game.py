import copy
import multiprocessing
import pickle
import random
from pathlib import Path
from xml.etree import ElementTree

import pytest

import morris
from morris import BLACK, WHITE, Ending, Game, Refusal

ALL_IN_A_MILL = "a7 b6 d7 d6 a1 f6xa1"


def create_game(turns, *arguments, **keywords):
    game = Game(*arguments, **keywords)
    game.play(turns)
    return game


class LabeledGame(Game):
    def __init__(self, label):
        super().__init__("achi")
        self.label = label


def test_legal_moves_iterate_count_and_contain():
    turns = create_game(ALL_IN_A_MILL).legal_moves
    assert len(turns) == 19 - 1 + 3
    assert {turn for turn in turns if turn.removals} == {"g7xb6", "g7xd6", "g7xf6"}
    assert "g7xb6" in turns and "G7 x B6" in turns
    assert not any(other in turns for other in ("g7", "a7", "z9", "", "a1\0", 3, None))


def test_lists_may_be_long():
    game = Game("morris", "WWW....W.W.BBBBBB....... w 0 0", fly_at=9)
    assert len(set(game.legal_steps)) == 5 * 13
    game = Game("qubic", "W" * 3 + "." * 58 + "B" * 3 + " w 0 0", fly_at=3)
    assert len(set(game.legal_moves)) == 3 * 58
    game = Game("pong-hau-ki", repetition=0)
    for _ in range(1000):
        game.play(next(turn for turn in game.legal_moves if not is_winning_turn(game, turn)))
    assert len(pickle.loads(pickle.dumps(game)).played_turns) == game.turn_count == 1000


def is_winning_turn(game, turn):
    game = game.copy()
    game.play(turn)
    return game.is_over


def test_the_position_is_described():
    game = create_game(ALL_IN_A_MILL + " g7")
    assert (game.side, game.removals_owed) == (WHITE, 1)
    assert [point for point, side in game.board.items() if side is BLACK] == ["b6", "d6", "f6"]
    assert (game.owner("a7"), game.owner(23)) == (WHITE, None)
    assert (game.men(WHITE), game.hand(WHITE), game.hand("black")) == (3, 5, 6)
    assert game.phase(WHITE) is morris.Phase.PLACING
    assert game.complete_lines(WHITE) == (("a7", "d7", "g7"),)
    assert game.position == "WWWBBB.................. w 5 6 owed=1"
    assert game.legal_steps == game.legal_moves == ("xb6", "xd6", "xf6")
    assert (str(game.played_turns), game.last_turn, game.turn_count) == (ALL_IN_A_MILL, "g7", 6)
    assert game.played_steps[-3:] == ("f6", "xa1", "g7")


def test_undoing_by_turn_and_by_step():
    game = create_game(ALL_IN_A_MILL + " g7xb6")
    game.undo_step()
    assert game.removals_owed == 1
    game.undo()
    assert game == create_game(ALL_IN_A_MILL)
    game.reset()
    assert game == Game()
    assert game.last_turn is None
    for undo in game.undo, game.undo_step:
        with pytest.raises(morris.IllegalError, match="nothing"):
            undo()


def test_a_refusal_says_why_and_changes_nothing():
    game = create_game("a7 b6 d7 d6 a1 f6xa1 a1 c3")
    before = game.copy()
    with pytest.raises(morris.IllegalError, match="d6 is in a mill") as raised:
        game.play("g7xd6")
    assert (raised.value.refusal, raised.value.point_index) == (Refusal.PROTECTED, 4)
    with pytest.raises(morris.NotationError) as raised:
        game.play("g1 z9")
    assert raised.value.token == "z9"
    assert game == before
    assert game.check_turn("g7xd6") == morris.Objection(Refusal.PROTECTED, "d6", "d6 is in a mill")
    assert game.check_turn("g7").refusal is Refusal.MUST_REMOVE
    assert game.check_step("g7") is game.check_turn("g7xc3") is None
    assert [game.is_legal(turn) for turn in ("g7xc3", "g7", "z9")] == [True, False, False]


def test_removals_may_come_in_any_order():
    game = create_game("d7 b6 g7 f6 a4 c5 a1 e3", removals="per_line")
    assert game.normalize_turn("a7xf6xb6") == "a7xb6xf6"
    assert game.normalize_turn("a7xf6") is None


def test_a_turn_from_another_board_is_taken_by_its_text():
    turn = Game("achi").rules.turn("a1")
    assert create_game(turn).owner("a1") is WHITE


def test_outcomes():
    game = create_game("a3 a1 b3 b1", "achi", first="black")
    assert game.outcome is None and not game.is_over
    game.resign()
    assert (game.outcome.winner, game.outcome.ending) == (WHITE, Ending.RESIGNATION)
    game.undo()
    game.agree_draw()
    assert (game.outcome.winner, game.outcome.ending) == (None, Ending.AGREEMENT)
    game.undo()
    game.play("c3")
    assert (game.outcome.winner, game.outcome.ending) == (BLACK, Ending.LINE)
    assert str(game.outcome).startswith("Black wins")
    assert not game.legal_moves
    for call in game.resign, game.agree_draw, game.random_turn:
        with pytest.raises(morris.IllegalError, match="over"):
            call()


def test_setting_a_position():
    game = create_game("b2", "achi")
    game.set_position("WB....... w 3 3")
    assert (game.first_position, game.played_turns) == ("WB....... w 3 3", ())
    with pytest.raises(morris.NotationError):
        game.set_position("WB w 3 3")
    with pytest.raises(ValueError, match="first"):
        Game("achi", game.position, first=BLACK)


def test_symmetric_games_share_their_canonical_form():
    game = create_game("a7 d6 g4")
    images = [game.transformed(symmetry) for symmetry in range(16)]
    assert len({image.hash for image in images}) == 16
    canonical = images[game.canonical_symmetry]
    forms = {(image.canonical_position, image.canonical_hash) for image in images}
    assert forms == {(canonical.position, canonical.hash)}
    assert images[5].played_turns == tuple(turn.transformed(5) for turn in game.played_turns)


CLONES = [Game.copy, copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))]


@pytest.mark.parametrize("clone", CLONES)
def test_a_clone_loses_nothing_and_is_independent(clone):
    shuffle = "a7-d7 a1-d1 d7-a7 d1-a1 "
    repeated = create_game(shuffle, "morris", "W..W..W........B..B..B.. w 0 0")
    duplicate = clone(repeated)
    duplicate.play(shuffle)
    assert (repeated.occurrences, duplicate.outcome.ending) == (2, Ending.REPETITION)

    resigned, agreed = create_game("b2", "achi"), create_game("b2", "achi")
    resigned.resign(WHITE)
    agreed.agree_draw()
    custom = create_game("q", morris.Rules.parse("{points: [p, q, r], hand: 1, blocked: draw}"))
    for game in create_game(ALL_IN_A_MILL + " g7"), resigned, agreed, custom, Game(first=BLACK):
        duplicate = clone(game)
        for part in "rules", "position", "played_steps", "outcome":
            assert getattr(duplicate, part) == getattr(game, part)
    assert resigned != agreed


@pytest.mark.parametrize("clone", CLONES)
def test_a_clone_keeps_its_class_and_attributes(clone):
    duplicate = clone(LabeledGame("mine"))
    assert (type(duplicate), duplicate.label, duplicate.rules.name) == (LabeledGame, "mine", "achi")


def test_games_cross_to_other_processes():
    games = [create_game(turn, "achi", hand=3) for turn in ("a1", "b2")]
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.map(Game.copy, games) == games


def test_random_play_follows_its_seed():
    def play_game(seed):
        game = Game()
        game.play_random(seed=seed)
        assert game.is_over
        return game.played_turns

    assert play_game(1) == play_game(1) != play_game(2)
    random.seed(5)
    first = play_game(None)
    random.seed(5)
    assert play_game(None) == first != play_game(None)
    game = create_game(ALL_IN_A_MILL)
    assert {game.random_turn(seed) for seed in range(300)} == set(game.legal_moves)
    assert {game.random_step(seed) for seed in range(300)} == set(game.legal_steps)
    game.play_random(max_turns=2)
    assert game.turn_count == 8


def test_counting():
    assert Game("tic-tac-toe").perft(5) == 9 * 8 * 7 * 6 * 5
    assert Game().perft(3, play_leaves=True) == 24 * 23 * 22
    totals = Game("tic-tac-toe").playouts(20_000, seed=1)
    assert totals.white_wins + totals.black_wins + totals.draws == 20_000
    assert totals.white_wins / 20_000 == pytest.approx(737 / 1260, abs=0.02)
    assert Game().playouts(10, max_turns=3).unfinished == 10


def test_pictures():
    game = create_game("a7 d6")
    assert str(game).count("W") >= 1 and "\n" in str(game)
    assert repr(game) == f"<Game 'nine-mens-morris' '{game.position}'>"
    assert game._repr_svg_() == game.svg()
    caption = "<b>Zoë & Li</b>"
    picture = ElementTree.fromstring(game.svg(caption=caption, width=123))
    assert picture.get("width") == "123"
    assert caption in picture.itertext()
    assert game.svg(highlights="g7") == game.svg(highlights=[2]) != game.svg()
    assert (
        len(game.svg(coordinates=False, hands=False)) < len(game.svg(hands=False)) < len(game.svg())
    )


def test_a_single_game_gives_observations_and_masks():
    game = create_game(ALL_IN_A_MILL + " g7")
    assert list(game.observation()) == [1, 1, 1] + [0] * 24 + [1, 1, 1] + [0] * 18 + [
        0,
        5,
        6,
        1,
        0,
        0,
        0,
        0,
    ]
    legal = [action for action, flag in enumerate(game.action_mask()) if flag]
    assert [game.action_step(action) for action in legal] == ["xb6", "xd6", "xf6"]


@pytest.mark.parametrize("name", morris.shipped_games())
def test_every_game_plays_by_action_number_and_pickles(name):
    game, rng = Game(name), random.Random(1)
    while not game.is_over and game.turn_count < 60:
        assert game.legal_actions == tuple(sorted(step.action for step in game.legal_steps))
        compact_actions = game.legal_compact_actions
        assert tuple(game.rules.compact_actions[i] for i in compact_actions) == game.legal_actions
        mask = game.action_mask(compact=True)
        assert tuple(i for i, flag in enumerate(mask) if flag) == compact_actions
        action = rng.choice(compact_actions)
        step = game.action_step(action, compact=True)
        expected_hash = game.hash_after(step)
        game.play_action(action, compact=True)
        assert (game.played_steps[-1], game.hash) == (step, expected_hash)
        assert pickle.loads(pickle.dumps(game)).position == game.position


def test_an_illegal_action_gives_its_reason():
    game = create_game("a7")
    with pytest.raises(morris.IllegalError) as raised:
        game.play_action(0)
    assert (raised.value.refusal, game.hash_after("a7")) == (Refusal.OCCUPIED, None)


def test_bitboards_and_planes():
    game = create_game("a3 b2 c3", "achi")
    assert [game.bitboard(side) for side in (WHITE, "black", None)] == [0b101, 0b10000, 0b111101010]
    planes = game.planes()
    assert len(planes) == game.rules.plane_count * 9
    assert [i for i in range(18) if planes[i]] == [4, 9 + 0, 9 + 2]


def test_marked_points_and_partial_turns():
    game = create_game(ALL_IN_A_MILL + " g7", placed_lines="mark")
    assert (game.marked_points, game.is_mid_turn) == (("a1",), True)
    game.play("xb6")
    assert (game.marked_points, game.is_mid_turn) == (("b6", "a1"), False)
    assert game.check_step("a1").refusal is Refusal.MARKED


@pytest.mark.parametrize("clone", CLONES)
def test_a_loss_on_time_is_an_ending_of_its_own(clone):
    game = create_game("a7")
    game.forfeit_on_time()
    outcome = clone(game).outcome
    assert (outcome.winner, outcome.ending) == (WHITE, Ending.TIME_FORFEIT)


def test_methods_take_keywords_and_reject_unknown_ones():
    game = Game()
    game.play(turns="a7")
    assert game.random_turn(seed=3) == game.random_turn(3)
    for call in game.play, lambda: game.play("d7", turns="d7"), lambda: game.random_turn(sed=1):
        with pytest.raises(TypeError):
            call()
    assert hash(game.legal_moves) == hash(tuple(game.legal_moves))


def test_picture_options():
    game = create_game("a7 d6")
    picture = game.svg(
        arrows=["g7", ("a7-a4", "#123456")], names={"white": "<Zoë>"}, colors={"board": "#abcdef"}
    )
    assert "<Zoë>" in "".join(ElementTree.fromstring(picture).itertext())
    assert "#123456" in picture and "#abcdef" in picture
    for options, message in [
        ({"colors": {"board": "red"}}, "red"),
        ({"colors": {"table": "#fff"}}, "table"),
        ({"arrows": ["z9"]}, "z9"),
    ]:
        with pytest.raises(ValueError, match=message):
            game.svg(**options)
    assert game.diagram() == str(game) != game.diagram(flip=True)
    assert "[B]" in game.diagram(last_turn=True) and "\x1b[" in game.diagram(color=True)


def test_a_click_selects_a_point():
    rules = morris.Rules()
    for point in rules.points:
        x, y, radius = rules.locate_point(point, width=300, flip=True)
        assert rules.point_at(x + radius / 2, y, width=300, flip=True) == point
    assert rules.locate_point("g1", flip=True) == pytest.approx(rules.locate_point("a7"))
    assert rules.point_at(-100, -100) is None


def test_pickles_of_release_1_0_load():
    data = Path(__file__).with_name("written-by-1.0.pickle").read_bytes()
    game, turns, outcome, record, engine, exact = pickle.loads(data)
    expected = create_game("b2 a1", "achi", hand=3)
    expected.resign()
    assert (game, game.label, record.game) == (expected, "mine", expected)
    assert (turns[0].target, outcome.winner, record.tags["White"]) == ("b2", BLACK, "Ada")
    assert engine.analyse(Game("achi")).best.exact == exact
