"""The bouncing sprites of game/tools/bench/crowds.py in plain pygame-ce, drawn with its fastest call."""

import pygame

WIDTH, HEIGHT, SIDE, COUNT = 640, 480, 16, 2000


class Ball:
    __slots__ = ("number", "vx", "vy", "x", "y")

    def __init__(self, number: int) -> None:
        self.number = number
        self.x, self.y = float(number * 37 % 624), float(number * 91 % 464)
        self.vx, self.vy = number % 7 * 0.5 - 1.75, number % 5 * 0.75 - 1.25


class Game:
    def __init__(self) -> None:
        pygame.display.init()
        self.screen = pygame.display.set_mode((WIDTH, HEIGHT))
        sheet = pygame.image.load("balls.png").convert_alpha()
        self.frames = [sheet.subsurface(frame * SIDE, 0, SIDE, SIDE).copy() for frame in range(4)]
        self.balls = [Ball(number) for number in range(COUNT)]

    def tick(self) -> None:
        for ball in self.balls:
            ball.x += ball.vx
            ball.y += ball.vy
            if not 0 <= ball.x <= WIDTH - SIDE:
                ball.vx = -ball.vx
            if not 0 <= ball.y <= HEIGHT - SIDE:
                ball.vy = -ball.vy

    def frame(self, ticks: int) -> None:
        for _ in range(ticks):
            self.tick()
        frames = self.frames
        drawn = [(frames[ball.number % 4], (ball.x, ball.y)) for ball in self.balls]
        self.screen.fill("#1d1640")
        self.screen.fblits(drawn)
        pygame.display.flip()
