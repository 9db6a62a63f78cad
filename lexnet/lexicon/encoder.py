"""The sentence model, which turns a text into a vector of its meaning. It is fetched once."""

from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer, Truncation

from lexnet.lexicon.downloads import Download, downloads_folder, hugging_face
from lexnet.spelling import SURROGATE

DIMENSIONS = 384

_MODEL = "Xenova/all-MiniLM-L6-v2"
_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
_MAX_TOKENS = 128
_TOKENS_AT_ONCE = 384

Vectors = NDArray[np.float32]


class Encoder:
    """all-MiniLM-L6-v2, run by onnxruntime. Any number of threads may share one."""

    def __init__(self, weights: Path, tokenizer: Path) -> None:
        # The caller can read its other files meanwhile. `encode` waits for the two.
        threads = ThreadPoolExecutor(2)
        self._session = threads.submit(_open_session, weights)
        self._tokenizer = threads.submit(_open_tokenizer, tokenizer)
        threads.shutdown(wait=False)

    def encode(self, texts: Sequence[str]) -> Vectors:
        """Return a vector of length 1 for each text: the mean of its tokens' vectors."""
        tokens = [self._tokenizer.result().encode(SURROGATE.sub("", text)).ids for text in texts]
        by_length = defaultdict(list)  # Texts of one length need no padding.
        for row, ids in enumerate(tokens):
            by_length[len(ids)].append(row)
        vectors = np.empty((len(texts), DIMENSIONS), np.float32)
        for length, rows in by_length.items():
            step = _TOKENS_AT_ONCE // length
            for start in range(0, len(rows), step):
                batch = rows[start : start + step]
                vectors[batch] = self._mean_of_tokens(np.array([tokens[row] for row in batch]))
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        return vectors

    def _mean_of_tokens(self, ids: NDArray[np.int64]) -> Vectors:
        inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        means: Vectors = self._session.result().run(None, inputs)[0].mean(axis=1)
        return means


def _open_session(weights: Path) -> Any:
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    # Higher levels take longer to load than they save in a hundred searches.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
    return onnxruntime.InferenceSession(weights, options, ["CPUExecutionProvider"])


def _open_tokenizer(path: Path) -> Any:
    editable = Tokenizer.from_file(str(path))
    editable.padding, editable.truncation = None, Truncation(max_length=_MAX_TOKENS)
    return editable.compile()


def load_encoder() -> Encoder:
    """Return the model, fetching it if need be. Raise DownloadError if that fails."""
    return _load(downloads_folder())


@cache
def _load(folder: Path) -> Encoder:
    """Load the model once for each folder of downloads."""
    # The shipped vectors can be compared only with those that exactly these files give.
    weights = Download(
        "all-MiniLM-L6-v2.onnx",
        hugging_face(_MODEL, "onnx/model_quantized.onnx", _REVISION),
        "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
        22_972_370,
        "the sentence model",
    )
    tokenizer = Download(
        "all-MiniLM-L6-v2.tokenizer.json",
        hugging_face(_MODEL, "tokenizer.json", _REVISION),
        "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
        711_661,
        "the sentence model's tokenizer",
    )
    return Encoder(weights.fetch(), tokenizer.fetch())
