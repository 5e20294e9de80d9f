import numpy as np
import pytest
from gymnasium.wrappers.vector import RecordEpisodeStatistics

import morris
from morris import Batch, Game, Refusal, Value
from morris.gym import BatchEnv


def test_a_batch_does_what_single_games_do():
    batch, games = Batch("morris", 40, seed=1, max_steps=120), [Game() for _ in range(40)]
    endings = set()
    for _ in range(150):
        actions = batch.random_actions()
        observations, rewards, terminated, truncated, info = batch.step(actions)
        for slot, game in enumerate(games):
            actor = game.side
            game.play(game.action_step(actions[slot]))
            winner = game.outcome and game.outcome.winner
            assert rewards[slot] == {None: 0, actor: 1, actor.other: -1}[winner]
            assert terminated[slot] == game.is_over
            assert truncated[slot] == (not game.is_over and len(game.played_steps) == 120)
            assert info["_final_obs"][slot] == terminated[slot] | truncated[slot]
            if info["_final_obs"][slot]:
                endings.add(game.is_over)
                assert info["final_obs"][slot].tobytes() == game.observation()
                assert info["final_action_mask"][slot].tobytes() == game.action_mask()
                game.reset()
            assert observations[slot].tobytes() == game.observation()
            assert info["action_mask"][slot].tobytes() == game.action_mask()
            assert info["side"][slot] == game.side
    assert endings == {True, False}
    assert list(batch) == games


def test_the_arrays_are_reused_and_outlive_the_batch():
    with Batch("achi", 3) as batch:
        observations, info = batch.reset()
        stepped = batch.step([0, 1, 2])
        assert stepped[0] is observations and stepped[4]["action_mask"] is info["action_mask"]
        with pytest.raises(ValueError):
            observations.resize(10**6, refcheck=False)
    assert observations[:, 9:12].tolist() == np.eye(3).tolist()


@pytest.mark.parametrize(
    "dtype", [np.int8, np.uint16, np.int32, np.uint32, ">i4", np.int64, np.uint64]
)
def test_actions_may_be_any_integers_in_any_layout(dtype):
    batch = Batch("achi", 2)
    huge = np.iinfo(dtype).max // 2 + 1 if np.dtype(dtype).itemsize > 1 else 127
    info = batch.step(np.array([4, 0, huge, 0], dtype)[::2])[4]
    assert info["refusal"].tolist() == [Refusal.NONE, Refusal.MALFORMED]
    assert [game.played_turns for game in batch] == [("b2",), ()]


def test_malformed_actions_are_refused():
    batch = Batch("achi", 2)
    for actions in [0], [0, 1, 2], [[0, 1]], 0, [0.0, 1.0], [True, False], ["a1", "b2"], None:
        with pytest.raises((ValueError, TypeError)):
            batch.step(actions)
    assert batch[0].turn_count == 0


def test_a_seed_fixes_the_starts():
    batch = Batch("morris", 50, seed=3, first="random", random_steps=20)
    first = batch.observe()[0].copy()
    assert not np.array_equal(batch.reset()[0], first)
    assert np.array_equal(batch.reset(seed=3)[0], first)
    assert Batch("achi", first="black").reset()[1]["side"].tolist() == [morris.BLACK]


def test_slots_are_set_and_copied():
    batch, other = Batch("achi", 3, keep_finished=True), Batch("achi")
    batch[0] = "WW....BB. w 2 2"
    batch.copy_slot(-1, 0)
    other.copy_slot(0, 2, batch)
    assert batch.observe()[0][2].tobytes() == other[0].observation() == batch[0].observation()
    assert batch.step([2, 2, 3])[1].tolist() == [1, 0, 0]
    assert batch[0].outcome.winner is morris.WHITE
    with pytest.raises(morris.MismatchError):
        batch[0] = Game()
    with pytest.raises(IndexError):
        batch[3] = Game("achi")


def test_symmetries_augment_data():
    batch = Batch("morris", 20, seed=1, random_steps=60)
    observations, info = batch.observe()
    transformed, masks = np.empty_like(observations), np.empty_like(info["action_mask"])
    transformed[:, batch.rules.observation_symmetry(5)] = observations
    masks[:, batch.rules.action_symmetry(5)] = info["action_mask"]
    for slot, game in enumerate(batch):
        assert transformed[slot].tobytes() == game.transformed(5).observation()
        assert masks[slot].tobytes() == game.transformed(5).action_mask()


def test_tables_label_a_batch(achi_tables):
    batch = Batch("achi", 2)
    batch[1] = "WW....BB. b 2 2"
    values, distances = batch.probe(achi_tables)
    assert (values.tolist(), distances.tolist()) == ([Value.WIN] * 2, [11, 1])
    values, distances = batch.probe_actions(achi_tables)
    assert np.array_equal(values != Value.UNKNOWN, batch.observe()[1]["action_mask"])
    assert (values[1, 8], distances[1, 8]) == (Value.WIN, 1)
    assert (values[1, 3], distances[1, 3]) == (Value.LOSS, 2)


def test_gymnasium_wrappers_accept_it():
    batch = Batch("tic-tac-toe", 2)
    env = RecordEpisodeStatistics(BatchEnv(batch))
    assert env.reset(seed=1)[0] in env.observation_space
    for action in 0, 3, 1, 4, 2:
        info = env.step(np.array([action] * 2))[4]
    assert info["episode"]["l"].tolist() == [5, 5]
    assert env.single_action_space.n == 90


def test_the_rest_needs_no_numpy(run_python):
    program = (
        "import sys; sys.modules['numpy'] = None; from morris import *; print(Game().perft(1))"
    )
    assert run_python("-c", program) == "24\n"


def test_extras_describe_each_slot_in_the_compact_numbering():
    extras = ["planes", "hash", "canonical_hash", "legal_actions"]
    batch = Batch("morris", 20, seed=1, random_steps=60, compact=True, extras=extras)
    info = batch.step(batch.random_actions())[4]
    assert info["action_mask"].shape == (20, batch.action_count) == (20, 576)
    for slot, game in enumerate(batch):
        assert info["planes"][slot].ravel().tolist() == list(game.planes())
        assert (info["hash"][slot], info["canonical_hash"][slot]) == (
            game.hash,
            game.canonical_hash,
        )
        count = info["legal_action_count"][slot]
        assert tuple(info["legal_actions"][slot, :count]) == game.legal_compact_actions
        mask = np.empty(576, bool)
        mask[batch.rules.action_symmetry(5, compact=True)] = info["action_mask"][slot]
        assert mask.tobytes() == game.transformed(5).action_mask(compact=True)
    with pytest.raises(ValueError, match="plains"):
        Batch(extras=["plains"])


def test_slots_are_selected_as_in_numpy():
    batch = Batch("achi", 4)
    observations = batch.step([0, 1, 2, 3])[0].copy()

    def get_first_turns():
        return [str(game.played_turns) for game in batch]

    batch.copy_slots([0, -3], (1, 0))
    assert get_first_turns() == ["b3", "a3", "c3", "a2"]
    batch.copy_slots(slice(0, 4, 2), 3)
    batch.reset_slots([False, True, False, False])
    batch.reset_slots([])
    assert get_first_turns() == ["a2", "", "a2", "a2"]
    batch.load_slots(None, observations[::-1])
    assert np.array_equal(batch.observe()[0], observations[::-1])
    with pytest.raises(IndexError):
        batch.reset_slots([4])
    for call in (
        lambda: batch.copy_slots([0, 1, 2], [0, 1]),
        lambda: batch.load_slots([0], observations),
        lambda: batch.load_slots(None, observations.astype(int) + 256),
    ):
        with pytest.raises(ValueError):
            call()


def test_the_engine_and_playouts_evaluate_slots():
    batch = Batch("achi", 3, keep_finished=True)
    batch[0], batch[2] = "WW....BB. w 2 2", "WWW...BB. b 1 2"
    engine = morris.Engine("achi")
    assert batch.engine_turns(engine, [0, 2]) == ["c3", None]
    assert batch.engine_actions(engine, [0, 2], level=10, depth=2).tolist() == [2, -1]
    with pytest.raises(morris.CancelledError):
        batch.engine_actions(engine, progress=lambda done, total: done < 1)
    values = Batch("tic-tac-toe", 2).playouts(20_000, seed=1)
    assert values == pytest.approx([(737 - 363) / 1260] * 2, abs=0.03)


def test_sampling_tables_gives_labeled_positions(achi_tables):
    batch = Batch("achi", 200, seed=1)
    values, distances = batch.sample_tables(achi_tables)
    assert len({game.position for game in batch}) > 150
    assert np.array_equal((values, distances), batch.probe(achi_tables))
    sectors = achi_tables.sectors()
    index = next(i for i, sector in enumerate(sectors) if sector.mover_men == sector.other_men == 2)
    batch.sample_tables(achi_tables, [index])
    assert {(game.men("white"), game.men("black")) for game in batch} == {(2, 2)}
