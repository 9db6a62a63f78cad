"""Runs `lexnet` with a mishap: `python interrupted.py SIGNAL MODULE:FUNCTION NTH ARGUMENTS...`."""

import os
import pkgutil
import resource
import signal
import sys
from itertools import count

from lexnet.build import batches
from lexnet.cli import main
from lexnet.graph.neo4j import writer

if __name__ == "__main__":
    mishap, place, nth, *arguments = sys.argv[1:]
    batches.BATCH_CHARACTERS, writer.BATCH = 1, 100
    owner_name, name = place.rsplit(":", 1)
    owner, calls = pkgutil.resolve_name(owner_name), count(1)
    original = getattr(owner, name)

    def hit(*args, **kwargs):
        if next(calls) == int(nth):
            if mishap == "FULL":
                resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
            else:
                os.kill(os.getpid(), getattr(signal, mishap))
        return original(*args, **kwargs)

    setattr(owner, name, hit)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGHUP, signal.SIG_DFL)
    main(arguments)
