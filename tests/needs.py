"""What a test does when a program or sample that it needs is missing."""

import os
import shutil
from importlib import import_module

import pytest


def missing(reason):
    if os.environ.get("SKYSLICE_REQUIRE_ALL") == "1":
        pytest.fail(reason)
    pytest.skip(reason)


def module(name):
    try:
        return import_module(name)
    except ImportError:
        return missing(f"{name} is not installed")


def program(*names):
    """The path of the first of these programs that is installed."""
    return next(filter(None, map(shutil.which, names)), None) or missing(f"{names[0]} is not installed")
