"""Each view is one call of `Network`. Its rows fill the template of its name, or a download."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from lexnet.errors import InputError, NetworkError
from lexnet.results import Table
from lexnet.web import lists
from lexnet.web.query import Query
from lexnet.web.site import Site

MAX_ROWS = 1000
MAX_DOWNLOADED_LINES = 100_000
FILTERS = ("like", "length", "pos", "sounds_like", "rhymes", "syllables")
_NO_SPACE = ("spelling", "language")

View = Callable[[Site, Query], Any]
VIEWS: dict[str, View] = {}


def _view(function: View) -> View:
    VIEWS[function.__name__] = function
    return function


def _search_options(query: Query) -> dict[str, Any]:
    options: dict[str, Any] = {name: query[name] for name in FILTERS if query[name]}
    options |= {name: query.many(name) for name in ("more_like", "less_like") if query[name]}
    return options | {"offensive": bool(query["offensive"])}


def _subcorpus(query: Query) -> dict[str, Any]:
    return {"source": query.many("source") or None, "where": query.many("where") or None}


@_view
def words(site: Site, query: Query) -> Table[Any]:
    find = site.network.search_groups if query["group"] else site.network.search
    limit = query.number("limit", 30 if query["group"] else 15, MAX_ROWS)
    return find(query.many("q"), limit=limit, **_search_options(query))


@_view
def evidence(site: Site, query: Query) -> Table[Any]:
    limit = query.number("rank", 1, MAX_ROWS)
    rows = site.network.explain(query.many("q"), limit=limit, **_search_options(query))
    return replace(rows, rows=tuple(row for row in rows if row.word == query["w"]), notes=())


@_view
def senses(site: Site, query: Query) -> Table[Any]:
    return site.network.define(query["w"])


@_view
def sketch(site: Site, query: Query) -> Table[Any]:
    # The page writes `object_of` as "object of", and `and_or` as "and / or".
    typed = re.sub(r"(?<=\w)[ /]+(?=\w)", "_", query["relation"]).split(",")
    return site.network.sketch(
        query["w"],
        query.text("other"),
        pos=query.text("pos"),
        relation=filter(None, map(str.strip, typed)),
        limit=query.number("limit", 8, MAX_ROWS),
        senses=bool(query["senses"]),
        **_subcorpus(query),
    )


@_view
def neighbors(site: Site, query: Query) -> Table[Any]:
    return site.network.neighbors(query["w"], limit=15)


@_view
def measures(site: Site, query: Query) -> Table[Any]:
    network, asked = site.network, query.many("w") + query.many("other")
    try:
        return network.norms(asked, on_demand=False)
    except NetworkError:  # Without a current space there are still those of spelling and language.
        usual = (it for it in network.measures() if it.is_default)
        return network.norms(asked, columns=[it.name for it in usual if it.source in _NO_SPACE])


@_view
def distance(site: Site, query: Query) -> Table[Any]:
    return site.network.distance(query["w"], query["other"])


@_view
def spread(site: Site, query: Query) -> Table[Any]:
    return site.network.spread(query["w"], by=query["by"] or "source", limit=30)


@_view
def graph(site: Site, query: Query) -> Any:
    return site.network.draw(query["w"], ranking="smoothed", limit=14).scene


@_view
def lines(site: Site, query: Query) -> Table[Any]:
    return site.network.concordance(
        query["q"],
        limit=query.number("limit", 50, MAX_DOWNLOADED_LINES if query["format"] else MAX_ROWS) or 1,
        offset=query.number("offset", 0, 10**12),
        sort=query.text("sort"),
        sample=query.number("sample", 0, 10**6) or None,
        with_=query.many("with"),
        examples=bool(query["examples"]),
        **_subcorpus(query),
    )


@_view
def passage(site: Site, query: Query) -> Any:
    return site.network.passage(query["place"])


@_view
def fields(site: Site, query: Query) -> Table[Any]:
    return site.network.fields(limit=40)


@_view
def keywords(site: Site, query: Query) -> Table[Any]:
    # Any other reference is a folder, and a request never names a path.
    if (against := query["against"] or "general") not in ("general", "rest", "built-in"):
        raise InputError("Keywords are found against general, rest or built-in.")
    return site.network.keywords(against=against, **_subcorpus(query))


@_view
def terms(site: Site, query: Query) -> Table[Any]:
    return site.network.terms(**_subcorpus(query))


@_view
def norms(site: Site, query: Query) -> Table[Any]:
    columns = query.many("measure") or lists.FIRST_MEASURES
    return site.network.norms(
        file=lists.stimuli(site, query), column=query.text("column"), columns=[*columns, "status"]
    )


@_view
def design(site: Site, query: Query) -> Table[Any]:
    return site.network.match(
        lists.stimuli(site, query),
        by=query.many("by") or None,
        on=query.many("on") or None,
        size=query.number("size", 20, MAX_ROWS),
        seed=query.number("seed", 0, 2**32 - 1),
        lists=query.number("lists", 0, 100) or None,
        column=query.text("column"),
    )


@_view
def facts(site: Site, query: Query) -> Table[Any]:
    return site.network.info()


@_view
def sources(site: Site, query: Query) -> Table[Any]:
    return site.network.sources()


@_view
def job(site: Site, query: Query) -> Any:
    return site.job


@_view
def steps(site: Site, query: Query) -> Any:
    return dict(site.steps.copy().values())
