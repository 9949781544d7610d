"""Plays a project in the desktop's window, from opening it to what is kept after a crash."""

import sys
import traceback
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

import pygame

from skykit.engine.app.launch_options import LaunchOptions
from skykit.engine.app.project import Project
from skykit.engine.events import Event, FileSaved
from skykit.hosts.sdl import files
from skykit.hosts.sdl.desktop.crash_screen import show_crash
from skykit.hosts.sdl.desktop.folders import data_folder
from skykit.hosts.sdl.desktop.host import DesktopHost, http
from skykit.runtime.assets import project_folder
from skykit.runtime.diagnostics import describe, refuse_pygame
from skykit.runtime.game_id import game_id
from skykit.runtime.session import Playing, Session, play_on
from skykit.runtime.stores import FolderStore, store_for

LAST_ERROR = "last-error.replay"


async def play_in_window(
    project: Project, options: LaunchOptions, first_events: Sequence[Event] = (), *, is_edited: bool = False
) -> None:
    folder = project_folder(project)
    if not getattr(sys, "frozen", False):  # a built program's folder holds pygame itself
        refuse_pygame(folder, project.leave_out)
    store = store_for(project, game_id(project), FolderStore(data_folder(project)), http)
    with ExitStack() as stack:
        stack.callback(pygame.quit)
        host = DesktopHost(project, store)
        for event in first_events:
            host.platform.post(event)
        session = Session(project, host.platform, host.platform.assets, options)
        playing: Playing = _with_hot_reload(session, host, folder, stack) if is_edited else session
        host.may_close = lambda: playing.session.app.may_close()
        try:
            await play_on(host, playing)
        except Exception as error:
            with suppress(Exception):  # a second failure must not hide the first
                await _offer_recording(host, playing.session, error)
            raise
        finally:
            with suppress(Exception):  # after a crash or Ctrl+C
                playing.session.flush()


def _with_hot_reload(session: Session, host: DesktopHost, folder: Path, stack: ExitStack) -> Playing:
    from skykit.devtools.file_watcher import FileWatcher  # a built program has no devtools
    from skykit.devtools.hot_reload import HotReload

    watcher = stack.enter_context(FileWatcher(folder, session.project.include))
    loaded = watcher.version

    def look_for_edits() -> None:
        nonlocal loaded
        if loaded != (loaded := watcher.version):
            hot_reload.edited()

    def adopt(project: Project) -> None:
        refuse_pygame(folder, project.leave_out)
        host.platform.adopt(project)
        watcher.include = project.include

    def report(cause: BaseException | str) -> None:
        if isinstance(cause, BaseException):
            traceback.print_exception(cause)
            cause = describe(cause, folder)
        print(cause, file=sys.stderr)
        with suppress(Exception):  # a second failure must not hide the first
            project, recording = hot_reload.session.project, hot_reload.session.crash_report()
            (data_folder(project) / LAST_ERROR).unlink(missing_ok=True)  # typing mistakes should not pile up
            if recording.text and (place := _save(project, LAST_ERROR, recording.text).place):
                print(f"The recording of this game is in {place}", file=sys.stderr)

    hot_reload = HotReload(session, folder, adopt, report)
    host.before_frame = look_for_edits
    return hot_reload


async def _offer_recording(host: DesktopHost, session: Session, error: Exception) -> None:
    """The error gets a note of where it went, if it is saved."""
    project, recording = session.project, session.crash_report()
    with suppress(Exception):
        session.flush()  # now, since the player may never close the window

    def save() -> FileSaved:
        saved = _save(project, "crash.replay", recording.text)
        if saved.place:
            error.add_note(f"The recording of this game is in {saved.place}")
        return saved

    if pygame.display.get_driver() not in ("dummy", "offscreen"):
        cause = describe(error, project_folder(project))
        await show_crash(host, cause, recording.note, save if recording.text else None)
        vars(error)["was_shown"] = True
    elif recording.text:  # a script is running the game, and there is no player to ask
        save()


def _save(project: Project, name: str, text: str) -> FileSaved:
    folder = data_folder(project)
    with suppress(OSError):  # saving the file then gives the reason
        folder.mkdir(parents=True, exist_ok=True)
    return files.save_file(folder, name, text.encode())
