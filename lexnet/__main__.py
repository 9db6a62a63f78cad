"""The `lexnet` program: sets up its process, and then runs the command line."""

import atexit
import gc
import os

from lexnet import libraries


def run() -> None:
    libraries.import_sparingly()
    # Arrow's own allocator reserves 1 GB of addresses, too much under a cluster's `ulimit -v`.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    # Else each of numpy's threads spins for 0.1 s when it starts, and after each task.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "16")
    # Most objects come from imports and live to the end, so collecting them often is a waste.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)

    from lexnet.cli import main

    main()


if __name__ == "__main__":
    run()
