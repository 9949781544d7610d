"""Running npm, Node and pygbag, with a failure as one line."""

import os
import subprocess
from collections.abc import Sequence
from pathlib import Path

from skykit.tools.errors import ToolError


def run_tool(what: str, command: Sequence[str | Path], folder: Path, seconds: float | None = None) -> None:
    environment = os.environ | {"PYTHONUTF8": "1"}
    try:
        done = subprocess.run(
            command,
            cwd=folder,
            env=environment,
            timeout=seconds,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
    except subprocess.TimeoutExpired:
        raise ToolError(f"{what} did not end within {seconds:g} s") from None
    if done.returncode:
        lines = [line.strip() for line in (done.stderr or done.stdout).splitlines() if line.strip()]
        raise ToolError(f"{what} failed: {' '.join(lines[-3:])}")
