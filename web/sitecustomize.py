"""Python runs this as it starts in the canvas page. It only saves time: the game is the same without it."""

import dataclasses
import gc
import marshal
import sys
from functools import cache
from importlib import import_module
from importlib.machinery import SourcelessFileLoader
from importlib.util import spec_from_file_location
from types import ModuleType

gc.disable()  # importing makes no garbage worth looking for; skykit/hosts/canvas.py turns it on again


def _from_the_build(name):
    return marshal.loads(__spec__.loader.get_data(f"{__file__.rpartition('/')[0]}/{name}.marshal"))


# A dataclass writes its methods as text and compiles that. The build did so already, in precompile.py.
_COMPILED = _from_the_build("dataclasses")
dataclasses.exec = lambda source, *scopes: exec(_COMPILED.get(source, source), *scopes)


def _with_a_docstring(cls, *options, make=dataclasses._process_class):
    """For a class that has none, `dataclasses` would write one from its signature, which is slow to find."""
    cls.__doc__ = cls.__doc__ or cls.__name__
    return make(cls, *options)


dataclasses._process_class = _with_a_docstring

_LATER = _from_the_build("later")  # by module, the path that it would have if it had come with the others


class _Later(SourcelessFileLoader):
    """Imports what the page fetches after its first frame, in web/js/canvas/later.js."""

    @classmethod
    def find_spec(cls, name, path, target=None):
        if name not in _LATER:
            return None
        return spec_from_file_location(name, _LATER[name], loader=cls(name, _LATER[name]))

    def get_data(self, path):
        return _later_pack().read(path.removeprefix("/"))


@cache
def _later_pack():
    import io
    import zipfile
    import zlib

    packed = import_module("skykit_later").bytesNow().to_bytes()
    return zipfile.ZipFile(io.BytesIO(zlib.decompress(packed)), metadata_encoding="utf-8")


sys.meta_path.append(_Later)


class _UntilUsed(ModuleType):
    """Pyodide and every `main.py` import asyncio, which is large, and few games use it in the page."""

    def __getattr__(self, name):
        is_probe = name.startswith("__") and name != "__all__"
        if is_probe and (self.__name__, name) != ("asyncio", "__path__"):
            raise AttributeError(name)
        if sys.modules[self.__name__] is self:
            del sys.modules["asyncio"], sys.modules["pyodide.webloop"]
            import_module("pyodide.webloop")._initialize_event_loop()
        return getattr(sys.modules[self.__name__], name)


def _in_place_of_the_loop():
    """Pyodide makes a snapshot only if Python holds just what the real loop would hold."""
    global scheduleCallback
    from pyodide_js._api import scheduleCallback


for _name in "asyncio", "pyodide.webloop":
    sys.modules[_name] = _UntilUsed(_name)
sys.modules["pyodide.webloop"]._initialize_event_loop = _in_place_of_the_loop
