"""No use of the package crashes the interpreter or fails silently."""

import contextlib
import gc
import inspect
import io
import os
import pickle
import random
import re
import signal
import sys
import threading
import time
import weakref

import pytest

import morris
from morris import Batch, Engine, Game, Reader, Record, _core


def create_objects():
    game = Game("achi")
    game.play("b2 a1")
    record = Record(game)
    return [
        game,
        game.rules,
        game.played_turns[0],
        record,
        record[0],
        record.tags,
        Reader(io.StringIO(str(record) * 3)),
        Engine("achi"),
        morris.solve("achi"),
        Batch("achi", 2),
        morris.Stop(),
        morris.TreeSearch("achi", 2),
        record.end(),
    ]


def list_members(target):
    package_classes = [cls for cls in type(target).__mro__ if cls.__module__.startswith("morris")]
    names = {name for cls in package_classes for name in vars(cls)}
    special = {"__getitem__", "__setitem__", "__delitem__", "__len__", "__next__", "__str__"}
    return sorted(name for name in names if name in special or not name.startswith("_"))


def use_member(target, name, pool, rng):
    """Reads, sets or calls a member with arguments drawn from `pool`."""
    with contextlib.suppress(Exception):
        member = getattr(target, name)
        if not callable(member):
            setattr(target, name, rng.choice(pool))
            return
        arguments, keywords = [], {}
        for parameter in inspect.signature(member).parameters.values():
            if parameter.kind is parameter.KEYWORD_ONLY:
                if rng.random() < 0.3:
                    keywords[parameter.name] = rng.choice(pool)
            elif parameter.kind is not parameter.VAR_KEYWORD:
                arguments.append(rng.choice(pool))
        member(*arguments, **keywords)


def test_any_arguments_give_a_result_or_an_exception():
    rng, targets = random.Random(1), create_objects()
    unusual_values = [
        None,
        0,
        1,
        2,
        -1,
        2**64 + 1,
        1.5,
        float("nan"),
        "",
        "a3",
        "white",
        "\0",
        "\ud800",
        b"a",
    ]
    pool = [*unusual_values, [0, 1], {}, *targets]
    for target in targets:
        for name in set(list_members(target)) - {"close"}:
            for _ in range(100):
                use_member(target, name, pool, rng)
    assert targets[0].perft(0) == 1


def test_numbers_and_text_are_never_truncated():
    game = Game()
    for call in (
        lambda: game.perft(2**32 + 1),
        lambda: game.owner(2**32),
        lambda: game.hand(2),
        lambda: game.play("a7\0 d7"),
        lambda: game.action_step(2**32),
        lambda: Game("achi\0.yaml"),
        lambda: Engine().best_turn(game, nodes=0),
        lambda: Engine().best_turn(game, time=float("nan")),
        lambda: Batch("achi", 2**32 + 1),
    ):
        with pytest.raises(ValueError):
            call()
    assert game == Game()


def test_a_closed_object_refuses_use():
    game, _, _, record, entry, tags, reader, engine, tables, batch, _, search, node = (
        create_objects()
    )
    for target in game, record, reader, engine, tables, batch, search:
        with target:
            assert not target.closed
        target.close()
        assert target.closed and repr(target)
    for call in (
        lambda: game.legal_moves,
        lambda: game.play("a3"),
        lambda: Engine("achi").best_turn(game),
        lambda: entry.comment,
        lambda: node.parent,
        lambda: dict(tags),
        lambda: next(reader),
        lambda: engine.best_turn(Game("achi")),
        lambda: tables.probe(Game("achi")),
        lambda: Batch("achi").probe(tables),
        lambda: batch.step([0, 0]),
        lambda: search.run(Batch("achi", 2), 1),
    ):
        with pytest.raises(morris.ClosedError):
            call()


def test_a_finalizer_in_a_cycle_may_use_a_game():
    seen = []

    class Holder:
        def __del__(self):
            with contextlib.suppress(morris.MorrisError):
                seen.append(len(self.game.legal_moves))
                self.game.play("a7")

    game = Game()
    holder = Holder()
    holder.game, holder.cycle = game, holder
    del game, holder
    gc.collect()
    assert seen in ([0], [24])


@contextlib.contextmanager
def switch_threads_frequently():
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    yield
    sys.setswitchinterval(interval)


def test_threads_may_share_and_close_anything():
    rules = morris.Rules("morris", repetition=0)
    game, engine, batch, record = Game(rules), Engine(rules), Batch(rules, 64), Record(Game(rules))
    calls = [
        lambda: game.play_random(max_turns=50),
        lambda: game.play(game.random_turn()),
        game.reset,
        lambda: Game(rules, game.position).legal_moves,
        lambda: game.perft(2),
        lambda: engine.best_turn(game, nodes=200),
        lambda: batch.step(batch.random_actions()),
        lambda: batch.__setitem__(0, game),
        lambda: batch[0].played_turns,
        lambda: setattr(record, "game", game),
        lambda: Record.parse(str(record)).game,
    ]
    finished_seeds = []

    def call_at_random(seed):
        rng = random.Random(seed)
        while not batch.closed:
            with contextlib.suppress(morris.IllegalError, morris.ClosedError):
                rng.choice(calls)()
                finished_seeds.append(seed)

    threads = [threading.Thread(target=call_at_random, args=(seed,)) for seed in range(4)]
    with switch_threads_frequently():
        for thread in threads:
            thread.start()
        time.sleep(1)
        for target in game, engine, record, batch:
            target.close()
        for thread in threads:
            thread.join()
    assert set(finished_seeds) == {0, 1, 2, 3}


LONG_CALLS = {
    "perft": lambda progress: Game().perft(12, progress=progress),
    "playouts": lambda progress: Game().playouts(10**12, progress=progress),
    "search": lambda progress: Engine().analyse(Game(), nodes=2**63, progress=progress),
    "review": lambda progress: Engine().review(
        Record.parse("a7 d7"), nodes=2**63, progress=progress
    ),
    "solve": lambda progress: morris.solve("morris", max_men=10, threads=1, progress=progress),
}


@pytest.mark.parametrize("name", LONG_CALLS)
def test_an_exception_from_a_callback_propagates(name):
    with pytest.raises(ZeroDivisionError):
        LONG_CALLS[name](lambda *_: 1 / 0)


@pytest.mark.parametrize("name", ["perft", "playouts", "solve"])
def test_a_callback_cancels(name):
    seen = []
    with pytest.raises(morris.CancelledError):
        LONG_CALLS[name](lambda done, total: seen.append(done <= total) or len(seen) < 2)
    assert seen == [True, True]


@pytest.mark.parametrize("progress", [None, lambda *_: None])
@pytest.mark.parametrize("name", LONG_CALLS)
def test_ctrl_c_stops_a_long_call(name, progress):
    hook = sys.unraisablehook
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT)).start()
        start = time.monotonic()
        LONG_CALLS[name](progress)
    signal.signal(signal.SIGINT, previous)
    assert time.monotonic() - start < 5
    assert sys.unraisablehook is hook


def test_a_callback_may_change_or_close_what_is_in_use():
    game, engine = Game(), Engine()

    def close_everything(_):
        with pytest.raises((RuntimeError, morris.ClosedError)):
            engine.best_turn(Game())
        game.close()
        engine.close()
        gc.collect()

    assert engine.analyse(game, depth=3, progress=close_everything).best.turn in Game().legal_moves


def test_a_file_may_not_read_its_own_reader():
    class Recursive:
        def read(self, size):
            return next(reader)

    reader = Reader(Recursive())
    with pytest.raises(RuntimeError, match="own callback"):
        next(reader)


def test_the_interpreter_may_exit_during_long_calls(run_python):
    program = """
import morris, threading, time
for call in (
    lambda: morris.Game().perft(12, progress=lambda *_: None),
    lambda: morris.Engine().analyse(morris.Game(), nodes=2**63),
    lambda: morris.Game().playouts(10**12, progress=lambda *_: time.sleep(99)),
    lambda: morris.solve("morris", max_men=10, threads=2, progress=lambda *_: None),
):
    threading.Thread(target=call, daemon=True).start()
time.sleep(0.3)
print("leaving")
"""
    assert run_python("-c", program) == "leaving\n"


def test_the_extension_survives_any_arguments():
    rng, functions = random.Random(1), inspect.getmembers(_core, inspect.isbuiltin)
    values = [None, 0, 1, 2, -1, 2**64, 0.5, "a3", b"a3", (), ("a3",), (None,) * 15, bytearray(8)]
    for name, function in functions:
        handles = [item for item in create_objects() if isinstance(item, _core.Handle)]
        handles += [cls.__new__(cls) for cls in (Game, morris.Rules, Batch)]
        annotations = re.findall(r"\w+: (\w+)", function.__doc__)
        for _ in range(0 if name == "register_types" else 60):
            # Mostly the right type of handle, so that the later parameters are reached.
            arguments = [
                rng.choice([item for item in handles if isinstance(item, cls)])
                if (cls := getattr(_core, annotation, None)) and rng.random() < 0.9
                else rng.choice(values)
                for annotation in annotations
            ]
            try:
                function(*arguments)
            except Exception as error:
                assert not isinstance(error, SystemError), name


def test_an_uninitialized_or_retyped_object_raises():
    rng, targets = random.Random(1), create_objects()
    classes = [type(target) for target in targets if isinstance(target, _core.Handle)]
    retyped = Engine("achi")
    retyped.__class__ = Game
    for target in *(cls.__new__(cls) for cls in classes), retyped:
        for name in list_members(target):
            use_member(target, name, [0, "a3", *targets], rng)
    with pytest.raises(morris.ClosedError):
        retyped.play("a3")
    with pytest.raises(TypeError, match="exactly one"):
        type("Hybrid", (Game, Engine), {})()


def test_initializing_twice_is_safe():
    game, rules, engine = Game(), morris.Rules("achi"), Engine()
    game.__init__("achi")
    assert len(game.legal_moves) == len(game.board) == 9
    with pytest.raises(TypeError, match="immutable"):
        rules.__init__("qubic")
    with pytest.raises(AttributeError, match="immutable"):
        rules.points = ()
    with pytest.raises(RuntimeError):
        engine.analyse(Game(), depth=2, progress=lambda _: engine.__init__("achi"))
    with pytest.raises(RuntimeError):
        game.playouts(10**12, progress=lambda *_: game.__init__())


def test_an_argument_may_close_the_game_while_it_is_converted():
    class ClosingIndex:
        def __index__(self):
            game.close()
            return 0

    game = Game()
    with pytest.raises(morris.ClosedError):
        game.random_turn(ClosingIndex())
    game = Game()
    assert game.owner(ClosingIndex()) is None and game.closed


def test_objects_are_collected():
    def create_references():
        rules = morris.Rules("achi")
        game = Game(rules)
        game.cycle = game, game.legal_moves, Record(game), Engine(rules), Batch(rules)
        return list(map(weakref.ref, (rules, game, *game.cycle[2:])))

    references = create_references()
    gc.collect()
    assert [reference() for reference in references] == [None] * 5


def test_calls_leak_no_references():
    game, tables, engine = Game("achi"), morris.solve("achi"), Engine("achi")

    def run_calls():
        for _ in range(200):
            assert game.copy().board and tables.probe_turns(game) and game.check_turn("xa1")
            assert engine.analyse(game, None, turns=["a1", "b2"], progress=id).candidates
            assert pickle.loads(pickle.dumps(Record(game))).game == game
            assert game.svg(arrows=[("a1", "#123")], caption="\udce9") and not game.is_legal("z9")
            with contextlib.suppress(morris.IllegalError):
                game.play("a1 a1")
        gc.collect()
        (getattr(sys, "_clear_internal_caches", None) or sys._clear_type_cache)()
        return sys.getallocatedblocks() + sum(map(sys.getrefcount, (game, game.rules, game.side)))

    run_calls()  # Fills the caches.
    first_count = run_calls()
    assert run_calls() - first_count < 100


FORK_PROGRAM = """
import morris, os, signal, sys, threading, warnings
warnings.simplefilter("ignore", DeprecationWarning)  # Python warns about forking with threads.
tables = morris.solve("morris", "tables", max_men=7)
tables = morris.Tables("morris", "tables", cache_mib=1)
game = morris.Game(position="WW..W..W.W.....B..B..B.B w 0 0")
engine, stop, has_started = morris.Engine("morris", tables), morris.Stop(), threading.Event()
options = {"nodes": 2**63, "stop": stop, "progress": lambda _: has_started.set()}
thread = threading.Thread(target=lambda: engine.analyse(game, None, **options), daemon=True)
thread.start()
has_started.wait()
for _ in range(30):
    if os.fork() == 0:
        signal.alarm(100)
        endgame = morris.Game(position="W.W......W...........BBB w 0 0")
        assert str(tables.probe(endgame)) == "win 1"
        for player in morris.Engine("morris", tables), engine:
            assert player.best_turn(game, nodes=3000) in game.legal_moves
        os._exit(0)
    assert os.wait()[1] == 0
stop.request()
thread.join()
print("finished")
"""


def test_a_child_forked_during_a_search_can_use_the_tables_and_the_engine(run_python):
    assert run_python("-c", FORK_PROGRAM) == "finished\n"


def test_a_child_gets_an_error_from_a_batch_that_was_in_use(run_python):
    program = """
import morris, os, threading, warnings
warnings.simplefilter("ignore", DeprecationWarning)
batch, has_started = morris.Batch("morris"), threading.Event()
call = lambda: batch.playouts(10**12, progress=lambda *_: has_started.set())
threading.Thread(target=call, daemon=True).start()
has_started.wait()
if os.fork() == 0:
    try:
        batch.reset()
    except morris.ClosedError as error:
        print(error, flush=True)
    os._exit(0)
os.wait()
"""
    assert "when the process forked" in run_python("-c", program)


def test_ctrl_c_interrupts_the_wait_for_a_busy_engine():
    engine, stop, has_started = Engine(), morris.Stop(), threading.Event()
    options = {"nodes": 2**63, "stop": stop, "progress": lambda _: has_started.set()}
    thread = threading.Thread(target=lambda: engine.analyse(Game(), **options))
    thread.start()
    has_started.wait()
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.05, os.kill, (os.getpid(), signal.SIGINT)).start()
        engine.best_turn(Game())
    signal.signal(signal.SIGINT, previous)
    stop.request()
    thread.join()
    assert engine.best_turn(Game(), depth=1) in Game().legal_moves
