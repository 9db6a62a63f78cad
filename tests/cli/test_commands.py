"""What holds for the command line as a whole."""

import gzip
import os
import subprocess
import sys

import pytest

from tests.conftest import free_port
from tools import command_reference

LEXNET = [sys.executable, "-m", "lexnet"]


@pytest.mark.parametrize(("name", "command"), list(command_reference.commands()))
def test_every_command_has_help_and_an_example(cli, name, command):
    assert f"`{name}" in command.help.partition("Example")[2]
    assert all(option.help for option in command.params)
    assert cli(*name.split()[1:], "--help").status == 0


@pytest.mark.parametrize(("name", "command"), list(command_reference.commands()))
def test_an_option_that_takes_one_value_refuses_two(cli, name, command):
    for option in command.params:
        if option.param_type_name == "option" and not (option.multiple or option.is_flag):
            outcome = cli(*name.split()[1:], option.opts[0], "1", f"{option.opts[0]}=2")
            assert (outcome.status, outcome.err.count("takes one value")) == (1, 1), option.name


def test_the_command_reference_is_current():
    assert command_reference.PAGE.read_text(encoding="utf-8") == command_reference.page()


def test_shell_completion():
    request = {"_LEXNET_COMPLETE": "complete_bash", "COMP_WORDS": "lexnet se", "COMP_CWORD": "1"}
    run = subprocess.run(LEXNET, env=os.environ | request, capture_output=True, text=True)
    assert run.stdout.split() == ["search", "server"]


def test_ingest_from_standard_input_and_remove(cli, tmp_path):
    where = "--network", tmp_path / "network"
    run = subprocess.run(
        [*LEXNET, "ingest", "-", *where], input=gzip.compress(b"Red wine."), capture_output=True
    )
    assert b"Added: standard input" in run.stdout
    assert b"Network: 2 words and 1 edge" in run.stdout
    (source,) = cli("info", "--sources", *where, "--format", "json").rows()
    assert (source["documents"], source["words"], source["path"]) == (1, 2, None)
    assert "Network: 0 words" in cli("remove", "standard input", "--yes", *where).out


def test_the_formats_hold_the_same_rows(cli, new_network):
    query = "MATCH (w:Word) RETURN w.name AS word, w.frequency AS n, w.arc AS arc ORDER BY word"
    command = "cypher", query, "--network", new_network("Red wine. Red cars.").path, "--format"
    assert cli(*command, "json").rows()[1] == {"word": "red", "n": 2, "arc": None}
    assert cli(*command, "csv").out == "word,n,arc\ncar,1,\nred,2,\nwine,1,\n"
    assert cli(*command, "tsv").out == cli(*command, "csv").out.replace(",", "\t")
    assert cli(*command, "table").out == "word  n  arc\ncar   1\nred   2\nwine  1\n"


def test_text_cannot_drive_the_terminal(cli, new_network):
    outcome = cli("cypher", "RETURN '[bold]\x1b[2J' AS x", "--network", new_network("Red.").path)
    assert outcome.out == "x\n[bold] [2J\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["ingest", "absent.txt"], "absent.txt"),
        (["search", "zzzzqq"], "zzzzqq"),
        (["search", "red", "--uri", "local"], "lexnet server start"),
        (["info", "--uri", "bolt://127.0.0.1:{port}"], "Cannot reach"),
        (["remove", "absent.txt"], "No source"),
        (["norms", "wine"], "lexnet density"),
    ],
)
def test_a_mistake_gets_one_message(cli, new_network, arguments, message):
    arguments = [argument.format(port=free_port()) for argument in arguments]
    outcome = cli(*arguments, "--network", new_network("Red wine.").path)
    assert (outcome.status, outcome.out, outcome.err.count("Error: ")) == (1, "", 1)
    assert message in outcome.err


@pytest.mark.parametrize("command", [["search", "--group"], ["draw"]])
def test_finding_words_loads_no_heavy_library(new_network, tmp_path, command):
    arguments = [*command, "wine", "--network", new_network("Red wine. Dry wine.").path]
    python = [sys.executable, "-X", "importtime", *LEXNET[1:]]
    done = subprocess.run([*python, *arguments], capture_output=True, cwd=tmp_path, check=True)
    loaded = {line.split("|")[-1].strip() for line in done.stderr.decode().splitlines()}
    assert "ladybug" in loaded
    assert not loaded & {"matplotlib", "numba", "pandas.core", "rich", "scipy"}
