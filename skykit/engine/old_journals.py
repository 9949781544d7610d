"""Whether a journal of version 1 is being replayed, which needs two rules as they were when it was recorded.

Changing scene then let go of every key. A camera started at (0, 0), and kept margins wider than its view.
"""

from contextvars import ContextVar

IS_VERSION_1 = ContextVar("IS_VERSION_1", default=False)
