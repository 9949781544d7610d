"""Where a maker's computer keeps what was slow to make."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def cache_folder() -> Path:
    chosen = os.environ.get("SKYKIT_CACHE_DIR")
    return Path(chosen).absolute() if chosen else user_cache_path("skykit", appauthor=False, opinion=False)
