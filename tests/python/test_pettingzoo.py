"""The two-player environment. These tests are skipped where PettingZoo is not installed."""

import warnings

import numpy as np
import pytest

import morris

with warnings.catch_warnings():
    warnings.simplefilter("ignore")
    conformance = pytest.importorskip("pettingzoo.test")
    environments = pytest.importorskip("morris.pettingzoo")


# PettingZoo exempts its own classic games from these warnings by name.
@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy|space for each|numpy array is all)")
@pytest.mark.parametrize("rules", morris.shipped_games())
@pytest.mark.parametrize("options", [{}, {"observation": "planes", "compact": True}])
def test_it_passes_the_api_and_seed_tests(rules, options):
    conformance.api_test(environments.env(rules, **options), num_cycles=100)
    conformance.seed_test(lambda: environments.env(rules, **options), num_cycles=100)


def test_it_renders():
    conformance.render_test(environments.env)


def play_episode(env, seed):
    """Returns the agents in the order in which they acted, and their total rewards."""
    rng, actors, totals = np.random.default_rng(seed), [], {"player_0": 0, "player_1": 0}
    env.reset(seed=seed)
    for agent in env.agent_iter():
        observation, reward, terminated, truncated, _ = env.last()
        totals[agent] += reward
        if terminated or truncated:
            env.step(None)
        else:
            actors.append(agent)
            env.step(rng.choice(np.flatnonzero(observation["action_mask"])))
    return actors, totals


def test_the_winner_is_rewarded_and_a_removal_is_a_second_action():
    env, winners = environments.env("six-mens-morris"), set()
    for seed in range(30):
        actors, totals = play_episode(env, seed)
        game = env.unwrapped.game
        expected_actors = [
            f"player_{index % 2}"
            for index, turn in enumerate(game.played_turns)
            for _ in turn.steps
        ]
        assert actors == expected_actors
        white_reward = {morris.WHITE: 1, morris.BLACK: -1, None: 0}[game.outcome.winner]
        assert totals == {"player_0": white_reward, "player_1": -white_reward}
        winners.add(game.outcome.winner)
    assert winners >= {morris.WHITE, morris.BLACK}


def test_each_agent_has_its_own_view():
    env = environments.env("achi")
    env.reset()
    env.step(4)
    white, black = env.observe("player_0"), env.observe("player_1")
    assert np.flatnonzero(white["observation"][:19]).tolist() == [4]
    assert np.flatnonzero(black["observation"][:19]).tolist() == [9 + 4, 18]
    assert (white["action_mask"].sum(), black["action_mask"].sum()) == (0, 8)
    env.step(4)
    assert env.rewards == {"player_0": 1, "player_1": -1}


def test_a_long_game_is_truncated():
    actors, totals = play_episode(environments.env(max_cycles=2), seed=1)
    assert (len(actors), set(totals.values())) == (4, {0})
