"""What follows every change to the shards: the totals, then the links that come from them."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from lexnet.build.links import renew_links
from lexnet.build.summary import IngestSummary
from lexnet.folder import updating
from lexnet.folder.draft import Draft
from lexnet.folder.totals import Totals
from lexnet.graph.changing import change
from lexnet.graph.workspace import Workspace
from lexnet.workers import Workers


@contextmanager
def changing_sources(
    workspace: Workspace, summary: IngestSummary, workers: Workers, *, compact: bool = False
) -> Iterator[Draft]:
    """Yield a draft whose shards may be changed. At the end, commit it and fill in `summary`."""
    start = time.monotonic()
    with change(workspace, create=True) as draft:
        before = draft.manifest
        yield draft
        updating.update_totals(draft, before, compact=compact)
        renew_links(draft, workers)
        statistics = Totals(draft.folder, draft.manifest).statistics()
    summary.words, summary.edges = statistics["words"], statistics["edges"]
    summary.seconds = time.monotonic() - start


def compact(workspace: Workspace) -> IngestSummary:
    """Add the delta of the totals into their base now, and not when it pays."""
    workspace.require_own_folder()
    with changing_sources(workspace, summary := IngestSummary(), Workers(), compact=True):
        pass
    return summary
