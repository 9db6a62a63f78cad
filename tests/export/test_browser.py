import zipfile
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from lexnet import Network
from lexnet.export.browser import FAVORITES, STYLE, favorites
from lexnet.export.library import library
from lexnet.graph.queries import FOLDER

DROP = """([name, bytes]) => {
  const files = new DataTransfer();
  files.items.add(new File([new Uint8Array(bytes)], name));
  return files;
}"""


def test_the_favorites_in_the_repository_are_current():
    remedy = "Run `lexnet browser-files cypher --overwrite`."
    assert (FOLDER / FAVORITES).read_bytes() == favorites(), remedy


def test_both_files_come_from_the_package(cli, tmp_path):
    assert cli("browser-files", tmp_path / "new").status == 0
    assert cli("browser-files", tmp_path / "new").status == 0
    with zipfile.ZipFile(tmp_path / "new" / FAVORITES) as archive:
        assert archive.read("lexnet/hubs.cypher").decode() == library()["hubs"].text
    (tmp_path / "new" / STYLE).write_text("my colors")
    assert "--overwrite" in cli("browser-files", tmp_path / "new").err
    assert (tmp_path / "new" / STYLE).read_text() == "my colors"


@pytest.mark.neo4j
def test_a_linguist_signs_in_imports_the_library_and_sees_the_elephant(
    page, zoo, neo4j, neo4j_server, tmp_path
):
    from playwright.sync_api import expect

    with Network(zoo.path, uri=neo4j.uri) as network:
        network.load()
    page.set_default_timeout(25_000)
    expect.set_options(timeout=25_000)
    # A request that the page's security policy forbids never gets as far as a route.
    hosts = set()

    def watch(route):
        hosts.add(host := urlsplit(route.request.url).hostname)
        route.continue_() if host == "127.0.0.1" else route.abort()

    page.context.route("**/*", watch)
    page.on("websocket", lambda socket: hosts.add(urlsplit(socket.url).hostname))

    page.goto(f"{neo4j_server.browser}?connectURL={neo4j_server.uri}")
    page.get_by_test_id("username").fill(neo4j_server.username)
    page.get_by_test_id("password").fill(Path(neo4j_server.password_file).read_text())
    page.get_by_test_id("connect").click()
    expect(page.get_by_text("You are connected as user")).to_be_visible()

    for file in Network.browser_files(tmp_path):
        dropped = page.evaluate_handle(DROP, [file.name, list(file.read_bytes())])
        page.get_by_test_id("main").dispatch_event("drop", {"dataTransfer": dropped})
    page.get_by_test_id("navigationFavorites").click()
    page.get_by_test_id("expandFolder-lexnet").click()
    scripts = page.get_by_test_id("savedScriptsFolder-lexnet").get_by_test_id("savedScriptListItem")
    expect(scripts).to_have_count(len(library()) + 1)

    def run(title):
        scripts.filter(has_text=title).hover()
        scripts.filter(has_text=title).get_by_test_id("savedScriptsButton-Run").click()

    run("Start here")
    expect(page.get_by_test_id("rawParamData")).to_contain_text("elephant")
    run(library()["search_picture"].purpose)
    frame = page.get_by_test_id("frame").first
    elephant = frame.locator("g.node", has_text="elephant")
    expect(elephant).to_be_visible()
    expect(elephant.locator("circle.b-outline")).to_have_attribute("fill", "#1F6F9F")
    expect(frame.locator("g.relationship text").filter(has_text="6")).to_have_count(1)
    page.screenshot(path=tmp_path / "browser.png")
    assert hosts == {"127.0.0.1"}
