import csv
import io
import json
import math
import re
import shutil
from functools import partial

import pandas as pd
import pytest
from openpyxl import Workbook, load_workbook

import lexnet
from lexnet import InputError, LexnetError, Network
from tests.studies import SETTINGS, measured_network, write_csv

CLEAN = [["word", "rt"], ["elephant", "612.5"], ["café", "700"], ["trunk", "580.25"]]


def numbers(report):
    return [(row["frequency"], row["ncount"], row["arc"], row["status"]) for row in report]


def test_the_numbers_follow_their_definitions(measured, sample):
    text = " ".join(path.read_text(encoding="utf-8") for path in sample.iterdir())
    count = len(re.findall(r"\belephant\b", text, re.IGNORECASE))
    space = measured.space()
    (found,) = space.measure(["elephant"], nearest=5)
    (norm,) = measured.norms("Elephant")
    assert (norm.word, norm.frequency, norm.status) == ("elephant", count, "in lexicon")
    assert norm.per_million == pytest.approx(count * 1e6 / space.record.corpus.tokens)
    assert norm.zipf == pytest.approx(math.log10(norm.per_million * 1000), abs=1e-4)
    assert (norm.ncount, norm.arc, norm.bsd) == (found.ncount, found.arc, found.bsd)
    assert norm.inverse_ncount == pytest.approx(1 / (1 + found.ncount), rel=1e-5)
    assert norm.nearest == tuple(neighbor.word for neighbor in found.nearest)


def test_verbs_and_function_words_are_measured(measured):
    assert {norm.status for norm in measured.norms(["the", "is", "with"])} == {"in lexicon"}


def test_a_word_outside_the_lexicon_is_measured_on_demand_or_left_empty(measured):
    (norm,) = measured.norms("zebu")
    assert (norm.status, norm.frequency) == ("on demand", 1)
    assert norm.arc > 0
    (norm,) = measured.norms("zebu", on_demand=False)
    assert (norm.status, norm.frequency, norm.ncount) == ("outside lexicon", 1, None)


@pytest.mark.parametrize(
    ("word", "status"),
    [
        ("zzyzx", "not in corpus"),
        ("\udcff", "not in corpus"),
        ("ice cream", "several words"),
        ("x-ray", "several words"),
        ("zebu’s", "several words"),
        (" ", "no word"),
    ],
)
def test_an_unmeasured_word_has_a_status_and_no_zeros(measured, word, status):
    (norm,) = measured.norms(word)
    assert norm[1:11] == (*[None] * 8, (), status)
    assert {norm.contextual_diversity, norm.topic_spread, norm.degree} == {None}


def test_the_command_prints_the_fixed_columns_and_the_record(measured, cli):
    outcome = cli("norms", "elephant", "zzyzx", "--network", measured.path, "--format", "json")
    known, unknown = outcome.rows()
    assert {"word", "frequency", "ncount", "arc", "bsd"} <= known.keys()
    assert unknown["ncount"] is None
    threshold = f"{measured.space().record.threshold:.6g}"
    for fact in ("a high ARC means near", lexnet.__version__, "animals.txt", threshold):
        assert fact in outcome.err


def test_400_untidy_stimuli_come_back_untouched(measured, cli, tmp_path):
    spellings = [" Elephant", "trunk ", "TRUNK", "zzyzx", "", "null", "NA", "elephant"]
    rows = [[f"{n:03}", spellings[n % 8], "0.50", "a, b"] for n in range(400)]
    file = write_csv(tmp_path / "in.csv", ["id", "Stimulus", "Frequency", "arc"], *rows)
    outcome = cli("norms", "--file", file, "--network", measured.path, "--format", "csv")
    header, *printed = csv.reader(io.StringIO(outcome.out))
    assert header[:6] == ["id", "Stimulus", "Frequency", "arc", "word", "lexnet_frequency"]
    assert [row[:4] for row in printed] == rows
    arcs = [row[header.index("lexnet_arc")] for row in printed]
    assert float(arcs[0]) == float(arcs[7]) == measured.norms("elephant")[0].arc
    assert arcs[1] == arcs[2] != arcs[3] == ""
    assert [row[4] for row in printed[5:7]] == ["null", "na"]


def test_french_excel_and_a_workbook_give_the_numbers_of_a_clean_file(measured, tmp_path):
    expected = numbers(measured.norms(file=write_csv(tmp_path / "clean.csv", *CLEAN)))
    french = "Expérience 1;\r\n;\r\nMot;TR\r\nelephant;612,5\r\n;\r\ncafé;700\r\ntrunk;580,25\r\n"
    (tmp_path / "french.csv").write_bytes(french.encode("cp1252"))
    book = Workbook()
    for row in (["My stimuli"], [], CLEAN[0], ["elephant", 612.5], [], ["café", 7], ["trunk", 5]):
        book.active.append(row)
    book.save(tmp_path / "book.xlsx")
    (tmp_path / "list.txt").write_text("elephant\ncafé\n\ntrunk\n", encoding="utf-16")
    for name in ("french.csv", "book.xlsx", "list.txt"):
        assert numbers(measured.norms(file=tmp_path / name)) == expected


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("target\ntrunk\n", ["target", "trunk"]),
        ("prime,target\nthe,trunk\nan,elephant\n", ["trunk", "elephant"]),
        ("item,string\n1,trunk\n2,elephant\n", ["trunk", "elephant"]),
        ("trunk,612\nelephant,700\n", ["trunk", "elephant"]),
    ],
)
def test_the_column_of_words_is_found(measured, tmp_path, text, words):
    (tmp_path / "in.csv").write_text(text)
    assert [row["word"] for row in measured.norms(file=tmp_path / "in.csv")] == words


def test_two_likely_columns_are_not_guessed_between(measured, tmp_path):
    file = write_csv(tmp_path / "in.csv", ["left", "right", "rt"], ["the", "trunk", 500])
    with pytest.raises(InputError, match="--column"):
        measured.norms(file=file)
    assert measured.norms(file=file, column="Right")[0]["word"] == "trunk"


def test_a_workbook_keeps_text_as_text_and_has_a_methods_sheet(measured, cli, tmp_path):
    file = write_csv(tmp_path / "in.csv", ["word", "id", "rt"], ["=1+1", "007", "612"])
    output = tmp_path / "out.xlsx"
    assert cli("norms", "--file", file, "-o", output, "--network", measured.path).status == 0
    book = load_workbook(output)
    cells = [(cell.value, cell.data_type) for cell in book.worksheets[0][2][:3]]
    assert cells == [("=1+1", "s"), ("007", "s"), (612, "n")]
    facts = dict(book["methods"].values)
    assert (facts["context_size"], facts["high_arc"]) == (SETTINGS["context_size"], "near")
    assert facts["threshold"] == pytest.approx(measured.space().record.threshold)


def test_other_files_get_a_record_beside_them(measured, sample, tmp_path):
    report = measured.norms("=cmd()", "<script>")
    table, record = report.save(tmp_path / "out.csv")
    assert table.read_text().splitlines()[1].startswith("'=cmd()")
    assert record.name == "out.csv.methods.txt"
    assert "metric: cosine" in record.read_text().splitlines()
    assert str(sample) not in record.read_text()
    assert "<script>" not in report._repr_html_()
    assert json.loads(report.save(tmp_path / "out.json")[0].read_text())[0]["word"] == "=cmd()"
    assert list(report.to_pandas().word) == ["=cmd()", "<script>"]


def test_no_file_is_replaced_unasked_and_the_input_never(measured, cli, tmp_path):
    file, old = (write_csv(tmp_path / name, *CLEAN) for name in ("in.csv", "old.csv"))
    before = file.read_bytes()
    command = "norms", "--file", file, "--network", measured.path, "--output"
    assert "is the input" in cli(*command, file, "--overwrite").err
    assert "--overwrite" in cli(*command, old).err
    assert ".xlsx" in cli(*command, tmp_path / "out.doc").err
    assert file.read_bytes() == old.read_bytes() == before
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in.csv", "old.csv"]
    assert cli(*command, old, "--overwrite").status == 0
    assert "ncount" in old.read_text()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "either words or --file"),
        (["the", "--nearest", "99"], "from 0 to 20"),
        (["the", "--space", "other"], "no space called"),
        (["the", "--columns", "old2"], "Did you mean 'old20'"),
        (["the", "--columns", "arc", "--nearest", "3"], "--nearest applies only"),
        (["the", "--columns", "length", "--space", "study"], "--space applies only"),
        (["the", "--column", "word"], "only to --file"),
        (["the", "--overwrite"], "--overwrite applies only"),
        (["the", "--language", "xx"], "no language"),
        (["--file", "absent.csv"], "absent.csv"),
    ],
)
def test_bad_requests_get_one_message(measured, cli, arguments, message):
    outcome = cli("norms", *arguments, "--network", measured.path)
    assert (outcome.status, outcome.out) == (1, "")
    assert message in outcome.err


def test_measures_from_before_an_ingest_are_read_only_by_name(measured, tmp_path):
    with Network(shutil.copytree(measured.path, tmp_path / "copy")) as network:
        network.ingest_texts(["The elephant has a new friend, a zebu in a zebu herd."])
        with pytest.raises(LexnetError, match=r"out of date.*--space study"):
            network.norms("elephant")
        words = ["elephant", "zebu", "the zebu", "friend"]
        older, expected = network.norms(words, space="study"), measured.norms(words)
        assert (older.rows, older.methods) == (expected.rows, expected.methods)
        assert "older than the network" in older.notes[1]
        assert network.neighbors("zebu", space="study").rows == measured.neighbors("zebu").rows


def test_nothing_is_measured_on_demand_from_a_changed_text(new_network, sample, tmp_path):
    (rare := tmp_path / "rare.txt").write_text("The zebu is an animal.")
    network = new_network()
    network.ingest(sample, rare, workers=1)
    network.density("hidex", name="study", workers=1, **SETTINGS)
    before = network.norms("elephant")[0]
    rare.write_text("A zebu has a hump.")
    network.ingest(rare, workers=1)
    elephant, zebu = report = network.norms("elephant", "zebu", space="study")
    assert (elephant, zebu.status, zebu.ncount) == (before, "outside lexicon", None)
    assert any("no longer holds the text" in note for note in report.notes)
    for ask in (network.neighbors, partial(network.distance, "elephant")):
        with pytest.raises(LexnetError, match="no longer holds the text"):
            ask("zebu", space="study")


def test_a_space_holds_no_path_of_this_machine(measured, sample):
    for file in measured.path.glob("spaces/*/*/*.json"):
        assert str(sample) not in file.read_text()
        assert str(measured.path.parent) not in file.read_text()


def test_a_data_frame_is_a_table_and_a_series_is_a_list(measured):
    frame = pd.DataFrame({"Word": ["trunk", None, "Elephant"], "rt": [612.5, 3, 700]})
    expected = [norm.ncount for norm in measured.norms("trunk", "", "elephant")]
    for report in (measured.norms(frame), measured.norms(file=frame)):
        assert [(row["rt"], row["ncount"]) for row in report] == [
            *zip(frame.rt, expected, strict=True)
        ]
    assert [row["Word"] for row in measured.norms(frame[["Word"]].dropna())] == [
        "trunk",
        "Elephant",
    ]
    assert [norm.ncount for norm in measured.norms(frame.Word)] == expected
    for arguments in (["tusk", frame], [[1, 2]]):
        with pytest.raises(InputError):
            measured.norms(*arguments)


def test_columns_are_chosen_and_the_terminal_shows_a_few(measured, cli):
    command = "norms", "trunk", "--network", measured.path
    (row,) = cli(*command, "--columns", "old20,NCount", "--format", "json").rows()
    assert list(row) == ["word", "old20", "ncount"]
    (everything,) = cli(*command, "--format", "json").rows()
    assert list(everything) == [each.name for each in measured.measures() if each.is_default]
    assert cli(*command, "--columns", "all").out.split()[: len(everything)] == list(everything)
    assert "ncount" in cli(*command).out
    assert "old20" not in cli(*command).out
    assert "Yarkoni" in cli("measures", "--format", "csv").out


def test_the_methods_paragraph_defines_what_was_used(new_network, sample):
    network = new_network()
    network.ingest(sample, workers=1)
    network.density(corpus_name="the Sample Corpus", threshold=1e-6, lexicon_size=50, workers=1)
    summary = network.norms("the", "of", "zzyzx", columns="ncount,old20").methods["summary"]
    for fact in ("from the Sample Corpus (", "OLD20 is the mean", "Yap, 2008", "Westbury, 2006"):
        assert fact in summary
    assert "NCount was at its floor of 0 for 2 of the 2 words" in summary
    assert "diversity" not in summary
    assert "HAL" not in network.norms("the", columns="semantic_diversity").methods["summary"]


def check_against_the_folder(bare, folder):
    words = ["Elephant", "the", "zebu", "zzyzx"]
    report, expected = bare.norms(words), folder.norms(words, on_demand=False)
    fields = ["frequency", "per_million", "ncount", "arc", "bsd", "neutral_density"]
    assert report.to_pandas()[fields].equals(expected.to_pandas()[fields])
    assert [norm.status for norm in report][1:] == ["in lexicon", "outside lexicon", "not in graph"]
    assert len(report[0].nearest) == 5
    assert "a high ARC means near" in report.methods["summary"]
    assert report[0][11:] == expected[0][11:]
    assert "no vectors or text" in report.notes[1]
    everything = bare.compare(folder)[-1]
    assert (everything.measured, everything.arc_r) == (SETTINGS["lexicon_size"], 1)


def test_a_neo4j_needs_no_folder(neo4j, sample, tmp_path):
    with (
        measured_network(tmp_path / "network", sample) as folder,
        Network(folder.path, uri=neo4j.uri) as loader,
        Network(uri=neo4j.uri) as bare,
    ):
        loader.load()
        check_against_the_folder(bare, folder)

        loader.density("adjacency", workers=1)
        (norm,), (expected,) = bare.norms("elephant"), folder.norms("elephant")
        assert norm == expected._replace(pos=norm.pos)
        assert "holds lemmas" in bare.norms("elephants").notes[-1]

        loader.ingest_texts(["The elephant has a new friend."])
        with pytest.raises(LexnetError, match="no current measures"):
            bare.norms("elephant")


def test_a_file_given_as_a_word_is_not_looked_up(cli, measured, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "list.txt").write_text("elephant\n")
    outcome = cli("norms", "list.txt", "--network", measured.path)
    assert (outcome.status, outcome.out) == (1, "")
    assert "--file" in outcome.err
