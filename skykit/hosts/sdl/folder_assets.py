"""A project's assets as files on disk, whose pictures pygame measures."""

from skykit.engine.app.project import DEFAULT_FONT, Project
from skykit.hosts.sdl.painting.picture_files import size_of
from skykit.hosts.sdl.painting.text import Typefaces
from skykit.runtime.assets import KIT, MeasuredAssets, files_in, project_folder


class FolderAssets(MeasuredAssets):
    """The project's `assets` folder, and Skykit's font if the project has no other."""

    def __init__(self, project: Project) -> None:
        self.look_again(project)

    def look_again(self, project: Project) -> None:
        self.files = dict(files_in(KIT / "assets")) if DEFAULT_FONT in project.font else {}
        self.files |= files_in(project_folder(project) / "assets")
        self.index(self.files)
        self._usual_font = project.font
        self._measuring: Typefaces | None = None

    def width_in_ems(self, text: str, font: str) -> float:
        if self._measuring is None:
            self._measuring = self.typefaces()
        return self._measuring[font].width_in_ems(text)

    def typefaces(self) -> Typefaces:
        return Typefaces(self.fonts, self.files, self._usual_font)

    def _read(self, path: str) -> bytes:
        return self.files[path].read_bytes()

    def _size_of(self, path: str) -> tuple[float, float]:
        return size_of(path, self.read(path))
