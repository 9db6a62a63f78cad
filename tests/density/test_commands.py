from dataclasses import fields

import numpy as np
import pytest
from scipy.sparse import load_npz
from typer.main import get_command

from lexnet.cli import make_app
from lexnet.density import Settings


def test_every_setting_is_an_option():
    options = {option.name for option in get_command(make_app()).commands["density"].params}
    assert {field.name for field in fields(Settings)} <= options


def test_from_density_to_distance(cli, new_network, texts):
    where = ("--network", new_network(*texts[:5], foreign="keep").path, "--format", "json")
    window = ("--behind", 1, "--ahead", 2, "--weights", "1,2,0.5")
    (summary,) = cli("density", *window, "--threshold", "7.5", *where).rows()
    assert (summary["threshold"], summary["high_arc"]) == (7.5, "far")
    assert "weights=(1.0, 2.0, 0.5)" in cli("spaces", *where).rows()[0]["changes"]

    (nearest,) = cli("neighbors", "the", "--limit", 1, *where).rows()
    (pair,) = cli("distance", "THE", nearest["word"], *where).rows()
    assert (pair["distance"], pair["neighbors"]) == (nearest["distance"], nearest["distance"] < 7.5)

    mistyped = cli("density", "--weights", "rmp", *where)
    assert (mistyped.status, mistyped.out) == (1, "")
    assert "Did you mean 'ramp'?" in mistyped.err
    assert cli("spaces", "--remove", summary["space"], *where).rows() == []


def test_vectors_for_scipy(cli, measured, tmp_path):
    path, space = tmp_path / "hal.npz", measured.space("small")
    command = ("vectors", path, "--space", "small", "--network", measured.path)
    assert cli(*command).status == 0
    assert np.array_equal(load_npz(path).toarray(), space.vectors.toarray())
    with np.load(path) as labels:
        assert labels["words"].tolist() == space.words
        assert labels["columns"][[0, 10]].tolist() == ["behind:the", "ahead:the"]
    assert "--overwrite" in cli(*command).err
    assert cli(*command, "--overwrite", "--limit", 3).status == 0
    assert load_npz(path).shape == (3, 20)


def test_vectors_for_gensim(measured, tmp_path):
    models = pytest.importorskip("gensim.models")
    measured.export_vectors(tmp_path / "hal.txt")
    loaded = models.KeyedVectors.load_word2vec_format(tmp_path / "hal.txt")
    assert loaded.index_to_key == measured.space().words
    np.testing.assert_allclose(loaded.vectors, measured.space().vectors.toarray(), 1e-6)
