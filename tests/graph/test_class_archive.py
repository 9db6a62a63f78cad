"""Java starts from the archive of Neo4j's classes, and without it if that is of no use."""

import os
import subprocess

import pytest

from lexnet.graph.neo4j import class_archive, jars, java
from lexnet.lexicon import downloads


@pytest.mark.neo4j
def test_neo4j_is_loaded_from_the_archive(tmp_path):
    (tmp_path / "conf").mkdir()
    class_archive.ensure()
    command = [*java.java_command(), "-Xlog:class+load", java.ADMIN, "--version"]
    output = subprocess.check_output(command, env=java.environment(tmp_path), text=True)
    assert f"{java.ADMIN} source: shared objects file" in output


def test_a_damaged_or_outdated_archive_is_not_used_and_is_replaced(tmp_path, monkeypatch):
    monkeypatch.setenv(downloads.SETTING, str(tmp_path / "downloads"))
    monkeypatch.setattr(class_archive, "cache_folder", lambda: tmp_path)
    monkeypatch.setattr(class_archive, "fetch_jars", jars.jars_folder)
    monkeypatch.setattr(class_archive, "_dump", lambda _, at: (at / "neo4j.jsa").write_text("all"))
    jars.jars_folder().mkdir(parents=True)
    (jar := jars.jars_folder() / "a.jar").touch()

    def archives():
        return list(tmp_path.glob("java/*/*.jsa"))

    for spoil in (
        lambda: None,
        lambda: archives()[0].write_text(""),
        lambda: os.utime(jar, (1, 1)),
    ):
        spoil()
        assert class_archive.java_options() == []
        class_archive.ensure()
        (archive,) = archives()
        assert f"-XX:SharedArchiveFile={archive}" in class_archive.java_options()
