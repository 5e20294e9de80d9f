import copy
import io
import pickle

import pytest

import morris
from morris import Game, Mark, Record

TREE = "1. d6 f4 2. d2 (2. b4 f6 (2... d2)) (2. g4) b4"


def get_turns(nodes):
    return " ".join(node.turn for node in nodes)


def test_navigating():
    record = Record.parse(TREE)
    root = record.root
    assert (root.parent, root.turn, root.depth, root.index) == (None, None, 0, 0)
    assert get_turns(root.mainline()) == "d6 f4 d2 b4"
    assert get_turns(root.next().walk()) == "d6 f4 d2 b4 b4 f6 d2 g4"
    fork = root["D6"][0]
    assert fork == record[1].node and len({fork, root.next().next()}) == 1
    assert fork != record.copy()[1].node
    assert get_turns(fork.variations) == get_turns(fork) == "d2 b4 g4"
    assert ["g4" in fork, "a7" in fork, "z9" in fork] == [True, False, False]
    leaf = fork["b4"][-1]
    assert (str(leaf), leaf.depth, leaf.index, leaf.next()) == ("2... d2", 4, 1, None)
    assert leaf.is_end and not leaf.is_mainline and record.end().is_mainline
    assert str(leaf.game().played_turns) == "d6 f4 b4 d2"
    assert (fork["b4"].end().turn, root.end()) == ("f6", record.end())
    with pytest.raises(KeyError):
        fork["a7"]


def test_editing():
    record = Record.parse(TREE)
    fork = record[1].node
    assert fork.add_variation("g4") == fork[2]
    fork.add_main_variation("a7", comment="corner")
    assert (str(record.turns), record[2].comment) == ("d6 f4 a7", "corner")
    fork["g4"].promote()
    fork["a7"].demote()
    fork["b4"].demote()
    assert get_turns(fork) == "d2 a7 g4 b4"
    fork["d2"].move_to(-1)
    fork["b4"]["d2"].promote_to_main()
    assert (get_turns(fork), str(record.turns)) == ("b4 a7 g4 d2", "d6 f4 b4 d2")
    leaf = record.end()
    fork["b4"].remove()
    assert (str(record.turns), repr(leaf)) == ("d6 f4 a7", "<Node removed>")
    for call in leaf.game, leaf.next, record.root.remove, record.root.promote:
        with pytest.raises(ValueError):
            call()


def test_an_illegal_line_adds_nothing():
    record = Record(Game())
    with pytest.raises(morris.IllegalError) as raised:
        record.root.add_line("a7 d7 a7")
    assert raised.value.refusal is morris.Refusal.OCCUPIED
    assert record.root.is_end
    assert record.root.add_line(["a7", "b6", "d7", "d6", "g7", "xb6"]).turn == "g7xb6"


def test_removals_may_be_named_in_any_order():
    record = Record(Game(removals="per_line"))
    node = record.root.add_line("d7 b6 g7 f6 a4 c5 a1 e3")
    assert node.add_variation("a7xf6xb6") == node["a7xb6xf6"] == node["a7xf6xb6"]


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda node: pickle.loads(pickle.dumps(node))])
def test_annotations_survive_copying(clone):
    node = Record.parse(TREE)[1].node["g4"]
    assert (node.clock, node.evaluation, node.comment, node.mark) == (None, None, "", Mark.NONE)
    node.clock, node.evaluation, node.comment = 61.5, -25, "slow"
    node.mark, node.intro = Mark.DUBIOUS, "Or"
    assert "[%clk 0:01:01.5" in " ".join(node.record.pgn().split())
    duplicate = clone(node)
    node.clock = node.evaluation = None
    assert (node.clock, node.evaluation, node.comment) == (None, None, "slow")
    assert (duplicate.clock, duplicate.evaluation, duplicate.comment) == (61.5, -25, "slow")
    assert (str(duplicate), duplicate.intro) == ("2. g4?!", "Or")
    for name, value in ("clock", -1), ("evaluation", -32768):
        with pytest.raises(ValueError, match=name):
            setattr(node, name, value)


def test_a_deep_tree_needs_no_recursion():
    record = Record(Game("morris", "W..W..W........B..B..B.. w 0 0", repetition=0))
    leaf = record.root.add_line("a7-d7 a1-d1 d7-a7 d1-a1".split() * 5000)
    assert sum(1 for _ in record.root.walk()) == 20_001
    assert pickle.loads(pickle.dumps(leaf)).depth == 20_000


def test_time_controls_warnings_and_a_loss_on_time():
    record = Record.parse('[TimeControl "40/5400:900+30"]\n\n1. d6 f4 2. d2 (2. d6 zz9) b4')
    assert record.time_control == ((40, 5400, 0), (None, 900, 30))
    [warning] = record.warnings
    assert (type(warning), warning.line, warning.token) == (morris.IllegalError, 3, "d6")
    game = record.game
    game.forfeit_on_time("black")
    restored = Record.parse(str(Record(game)))
    assert (restored.game, restored.time_control, restored.warnings) == (game, (), ())


def test_a_reader_can_select_games_by_their_tags():
    games = [("A", "a7 a7"), ("B", "d7"), ("A", "g7 g7"), ("B", "b6")]
    text = "".join(f'[White "{name}"]\n\n1. {turns} *\n\n' for name, turns in games)
    reader = morris.Reader(io.StringIO(text))
    selected = [next(reader) for tags in iter(reader.read_tags, None) if tags["white"] == "B"]
    assert [str(record.turns) for record in selected] == ["d7", "b6"]
