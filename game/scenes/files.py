"""What happens to a file that the player drops on the game or picks, and to a link that they follow."""

from game.formats.challenge import is_challenge, read_challenge
from game.formats.document import parse_document
from game.formats.level import Level
from game.formats.link import is_link, read_link
from game.formats.readiness import crowding, lacks
from game.formats.replay import read_replay
from game.formats.save import MAX_BYTES
from game.formats.sky import write_level
from game.play.journey.loading import text_to_load
from game.scenes.game import Files, Game
from game.scenes.launch import Launch
from game.scenes.menus.notes import ImportNotes
from game.scenes.menus.replay import ReplayMenu
from game.scenes.my_levels import import_save, keep_level, remix
from game.scenes.run.challenges import offer_challenge
from game.scenes.style import shortened
from skykit import Accept, FormatError, image_format


def open_files(game: Game, files: Files) -> None:
    used = _open_some(game, files)
    game.platform.request(Accept(tuple(file for file in files if file[0] in used)))


def _open_some(game: Game, files: Files) -> set[str]:
    """Goes by what a file holds, since names get changed on the way. Returns the names that it used."""
    from game.formats.tiled.opening import is_level_file  # large, and a link does not need it

    name, data = files[0]
    if any(is_level_file(*file) for file in files):
        return _open_level(game, files)
    if image_format(data):
        game.say(f"{shortened(name, 60)} is a picture. Choose a level, a Tiled map, a save or a replay.")
        return set()
    try:
        kind, _ = parse_document(data, "replay" if name.lower().endswith(".replay") else "file", MAX_BYTES)
        if kind == "save":
            import_save(game, data)
        else:
            game.push(ReplayMenu(game, read_replay(data)))
    except FormatError as error:
        game.say(f"{shortened(name, 60)}: {error}")
        return set()
    return {name}


def open_link(game: Game, fragment: str) -> None:
    try:
        if is_link(fragment):
            _play(game, *read_link(fragment))
        elif is_challenge(fragment):
            offer_challenge(game, read_challenge(fragment))
        else:
            return
        game.platform.request(Accept(fragment=fragment))
        game.linked_scene = game.scenes[-1]
    except FormatError as error:
        game.say(str(error))


def _play(game: Game, level: Level, author_ticks: int | None = None) -> None:
    if problem := crowding(level):
        game.go(Launch("workshop", text_to_load(level)))
        game.say(problem)
    else:
        scene = "hopper" if level.is_hopper else "journey"
        game.go(Launch(scene, text_to_load(level), author_ticks=author_ticks))


def _open_level(game: Game, files: Files) -> set[str]:
    """It is kept in My levels, and played unless it is not ready to be or the player is in the Workshop."""
    from game.formats.tiled.opening import import_from_some

    try:
        level, notes, used = import_from_some(files)
        if game.launch.scene == "workshop" or crowding(level) or lacks(level):
            remix(game, text_to_load(level))
        else:
            keep_level(game, write_level(level))
            _play(game, level)
    except FormatError as error:
        game.say(str(error))
        return set()
    if notes:
        game.push(ImportNotes(game, notes))
    return used
