"""What is known of English apart from any corpus: senses, vectors, sounds and labels."""

import os

import lazy_loader

# Without this, merely importing onnxruntime stores a device id and starts its telemetry.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
