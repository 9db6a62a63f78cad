from importlinter.cli import lint_imports

from tests.conftest import ROOT


def test_imports_flow_one_way():
    assert lint_imports(str(ROOT / "pyproject.toml"), no_cache=True) == 0
