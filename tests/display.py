"""A real X display with a window manager, for the desktop window and for browsers with real clicks."""

import os
import subprocess
from contextlib import ExitStack

import pytest

from tests import needs


def started(stack, *command, **options):
    process = stack.enter_context(subprocess.Popen(command, text=True, **options))
    stack.callback(process.terminate)
    return process


@pytest.fixture(scope="module")
def display(tmp_path_factory):
    xvfb, openbox, _ = map(needs.program, ("Xvfb", "openbox", "xdotool"))
    folder = tmp_path_factory.mktemp("display")
    with ExitStack() as stack:
        options = ["-displayfd", "1", "-screen", "0", "1024x640x24", "-fbdir", folder, "-noreset"]
        name = ":" + started(stack, xvfb, *options, stdout=subprocess.PIPE).stdout.readline().strip()
        environment = os.environ | {"DISPLAY": name, "HOME": str(folder)}
        started(
            stack, openbox, "--startup", "echo up", env=environment, stdout=subprocess.PIPE
        ).stdout.readline()
        yield name, folder / "Xvfb_screen0"
