"""Corpus files as people bring them, from the file to the words that are counted."""

from collections import Counter
from itertools import pairwise
from pathlib import Path

import pytest

from lexnet import InputError
from lexnet.corpus import Document, ReadOptions, Tally, read_file
from lexnet.folder.adjacency import kept_readings
from lexnet.text import from_tagged, load_analyzer
from tests.graphs import frequencies

STORY = Path(__file__).parent / "story"


def sentences(path):
    """Return each sentence's nouns and adjectives, as a network counts them."""
    english, found = load_analyzer("english"), []
    for item in read_file(path, ReadOptions(), Tally()):
        is_raw = isinstance(item, Document)
        tokens = english.analyze([item.text]) if is_raw else from_tagged(item.table)[1]
        kept = kept_readings(tokens.vocabulary, ("noun", "adjective"), tuple(english.stop_words))
        lemmas = tokens.vocabulary["lemma"].to_pylist()
        for start, end in pairwise([0, *tokens.sentence_ends]):
            found.append(" ".join(lemmas[id] for id in tokens.ids[start:end] if kept[id]))
    return list(filter(None, found))


def cues(*texts, header="", mark=",", settings=""):
    times = [f"00:00:{second:02}{mark}000" for second in range(len(texts) + 1)]
    spans = zip(texts, pairwise(times), strict=True)
    return header + "".join(
        f"{number}\n{start} --> {end}{settings}\n{text}\n\n"
        for number, (text, (start, end)) in enumerate(spans, 1)
    )


VTT = {"header": "WEBVTT\n\n", "mark": ".", "settings": " align:start"}
CASES = {
    "a.cha": ("@Begin\n*CHI:\tbig truck .\n%mor:\tadj|big n|truck .\n@End", ["big truck"]),
    "a.srt": (cues("{\\an8}The farmer sold his <i>old</i>", "tractor."), ["farmer old tractor"]),
    "a.vtt": (cues(*["the cold soup"] * 3, **VTT), ["cold soup"]),
    "penn.txt": ("The_DT grey_JJ heron_NN ate_VBD fish_NNS ._.", ["grey heron fish"]),
    "brown.txt": ("The/at grey/jj heron/nn", ["grey heron"]),
    "wlp.txt": ("The\tthe\tat\ngrey\tgrey\tjj\nherons\theron\tnn2\n.\t.\ty", ["grey heron"]),
    "gap.txt": ("the heron ate the @ @ @ @ @ @ @ @ @ @ kettle", ["heron", "kettle"]),
    "a.cupt": (
        "# global.columns = ID FORM UPOS HEAD DEPREL MISC\n"
        "1\tgrey\tADJ\t2\tamod\t_\n2\theron\tNOUN\t0\troot\t_\n",
        ["grey heron"],
    ),
    "hyphen.txt": ("a large ele- \nphant", ["large elephant"]),
    "ocr.txt": ("the wheel¬\nbarrow", ["wheelbarrow"]),
    "entity.csv": ("id,text\n1,The baker&#39;s oven isn&#x27;t hot\n", ["baker oven hot"]),
    "acute.txt": ("the baker´s oven", ["baker oven"]),
    "tweet.txt": ("RT @pond_fan: grey heron", ["grey heron"]),
    "a.md": (
        "---\ntitle: Pond diet\n---\n[raw fish](notes/diet_list.md)\n\n```\nsecret code\n```\n",
        ["raw fish"],
    ),
    "markdown.txt": (
        "# Pond\n[raw fish](diet.md)\n\n```\nsecret code\n```\n",
        ["pond", "raw fish"],
    ),
    "meeting.vtt": (
        cues("Ann Baker: The cold soup.", "Tom Cook: The hot tea.", header="WEBVTT\n\n", mark="."),
        ["cold soup", "hot tea"],
    ),
    "tei.xml": (
        "<TEI><teiHeader><title>Pond life</title></teiHeader><text><p>The heron ate a "
        "<choice><sic>karp</sic><corr>carp</corr></choice></p></text></TEI>",
        ["heron carp"],
    ),
    "survey.csv": (
        'Q1\nWhat did you think of the meal?\n"{""ImportId"":""QID1_TEXT""}"\nThe soup was cold.\n',
        ["soup cold"],
    ),
    "speech.csv": ("member,speech\nAlba,The soup of the day is cold.\n", ["soup day cold"]),
}


@pytest.mark.parametrize("name", CASES)
def test_only_the_words_are_counted(save, name):
    content, expected = CASES[name]
    assert sentences(save(name, content)) == expected


@pytest.mark.parametrize("suffix", ["docx", "odt", "rtf", "md", "pdf", "srt", "xml"])
def test_one_story_gives_the_same_edges_in_every_format(suffix):
    expected = Counter(sentences(STORY / "story.txt"))
    assert expected.total() == 13
    assert Counter(sentences(STORY / f"story.{suffix}")) == expected


def test_the_language_check_sees_the_text_of_subtitles(new_network, save):
    lines = ["Le héron est dans la rivière", "et il ne mange pas.", "Nous avons une soupe."] * 3
    with pytest.raises(InputError, match="not English"):
        new_network().ingest(save("a.srt", cues(*lines)))


def test_hidden_files_and_code_are_named_and_not_read(new_network, save, tmp_path):
    for name in (".env", ".notes.txt", "build.py", ".git/HEAD"):
        save(f"texts/{name}", "The secret password.")
    save("texts/a.txt", "The grey heron.")
    network = new_network()
    summary = str(network.ingest(tmp_path / "texts"))
    assert frequencies(network) == {"grey": 1, "heron": 1}
    assert all(name in summary for name in (".env", ".notes.txt", "build.py", ".git"))


@pytest.mark.parametrize("title", ["", "Party survey 2026\n", "Party survey 2026\n\n"])
def test_a_survey_of_one_question(items, title):
    headers = 'Q1\nWhat did you like?\n"{""ImportId"":""QID1""}"\n'
    answers = ["I liked the red wine and the cheese.", "The garden was lovely in the evening."]
    assert items("a.csv", (title + headers + "\n".join(answers)).encode()) == answers
