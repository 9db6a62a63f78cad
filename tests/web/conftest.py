import shutil
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass

import pytest

from lexnet import Network
from tools.browser import open_page


@dataclass
class Server:
    root: str
    token: str

    @property
    def entrance(self):
        return f"{self.root}/?token={self.token}"


@contextmanager
def serving(*arguments, cwd=None):
    """Run `lexnet web` as a user does, and check that it logs no traceback."""
    command = [sys.executable, "-m", "lexnet", "web", "--no-browser", "--port", "0", *arguments]
    output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, cwd=cwd, **output) as process:
        try:
            yield Server(*process.stdout.readline().split()[-1].split("/?token="))
        finally:
            process.terminate()
        assert "Traceback" not in (said := process.stdout.read()), said


@pytest.fixture(scope="session")
def built_in():
    with serving() as server:
        yield server


@pytest.fixture(scope="session")
def own(tmp_path_factory, sample):
    """A page on the tutorial's corpus, with a text and a file name that look like markup."""
    folder = tmp_path_factory.mktemp("web")
    trap = folder / "<img src=x onerror=alert(1)>.txt"
    trap.write_text('The ivory <script>alert("tusk")</script> of the narwhal. ' * 2)
    with Network(folder / "network") as network:
        network.ingest(sample)
        network.ingest(trap, format="text")
        network.density()
    with serving("--network", folder / "network") as server:
        yield server


@pytest.fixture
def fresh(tmp_path):
    """A page in an empty folder. Ask for it before `page`, so that it outlasts the browser."""
    with serving(cwd=tmp_path) as server:
        yield server


@pytest.fixture
def page():
    """A page in Chromium that may log no error, show no dialog and ask no other host."""
    program = shutil.which("chromium") or pytest.skip("needs chromium on PATH")
    faults = []
    with open_page(program) as page:
        page.set_default_timeout(90_000)
        page.on("console", lambda it: it.type == "error" and faults.append(it.text))
        page.on("pageerror", faults.append)
        page.on("dialog", lambda it: (faults.append(it.message), it.dismiss()))
        page.on("request", lambda it: "//127.0.0.1:" in it.url or faults.append(it.url))
        yield page
    assert not faults


def pytest_collection_modifyitems(items):
    for item in items:
        if "web" in item.path.parts[-2:]:  # In a parallel run, one process has the servers.
            item.add_marker(pytest.mark.xdist_group("web"))
