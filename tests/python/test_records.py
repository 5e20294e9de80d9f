import copy
import gzip
import io
import pickle

import pytest

import morris
from morris import Game, Mark, Reader, Record

THREE = """[White "Zoë"]

1. a7 d7 *

[White "Second"]

1. a7 d7
2. a7 *

[White "Third"]

1. g1 *
"""


def test_a_game_with_its_annotations_survives_pgn():
    game = Game("achi", hand=3)
    game.play("a3 a1 b3 b1 c3")
    record = Record(game, {"White": 'Zoë "Z"'})
    record.intro = "A lesson"
    record[3].mark, record[-2].comment = Mark.BLUNDER, "Better c3"
    for duplicate in (
        Record.parse(str(record)),
        pickle.loads(pickle.dumps(record)),
        copy.copy(record),
    ):
        assert duplicate.game == game
        assert (duplicate.tags["white"], duplicate.intro, duplicate.result) == (
            'Zoë "Z"',
            "A lesson",
            "1-0",
        )
        assert [str(entry) for entry in duplicate] == ["a3", "a1", "b3", "b1??", "c3"]
        assert duplicate[3].comment == "Better c3"
        assert duplicate.game_at(2).played_turns == ("a3", "a1")
    with pytest.raises(IndexError):
        record[5]


def test_playing_on_keeps_the_annotations():
    record = Record.parse("1. a7! {corner} (1. d6) d7")
    game = record.game
    game.play("g1")
    assert len(record) == 2
    record.game = game
    assert record.turns == ("a7", "d7", "g1")
    assert (record[0].mark, record[0].comment, record[0].variations) == (
        Mark.GOOD,
        "corner",
        "(1. d6)",
    )


def test_tags_are_a_mapping():
    tags = Record(Game()).tags
    tags.update(Event="", Site="Here")
    assert (tags["EVENT"], tags.get("Round")) == ("", None)
    del tags["event"]
    assert "Event" not in list(tags)
    assert dict(tags)["Site"] == "Here"
    with pytest.raises(KeyError):
        del tags["Event"]
    with pytest.raises(ValueError):
        tags["Result"] = "1-0"


def test_another_encoding_passes_through():
    record = Record.parse(b'[White "Zo\xeb"]\n\n1. a7 *')
    assert b'"Zo\xeb"' in record.pgn().encode(errors="surrogateescape")
    assert pickle.loads(pickle.dumps(record)).tags["White"] == record.tags["White"]


def test_the_callers_rules_apply_where_the_record_names_none():
    assert Record.parse("1. b2 a1", "achi").rules.name == "achi"
    with pytest.raises(morris.NotFoundError):
        Record.parse("1. b2 a1", None)
    text = io.StringIO('[Variant "Our own"]\n\n1. b2 *')
    assert next(Reader(text, "achi", force_rules=True)).rules.name == "achi"


def test_a_bad_game_is_named_and_the_next_is_read(tmp_path):
    (tmp_path / "games.pgn").write_text(THREE, encoding="utf-8")
    with Reader(tmp_path / "games.pgn") as reader:
        assert next(reader).tags["White"] == "Zoë"
        with pytest.raises(morris.IllegalError) as raised:
            next(reader)
        assert [record.turns for record in reader] == [("g1",)]
        assert reader.game_number == 3
    error = raised.value
    assert (error.game_number, error.line, error.column, error.token) == (2, 8, 4, "a7")


@pytest.mark.parametrize(
    "opened",
    [
        io.StringIO,
        lambda text: io.BytesIO(text.encode()),
        lambda text: gzip.open(io.BytesIO(gzip.compress(text.encode()))),  # noqa: SIM115
    ],
)
def test_any_open_file_is_read(opened):
    errors, name = [], "名" * 100_000
    file = opened(THREE.replace("Zoë", name) * 3)
    names = [record.tags["White"] for record in Reader(file, on_error=errors.append)]
    assert names == [name, "Third"] * 3
    assert [error.game_number for error in errors] == [2, 5, 8]
    assert not file.closed


def test_a_failing_file_raises_its_own_error():
    class Failing:
        def read(self, size):
            raise TimeoutError

    with pytest.raises(TimeoutError):
        list(Reader(Failing(), on_error=print))
    with pytest.raises(FileNotFoundError):
        Reader("no such file")
