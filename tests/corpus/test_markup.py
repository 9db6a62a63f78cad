import re

import pytest

from lexnet.corpus import NotTextError, ReadOptions, read_file, split_file
from lexnet.corpus.readers.wikitext import prose
from lexnet.errors import InputError

DUMP = """<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.10/">
<siteinfo><namespaces><namespace key="1">Talk</namespace><namespace key="6">Plik</namespace>
</namespaces></siteinfo>
<page><title>Tusk: a tooth</title><revision><text>Old.</text></revision>
<revision><text>[[Plik:a.png|A picture]]Tusks grow.\n== Use ==\nThey dig.</text></revision></page>
<page><title>Talk:Tusk</title><revision><text>Hello.</text></revision></page>
<page><title>Tusks</title><ns>0</ns><revision><text>#REDIRECT [[Tusk]]</text></revision></page>
</mediawiki>"""


def test_a_dump_gives_each_articles_latest_text(items, tally):
    assert items("stdin", DUMP) == ["Tusks grow.\n\nUse\n\nThey dig."]
    assert tally.skipped == {"redirect": 1, "not an article": 1}
    assert items("stdin", DUMP, leads=True) == ["Tusks grow."]


def test_a_dump_cut_short(items):
    with pytest.raises(InputError, match="cut short"):
        items("a.xml", DUMP[:-40])


@pytest.mark.parametrize(
    ("wikitext", "expected"),
    [
        ("[[Elephant]]s eat [[Poaceae|''grass'']].", "Elephants eat grass."),
        ("A<ref name=a/> b<ref>{{cite|x}}</ref><!-- }} --> c.", "A b c."),
        ("{{Infobox\n|a={{b|c}}\n|}}\nText.", "Text."),
        ("One.\n{| class=x\n|-\n| {{a}} || b\n|}\nTwo.", "One.\n\nTwo."),
        ("[[File:a.png|thumb|An [[ear]].]]Text.\n[[Category:A]]\n[[de:Ohr]]", "Text."),
        ("A {{convert|3|m|ft}} {{lang|fr|[[trompe]]}}.", "A 3 m trompe."),
        ("Tusk ({{IPA|x}}; old) is", "Tusk (old) is"),
        ("See [http://example.org the site] &amp; <b>more</b>.", "See the site & more."),
        ("One\nline.\n* ear\n* trunk", "One line.\n\near\n\ntrunk"),
        ("A.\n==References==\nB.\n===Books===\nC.\n==Life==\nD.", "A.\n\nLife\n\nD."),
        ("Open {{ and <ref> left.\n\nNext.", "Open {{ and  left.\n\nNext."),
    ],
)
def test_wikitext(wikitext, expected):
    assert prose(wikitext) == expected


def test_abstracts_without_debris(items, tally):
    abstracts = [
        "A tusk ( ; ) is a tooth.",
        "| birth_place =",
        "thumb|200px|A tusk of an elephant",
        "==Events==",
        "#REDIRECT Tusk",
        "Ivory is hard and white. |year=1999 |page=7",
    ]
    docs = "".join(f"<doc><title>T</title><abstract>{a}</abstract></doc>" for a in abstracts)
    expected = ["A tusk  is a tooth.", "Ivory is hard and white."]
    assert items("stdin", f"<feed>\n{docs}</feed>") == expected
    assert tally.skipped == {"debris": 3, "redirect": 1}


@pytest.mark.parametrize("kind", ["laughs", "file"])
def test_entities_are_never_expanded(items, save, kind):
    laughs = "".join(f'<!ENTITY e{i + 1} "{f"&e{i};" * 10}">' for i in range(9))
    entities = {
        "laughs": f'<!ENTITY e0 "ha">{laughs}',
        "file": f'<!ENTITY e9 SYSTEM "{save("secret.txt", "secret").as_uri()}">',
    }
    content = f"<!DOCTYPE feed [{entities[kind]}]><feed><doc><abstract>&e9;</abstract></doc></feed>"
    with pytest.raises(InputError, match="entit"):
        items("a.xml", content)


def test_unknown_xml_is_not_counted_with_its_tags(items):
    content = '<?xml version="1.0"?><story><p>A <b>big</b> ear.</p></story>'
    with pytest.raises(NotTextError, match="--as html"):
        items("a.xml", content)
    assert items("a.xml", content, format="html") == ["A big ear."]


@pytest.mark.parametrize(
    "content",
    [
        '<doc id="1" url="u" title="Tusk">\nTusk\n\nIt grows.\nIt &amp; digs.\n</doc>\n',
        '{"url": "w?curid=1", "title": "Tusk", "text": "Tusk\\n\\nIt grows.\\nIt & digs."}\n',
    ],
)
def test_wikiextractor(items, content):
    assert items("wiki_00", content) == ["It grows.\n\nIt & digs."]


@pytest.mark.parametrize(
    "start",
    [
        "*** START OF THE PROJECT GUTENBERG EBOOK A LONG\nTITLE ***\n\nProduced by Ann\nand Bob",
        "*END*THE SMALL PRINT! FOR PUBLIC DOMAIN ETEXTS*END*",
    ],
)
def test_gutenberg(items, start):
    end = "End of Project Gutenberg's Title\n\n*** END OF THE PROJECT GUTENBERG EBOOK ***\nLicense"
    content = f"The Project Gutenberg eBook\n\n{start}\n\nA _big_ ear.[Illustration]\n\n{end}"
    assert items("a.txt", content) == ["A big ear."]


def test_html_without_navigation(items):
    content = """<!DOCTYPE html><html><head><title>Site</title><style>p {}</style></head>
        <body class="sidebar"><header>Banner</header><nav>Home</nav><div class="a menu">Shop</div>
        <ul><li><a href="/">About us</a> | <a href="/b">Blog</a></ul>
        <h1>Tusks</h1><p>An <a href="/e">ele<b>phant</b></a>&rsquo;s
        tusk<script>x()</script> grows.<br>It digs.<p hidden>No</p>
        <table><tr><td>ear<td>trunk</table><footer>Contact</footer></body></html><p>Late."""
    expected = "Tusks\n\nAn elephant’s tusk grows.\nIt digs.\n\near\n\ntrunk\n\nLate."
    assert items("stdin", content) == [expected]
    assert items("a.html", "<div>Advert</div><main><p>Story.</p></main>") == ["Story."]


@pytest.mark.parametrize(
    ("pattern", "count", "start"),
    [
        ("enwiki-2009*", 2, "Anarchism is a political philosophy"),
        ("enwiki-*.bz2", 106, "Anarchism is a political philosophy"),
        ("frwiki-*", 5, "Paul Jules Antoine Meillet, né le 11 novembre"),
        ("gutenberg_11*", 1, "ALICE’S ADVENTURES"),
        ("gutenberg_old*", 1, "ALICE'S ADVENTURES"),
        ("wikiextractor_json*", 335, "Ángel Manuel Vivar"),
    ],
)
def test_real_files(data, tally, pattern, count, start):
    path = next(data.glob(f"formats/{pattern}"))
    documents = [document.text for document in read_file(path, ReadOptions(), tally)]
    assert len(documents) == count
    assert documents[0].lstrip().startswith(start)
    assert not re.search(r"\[\[|\{\{|<ref|thumb\||Project Gutenberg", "".join(documents))


def test_a_page_of_data_is_no_article(items, tally):
    page = "<page><title>A</title><revision><model>json</model><text>{}</text></revision></page>"
    assert items("a.xml", f"<mediawiki>{page}</mediawiki>") == []
    assert tally.skipped == {"not an article": 1}


def test_a_page_over_the_limit_names_the_limit(items):
    with pytest.raises(InputError, match=r"limit.*10 MB"):
        items("a.xml", DUMP.replace("Old.", "Old. " * 2_100_000))


def test_progress_through_a_compressed_dump(data, tally):
    dump = next((data / "formats").glob("*pages-articles*.bz2"))
    positions = [tally.position for _ in split_file(dump, ReadOptions(), tally)]
    assert 0.3 < positions[len(positions) // 2] / dump.stat().st_size < 0.7


@pytest.mark.parametrize("is_local", [True, False])
def test_a_doctype_that_names_a_dtd_is_never_read(items, save, is_local):
    place = save("a.dtd", "<!broken").as_uri() if is_local else "http://dtd.invalid/tei.dtd"
    content = f'<!DOCTYPE TEI SYSTEM "{place}"><TEI><p>The grey heron.</p></TEI>'
    assert items("a.xml", content) == ["The grey heron."]
