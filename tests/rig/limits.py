"""What pygbag 0.9.3's runtime has and refuses. The stand-ins and the rig both obey it.

This file goes into the rig's page too, so it imports only the standard library.
"""

import inspect
import weakref

# Its Python files, as its loader lists them, less those that lack their C part.
_PYTHON_MODULES = """
    __future__ argparse ast asyncio base64 bisect bz2 calendar code codeop collections colorsys compileall
    concurrent configparser contextlib contextvars copy copyreg csv ctypes dataclasses datetime difflib dis
    email encodings enum filecmp fnmatch fractions functools getopt gettext glob gzip hashlib heapq hmac html
    http importlib inspect ipaddress json keyword linecache locale logging mimetypes numbers opcode operator
    optparse pathlib pickle pkgutil platform plistlib pprint py_compile pydoc queue quopri random re reprlib
    secrets selectors shlex shutil signal socket sqlite3 ssl string stringprep struct subprocess sysconfig
    tarfile tempfile textwrap threading token tokenize tomllib trace traceback types typing unittest urllib
    uuid warnings weakref webbrowser xml zipfile zoneinfo
"""
# Frozen into any CPython 3.12, or written in C and linked in by its configuration for browsers.
_BUILT_IN = """
    abc array atexit binascii builtins cmath codecs errno faulthandler gc genericpath io itertools marshal
    math mmap ntpath os posix posixpath pyexpat runpy select site stat sys time unicodedata zipimport zlib
"""
MODULES = frozenset((_PYTHON_MODULES + _BUILT_IN).split())
_PARTS = {
    "encodings": "aliases cp437 idna unicode_escape utf_16 utf_16_be utf_8 utf_8_sig",
    "http": "client cookiejar cookies",
    "urllib": "error parse request response",
    "xml": "dom etree parsers",
}


def has_module(name):
    """Whether a module of the standard library, or a name inside one, can be imported."""
    package, part, *_ = [*name.split("."), ""]
    if package in _PARTS and part:
        return part in _PARTS[package].split()
    return package in MODULES


class Proxy:
    """One of the page's objects, through a bridge as strict as pygbag's.

    Only None, bool, 32-bit int, float, str, proxies and functions cross. Functions are held weakly. Text
    leaves Python as UTF-8, ends at a zero, and is read as Latin-1. A missing attribute is None.
    """

    lend = staticmethod(lambda function: function)  # makes a function that the page may keep

    def __init__(self, target):
        self._target = target

    def __getattr__(self, name):
        return _from_page(getattr(self._target, name, None))

    def __call__(self, *arguments):
        return _from_page(self._target(*map(_to_page, arguments)))


def _to_page(value):
    if inspect.isfunction(value) or inspect.ismethod(value):
        held = weakref.WeakMethod(value) if inspect.ismethod(value) else weakref.ref(value)
        return Proxy.lend(lambda *arguments: _to_page(held()(*map(_from_page, arguments))))
    if type(value) is int and not -(2**31) <= value < 2**31:
        raise OverflowError(f"{value} does not fit 32 bits")
    if isinstance(value, str):
        return value.encode().partition(b"\0")[0].decode("latin-1")
    if isinstance(value, Proxy):
        return value._target
    if not isinstance(value, int | float | None):
        raise TypeError(f"a {type(value).__name__} cannot cross to the page")
    return value


def _from_page(value):
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value if isinstance(value, int | float | str | None) else Proxy(value)
