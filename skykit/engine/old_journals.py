"""Whether a journal of version 1 is being replayed, which needs some rules as they were when it was made.

Changing scene then let go of every key. A camera started at (0, 0), and kept margins wider than its view.
The pause menu was the one in `app/journal1_menus.py`.
"""

from contextvars import ContextVar

IS_VERSION_1 = ContextVar("IS_VERSION_1", default=False)
