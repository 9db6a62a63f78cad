import json

import pytest

from lexnet import Network, NetworkError
from lexnet.folder import shards
from tests.graphs import edges


def test_a_newer_format_is_refused(new_network):
    network = new_network("Red wine.")
    (network.path / "manifest.json").write_text(json.dumps({"lexnet": "network", "format": 3}))
    for job in (network.info, lambda: network.ingest_texts(["Blue cheese."])):
        with pytest.raises(NetworkError, match=r"format 3.*Upgrade lexnet"):
            job()


def test_a_damaged_manifest_is_named(new_network):
    network = new_network("Red wine.")
    (network.path / "manifest.json").write_text('{"format": 1, "id"')
    with pytest.raises(NetworkError, match=r"manifest\.json is damaged"):
        network.info()


def test_a_named_network_that_is_missing_is_an_error(tmp_path):
    with pytest.raises(NetworkError, match="no network"):
        Network(tmp_path / "typo").search("tusk")
    assert not (tmp_path / "typo").exists()


@pytest.mark.parametrize("name", ["index/thesis.txt", "README.txt"])
def test_a_folder_of_the_users_files_is_not_taken_over(tmp_path, name):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("mine")
    with pytest.raises(NetworkError, match="holds other files"):
        Network(tmp_path).ingest_texts(["Red wine."])
    assert [path.read_text() for path in tmp_path.rglob("*.*")] == ["mine"]


def test_a_damaged_shard_is_never_counted(new_network):
    network = new_network("Red wine.")
    next(network.path.glob("shards/*/edges.parquet")).write_bytes(b"rot")
    with pytest.raises(NetworkError, match=r"edges\.parquet is missing or damaged"):
        network.ingest_texts(["Blue cheese."])
    assert edges(network) == {("red", "wine"): 1}


@pytest.mark.parametrize("name", ["it's [a] *folder* {1}", "données 象"])
def test_any_folder_name_works(tmp_path, name):
    with Network(tmp_path / name) as network:
        network.ingest_texts(["Red wine."])
        assert edges(network) == {("red", "wine"): 1}


def test_the_record_is_only_json_parquet_and_npy(new_network, sample):
    network = new_network()
    network.ingest(sample)
    network.density()
    record = [path for path in network.path.glob("*/**/*.*") if "index" not in path.parts]
    assert {path.suffix for path in record} <= {".json", ".parquet", ".npy"}


def test_a_shard_is_read_from_its_bytes_without_the_folder(new_network):
    path = next(new_network("Red wine.").path.glob("shards/*"))
    files = shards.ShardFiles.of(path)
    (path / "tokens.parquet").unlink()
    tokens = shards.read_tokens(files)
    assert tokens.vocabulary["form"].take(tokens.ids).to_pylist() == ["red", "wine", "."]
    assert shards.read_documents(files)["text"].to_pylist() == ["Red wine."]
    with pytest.raises(NetworkError, match=r"tokens\.parquet is missing or damaged"):
        shards.ShardFiles.of(path)
