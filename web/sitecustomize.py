"""Python runs this as it starts in the canvas page. It lets the page start sooner."""

import dataclasses
import gc
import io
import marshal
import sys
from contextlib import suppress
from functools import cache
from importlib import import_module
from importlib.machinery import SourceFileLoader, SourcelessFileLoader
from types import ModuleType

gc.disable()  # importing makes no garbage worth looking for; skykit/hosts/canvas.py turns it on again

_POINTER = b"\0in pack: "  # what skykit/tools/site/python/later.py leaves in place of a deferred module


def _get_data(loader, path, read=SourceFileLoader.get_data):
    data = read(loader, path)
    if data.startswith(_POINTER):
        data = _pack(data.removeprefix(_POINTER).decode()).read(path.removeprefix("/"))
        with open(path, "wb") as file:  # noqa: PTH123  pathlib may be what is being imported
            file.write(data)
    return data


@cache
def _pack(name):
    import zipfile
    import zlib

    try:
        later = import_module("skykit_later")  # web/js/canvas/later.js
    except ImportError as error:  # which would pass for an optional module that this Python lacks
        raise RuntimeError(f"Python is still starting, and cannot fetch the pack {name}") from error
    unpacked = zlib.decompress(later.bytesNow(name).to_bytes())
    return zipfile.ZipFile(io.BytesIO(unpacked), metadata_encoding="utf-8")  # its usual codec is put off too


SourceFileLoader.get_data = SourcelessFileLoader.get_data = _get_data

# A dataclass writes its methods as text and compiles that, which takes a tenth of a start. A build that has
# bytecode did so already, in precompile.py.
with suppress(FileNotFoundError):
    _COMPILED = marshal.loads(__spec__.loader.get_data("/kit/dataclasses.marshal"))
    dataclasses.exec = lambda source, *scopes: exec(_COMPILED.get(source, source), *scopes)


class _UntilUsed(ModuleType):
    """Pyodide and every `main.py` import asyncio, which few games use, and which is 250 kB to download."""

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
