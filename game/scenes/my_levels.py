"""Taking levels into My levels, and telling the player how it went once storage has answered."""

from game.play.backup import import_profile
from game.play.settings import on_offer
from game.scenes.game import Game
from game.scenes.launch import Launch
from game.scenes.style import shortened
from skykit import Document


def label_of(level: Document, length: int = 28) -> str:
    return shortened(level.title, length - len(level.suffix)) + level.suffix


def keep_level(game: Game, text: str) -> Document | None:
    """Put a level from outside in My levels. Gives None, and adds nothing, if the very same is there."""
    store = game.profile.store
    [(level, is_new)] = store.take_in([(text, "")])

    def report() -> None:
        if store.has_failed(level):
            game.say("This level is not saved: storage refused it. Deleting other levels may make room.")
        elif is_new and game.preferences.temporary_storage:
            game.say(f'In My levels as "{label_of(level)}", until the browser closes.')
        elif is_new:
            game.say(f'Kept in My levels as "{label_of(level)}".')

    store.after_answers(report)
    return level if is_new else None


def remix(game: Game, level: str) -> None:
    """Edit a new level that starts as this one, which is an id or a whole text.

    If the original is safe already, in the Journey or in My levels, the copy is stored once it is changed.
    """
    is_text = level.startswith("{")
    copy = keep_level(game, level) if is_text else None
    game.go(Launch("workshop", level, document=copy))
    if is_text and copy is None:
        game.say("This is a copy. The one in My levels stays as it is.")


def reopen(game: Game, key: str) -> None:
    """Go back to the level that was being edited before a reload."""
    level = game.profile.store.open(key)
    if level and not level.binned:
        with game.saying_errors():
            game.go(Launch("workshop", level.text, document=level))


def import_save(game: Game, data: bytes) -> None:
    """Raises FormatError, having changed nothing."""
    levels, game.imported_settings = import_profile(game.profile, data)
    if game.imported_settings.scarf and not game.setting("scarf"):
        game.change_setting("scarf", game.imported_settings.scarf)  # it was won, and suits any device
    game.scenes[-1].refresh()
    game.profile.store.after_answers(lambda: game.say(_import_report(game, levels)))


def _import_report(game: Game, levels: list[tuple[Document, bool]]) -> str:
    store = game.profile.store
    advice = "Keep the file, and delete some levels to make room."
    if failed := sum(store.has_failed(level) for level, _ in levels):
        return f"Storage refused {failed} of this file's {_count(len(levels), 'level')}. {advice}"
    if not game.profile.is_saved:
        return f"Storage refused this file's progress. {advice}"
    new = [level for level, is_new in levels if is_new]
    report = f"Imported, with {_count(len(new), 'new level')}." if levels else "Imported."
    if copies := [level for level in new if level.suffix]:
        example = f'"{label_of(copies[0])}"'
        if len(copies) == 1:
            report += f" 1 shares a name, so it is the copy {example}."
        else:
            report += f" {len(copies)} share a name, so they are copies, such as {example}."
    if on_offer(game.imported_settings, game):
        return f"{report} This device keeps its own settings. The file's are in Settings > Saves."
    return f"{report} Your own levels and bests are kept."


def _count(number: int, thing: str) -> str:
    return f"1 {thing}" if number == 1 else f"{number} {thing}s"
