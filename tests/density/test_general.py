import math

import pytest
from wordfreq import word_frequency

from lexnet import Network
from lexnet.density import general_rates
from lexnet.folder.folder import Folder
from lexnet.usage.references import _counts_with_parts
from lexnet.web.datamuse import _described


def test_a_compound_gets_a_share_of_its_rarest_part():
    counts = {"arc-en-ciel": 3, "arc": 12, "en": 900, "ciel": 40, "mirage-5": 1, "mirage": 2}
    rates = general_rates(["arc-en-ciel", "mirage-5", "ciel-arc"], "fr", lambda _: counts)
    assert rates["arc-en-ciel"] == pytest.approx(word_frequency("arc", "fr") * 3 / 12, 0.01)
    assert rates["mirage-5"] == pytest.approx(word_frequency("mirage", "fr") / 2, 0.01)
    assert rates["ciel-arc"] == 0


def test_norms_keywords_and_datamuse_agree_on_a_hyphenated_word(tmp_path):
    (text := tmp_path / "a.txt").write_text("The well-known poet is well. " * 9)
    with Network(tmp_path / "network") as network:
        network.ingest(text)
        (keyword,) = (it for it in network.keywords(kind="word") if it.word == "well-known")
        counts = _counts_with_parts(Folder(network.path), ["well-known", "well", "known"])
    assert counts == {"well-known": 9, "well": 18, "known": 9}
    with Network() as english:
        (norm,) = english.norms("well-known")
    (tag,) = _described([{"word": "well-known"}], "f")[0]["tags"]
    for per_million in keyword.reference_per_million, float(tag.removeprefix("f:")):
        assert math.log10(per_million) + 3 == pytest.approx(norm.general_zipf, abs=0.01)
        assert per_million < 1e6 * word_frequency("well-known", "en") / 5
