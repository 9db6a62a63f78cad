import zipfile
from urllib.parse import urlsplit

import pytest

from lexnet import Network
from lexnet.export.browser import FAVORITES, STYLE, favorites
from lexnet.export.library import library
from lexnet.graph.queries import FOLDER
from tools import browser


def test_the_favorites_in_the_repository_are_current():
    remedy = "Run `lexnet browser-files cypher --overwrite`."
    assert (FOLDER / FAVORITES).read_bytes() == favorites(), remedy


def test_both_files_come_from_the_package(cli, tmp_path):
    assert cli("browser-files", tmp_path / "new").status == 0
    assert cli("browser-files", tmp_path / "new").status == 0
    with zipfile.ZipFile(tmp_path / "new" / FAVORITES) as archive:
        assert archive.read("lexnet/hubs.cypher").decode().endswith(library()["hubs"].text)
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
    page.set_default_timeout(60_000)
    expect.set_options(timeout=60_000)
    # A request that the page's security policy forbids never gets as far as a route.
    hosts = set()

    def watch(route):
        hosts.add(host := urlsplit(route.request.url).hostname)
        route.continue_() if host == "127.0.0.1" else route.abort()

    page.context.route("**/*", watch)
    page.on("websocket", lambda socket: hosts.add(urlsplit(socket.url).hostname))

    browser.sign_in(page, neo4j_server)
    browser.import_files(page, tmp_path)
    expect(page.get_by_test_id("savedScriptListItem")).to_have_count(len(library()) + 1)

    browser.set_parameters(page)
    frame = browser.run_favorite(page, "linked")
    expect(frame.get_by_role("row").nth(1)).to_contain_text("elephant")
    frame = browser.run_favorite(page, "search_picture")
    elephant = frame.locator("g.node", has_text="elephant")
    expect(elephant).to_be_visible()
    expect(elephant.locator("circle.b-outline")).to_have_attribute("fill", "#1F6F9F")
    expect(frame.locator("g.relationship text").filter(has_text="6")).to_have_count(1)

    pasted = library()["strongest_neighbors"].text.replace("'elephant'", "'canal'")
    browser.paste(page, pasted.splitlines()[2].removeprefix("// Example: "))
    browser.wait_for_statement(page, "limit")
    browser.paste(page, pasted)
    expect(frame.get_by_role("row").nth(1)).to_contain_text('"ear"')
    assert hosts == {"127.0.0.1"}
