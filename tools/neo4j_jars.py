"""Lists the jars of Neo4j Community and Browser, with their checksums, for `lexnet server start`.

After changing a version here, run: python -m tools.neo4j_jars
"""

import tomllib
import zipfile
from pathlib import Path

import jgo

from lexnet.graph.neo4j.jars import JARS, NEO4J_VERSION
from lexnet.lexicon.downloads import sha256

ARTIFACTS = f"org.neo4j:neo4j:{NEO4J_VERSION}+org.neo4j.client:neo4j-browser:5.24.0"


def main() -> None:
    fetched = jgo.build(ARTIFACTS)
    files = {jar.name: jar for jar in Path(fetched.path).glob("*/*.jar")}
    lock = tomllib.loads((Path(fetched.path) / "jgo.lock.toml").read_text(encoding="utf-8"))
    lines = set()
    for entry in lock["dependencies"]:
        group, artifact, version = entry["groupId"], entry["artifactId"], entry["version"]
        name = "-".join(filter(None, [artifact, version, entry.get("classifier")])) + ".jar"
        with zipfile.ZipFile(files[name]) as jar:
            assert jar.testzip() is None, f"{name} is damaged"
        path = f"{group.replace('.', '/')}/{artifact}/{version}/{name}"
        lines.add(f"{path} {files[name].stat().st_size} {sha256(files[name])}\n")
    assert len(lines) == len(files)
    JARS.write_bytes("".join(sorted(lines)).encode())


if __name__ == "__main__":
    main()
