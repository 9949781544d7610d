"""Skyslice in a clean environment, with its real dependencies and no way to see the checkout."""

import os
import subprocess
import sys
import sysconfig
from pathlib import Path

from tests.checkout import ROOT


def build_wheel(folder):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=ROOT, check=True
    )
    return next(folder.glob("*.whl"))


class Environment:
    """A new virtual environment. uv fills one far sooner than pip does."""

    def __init__(self, folder, *packages):
        uv = [sys.executable, "-m", "uv", "--quiet"]
        subprocess.run([*uv, "venv", "--python", sys.executable, folder], check=True)
        subprocess.run([*uv, "pip", "install", "--python", folder, *packages], check=True)
        self.scripts = folder / Path(sysconfig.get_path("scripts")).name
        others = [each for each in os.get_exec_path() if each != sysconfig.get_path("scripts")]
        self.variables = {name: value for name, value in os.environ.items() if not name.startswith("PYT")}
        self.variables["PATH"] = os.pathsep.join([str(self.scripts), *others])

    def run(self, folder, program, *words):
        subprocess.run([self.scripts / program, *words], cwd=folder, env=self.variables, check=True)
