"""Skyslice's site with its playground, on a plain static server under a sub-path."""

import pytest
from filelock import FileLock

from game.tools.cli import main
from skykit.tools.files import read_tree
from tests import needs
from tests.browser.playground.editor import Editor
from tests.browser.server import Server
from tests.browser.tab import PATIENCE_MS


@pytest.fixture(scope="session")
def playground_site(run_folder):
    needs.program("npm")
    with FileLock(run_folder / "playground.lock"):
        if not (run_folder / "playground").exists():
            assert main(["build", "--playground", "--out", str(run_folder / "playground")]) == 0
    return read_tree(run_folder / "playground")


@pytest.fixture
def server(playground_site):
    server = Server(playground_site)
    yield server
    server.stop()


@pytest.fixture
def edit(browser, server):
    """Opens the playground in a new profile, or `beside` another tab. The clock is the real one."""
    contexts, problems = [], []

    def edit(address="#example=starter", *, size=(1100, 620), beside=None, **options):
        if not beside:
            contexts.append(browser.new_context(viewport={"width": size[0], "height": size[1]}, **options))
            contexts[-1].set_default_timeout(PATIENCE_MS)
        page = (beside.page.context if beside else contexts[-1]).new_page()
        page.on("pageerror", lambda error: problems.append(error.message))
        page.goto(address if "://" in address else f"{server.home}make/{address}")
        return Editor(page)

    yield edit
    for context in contexts:
        context.close()
    assert not problems
