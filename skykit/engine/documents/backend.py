"""The platform's storage, with every write checked."""

from collections import Counter

from skykit.engine.events import Stored
from skykit.engine.platform import Storage, Store


class Backend:
    """`get` and `put` raise OSError if storage cannot be read."""

    def __init__(self, platform: Storage) -> None:
        self._platform = platform
        self.unanswered: Counter[str] = Counter()  # writes, by key
        self.is_in_use = False  # storage is known to hold something
        self._failure: str | None = None

    def get(self, key: str) -> str | None:
        """After a failure it fails at once, until `ask_again`: a silent server costs seconds a read."""
        if self._failure is not None:
            raise OSError(self._failure)
        try:
            text = self._platform.load(key)
        except OSError as error:
            self._failure = error.strerror or str(error)
            raise OSError(self._failure) from error
        self.is_in_use |= bool(text)
        return text

    def ask_again(self) -> None:
        self._failure = None

    def put(self, key: str, text: str | None) -> bool:
        """Returns whether storage now holds it. A closing page cannot wait a frame for the answer."""
        self.unanswered[key] += 1
        self._platform.request(Store(key, text))
        return self.get(key) == text

    def keys(self, prefix: str) -> list[str]:
        """Empty if the host cannot list them."""
        listed = self._platform.list_keys()
        return [key for key in listed if key.startswith(prefix)]

    def hear(self, answer: Stored) -> None:
        self.is_in_use |= not answer.error
        self.unanswered[answer.key] -= 1
        if self.unanswered[answer.key] <= 0:
            del self.unanswered[answer.key]
