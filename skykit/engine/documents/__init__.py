"""Keeps what a player made or won, through second tabs, full storage and restarts. See docs/storage.md."""

from skykit.engine.documents.document import Document
from skykit.engine.documents.store import Documents, aside_key

__all__ = ["Document", "Documents", "aside_key"]
