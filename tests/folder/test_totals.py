"""However the counts were reached, base and delta together equal one fresh ingest."""

import os
import random
import shutil
from collections import Counter
from itertools import combinations

import pyarrow as pa
import pytest

from lexnet import Network
from lexnet.folder import mapped, pairs, updating
from lexnet.folder.folder import Folder
from lexnet.graph import schema
from lexnet.graph.snapshot import Snapshot
from tests.graphs import everything

NOUNS = "dog dogs mouse mice x-ray ray wine river stone stones tower garden king lamp".split()  # noqa: SIM905


@pytest.fixture
def deltas(monkeypatch):
    """Keep a delta however large it grows, and cut the tables into several batches."""
    monkeypatch.setattr(updating, "DELTA_SHARE", 1e9)
    monkeypatch.setattr(updating, "STEP_SHARE", 1e9)
    monkeypatch.setattr(pairs, "BATCH_ROWS", 3)


def snapshot_of(network):
    folder = Folder(network.path)
    return Snapshot(folder, folder.read())


def rows(table):
    return sorted(tuple(row.values()) for row in table.to_pylist())


def whole(snapshot):
    """The graph as the methods that read all of it give it."""
    found = {label: rows(snapshot.nodes(label)) for label in schema.NODES}
    for part in (schema.CO_OCCURS, schema.FORM_OF):
        table = pa.concat_tables(snapshot.relationships(part))
        names = snapshot.names(part.source), snapshot.names(part.target)
        found[part.name] = rows(mapped.named_ends(table, *names))
    return found


def by_name(snapshot, names):
    """The graph as the methods that look up names give it."""
    found = {label: rows(snapshot.nodes_named(label, names)) for label in schema.NODES}
    for part in (schema.CO_OCCURS, schema.FORM_OF):
        found[part.name] = rows(snapshot.relationships_of(part, names))
    return found


def write_at_random(draw, path):
    words = draw.sample(NOUNS, draw.randint(2, 6))
    if path.suffix == ".csv":
        pairs = (f"{draw.choice(words)},{draw.choice(words)},{draw.randint(0, 2)}" for _ in words)
        path.write_text("\n".join(["source,target,count", *pairs]))
    else:
        pairs = ((draw.choice(words), draw.choice(words)) for _ in words)
        path.write_text(" ".join(f"The {one} of the {other} was here." for one, other in pairs))


@pytest.mark.parametrize("seed", range(2))
def test_any_order_of_changes_equals_one_fresh_ingest(new_network, uri, tmp_path, deltas, seed):
    draw, network, held = random.Random(seed), new_network(uri=uri), set()
    paths = [tmp_path / name for name in ("a.txt", "b.txt", "c.txt", "d.txt", "e.csv", "f.csv")]
    with_delta = 0
    for step in range(10):
        action = draw.choice(["write"] * 5 + ["twin", "remove", "compact"]) if held else "write"
        if action == "write":
            chosen = draw.sample(paths, draw.randint(1, 2))
            for path in chosen:
                write_at_random(draw, path)
            network.ingest(chosen)
            held.update(chosen)
        elif action == "twin":
            original = draw.choice(sorted(held))
            twin = shutil.copy(original, original.with_stem(f"twin-{step}"))
            network.ingest(twin)
            held.add(twin)
        elif action == "remove":
            held.remove(gone := draw.choice(sorted(held)))
            network.remove(gone, yes=True)
        else:
            network.compact()
        if held:
            fresh = new_network()
            fresh.ingest(sorted(held))
            ours, theirs = snapshot_of(network), snapshot_of(fresh)
            assert whole(ours) == by_name(ours, [*NOUNS, "absent"]) == whole(theirs)
            assert ours.totals.statistics() == theirs.totals.statistics()
            with_delta += bool(ours.totals.delta)
            if uri or step == 9:
                assert everything(network) == everything(fresh)
    assert with_delta


def test_a_small_addition_leaves_the_base_alone(new_network, sample):
    network = new_network()
    network.ingest(sample)
    before = {path: path.stat().st_mtime_ns for path in network.path.glob("index/totals/*/*")}
    network.ingest_texts(["The tusk of a narwhal."])
    assert before == {path: path.stat().st_mtime_ns for path in before}
    assert len(snapshot_of(network).totals.delta.edges) == 1
    assert "narwhal" in [row.word for row in network.search("tusk")]

    network.compact()
    assert snapshot_of(network).totals.delta is None
    assert len(list(network.path.glob("index/totals/*/totals.json"))) == 1


def flip_a_byte(path):
    content = bytearray(path.read_bytes())
    content[len(content) // 2] ^= 0xFF
    path.write_bytes(content)


@pytest.mark.parametrize("harm", [flip_a_byte, os.remove, lambda path: os.truncate(path, 9)])
def test_damaged_totals_are_made_again(new_network, sample, tmp_path, harm):
    network = new_network()
    network.ingest(sample)
    network.ingest_texts(["The tusk of a narwhal."])
    expected = whole(snapshot_of(network))
    files = sorted(filter(os.path.isfile, network.path.glob("index/totals/*/**/*")))
    assert len({file.parent for file in files}) == 2 * 3
    for number, file in enumerate(files[::3]):
        copy = shutil.copytree(network.path, tmp_path / f"copy-{number}")
        harm(copy / file.relative_to(network.path))
        assert whole(snapshot_of(Network(copy))) == expected


@pytest.mark.parametrize("seed", range(3))
def test_the_heaviest_edges_follow_a_delta(new_network, tmp_path, deltas, seed):
    draw, network, lists = random.Random(seed), new_network(), {}
    every_pair = list(combinations(sorted(NOUNS), 2))
    for name, size in (("a", 70), ("b", 4), ("c", 30), ("b", 4)):
        lists[name] = Counter({pair: draw.randint(1, 50) for pair in draw.sample(every_pair, size)})
        lines = (f"{one},{other},{count}" for (one, other), count in lists[name].items())
        (tmp_path / f"{name}.csv").write_text("\n".join(["source,target,count", *lines]))
        network.ingest(tmp_path / f"{name}.csv")
        heaviest = sorted(sum(lists.values(), Counter()).items(), key=lambda it: (-it[1], it[0]))
        found = snapshot_of(network).totals.statistics()["heaviest_edges"]
        assert found == [[*pair, count] for pair, count in heaviest[:10]]
    assert snapshot_of(network).totals.delta
