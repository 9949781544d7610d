"""A box that asks for one line of text in the desktop window."""

from collections.abc import Callable

import pygame

from skykit.engine.events import Event, Resized
from skykit.engine.graphics.draw_list import CENTRE, DrawList
from skykit.engine.gui.elements import Measure, Theme
from skykit.hosts.sdl.painting.text import LONGEST_LINE

WIDTH, HEIGHT, MARGIN = 560, 172, 24  # CSS px
TEXT_SIZE = 22
HINT = "Enter to accept, Esc to cancel"


class TextPrompt:
    """`answer` turns the text, or None for a cancel, into the event to send, if there is one."""

    def __init__(self, question: str, text: str, answer: Callable[[str | None], Event | None]) -> None:
        self._question = question
        self._text = text
        self._answer = answer
        self.closed = False
        pygame.key.start_text_input()
        pygame.key.set_repeat(400, 35)

    def handle(self, event: pygame.Event) -> Event | None:
        if event.type == pygame.TEXTINPUT:
            self._type(event.text)
        elif event.type == pygame.KEYDOWN:
            if event.key in (pygame.K_RETURN, pygame.K_KP_ENTER):
                return self.close(self._text)
            if event.key == pygame.K_ESCAPE:
                return self.close(None)
            if event.key == pygame.K_BACKSPACE:
                self._text = self._text[:-1]
            elif event.key == pygame.K_v and event.mod & (pygame.KMOD_CTRL | pygame.KMOD_META):
                self._type(pygame.scrap.get_text())
        return None

    def close(self, text: str | None) -> Event | None:
        self.closed = True
        pygame.key.set_repeat()
        pygame.key.stop_text_input()
        return self._answer(text)

    def draw(self, view: Resized, theme: Theme, measure: Measure) -> DrawList:
        width = min(WIDTH, view.width - MARGIN)
        x, y = (view.width - width) / 2, (view.height - HEIGHT) / 2
        inner = width - 2 * MARGIN
        typed = measure(self._text, TEXT_SIZE)
        start = x + MARGIN + 12 + min(0, inner - 28 - typed)  # a long line scrolls to keep its end in sight
        question_size = min(TEXT_SIZE, inner / max(measure(self._question, 1), 1))
        out = DrawList()
        out.space(view.pixel_ratio)
        out.rect(0, 0, view.width, view.height, theme.panel, 0.7)
        out.rect(x, y, width, HEIGHT, theme.button, radius=18)
        out.text(self._question, view.width / 2, y + 36, question_size, theme.ink, align=CENTRE)
        out.text(HINT, view.width / 2, y + 142, 15, theme.note, align=CENTRE)
        out.rect(x + MARGIN, y + 66, inner, 48, theme.panel, radius=10)
        out.clip(x + MARGIN + 6, y + 66, inner - 12, 48)
        out.text(self._text, start, y + 90, TEXT_SIZE, theme.ink)
        out.rect(start + typed + 2, y + 77, 2, 26, theme.accent)
        return out

    def _type(self, text: str) -> None:
        self._text = (self._text + "".join(text.splitlines()))[:LONGEST_LINE]
