"""A text file opens however an editor saved it."""

import pytest

from skykit import decode_text
from skykit.runtime.stores import FolderStore
from skykit.tools.contents.private import GitIgnore


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "utf-32-le"])
def test_any_of_unicodes_encodings_is_read(encoding):
    assert decode_text("Zoë, 雲".encode(encoding)) == "Zoë, 雲"


@pytest.mark.parametrize("encoding", ["latin-1", "utf-8-sig", "utf-16"])
def test_a_declared_encoding_counts_unless_there_is_a_mark(encoding):
    assert decode_text("Zoë".encode(encoding), "latin-1") == "Zoë"


def test_a_stored_text_that_looks_like_utf_16_comes_back_as_it_went_in(tmp_path):
    FolderStore(tmp_path).put("odd", "a\0b\0")
    assert FolderStore(tmp_path).get("odd") == "a\0b\0"


def test_a_gitignore_that_powershell_wrote_keeps_its_files_private(tmp_path):
    (tmp_path / ".gitignore").write_bytes("keys.txt\r\n".encode("utf-16"))
    assert GitIgnore(tmp_path).ignores(tmp_path / "keys.txt")
