import os
import shutil
import subprocess
import sysconfig

import pytest

# What Bash does at a Tab: it splits the line, and calls the function that was registered.
SCRIPT = """
eval "$(lexnet --show-completion)"
read -ra COMP_WORDS <<< "$1"
COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
[[ $(complete -p lexnet) =~ -F\\ ([a-z_]+) ]] && "${BASH_REMATCH[1]}" lexnet
echo "${COMPREPLY[@]}"
"""


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("lexnet dr", ["draw"]),
        ("lexnet export --min", ["--min-count"]),
        ("lexnet cypher strongest", ["strongest_neighbors", "strongest_path"]),
    ],
)
def test_bash_completes_commands_options_and_queries(line, offered):
    bash = shutil.which("bash") or pytest.skip("needs bash on PATH")
    path = f"{sysconfig.get_path('scripts')}{os.pathsep}{os.environ['PATH']}"
    run = subprocess.run(
        [bash, "-c", SCRIPT, "bash", line],
        env=os.environ | {"PATH": path},
        capture_output=True,
        text=True,
    )
    assert run.stdout.split() == offered, run.stderr
