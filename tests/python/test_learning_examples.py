"""The learning programs in examples/."""

import importlib
import re
from pathlib import Path

import numpy as np
import pytest

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"


@pytest.fixture
def alphazero(monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLES)
    monkeypatch.setattr("sys.dont_write_bytecode", True)
    return importlib.import_module("alphazero")


def test_q_learning_reaches_the_exact_solution(run_python):
    assert run_python(EXAMPLES / "learn_achi.py").splitlines() == [
        "learned: win 11",
        "exact:   win 11",
        "mistakes in 20,000 random positions: 0",
    ]


def test_q_learning_reports_an_untrained_policy(run_python):
    assert "learned: no win" in run_python(EXAMPLES / "learn_achi.py", 1, status=1)


def test_alphazero_learns_to_make_fewer_mistakes_than_random_play(alphazero, monkeypatch, capsys):
    input_count, *_, output_count = alphazero.LAYER_SIZES
    monkeypatch.setattr(alphazero, "LAYER_SIZES", (input_count, 128, 128, output_count))
    alphazero.run_training(10, alphazero.generate_examples)
    random, policy, search = map(float, re.findall(r"([\d.]+)%", capsys.readouterr().out))
    assert policy < 0.95 * random
    assert search < 0.9 * policy


def test_a_cluster_generates_the_same_examples_as_one_process(alphazero, monkeypatch):
    distributed = pytest.importorskip("dask.distributed")
    example = importlib.import_module("distributed_self_play")
    input_count, *_, output_count = alphazero.LAYER_SIZES
    monkeypatch.setattr(alphazero, "LAYER_SIZES", (input_count, 8, output_count))
    network = alphazero.Network(np.random.default_rng(0))
    with example.start_local_cluster(2) as cluster, distributed.Client(cluster) as client:
        addresses = [cluster.scheduler_address, *client.nthreads()]
        assert all(address.startswith("tcp://127.0.0.1:") for address in addresses)
        assert cluster.scheduler.http_server.address == "127.0.0.1"
        client.upload_file(alphazero.__file__)
        examples = example.generate_on_cluster(client, network, 7)
    parts = [alphazero.generate_examples(network, 7 << 32 | index) for index in range(2)]
    assert not np.array_equal(parts[0].planes, parts[1].planes)
    for actual, expected in zip(examples, alphazero.concatenate_examples(parts), strict=True):
        np.testing.assert_array_equal(actual, expected)
