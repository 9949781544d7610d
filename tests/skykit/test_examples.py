"""Each example, as `skykit new --from` copies it, passes its own tests and uses only public names."""

import ast
import subprocess
import sys

import pytest

import skykit
from skykit.tools.cli import main
from skykit.tools.starting_points import EXAMPLES

NAMES = sorted(path.parent.name for path in EXAMPLES.glob("*/main.py"))


@pytest.mark.parametrize("name", NAMES)
def test_a_copy_passes_its_own_tests(name, tmp_path):
    folder = tmp_path / "my-game"
    main(["new", str(folder), "--from", name])
    assert 'name="My Game"' in (folder / "main.py").read_text()
    ran = subprocess.run([sys.executable, "-m", "pytest"], cwd=folder, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout + ran.stderr


@pytest.mark.parametrize("name", NAMES)
def test_it_uses_only_public_names(name):
    used = set()
    for path in (EXAMPLES / name).glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            match node:
                case ast.ImportFrom("skykit", aliases):
                    used |= {alias.name for alias in aliases}
                case ast.ImportFrom(str(module)) if module.startswith("skykit."):
                    assert module == "skykit.testing"
                case ast.Attribute(ast.Name("sk"), attribute):
                    used.add(attribute)
                case ast.Attribute(ast.Name("self")):
                    pass
                case ast.Attribute(_, attribute):
                    assert not attribute.startswith("_") or attribute.endswith("__")
    assert "Project" in used and used <= set(skykit.__all__)
