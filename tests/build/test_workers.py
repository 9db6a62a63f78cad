"""The counts do not depend on who did the work."""

import os
import subprocess
import sys

import psutil
import pytest

from lexnet import InputError, LexnetError, Network
from lexnet.build import batches
from lexnet.build import sharding as job
from lexnet.workers import Workers
from tests.conftest import free_port
from tests.graphs import edges, everything

ON_THIS_MACHINE = {"threads_per_worker": 1, "dashboard_address": None, "host": "127.0.0.1"}


@pytest.fixture
def sentences(sample, monkeypatch):
    monkeypatch.setattr(batches, "BATCH_CHARACTERS", 300)
    return [line for path in sorted(sample.iterdir()) for line in path.read_text().split("\n\n")]


def test_two_workers_from_an_unguarded_script(new_network, sentences, tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import lexnet, lexnet.build.batches\n"
        "lexnet.build.batches.BATCH_CHARACTERS = 300\n"
        "print('started')\n"
        f"lexnet.Network('network').ingest_texts({sentences!r}, workers=2)\n"
    )
    run = subprocess.run([sys.executable, script], cwd=tmp_path, capture_output=True, text=True)
    assert (run.returncode, run.stdout, run.stderr) == (0, "started\n", "")
    with Network(tmp_path / "network") as network:
        assert everything(network) == everything(new_network(*sentences, workers=1))


def test_two_workers_from_the_program(tmp_path):
    (tmp_path / "a.jsonl").write_text(f'{{"text": "Red wine.{" " * 100_000}"}}\n' * 110)
    command = [sys.executable, "-m", "lexnet", "ingest", "a.jsonl", "--network", "n", "--workers=2"]
    subprocess.run(command, cwd=tmp_path, check=True)
    with Network(tmp_path / "n") as network:
        assert edges(network) == {("red", "wine"): 110}
    assert len(list(tmp_path.glob("n/shards/*"))) > 1


def test_two_workers_from_a_notebook(new_network, sentences, tmp_path):
    from nbclient import NotebookClient
    from nbformat.v4 import new_code_cell, new_notebook

    cell = new_code_cell(
        "import lexnet, lexnet.build.batches\n"
        "lexnet.build.batches.BATCH_CHARACTERS = 300\n"
        f"lexnet.Network({str(tmp_path / 'network')!r}).ingest_texts({sentences!r}, workers=2)"
    )
    NotebookClient(new_notebook(cells=[cell]), kernel_name="python3", timeout=300).execute()
    with Network(tmp_path / "network") as network:
        assert everything(network) == everything(new_network(*sentences, workers=1))


def after_shards(monkeypatch, *events):
    """Let one event follow the writing of each shard. Return the list of those still to come."""
    coming, write = list(events), job.write_shard

    def write_and_go_on(path, files):
        write(path, files)
        if coming:
            coming.pop(0)()

    monkeypatch.setattr(job, "write_shard", write_and_go_on)
    return coming


def test_a_local_worker_that_is_killed(new_network, sentences, monkeypatch, caplog):
    expected = everything(new_network(*sentences, workers=1))
    others = set(psutil.Process().children())

    def kill_a_worker():
        started = set(psutil.Process().children()) - others
        next(it for it in started if "LokyProcess" in " ".join(it.cmdline())).kill()

    after_shards(monkeypatch, kill_a_worker)
    assert everything(new_network(*sentences, workers=2)) == expected
    assert "A worker was killed" in caplog.text


def test_a_task_that_kills_every_worker_ends_with_a_message():
    with pytest.raises(LexnetError, match="workers were killed"):
        list(Workers(2).map(os._exit, [1, 1]))


def test_a_dask_worker_joins_late_and_the_first_is_killed(new_network, sentences, monkeypatch):
    distributed = pytest.importorskip("distributed")
    expected = everything(new_network(*sentences, workers=1))
    with (
        distributed.LocalCluster(n_workers=1, **ON_THIS_MACHINE) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
    ):
        first = psutil.Process(cluster.workers[0].pid)

        def join():
            cluster.scale(2)
            cluster.wait_for_workers(2)

        coming = after_shards(monkeypatch, join, first.kill)
        network = new_network(*sentences, scheduler=cluster.scheduler_address)
        late = cluster.workers[1].worker_address
        done = client.run(lambda dask_worker: dask_worker.state.executed_count, workers=[late])
    assert not coming
    assert done[late] > 0
    assert everything(network) == expected


def test_each_shard_is_analyzed_indexed_and_counted_on_dask(
    new_network, sentences, monkeypatch, capfd
):
    distributed = pytest.importorskip("distributed")

    def build(**where):
        network = new_network(*sentences[:6], **where)
        network.index_text(**where)
        return network, list(network.density(**where))

    def refuse(*arguments, **options):
        pytest.fail("The driver did a shard's work.")

    here, summary = build(workers=1)
    with (
        distributed.LocalCluster(n_workers=1, **ON_THIS_MACHINE) as cluster,
        monkeypatch.context() as patch,
    ):
        # Only this process is patched. All work on a shard starts with one of these two.
        patch.setattr("lexnet.tokens.Tokens.__init__", refuse)
        patch.setattr("lexnet.usage.shapes.find_candidates", refuse)
        there, same = build(scheduler=cluster.scheduler_address)
    assert "poorly aligned" not in capfd.readouterr().err
    assert same == summary
    assert everything(there) == everything(here)
    assert list(there.concordance("the")) == list(here.concordance("the")) != []
    assert list(there.sketch("elephant")) == list(here.sketch("elephant")) != []


def test_workers_that_join_later_get_work():
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        n_workers=1, processes=False, protocol="tcp", **ON_THIS_MACHINE
    ) as cluster:
        handed_out = []
        items = (handed_out.append(number) or number for number in range(30))
        results = Workers(scheduler=cluster.scheduler_address).map(abs, items)
        assert (next(results), len(handed_out)) == (0, 2 * 1 + 1)
        cluster.scale(3)
        cluster.wait_for_workers(3)
        assert next(results) == 1
        assert len(handed_out) == 1 + 2 * 3 + 1
        assert list(results) == list(range(2, 30))


def test_a_scheduler_that_is_not_there(new_network, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr("lexnet.workers._CONNECT_SECONDS", 0.2)
    with pytest.raises(InputError, match="No Dask scheduler"):
        new_network("Red wine.", scheduler=f"tcp://127.0.0.1:{free_port()}")
