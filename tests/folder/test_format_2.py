"""A network that commit 602d87f made. Every later lexnet must open it whole.

It has the sources and spaces of the format 1 network, with plain vectors, and grammar links.
"""

import shutil
from pathlib import Path

import pytest

from lexnet import Network
from tests.folder.test_format_1 import EDGES
from tests.graphs import edges


@pytest.mark.parametrize("is_changed", [False, True])
def test_it_opens_whole(tmp_path, is_changed):
    shutil.copytree(Path(__file__).parent / "format-2", tmp_path / "network")
    with Network(tmp_path / "network") as network:
        if is_changed:
            network.compact()
        assert edges(network) == EDGES
        assert network.link().cells() == [("grammar", 8), ("similar", 10)]
        assert [line.left for line in network.concordance("tusk")] == ["The", "A walrus has a"]
        paper, hidex, phrase = (
            *network.norms("elephant"),
            *network.norms("elephant", space="hidex"),
            *network.norms("large ear"),
        )
        assert (paper.frequency, paper.ncount, paper.contextual_diversity) == (3, 0, 2)
        assert (paper.arc, hidex.arc) == pytest.approx((138.764393, 0.969455))
        assert (phrase.frequency, phrase.contextual_diversity) == (1, 1)
        assert network.distance("elephant", "an")[0].distance == pytest.approx(paper.arc)
        assert network.norms("elephant", space="early")[0].frequency == 2
