"""`lexnet export`: the network as files for other programs."""

from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from lexnet.errors import InputError
from lexnet.export.edge_lists import write_delimited, write_parquet
from lexnet.export.graphml import write_graphml
from lexnet.export.neo4j_admin import write_import_folder
from lexnet.export.tables import open_tables
from lexnet.files import check_free, replacing
from lexnet.graph.workspace import Workspace
from lexnet.progress import progress

_DELIMITERS = {"csv": ",", "tsv": "\t"}
_BY_SUFFIX = (*_DELIMITERS, "parquet", "graphml")
FORMATS = (*_BY_SUFFIX, "neo4j")


class Export(NamedTuple):
    """What an export wrote."""

    files: tuple[Path, ...]
    words: int
    edges: int

    def __str__(self) -> str:
        files = " and ".join(map(str, self.files))
        return f"Wrote {self.words:,} words and {self.edges:,} edges to {files}."


def write_files(
    workspace: Workspace,
    path: Path,
    format: str | None,
    *,
    min_count: int,
    limit: int | None,
    overwrite: bool,
) -> Export:
    format = _format(path, format)
    if format == "neo4j":
        if min_count != 1 or limit is not None:
            raise InputError(
                "Import files hold the whole graph: leave out --min-count and --limit."
            )
        network = write_import_folder(workspace, path, overwrite)
        return Export((path,), network["words"], network["edges"])

    check_free([path], overwrite)
    files = [path] if format == "graphml" else [path, path.with_stem(f"{path.stem}.words")]
    check_free(files, overwrite)
    with ExitStack() as stack:
        drafts = [stack.enter_context(replacing(file)) for file in files]
        with open_tables(workspace, min_count, limit) as tables, progress("Exporting"):
            if format == "graphml":
                edges = write_graphml(tables, drafts[0])
            elif format == "parquet":
                edges = write_parquet(tables, drafts[0], drafts[1])
            else:
                edges = write_delimited(tables, drafts[0], drafts[1], _DELIMITERS[format])
    return Export(tuple(files), len(tables.words), edges)


def _format(path: Path, chosen: str | None) -> str:
    if chosen is None and (suffix := path.suffix.lower()[1:]) in _BY_SUFFIX:
        return suffix
    if chosen is None:
        raise InputError(
            f"End the file's name in .{', .'.join(_BY_SUFFIX)}, "
            "or give `--as neo4j` for a folder of neo4j-admin import files."
        )
    if chosen not in FORMATS:
        raise InputError(f"--as must be one of {', '.join(FORMATS)}, not {chosen!r}.")
    return chosen
