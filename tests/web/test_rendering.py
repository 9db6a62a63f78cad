from lexnet.progress import progress
from lexnet.web import views
from lexnet.web.query import Query
from lexnet.web.rendering import render_view
from lexnet.web.site import Site

FOX = Query([("w", "fox")])


def test_a_word_has_measures_before_the_network_has_a_space(new_network, tmp_path):
    html = render_view(Site(new_network("A red fox ran."), tmp_path, 0), "measures", FOX)
    assert "old20" in html
    assert "ncount" not in html


def test_a_slow_view_shows_its_progress(new_network, tmp_path, monkeypatch):
    site, seen = Site(new_network("A red fox ran."), tmp_path, 0), []

    def slow(site, query):
        with progress("Indexing the text", 4) as advance:
            advance(1)
            seen.append(render_view(site, "steps", query))

    monkeypatch.setitem(views.VIEWS, "job", slow)
    render_view(site, "job", FOX)
    assert 'aria-label="Indexing the text" value="0.25"' in seen[0]
    assert "Still working" in render_view(site, "steps", FOX)
