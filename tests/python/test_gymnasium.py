"""The environments against Gymnasium's own checker, wrappers and reference vector environment."""

import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium import wrappers
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AutoresetMode

import morris
from morris import Batch, Game
from morris.gym import BatchEnv

ENV_ID = "morris.gym:Morris-v0"
MODES = list(AutoresetMode)


def choose_by_hash(game):
    """A deterministic opponent that gives whole turns and action numbers."""
    turns = game.legal_moves
    turn = turns[game.hash % len(turns)]
    return turn if game.hash >> 32 & 1 else turn.steps[0]


def sample_legal(masks, rng):
    return (rng.random(masks.shape) * masks).argmax(axis=-1)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"rules": "achi", "opponent": 3, "side": "black"},
        {"rules": "six-mens-morris", "opponent": choose_by_hash, "side": "random"},
        {"rules": "morabaraba", "observation": "planes", "compact": True, "on_illegal": "random"},
    ],
)
def test_the_environment_passes_check_env(options):
    check_env(gymnasium.make(ENV_ID, **options).unwrapped)


@pytest.mark.parametrize("rules", morris.shipped_games())
def test_every_game_is_seen_and_scored_from_the_agents_side(rules):
    env = gymnasium.make(ENV_ID, rules=rules, side="random", max_episode_steps=60)
    env.action_space.seed(1)
    for seed in range(4):
        observation, info = env.reset(seed=seed)
        game, side, reward, has_ended = env.unwrapped.game, morris.Side(info["side"]), 0, False
        while not has_ended:
            assert (game.side, reward) == (side, 0)
            action = env.action_space.sample(info["action_mask"])
            observation, reward, terminated, truncated, info = env.step(action)
            has_ended = terminated or truncated
        owners = list(game.board.values())
        expected = [owner is viewed for viewed in (side, side.other) for owner in owners]
        expected += [side, game.hand(side), game.hand(side.other)]
        assert observation[: len(expected)].tolist() == expected
        assert reward == {None: 0, side: 1, side.other: -1}[game.outcome and game.outcome.winner]


def test_the_policy_for_illegal_actions():
    results = {}
    for policy in "lose", "random", "ignore":
        env = gymnasium.make(ENV_ID, rules="achi", on_illegal=policy)
        env.reset(seed=1)
        _, reward, terminated, _, info = env.step(50)
        assert info["illegal_action"]
        results[policy] = reward, terminated, env.unwrapped.game.turn_count
    assert results == {"lose": (-1, True, 0), "random": (0, False, 2), "ignore": (0, False, 0)}


@pytest.mark.parametrize("make_vector", [False, True])
def test_a_perfect_opponent_never_loses_achi(make_vector):
    mode = None if make_vector else "sync"
    env = gymnasium.make_vec(ENV_ID, 4, mode, rules="achi", opponent=10, side="black")
    rng, rewards = np.random.default_rng(1), []
    _, info = env.reset(seed=1)
    for _ in range(60):
        _, reward, terminated, _, info = env.step(sample_legal(info["action_mask"], rng))
        rewards += list(reward[terminated])
    assert len(rewards) > 30 and set(rewards) == {-1}


def test_an_environment_copies_and_starts_from_a_position():
    env = gymnasium.make(ENV_ID, rules="achi", opponent=2).unwrapped
    env.reset(seed=1, options={"position": "WW....BB. w 2 2"})
    for clone in copy.deepcopy(env), pickle.loads(pickle.dumps(env)), env:
        assert clone.step(2)[1:3] == (1, True)
    with pytest.raises(morris.IllegalError, match="reset"):
        env.step(3)


@pytest.mark.parametrize(
    "options",
    [
        {"opponent": 0},
        {"opponent": "best"},
        {"side": "red"},
        {"observation": "x"},
        {"on_illegal": 1},
    ],
)
def test_an_invalid_option_is_rejected(options):
    for make in gymnasium.make, gymnasium.make_vec:
        with pytest.raises(ValueError, match=repr(*options.values())):
            make(ENV_ID, **options)


def test_an_opponent_that_cannot_be_played_against_is_an_error():
    won_at_once = morris.Rules.parse("{points: [a, b, c], lines: [[a, b]], hand: 2}")
    for make in gymnasium.make, gymnasium.make_vec:
        with pytest.raises(morris.IllegalError, match="a7"):
            env = make(ENV_ID, opponent=lambda game: "a7")
            env.reset()
            env.step([0] if make is gymnasium.make_vec else 0)
    env = gymnasium.make(ENV_ID, rules=won_at_once, side="black", opponent=10)
    with pytest.raises(morris.IllegalError, match="before the agent acted"):
        env.reset(options={"position": "W.. w 1 2"})


def test_rendering():
    env = gymnasium.make(ENV_ID, rules="achi", side="black", render_mode="ansi")
    env.reset(seed=1)
    assert env.render() == str(env.unwrapped.game)
    env = gymnasium.make_vec(ENV_ID, 2, rules="achi", render_mode="rgb_array", opponent=lambda _: 0)
    env.reset()
    env.step([4, 8])
    center_man, no_center_man = (frame[160, 160].tolist() for frame in env.render())
    assert min(center_man) > 240 > max(no_center_man)


def assert_same_info(actual, expected, rows):
    for key in "action_mask", "side", "illegal_action":
        assert np.array_equal(actual[key][rows], expected[key][rows]), key
        assert actual[key].dtype == expected[key].dtype


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize(
    "options",
    [
        {"rules": "six-mens-morris", "side": "black", "max_episode_steps": 14},
        {"rules": "achi", "observation": "planes", "compact": True, "on_illegal": "ignore"},
    ],
)
def test_the_vector_environment_matches_sync_vector_env(mode, options):
    options = {"opponent": choose_by_hash, **options}
    env = gymnasium.make_vec(ENV_ID, 8, autoreset_mode=mode, **options)
    reference = gymnasium.make_vec(ENV_ID, 8, "sync", {"autoreset_mode": mode}, **options)
    assert env.action_space == reference.action_space
    assert env.observation_space == reference.observation_space
    rng, episode_count = np.random.default_rng(1), 0
    _, info = env.reset(seed=1)
    reference.reset(seed=1)
    for _ in range(300):
        actions = np.where(rng.random(8) < 0.02, 7, sample_legal(info["action_mask"], rng))
        (*actual, info), (*expected, expected_info) = env.step(actions), reference.step(actions)
        assert all(map(np.array_equal, actual, expected))
        has_ended = expected[2] | expected[3]
        episode_count += has_ended.sum()
        if mode == AutoresetMode.SAME_STEP:
            assert np.array_equal(info["_final_obs"], has_ended)
            assert_same_info(info, expected_info, ~has_ended)
            assert np.array_equal(info["action_mask"], expected_info["action_mask"])
            for index in np.flatnonzero(has_ended):
                assert np.array_equal(info["final_obs"][index], expected_info["final_obs"][index])
                assert_same_info(info["final_info"], expected_info["final_info"], index)
        else:
            assert_same_info(info, expected_info, slice(None))
        mask = (has_ended & (mode == AutoresetMode.DISABLED)) | (rng.random(8) < 0.01)
        if mask.any():
            observations, info = env.reset(options={"reset_mask": mask})
            assert np.array_equal(observations, reference.reset(options={"reset_mask": mask})[0])
    assert episode_count > 100


def create_vector_environments(mode):
    return [
        gymnasium.make_vec(ENV_ID, 6, rules="achi", side="random", autoreset_mode=mode),
        BatchEnv(Batch("achi", 6, max_steps=12), autoreset_mode=mode),
        BatchEnv(Batch("achi", 6, max_steps=12, keep_finished=True), autoreset_mode=mode),
    ]


@pytest.mark.parametrize("mode", MODES)
def test_wrappers_accept_it_and_sampled_actions_end_episodes(mode):
    for env in create_vector_environments(mode):
        env = wrappers.vector.RecordEpisodeStatistics(wrappers.vector.ClipReward(env, -1, 1))
        # Gymnasium itself restricts its observation wrappers to these modes.
        if mode != AutoresetMode.SAME_STEP:
            env = wrappers.vector.FlattenObservation(env)
            env = wrappers.vector.DtypeObservation(env, np.float32)
        if mode == AutoresetMode.NEXT_STEP:
            env = wrappers.vector.NormalizeReward(wrappers.vector.NormalizeObservation(env))
        env = wrappers.vector.DictInfoToList(env)
        env.reset(seed=1)
        episode_count = 0
        for _ in range(60):
            _, _, terminated, truncated, infos = env.step(env.action_space.sample())
            assert ["episode" in info for info in infos] == list(terminated | truncated)
            episode_count += np.sum(terminated | truncated)
            if mode == AutoresetMode.DISABLED and (terminated | truncated).any():
                env.reset(options={"reset_mask": terminated | truncated})
        assert episode_count >= 6 * 4


def test_single_wrappers_accept_it():
    env = wrappers.RecordEpisodeStatistics(gymnasium.make(ENV_ID, rules="achi"))
    env = wrappers.FrameStackObservation(wrappers.NormalizeObservation(env), 3)
    env = wrappers.Autoreset(wrappers.TimeAwareObservation(env))
    env.reset(seed=1)
    assert sum("episode" in env.step(env.action_space.sample())[4] for _ in range(100)) > 20


@pytest.mark.parametrize("mode", MODES)
def test_results_are_not_overwritten_and_follow_the_seed(mode):
    for env in create_vector_environments(mode):
        runs = []
        for _ in range(2):
            rng, results, copies = np.random.default_rng(1), [env.reset(seed=5)], []
            for _ in range(20):
                copies.append(pickle.dumps(results[-1]))
                results.append(env.step(sample_legal(results[-1][-1]["action_mask"], rng)))
            assert [pickle.dumps(result) for result in results[:-1]] == copies
            runs.append(copies)
        assert runs[0] == runs[1]


@pytest.mark.parametrize("keep_finished", [False, True])
@pytest.mark.parametrize("mode", MODES)
def test_a_batch_env_does_what_single_games_do(mode, keep_finished):
    batch = Batch("six-mens-morris", 8, max_steps=30, keep_finished=keep_finished)
    env, games = BatchEnv(batch, autoreset_mode=mode), [Game(batch.rules) for _ in range(8)]
    env.reset(seed=1)
    env.action_space.seed(1)
    has_ended, endings = np.zeros(8, bool), set()
    for _ in range(300):
        actions, had_ended = env.action_space.sample(), has_ended
        observations, rewards, terminated, truncated, info = env.step(actions)
        has_ended = terminated | truncated
        for slot, game in enumerate(games):
            actor = game.side
            if had_ended[slot] and mode == AutoresetMode.NEXT_STEP:
                game.reset()
            else:
                game.play_action(actions[slot])
            winner = game.outcome and game.outcome.winner
            assert rewards[slot] == {None: 0, actor: 1, actor.other: -1}[winner]
            assert terminated[slot] == game.is_over
            assert truncated[slot] == (not game.is_over and len(game.played_steps) == 30)
            if has_ended[slot]:
                endings.add(game.is_over)
            if has_ended[slot] and mode == AutoresetMode.SAME_STEP:
                assert info["final_obs"][slot].tobytes() == game.observation()
                game.reset()
            assert observations[slot].tobytes() == game.observation()
            assert info["side"][slot] == game.side
            if has_ended[slot] and mode == AutoresetMode.DISABLED:
                game.reset()
        if mode == AutoresetMode.DISABLED and has_ended.any():
            observations, _ = env.reset(options={"reset_mask": has_ended})
            assert [row.tobytes() for row in observations] == [g.observation() for g in games]
    assert endings == {True, False}


@pytest.mark.parametrize("keep_finished", [False, True])
def test_by_default_a_batch_env_has_the_conventions_of_its_batch(keep_finished):
    batch, duplicate = (
        Batch("achi", 8, max_steps=9, keep_finished=keep_finished) for _ in range(2)
    )
    env, rng = BatchEnv(duplicate), np.random.default_rng(1)
    env.reset(seed=1)
    batch.reset(seed=1)
    for step in range(200):
        if step % 40 == 39:
            batch[0] = duplicate[0] = "WW....BB. w 2 2"
        actions = rng.integers(9, size=8)
        (*actual, info), (*expected, expected_info) = env.step(actions), batch.step(actions)
        assert all(map(np.array_equal, actual, expected))
        for key in "action_mask", "side", "refusal", "_final_obs":
            assert np.array_equal(info[key], expected_info[key]), key
        for key in "final_obs", "final_action_mask":
            rows = info["_final_obs"] & (expected_info["refusal"] == 0)
            assert np.array_equal(info[key][rows], expected_info[key][rows]), key
