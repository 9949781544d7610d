"""Changing settings one by one, so that a change made in one place never undoes another."""

from dataclasses import replace
from typing import Any

from game.formats.save import Settings
from skykit import Bindings

Keys = dict[str, tuple[str, ...]]


def bound_keys(settings: Settings, defaults: Keys) -> Keys:
    keys = {action: settings.keys.get(action) or codes for action, codes in defaults.items()}
    if "Escape" not in keys["pause"]:  # it cannot be rebound, since everyone tries it
        keys["pause"] += ("Escape",)
    return keys


def changed(settings: Settings, changes: dict[str, Any], defaults: Keys) -> Settings:
    """Under "keys" and "key_labels", `changes` names only the entries that change."""
    keys = bound_keys(settings, defaults)
    for action, codes in changes.get("keys", {}).items():
        if action in keys and codes:
            Bindings(keys).assign(action, codes)
    in_use = {code for codes in keys.values() for code in codes}
    labels = settings.key_labels | changes.get("key_labels", {})
    tables: dict[str, Any] = {
        "keys": {action: codes for action, codes in keys.items() if codes != defaults[action]},
        "key_labels": {code: label for code, label in labels.items() if code in in_use},
    }
    return replace(settings, **changes | tables)


def choices(settings: Settings, defaults: Keys) -> dict[str, Any]:
    """The changes that a player made to the defaults to arrive at these."""
    usual, keys = Settings(), bound_keys(settings, defaults)
    values = {name: getattr(settings, name) for name in Settings.__match_args__}
    chosen: dict[str, Any] = {name: value for name, value in values.items() if value != getattr(usual, name)}
    chosen["keys"] = {}
    for action, codes in keys.items():
        # To have lost a key to another action is no choice.
        taken = {code for other in keys if other != action for code in keys[other]}
        if codes != tuple(code for code in defaults[action] if code not in taken):
            chosen["keys"][action] = codes
    return chosen
