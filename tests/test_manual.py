"""The README and the tutorials, run as a reader would run them."""

import os
import re
import shutil
import subprocess
import sysconfig
import tarfile

import pytest
from xopen import xopen

from tests.conftest import ROOT, SAMPLE

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), ROOT / "tools" / "README.md"])


def commands(page):
    """Return a page's commands. Of one that installs lexnet, return what it does afterwards."""
    blocks = re.findall(r"```(?:console|sh)\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
    lines = [re.sub(r".*pip install .*? && ", "", line) for line in "".join(blocks).splitlines()]
    return [line for line in lines if not line.startswith("pytest")]  # That one is running now.


@pytest.mark.parametrize(
    ("page", "shown"),
    [
        pytest.param(
            "README.md", ["colander", "elephant", "w.ncount"], marks=pytest.mark.own_server
        ),
        pytest.param(
            "docs/tutorials/lexicographer.md", ["bright", "me"], marks=pytest.mark.own_server
        ),
        ("docs/tutorials/writer.md", ["wine", "ornithologist", "insomnia", "hippopotamus"]),
        ("docs/tutorials/psycholinguist.md", ["narrow", "flurbish"]),
    ],
)
def test_every_command_runs(request, tmp_path, page, shown):
    if "lexicographer" in page:
        archive = request.getfixturevalue("data") / "corpora" / "novels.tar.zst"
        with xopen(archive, "rb") as stream, tarfile.open(fileobj=stream, mode="r|") as novels:
            two = (it for it in novels if it.name.endswith(("emma.txt", "ladyaud.txt")))
            novels.extractall(tmp_path, two, filter="data")
    shutil.copytree(SAMPLE, tmp_path / "docs" / "sample")
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    stop = """trap 'test $? = 0 || lexnet server stop' EXIT"""
    run = subprocess.run(
        ["bash", "-exc", "\n".join([stop, *commands(ROOT / page)])],
        cwd=tmp_path,
        env=os.environ | {"PATH": path},
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stderr
    assert set(shown) <= set(run.stdout.split())


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"
