"""Plays one chapter of the story, and then goes on to what the player chose."""

import re

from game.formats.level import TILE
from game.play.journey.story import seen_name
from game.scenes.game import Game, GameScene
from game.scenes.journey.drawing.districts import LOOKS
from game.scenes.journey.story.chapters import CHAPTERS, Director
from game.scenes.journey.story.location import Location
from game.scenes.launch import Launch
from game.scenes.style import NIGHT, corner_button
from skykit import (
    Announce,
    DrawList,
    Event,
    Fade,
    FocusLost,
    Key,
    Pointer,
    Pressed,
    Signal,
    Viewport,
)

_FADE_IN_SECONDS, _FADE_OUT_MS = 0.4, 500.0
_SYSTEM_KEY = re.compile(r"F\d+|Tab|PrintScreen|(Alt|Control|Meta|Audio|Media).*")


class Story(GameScene):
    def __init__(self, game: Game, chapter: str, following: Launch) -> None:
        super().__init__(game)
        self.chapter, self._following = chapter, following
        self.location = Location(game.platform, game.world_sounds, CHAPTERS[chapter].plan)
        self._was_left = self._is_over = False

    def attach(self) -> None:
        game, chapter = self.game, CHAPTERS[self.chapter]
        game.profile.achieve(learnt=frozenset({seen_name(self.chapter)}))
        game.play_music(LOOKS[chapter.plan.district].music)
        game.platform.request(Announce(chapter.description))
        self.run(self._tell())
        self.run(self._follow())  # second, so that it sees this tick's moves

    def fit(self) -> Viewport:
        zoom = CHAPTERS[self.chapter].zoom
        return Viewport.fit(self.game.screen, 300 / zoom, 260 / zoom, grid=TILE, widest=760)

    def layout(self) -> None:
        self.gui.add(corner_button(self.game, "Skip", "next", self._skip))

    def intercept(self, event: Event) -> bool:
        self._was_left |= isinstance(event, FocusLost)
        match event:
            case Key(code, down=True) if not _SYSTEM_KEY.fullmatch(code):
                self._skip()
            case Pointer(phase="down"):
                self._skip()
            case _:
                return False
        return True

    def hear(self, signal: Signal) -> None:
        if isinstance(signal, Pressed) and self.game.device == "gamepad":
            self._skip()

    def draw(self, out: DrawList, blend: float) -> None:
        ui = self.game.ui
        self.location.draw(out, self.view, steady=self.game.reduced_motion)
        if (veil := 1 - self.location.seconds / _FADE_IN_SECONDS) > 0:
            ui.enter(out)
            out.rect(0, 0, ui.width + 1, ui.height + 1, NIGHT, veil)

    def report(self) -> dict[str, object]:
        return {"story": self.chapter}

    async def _tell(self) -> None:
        await CHAPTERS[self.chapter].script(Director(self, self.location, self.game.world_sounds))
        self._go_on()

    async def _follow(self) -> None:
        while True:
            self.location.step()
            await self.wait()

    def _skip(self) -> None:
        self._was_left = False
        self.game.release_input()
        self._go_on()

    def _go_on(self) -> None:
        if self._is_over:
            return
        game, self._is_over = self.game, True
        game.go(self._following, transition=None if self._was_left else Fade(_FADE_OUT_MS, NIGHT))
        if game.scenes[0].pausable:
            game.scenes[0].pause_game()  # or its clock would run while the player is away
