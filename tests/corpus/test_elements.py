from lexnet.corpus.readers.elements import GrowingTree
from lexnet.inputs import MAX_RECORD, InputFile

TURNS = 12_000


def test_a_walked_tree_is_never_held_whole(tmp_path):
    (path := tmp_path / "a.xml").write_text(f"<a>{'<b>a heron in the reeds</b>.' * 8 * TURNS}</a>")
    with InputFile.open(path) as file:
        tree = GrowingTree(file, ["a"], MAX_RECORD)
        held = [len(tree.root) for n, _ in enumerate(tree.content(tree.root)) if n % 1000 == 0]
    assert len(held) > 2 * 8 * TURNS // 1000
    assert max(held) < TURNS


def test_tei_is_read_the_same_across_blocks(documents):
    turn = (
        "<sp><stage>Aside</stage><speaker>Ann.</speaker><p>A <note>grey <hi>old</hi></note>"
        "<choice><sic>herron</sic><corr>heron</corr></choice> "
        "<w pos='?'>fl<hi>ew</hi></w>.</p></sp>"
    )
    header = "<teiHeader><titleStmt><title>Pond</title></titleStmt></teiHeader>"
    text = f"<TEI>{header}<text>{turn * (TURNS // 4)}</text></TEI>"
    found = documents("a.xml", f"<teiCorpus>{text}{text}</teiCorpus>")
    expected = "\n\n".join(["Aside\n\nA heron flew."] * (TURNS // 4))
    assert [tuple(each) for each in found] == [(expected, "Pond", {"speaker": "Ann"})] * 2
