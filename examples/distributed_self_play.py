"""Runs the self-play of alphazero.py on a dask.distributed cluster, and trains on this machine.

Usage: distributed_self_play.py [--iterations N] [--scheduler ADDRESS | --workers N]

Without --scheduler it starts a local cluster. Each worker needs the packages morris and numpy.
"""

import argparse
from contextlib import ExitStack
from functools import partial

import alphazero
from alphazero import Examples, Network
from dask.distributed import Client, LocalCluster


def generate_on_cluster(client: Client, network: Network, seed: int) -> Examples:
    """Plays a batch of games for each thread of the cluster.

    A task depends only on its network and its seed, so dask can rerun it if a worker is lost.
    """
    task_count = sum(client.nthreads().values())
    remote_network = client.scatter(network, broadcast=True, hash=False)
    futures = [
        client.submit(alphazero.generate_examples, remote_network, seed << 32 | index)
        for index in range(task_count)
    ]
    return alphazero.concatenate_examples(client.gather(futures))


def start_local_cluster(worker_count: int) -> LocalCluster:
    """Starts worker processes that listen on the loopback interface only, with no dashboard."""
    return LocalCluster(
        n_workers=worker_count,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--iterations", type=int, default=50)
    parser.add_argument("--scheduler", help="the address of a running scheduler")
    parser.add_argument("--workers", type=int, default=2, help="the size of a local cluster")
    arguments = parser.parse_args()
    with ExitStack() as stack:
        cluster = arguments.scheduler or stack.enter_context(start_local_cluster(arguments.workers))
        client = stack.enter_context(Client(cluster))
        client.wait_for_workers(1)
        client.upload_file(alphazero.__file__)
        alphazero.run_training(arguments.iterations, partial(generate_on_cluster, client))


if __name__ == "__main__":
    main()
