"""The player's settings, which are entries of Skykit's `stage.settings`.

A save has a `Settings` too: an export carries them so, and earlier releases stored them so. The stored ones
are the stage's `default_settings`, and therefore hold until the player changes them.
"""

from dataclasses import asdict
from typing import Any

from game.formats.save import ASSISTS, SWITCH, Settings
from skykit import Stage

CHOICES = {"touch_pad": SWITCH, "reduced_motion": SWITCH, "assist": ASSISTS}  # the default is first


def choice(stage: Stage, name: str) -> str:
    value: str = stage.setting(name)
    return value if value in CHOICES[name] else CHOICES[name][0]


def entries_of(settings: Settings) -> dict[str, Any]:
    entries = asdict(settings) | {"effects": settings.effects / 100, "music": settings.music / 100}
    del entries["keys"]
    for action, codes in settings.keys.items():
        if codes:  # Escape always pauses, since everyone tries it
            entries[f"keys.{action}"] = [*dict.fromkeys((*codes, "Escape") if action == "pause" else codes)]
    return entries


def settings_of(stage: Stage) -> Settings:
    stage.apply_settings()  # another tab may have changed them
    keys, usual, labels = stage.bindings.keys, stage.project.bindings().keys, stage.bindings.labels
    return Settings(
        round(100 * stage.effects_volume),
        round(100 * stage.music_volume),
        **{name: choice(stage, name) for name in CHOICES},
        keys={action: codes for action, codes in keys.items() if codes != usual[action]},
        key_labels={code: labels[code] for codes in keys.values() for code in codes if code in labels},
        scarf=str(stage.setting("scarf") or ""),
    )


def on_offer(imported: Settings, stage: Stage) -> dict[str, Any]:
    """The entries that a file's player had chosen, and that are otherwise here."""
    usual, keys = entries_of(Settings()), stage.project.bindings().keys
    del usual["scarf"], usual["key_labels"]
    for action, codes in keys.items():  # to have lost a key to another action is no choice
        taken = {code for other, held in (keys | imported.keys).items() if other != action for code in held}
        usual[f"keys.{action}"] = [code for code in codes if code not in taken]
    theirs, ours = entries_of(imported), entries_of(settings_of(stage))
    return {
        name: theirs[name]
        for name in theirs
        if name in usual and theirs[name] not in (usual[name], ours.get(name))
    }


def adopt(imported: Settings, stage: Stage) -> None:
    stage.bindings.labels = imported.key_labels | stage.bindings.labels
    for name, value in on_offer(imported, stage).items():
        if name.startswith("keys."):
            stage.bind_keys(name.removeprefix("keys."), value)
        else:
            stage.settings[name] = value
    stage.settings.flush()
    stage.apply_settings()
