"""The committed art is what its recipes make."""

import pytest

from game.tools.art.catalogue import ART
from tests.fakes import ASSETS


@pytest.mark.parametrize("name", ART)
def test_the_file_is_up_to_date(name):
    assert (ASSETS / f"art/{name}.svg").read_text(encoding="utf-8") == ART[name]()
