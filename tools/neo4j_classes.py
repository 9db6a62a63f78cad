"""Lists the classes that Neo4j loads, from which each user's Java makes its class-data archive.

After changing Neo4j's version, run: python -m tools.neo4j_classes
"""

import lzma
import os
from pathlib import Path
from tempfile import TemporaryDirectory

from lexnet import Network
from lexnet.graph.neo4j.class_archive import CLASSES

_SAMPLE = Path(__file__).parents[1] / "docs" / "sample"
_LONGEST_LINE = 4000  # Java refuses longer ones.


def main() -> None:
    with TemporaryDirectory() as scratch:
        os.environ["JAVA_TOOL_OPTIONS"] = f"-Xshare:off -XX:DumpLoadedClassList={scratch}/%p.txt"
        _use_neo4j(Path(scratch, "network"))
        lists = [path.read_text(encoding="utf-8") for path in Path(scratch).glob("*.txt")]
    # A class with a `source` was generated, and so was a proxy.
    left_out = "#", " source: ", "jdk/proxy", "StopOnRequest"
    lines = {
        line.split(" id: ")[0]
        for line in "".join(lists).splitlines()
        if len(line) < _LONGEST_LINE and not any(text in line for text in left_out)
    }
    ordered = sorted(lines, key=lambda line: (line.startswith("@"), line))
    CLASSES.write_bytes(lzma.compress("".join(f"{line}\n" for line in ordered).encode()))


def _use_neo4j(folder: Path) -> None:
    network = Network(folder)
    network.ingest(_SAMPLE)
    network.link("wordnet")
    try:
        network.start_server(bolt_port=0, http_port=0)
        network.density()
        network.ingest_texts(["The tusk of the narwhal, and the trunk of the elephant."])
        with Network(folder, uri="local") as served:
            for ranking in ("paper", "smoothed", "linked"):
                served.search("tusk", "trunk", ranking=ranking)
            served.cypher("hubs")
        network.stop_server()
        network.start_server()
    finally:
        network.stop_server()


if __name__ == "__main__":
    main()
