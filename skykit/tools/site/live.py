"""The site under `skykit web`, which follows the project's files as they are saved."""

import json
import threading
from contextlib import suppress

from skykit.devtools.file_watcher import FileWatcher
from skykit.devtools.hot_reload import load_project
from skykit.engine.app.project import Project
from skykit.runtime.assets import project_folder
from skykit.runtime.diagnostics import ProjectError
from skykit.tools.files import Tree
from skykit.tools.site.build import build_site
from skykit.tools.site.canvas_page import SETTINGS

LONGEST_WAIT = 20.0  # s; the page then asks again


class LiveSite:
    def __init__(self, project: Project, watcher: FileWatcher, playground: Tree) -> None:
        self._playground = playground
        self._project, self._folder, self._watcher = project, project_folder(project), watcher
        self._loaded = watcher.version
        self._built: dict[tuple[str, bool], Tree] = {}
        self._lock = threading.Lock()

    def site(self, *, whole: bool = True) -> Tree:
        """Of the files as they are now. Only a `whole` one has pygbag's page, which is slow to pack."""
        with self._lock:
            now = self._watcher.look()
            if now != self._loaded:
                self._loaded, self._built = now, {}
                with suppress(Exception, SystemExit):  # the page meets the same error, and shows it
                    self._project = load_project(self._folder)
                self._watcher.include = self._project.include
            if (now, whole) not in self._built:
                self._built[now, whole] = self._playground | build_site(
                    self._project, version=now, whole=whole, has_playground=bool(self._playground)
                )
            return self._built[now, whole]

    def next_edit(self, last: str) -> tuple[Tree, bytes]:
        """Waits for a save. Gives the new files, and JSON for web/js/canvas/edits.js."""
        now = self._watcher.wait_for_change(last, LONGEST_WAIT)
        try:
            files = self.site(whole=False) if now != last else {}
        except (ProjectError, OSError) as error:
            return {}, json.dumps({"version": now, "error": str(error)}).encode()
        return files, files.get(SETTINGS, json.dumps({"version": now}).encode())
