"""`lexnet link`: adds and removes sets of links, and keeps them up to date."""

from __future__ import annotations

import filecmp
import os
import shutil
from collections.abc import Sequence
from typing import NamedTuple

from lexnet import build, tables
from lexnet.errors import InputError
from lexnet.folder.dictionaries import PREFIX, dictionaries
from lexnet.folder.draft import Draft
from lexnet.folder.links import RECENT_GRAMMAR, RecentGrammar, count_links, link_sets, write_links
from lexnet.folder.totals import Totals
from lexnet.graph.changing import change
from lexnet.graph.workspace import BUILT_IN, Workspace
from lexnet.progress import log
from lexnet.results import Table
from lexnet.suggestions import did_you_mean
from lexnet.workers import Workers

WORDNET, SIMILAR, GRAMMAR, MEANING = LINK_SETS = ("wordnet", "similar", "grammar", "meaning")
DICTIONARY = "dictionary"

_CHOICES = "wordnet, similar, grammar, meaning and dictionary FILE"
_SMALL_NETWORK = 200_000
"""With fewer edges than this, the similar links are quick enough to renew at every change."""


class LinkSet(NamedTuple):
    name: str
    links: int | None
    """For a dictionary, its senses. `meaning` has none of its own."""


def link(
    workspace: Workspace,
    arguments: Sequence[tables.TableSource],
    remove: bool,
    workers: Workers,
    encoding: str | None = None,
) -> Table[LinkSet]:
    """Add or remove sets of links and dictionaries, and return those that the network then has."""
    names, files = _read_arguments(arguments)
    if encoding and (remove or not files):
        raise InputError("--encoding applies only to the file of `lexnet link dictionary FILE`.")
    if remove and not names:
        raise InputError(f"Name the links to remove. The choices are {_CHOICES}.")
    if DICTIONARY in names and not files and not remove:
        raise InputError("Name the dictionary's file: `lexnet link dictionary glossary.csv`.")
    if names:
        with change(workspace, create=False) as draft:
            if remove:
                _remove(draft, names, files)
            else:
                _add(draft, names, files, workers, encoding)
            _renew_wordnet(draft)
    return _listing(workspace)


def renew_links(draft: Draft, workers: Workers) -> None:
    """Bring the links up to date with a draft's counts, and with this version of lexnet."""
    manifest = draft.manifest
    if SIMILAR in manifest.links and (
        manifest.base == manifest.totals
        or Totals(draft.folder, manifest).statistics()["edges"] < _SMALL_NETWORK
    ):
        _add_similar(draft, workers)
    if GRAMMAR in manifest.links:
        build.add_grammar(draft, workers)
    _renew_wordnet(draft)


def add_meaning(draft: Draft) -> None:
    """Make `meaning` the network's default ranking. All that it needs ships with lexnet."""
    if MEANING not in draft.manifest.links:
        with draft.add("links", MEANING, from_counts=False) as path:
            # Git and some archivers drop an empty folder.
            (path / "README.txt").write_text("This network is searched by meaning.\n")


def _read_arguments(
    arguments: Sequence[tables.TableSource],
) -> tuple[set[str], list[tables.TableSource]]:
    """Return the names of sets, and the other arguments that follow `dictionary`."""
    names, files = set(), []
    for argument in arguments:
        if isinstance(argument, str) and argument in (*LINK_SETS, DICTIONARY):
            names.add(argument)
        elif DICTIONARY in names:
            files.append(argument)
        else:
            typed = os.fspath(argument) if isinstance(argument, str | os.PathLike) else "table"
            raise InputError(
                f"There are no links {typed!r}. The choices are {_CHOICES}."
                + did_you_mean(typed, [*LINK_SETS, DICTIONARY])
            )
    return names, files


def _add(
    draft: Draft,
    names: set[str],
    files: Sequence[tables.TableSource],
    workers: Workers,
    encoding: str | None,
) -> None:
    by_meaning = bool(names & {MEANING, DICTIONARY})
    tagger = draft.manifest.tagger
    if (by_meaning or WORDNET in names) and tagger and tagger.language != "en":
        raise InputError(
            f"WordNet and the search by meaning are English, and this network's language is "
            f"{tagger.language}. `lexnet link similar` works in any language."
        )
    for file in files:
        build.add_dictionary(draft, file, workers, encoding)
    if by_meaning or WORDNET in names:
        _add_wordnet(draft)
    if SIMILAR in names or (by_meaning and SIMILAR not in draft.manifest.links):
        _add_similar(draft, workers)
    if GRAMMAR in names:
        build.add_grammar(draft, workers)
    if by_meaning:
        add_meaning(draft)


def _remove(draft: Draft, names: set[str], files: Sequence[tables.TableSource]) -> None:
    held = draft.manifest.links
    removed = names - {DICTIONARY}
    for name in sorted(removed - held.keys()):
        log.warning("The network has no %s links.", name)
    if GRAMMAR in names:
        removed.add(RECENT_GRAMMAR)
    if DICTIONARY in names:
        removed |= build.named_dictionaries(draft, files)
    draft.update(links={name: each for name, each in held.items() if name not in removed})


def _listing(workspace: Workspace) -> Table[LinkSet]:
    folder, manifest = record = workspace.require_record("folder")
    counts = {
        name: count_links(folder.addition(addition))
        for name, addition in manifest.links.items()
        if not name.startswith(PREFIX) and name != MEANING
    }
    if counts.pop(RECENT_GRAMMAR, 0):
        counts[GRAMMAR] += RecentGrammar(link_sets(folder, manifest)).new_links
    rows = [LinkSet(name, counts.get(name)) for name in LINK_SETS if name in manifest.links]
    stored = [LinkSet(f"{DICTIONARY} {each.name}", len(each)) for each in dictionaries(record)]
    notes = [] if manifest.links else ["The network has no links."]
    if SIMILAR in manifest.links and not manifest.is_current(manifest.links[SIMILAR]):
        notes.append("The similar links lack the latest texts. `lexnet link similar` renews them.")
    if stored and MEANING not in manifest.links:
        notes.append("Searches use the dictionaries only after `lexnet link meaning`.")
    return Table.of(LinkSet, sorted(rows + stored), notes)


def _add_similar(draft: Draft, workers: Workers) -> None:
    held = draft.manifest.links.get(SIMILAR)
    if not held or not draft.manifest.is_current(held):
        links = build.similar_links(Totals(draft.folder, draft.manifest), workers)
        with draft.add("links", SIMILAR) as path:
            write_links(links, path)


def _renew_wordnet(draft: Draft) -> None:
    if WORDNET in draft.manifest.links:
        _add_wordnet(draft)


def _add_wordnet(draft: Draft) -> None:
    """Copy the built-in network's links, unless the network has these very files."""
    shipped = BUILT_IN.addition(BUILT_IN.read().links[WORDNET])
    files = sorted(file.name for file in shipped.iterdir())
    held = draft.manifest.links.get(WORDNET)
    if not held or filecmp.cmpfiles(shipped, draft.folder.addition(held), files, False)[0] != files:
        with draft.add("links", WORDNET, from_counts=False) as path:
            for name in files:
                shutil.copyfile(shipped / name, path / name)
