import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import pytest

from lexnet import lexicon


def test_a_paraphrase_is_nearer_than_a_text_with_the_same_words():
    sofa, couch, other = lexicon.load_encoder().encode(
        ["a long soft seat", "a couch to sit on", "a long soft whistle"]
    )
    assert sofa @ couch > sofa @ other


def test_any_text_gives_a_unit_vector():
    vectors = lexicon.load_encoder().encode(["", "\ud800", "word " * 1000, "猫"])
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-5)


def test_a_damaged_model_is_fetched_again_and_never_used(tmp_path, monkeypatch):
    (tmp_path / "all-MiniLM-L6-v2.onnx").write_bytes(b"cut short")
    monkeypatch.setenv("LEXNET_DOWNLOADS", str(tmp_path))
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), BaseHTTPRequestHandler) as refusing:
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{refusing.server_port}")
        threading.Thread(target=refusing.serve_forever, args=[0.01]).start()
        with pytest.raises(lexicon.DownloadError, match=r"the sentence model.*501"):
            lexicon.load_encoder()
        refusing.shutdown()


def test_the_runtime_leaves_no_telemetry_in_the_cache(tmp_path):
    settings = os.environ | {"XDG_CACHE_HOME": str(tmp_path), "HOME": str(tmp_path)}
    settings.pop("ORT_DISABLE_TELEMETRY", None)
    subprocess.run(
        [sys.executable, "-c", "import lexnet.lexicon.encoder"], env=settings, check=True
    )
    assert not list(tmp_path.iterdir())
