"""The commands that find words: `search` and `clues`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import lexnet
from lexnet import graph
from lexnet.cli.answers import show_answers
from lexnet.cli.options import (
    EncodingOption,
    Format,
    FormatOption,
    NetworkOption,
    OffensiveOption,
    RankingOption,
    UriOption,
)
from lexnet.cli.output import show
from lexnet.errors import InputError
from lexnet.results import Table

if TYPE_CHECKING:
    from lexnet.search import Hints

app = typer.Typer()

_PANEL = "Finding words"
_HINTS = "What you half remember"

PosOption = Annotated[
    str | None,
    typer.Option(metavar="PART", help="noun, adjective, verb or adverb.", rich_help_panel=_HINTS),
]


def _hint(metavar: str, help: str) -> Any:
    return typer.Option(metavar=metavar, help=help, rich_help_panel=_HINTS)


def _opened(network: Path | None, uri: str | None, ranking: str | None) -> "lexnet.Network":
    if not uri:
        graph.warm_up(ranking)
    return lexnet.Network(network, uri=uri)


@app.command(rich_help_panel=_PANEL)
def search(
    clues: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[CLUE]...",
            help="Words, phrases or a description. With none, and no pattern or sound, it asks.",
        ),
    ] = None,
    like: Annotated[
        str | None, _hint("PATTERN", "First letters, or a pattern such as `'el*t'` or `'t??k'`.")
    ] = None,
    length: Annotated[str | None, _hint("N[-M]", "The number of characters, or a range.")] = None,
    pos: PosOption = None,
    sounds_like: Annotated[str | None, _hint("WORD", "Something that it sounds like.")] = None,
    rhymes: Annotated[str | None, _hint("WORD", "A word that it rhymes with.")] = None,
    syllables: Annotated[str | None, _hint("N[-M]", "The number of syllables, or a range.")] = None,
    more_like: Annotated[list[str] | None, _hint("WORD", "A near miss; repeat it.")] = None,
    less_like: Annotated[list[str] | None, _hint("WORD", "A wrong track; repeat it.")] = None,
    without: Annotated[list[str] | None, _hint("WORD", "Rule out a word; repeat it.")] = None,
    ranking: RankingOption = None,
    limit: Annotated[
        int | None, typer.Option(help="How many words. By default 10, or 30 with --group.")
    ] = None,
    explain: Annotated[
        bool, typer.Option("--explain", help="Say why each word was found.")
    ] = False,
    group: Annotated[
        bool, typer.Option("--group", help="Sort the results by sense or topic.")
    ] = False,
    batch: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Search each row of a `clues` column.")
    ] = None,
    offensive: OffensiveOption = False,
    encoding: EncodingOption = None,
    format: FormatOption = Format.table,
    network: NetworkOption = None,
    uri: UriOption = None,
) -> None:
    """Find a word from clues, or from a description.

    Example: `lexnet search "the bowl you drain pasta in"`, or `lexnet search tusk trunk --like e`
    """
    if explain + group + (batch is not None) > 1:
        raise InputError("Give only one of --explain, --group and --batch.")
    if batch and clues:
        raise InputError("Give clues or --batch, not both.")
    hints: Hints = {
        "like": like,
        "length": length,
        "pos": pos,
        "sounds_like": sounds_like,
        "rhymes": rhymes,
        "syllables": syllables,
        "more_like": more_like,
        "less_like": less_like,
        "without": without,
        "offensive": offensive,
    }
    limit = (30 if group else 10) if limit is None else limit
    with _opened(network, uri, ranking) as opened:
        job = opened.explain if explain else opened.search_groups if group else opened.search
        if batch:
            rows = opened.search_batch(
                batch, ranking=ranking, limit=limit, encoding=encoding, **hints
            )
            show_answers(rows, format, ranking)
        elif clues or like or length or sounds_like or rhymes or syllables or more_like:
            found: Table[Any] = job(clues or (), ranking=ranking, limit=limit, **hints)
            show_answers(found, format, ranking)
        elif sys.stdin.isatty() and sys.stdout.isatty():
            from lexnet.cli.interactive import converse  # prompt_toolkit is slow to load.

            converse(opened, ranking, limit, hints)
        else:
            raise InputError("Give at least one clue, as in `lexnet search tusk trunk ear`.")


@app.command(rich_help_panel=_PANEL)
def clues(
    word: Annotated[str, typer.Argument(help="The target.")],
    size: Annotated[int, typer.Option(help="The most clues in a set.")] = 3,
    limit: Annotated[int, typer.Option(help="How many sets of each size.")] = 5,
    ranking: RankingOption = None,
    offensive: OffensiveOption = False,
    format: FormatOption = Format.table,
    network: NetworkOption = None,
    uri: UriOption = None,
) -> None:
    """Find the clues that best retrieve a word, alone and in small sets.

    Example: `lexnet clues elephant`
    """
    with _opened(network, uri, ranking) as opened:
        sets = opened.clues(word, ranking=ranking, size=size, limit=limit, offensive=offensive)
        show(sets, format)
