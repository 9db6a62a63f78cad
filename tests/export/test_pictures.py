from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import pytest
from matplotlib.image import imread

from lexnet import InputError
from lexnet.export.scenes import BOX_HEIGHT

MARKUP = [
    "<script>alert(1)</script>",
    "</script><img src=x onerror=alert(2)>",
    "<!--<script>",
    "$x^$ ${scene} &amp;",
    "soft\\",
]


@pytest.fixture
def marked_up(from_edges):
    return from_edges([("tag", word, count) for count, word in enumerate(MARKUP, 1)])


def svg_texts(path):
    return [text.text for text in ElementTree.parse(path).iterfind(".//{*}text")]


def test_a_search_shows_its_results_in_order_with_their_evidence(cli, zoo, tmp_path):
    command = "draw", "tusk", "trunk", "ear", "--network", zoo.path, "--ranking", "smoothed"
    assert cli(*command, "-o", tmp_path / "a.svg").out == f"Wrote {tmp_path / 'a.svg'}.\n"
    texts = svg_texts(tmp_path / "a.svg")
    found = [row.word for row in zoo.search("tusk trunk ear", ranking="smoothed")]
    assert [text for text in texts if text in found] == found
    assert texts[texts.index("elephant") + 1] == "ear 4, trunk 5, tusk 6"
    cli(*command, "-o", tmp_path / "b.svg")
    assert (tmp_path / "a.svg").read_bytes() == (tmp_path / "b.svg").read_bytes()


def test_a_png_is_named_after_its_words_and_replaces_nothing(cli, zoo, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("tusk-ear.png").write_text("mine")
    command = "draw", "tusk", "ear", "--network", zoo.path
    assert "--overwrite" in cli(*command).err
    assert Path("tusk-ear.png").read_text() == "mine"
    assert cli(*command, "--overwrite").status == 0
    pixels = (imread("tusk-ear.png")[..., :3] * 255).round().astype(int)
    for box in zoo.draw("tusk", "ear").scene.boxes:
        inside = pixels[round(2 * box.y), round(2 * (box.x - box.width / 2 + 5))]
        assert f"#{bytes(inside.tolist()).hex()}" == (box.color if box.filled else "#ffffff")


@pytest.mark.parametrize("size", [1, 2, 30, 120])
def test_no_word_hides_another(from_edges, size):
    words = ["w" * (1 + number % 20) + str(number) for number in range(size)]
    rows = [("hub", word, 2) for word in words]
    rows += [(word, words[0], 1) for word in words[1::2]]
    scene = from_edges(rows).draw("hub", limit=size).scene
    assert len(scene.boxes) == size + 1
    for a, b in combinations(scene.boxes, 2):
        assert abs(a.x - b.x) >= (a.width + b.width) / 2 or abs(a.y - b.y) >= BOX_HEIGHT
    for box in scene.boxes:
        assert box.width / 2 < box.x < scene.width - box.width / 2
        assert BOX_HEIGHT < box.y < scene.height - BOX_HEIGHT / 2


def test_neighbors_that_go_together_share_a_color(from_edges):
    groups = [{"loan", "money", "cash"}, {"river", "shore", "mud"}, {"blood"}]
    rows = [("bank", word, 2) for group in groups for word in group]
    rows += [(*pair, 9) for group in groups for pair in combinations(group, 2)]
    picture = from_edges(rows).draw("bank")
    colors = {box.word: box.color for box in picture.scene.boxes}
    for group in groups:
        assert {word for word in colors if colors[word] == colors[min(group)]} == group
    assert picture.graph["river"]["mud"]["count"] == 9


def test_markup_and_mathematics_stay_text_in_an_image(marked_up, tmp_path):
    picture = marked_up.draw("tag")
    texts = svg_texts(picture.save(tmp_path / "tag.svg"))
    assert {MARKUP[0], *MARKUP[2:], f"{MARKUP[1][:31]}…"} < set(texts)
    assert picture._repr_png_()[0].startswith(b"\x89PNG")


def test_a_letter_that_no_font_has_is_not_drawn_as_a_box(from_edges, tmp_path, monkeypatch):
    from matplotlib.font_manager import fontManager

    bundled = [font for font in fontManager.ttflist if "mpl-data" in font.fname]
    monkeypatch.setattr(fontManager, "ttflist", bundled)
    picture = from_edges([("象", "牙", 2)]).draw("象")
    with pytest.raises(InputError, match=r"\.svg or \.html"):
        picture.save(tmp_path / "象.png")
    assert {"象", "牙"} < set(svg_texts(picture.save(tmp_path / "象.svg")))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["tusk", "-o", "tusk.gif"], ".png, .svg or .html"),
        (["tusk", "-o", "missing/tusk.html"], "Cannot write"),
        (["tusk", "--limit", "201"], "from 1 to 200"),
        (["tusk", "--ranking", "best"], "--ranking"),
        (["trunkk"], "Did you mean 'trunk'"),
        (["canal", "ivory", "--ranking", "paper"], "nothing to draw"),
    ],
)
def test_a_mistake_draws_nothing(cli, zoo, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    outcome = cli("draw", *arguments, "--network", zoo.path)
    assert (outcome.status, list(tmp_path.iterdir())) == (1, [])
    assert message in outcome.err


def test_the_page_works_offline_and_its_words_stay_text(page, marked_up, tmp_path):
    address = marked_up.draw("tag").save(tmp_path / "tag.html").as_uri()
    requests, faults = [], []
    page.context.set_offline(True)
    page.on("request", lambda request: requests.append(request.url))
    for event in ("dialog", "pageerror", "console"):
        page.on(event, lambda fault: faults.append(fault))
    page.goto(address)

    assert page.title() == "Around tag"
    assert {MARKUP[0], *MARKUP[2:]} < set(page.locator(".label").all_text_contents())
    word = page.locator(".word", has_text="<img")
    word.hover()
    assert page.locator("footer").inner_text().endswith(f"tag–{MARKUP[1]} 2")
    assert page.locator(".word:not(.dim)").count() == 2
    assert (page.locator("script").count(), page.locator("img").count()) == (2, 0)

    before = word.bounding_box()
    page.mouse.down()
    page.mouse.move(before["x"] + before["width"] / 2 + 80, before["y"] + before["height"] / 2)
    page.mouse.up()
    assert word.bounding_box()["x"] == pytest.approx(before["x"] + 80, abs=2)
    page.locator("svg").dispatch_event("wheel", {"deltaY": -100})
    assert word.bounding_box()["width"] > before["width"]
    page.get_by_role("button", name="Reset view").click()
    assert word.bounding_box() == pytest.approx(before, abs=2)

    page.get_by_label("Find a word").fill("SOFT")
    assert page.locator(".word:not(.dim) .label").all_text_contents() == ["soft\\"]
    assert (requests, faults) == ([address], [])
