"""Fetches Neo4j Community, which is under the GPL and so is never bundled."""

import shutil
from dataclasses import replace
from pathlib import Path

from lexnet.files import staged
from lexnet.lexicon import downloads

NEO4J_VERSION = "5.26.30"

JARS = Path(__file__).parent / "data" / "jars.txt"
"""Each jar's path in a Maven repository, its size, and its SHA-256."""


def jars_folder() -> Path:
    return downloads.downloads_folder() / f"neo4j-{NEO4J_VERSION}"


def fetch_jars() -> Path:
    """Return the folder of Neo4j's jars, after fetching any that is missing or damaged."""
    title, folder = f"Neo4j Community {NEO4J_VERSION}", jars_folder()
    missing = []
    for path, size, checksum in map(str.split, JARS.read_text(encoding="utf-8").splitlines()):
        name = f"{folder.name}/{Path(path).name}"
        jar = downloads.Download(name, path, checksum, int(size), title)
        if jar.find():
            continue
        in_maven_cache = Path.home() / ".m2" / "repository" / path
        if in_maven_cache.is_file() and downloads.sha256(in_maven_cache) == checksum:
            with staged(folder / in_maven_cache.name) as draft:
                shutil.copyfile(in_maven_cache, draft)
        else:  # Only now is the repository's address worth the half second that it takes.
            missing.append(replace(jar, url=f"{downloads.maven_central()}/{path}"))
    downloads.fetch_all(missing)
    return folder
