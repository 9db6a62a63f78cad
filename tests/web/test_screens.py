"""Each screen's job, done in Chromium."""

import csv
import re

import openpyxl
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

expect.set_options(timeout=90_000)

POOL = """elephant walrus tiger horse rabbit eagle salmon whale spider camel zebra monkey apple
cherry carrot onion wheat rose tulip hammer violin piano window garden river mountain forest castle
bridge bottle basket candle mirror pencil ladder blanket kitchen village island""".split()  # noqa: SIM905


def visit(page, server, path="/"):
    page.goto(server.entrance)
    page.goto(server.root + path)
    settle(page)


def settle(page):
    """Wait until the page has loaded all its parts. A job that ends makes it load once more."""
    page.wait_for_function(
        "() => document.readyState === 'complete' && !document.querySelector('[aria-busy]')"
    )


def download(page, name):
    with page.expect_download() as started:
        page.get_by_role("link", name=name).click()
    return started.value.path().open("rb")


def drop(page, name, text):
    settle(page)
    make = "([n, t]) => { const d = new DataTransfer(); d.items.add(new File([t], n)); return d }"
    with page.expect_navigation():
        files = page.evaluate_handle(make, [name, text])
        page.locator(".drop").dispatch_event("drop", {"dataTransfer": files})


@pytest.mark.parametrize("network", ["built_in", "own"])
def test_finding_a_word_by_keyboard(page, request, network):
    visit(page, request.getfixturevalue(network))
    first = page.locator(".headword").first
    page.keyboard.type("tusk trunk ear")
    expect(page).to_have_title("tusk trunk ear · lexnet")
    expect(first).to_have_text("elephant")

    page.locator(".answers summary").first.press("Enter")
    expect(page.locator(".evidence svg.graph")).to_contain_text("tusk")
    lines = download(page, "Download words as CSV").read().decode("utf-8-sig").splitlines()
    assert next(csv.DictReader(lines))["word"] == "elephant"

    page.get_by_text("What you half remember").press("Enter")
    page.get_by_label("Letters").fill("iv*")
    expect(first).to_have_text("ivory")
    page.reload()
    expect(first).to_have_text("ivory")
    expect(page.get_by_label("Letters")).to_have_value("iv*")


def test_steering_grouping_and_going_back(page, built_in):
    visit(page, built_in, "/?q=bank")
    words = page.locator(".headword")
    before = words.all_inner_texts()
    assert all(page.locator(".definition").all_inner_texts()[:3])
    page.get_by_role("link", name=f"Less like {before[0]}", exact=True).click()
    expect(words.first).not_to_have_text(before[0])
    page.go_back()
    expect(words).to_have_text(before)
    page.get_by_label("Group by sense").check()
    expect(page.locator("h2.label").nth(1)).to_be_visible()


def test_an_unknown_clue_says_what_to_try(page, own):
    visit(page, own, "/?q=elephnt")
    expect(page.locator(".problem")).to_contain_text("Did you mean 'elephant'")


@pytest.mark.parametrize("network", ["built_in", "own"])
def test_reading_a_word_and_walking_its_graph(page, request, network):
    visit(page, request.getfixturevalue(network), "/word?w=elephant")
    expect(page.locator(".problem")).to_have_count(0)
    expect(page.get_by_role("region", name="Senses")).to_contain_text("noun")
    expect(page.get_by_role("region", name="Sketch")).to_contain_text("modifier")
    expect(page.get_by_role("region", name="Measures")).to_contain_text("ncount")
    page.locator(".graph").get_by_role("link", name="tusk", exact=True).click()
    expect(page.locator("h1")).to_have_text("tusk")
    page.get_by_label("Word", exact=True).fill("elephant")
    page.get_by_label("Compare with").fill("wine")
    page.keyboard.press("Enter")
    expect(page.get_by_role("region", name="Distance", exact=True)).to_contain_text("wine")
    expect(page.locator(".card").first).to_contain_text("wine")


def test_narrowing_a_sketch(page, built_in):
    visit(page, built_in, "/word?w=take")
    expect(page.get_by_role("region", name="Sketch")).not_to_contain_text("--")
    page.get_by_text("Narrow the sketch").click()
    page.get_by_label("Relation", exact=True).fill("particle, and / or")
    page.keyboard.press("Enter")
    expect(page.locator(".card caption")).to_have_text(["particle", "and / or"])


def test_a_collocate_leads_to_its_lines_and_their_context(page, own):
    visit(page, own, "/word?w=elephant")
    link = page.locator(".card .number a").first
    count = int(link.inner_text().split()[0])
    link.click()
    expect(page.locator(".lines > li")).to_have_count(count)
    page.locator(".lines summary").first.click()
    expect(page.locator("blockquote")).to_contain_text("animals.txt")


def test_sorting_paging_and_a_subcorpus(page, own):
    visit(page, own, "/concordance?q=the&sort=right")
    following = [
        re.match(r"\w+", text)[0].lower() for text in page.locator(".right").all_inner_texts()
    ]
    assert (len(following), following) == (50, sorted(following))
    page.get_by_role("link", name="Next").click()
    expect(page.locator(".count")).to_contain_text("Lines 51 to")
    page.get_by_text("Choose a subcorpus").click()
    page.locator(".chips a", has_text="plants.txt").first.click()
    expect(page.locator(".count")).to_contain_text("Lines 1 to")
    assert all("plants" in cite for cite in page.locator("summary cite").all_inner_texts())


def test_keywords_lead_to_lines(page, own, built_in):
    visit(page, own, "/concordance")
    page.get_by_role("region", name="Table of keywords").get_by_role("link").first.click()
    expect(page.locator(".lines mark").first).to_be_visible()
    visit(page, built_in, "/concordance")
    expect(page.locator("main")).to_contain_text("no text to quote")


def test_text_and_file_names_stay_text(page, own):
    visit(page, own, "/concordance?q=narwhal")
    expect(page.locator(".lines")).to_contain_text('<script>alert("tusk")')
    visit(page, own, "/corpus")
    expect(page.locator("main")).to_contain_text("<img src=x")
    visit(page, own, '/word?w="><img src=x>')
    assert page.locator("main img, main script").count() == 0


def test_a_whole_study(page, built_in):
    visit(page, built_in, "/study")
    page.get_by_label("Paste your words").fill("\n".join(POOL))
    page.get_by_role("button", name="Measure").click()
    expect(page.get_by_role("img", name="The distribution of old20")).to_be_visible()
    page.get_by_label("Words in each set").fill("3")
    page.locator("#match + form").get_by_role("checkbox", name="length").check()
    page.get_by_role("button", name="Draw the sets").click()
    expect(page.get_by_role("region", name="Table of items").locator("tbody tr")).to_have_count(6)
    page.wait_for_function("() => document.querySelector('.figure').naturalWidth > 0")
    book = openpyxl.load_workbook(download(page, "Download design as Excel"))
    assert "Wikipedia" in str(list(book["methods"].values))


def test_a_dropped_table_keeps_its_columns(page, own):
    visit(page, own, "/study")
    drop(page, "stimuli.csv", "word;rating\nelephant;4,5\ntusk;2,5\n")
    table = page.get_by_role("region", name="Table of norms")
    expect(table).to_contain_text("rating")
    expect(table.locator("tbody tr")).to_have_count(2)


def test_starting_a_network_and_adding_files(fresh, page, tmp_path):
    visit(page, fresh, "/corpus")
    page.get_by_role("button", name="Start with my texts alone").click()
    expect(page.locator("#job")).to_contain_text("Add your files")
    expect(page.locator(".drop")).to_be_visible()
    drop(page, "bad.jsonl", '{"text": "Blue cheese."}\n{"text": oops}\n')
    expect(page.locator(".problem")).to_contain_text("bad.jsonl, line 2")
    drop(page, "notes.txt", "The grey heron ate a carp.")
    expect(page.get_by_role("region", name="Table of sources")).to_contain_text("notes.txt")
    expect(page.locator("#job")).to_contain_text("Added: notes.txt")

    drop(page, "notes.txt", "The grey seal ate a cod.")
    expect(page.locator(".problem")).to_contain_text("was added here before")
    page.get_by_label("If a name was added before").select_option("replace")
    drop(page, "notes.txt", "The grey seal ate a cod.")
    expect(page.locator("#job")).to_contain_text("Replaced, since changed: notes.txt")
    assert (tmp_path / "lexnet-data" / "manifest.json").exists()


@pytest.mark.parametrize(("width", "scheme"), [(1280, "light"), (375, "dark")])
def test_every_screen_is_accessible_and_fits(page, own, width, scheme):
    page.set_viewport_size({"width": width, "height": 800})
    page.emulate_media(color_scheme=scheme)
    for path in (
        "/?q=tusk+trunk&like=*&more_like=ivory",
        "/word?w=elephant",
        "/word?w=tusk&other=trunk",
        "/concordance",
        "/concordance?q=the",
        "/study?words=elephant,tusk,trunk",
        "/corpus",
    ):
        visit(page, own, path)
        found = Axe().run(page)
        assert not found.violations_count, f"{path}\n{found.generate_report()}"
        assert page.evaluate("document.documentElement.scrollWidth") <= width, path
