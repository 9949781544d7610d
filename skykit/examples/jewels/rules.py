"""The puzzle in motion. Every movement is a tween, and the next step waits until the jewels are still."""

from dataclasses import dataclass

from board import CELLS, COLOURS, SIDE, Board, Cell, lines, makes_a_line, moves

import skykit as sk

CELL, MOVES, SWAP_MS, HINT_MS = 52, 20, 150, 6000
WIGGLE = (0.25, -0.25, 0.25, -0.25, 0, 0, 0, 0)  # radians, for each beat of a hint
PICTURES = sk.Sheet("jewels", 64, 64, COLOURS, anchor=(32, 32))  # the second row has the stars


@dataclass
class Jewel:
    cell: Cell
    colour: int
    is_star: bool = False  # it takes its row and its column with it


@dataclass
class Game:
    score: int = 0
    moves: int = MOVES
    chain: int = 0  # how many times lines have formed since the last move
    picked: Cell | None = None
    hint: tuple[Cell, ...] = ()
    hint_timer: int = 0
    is_still: bool = False  # waiting for the player


@dataclass(frozen=True)
class Swapped:
    is_allowed: bool


@dataclass(frozen=True)
class Scored:
    points: int
    chain: int
    cell: Cell


@dataclass(frozen=True)
class Shattered:
    jewel: Jewel


@dataclass(frozen=True)
class HintDue:
    pass


def middle(cell: Cell) -> tuple[float, float]:
    return (cell[0] - SIDE // 2) * CELL, (cell[1] - SIDE // 2) * CELL


def cell_at(x: float, y: float) -> Cell:
    return round(x / CELL) + SIDE // 2, round(y / CELL) + SIDE // 2


def entities(world: sk.World) -> dict[Cell, int]:
    return {jewel.cell: entity for entity, jewel in world.query(Jewel)}


def board_of(world: sk.World) -> Board:
    return {jewel.cell: jewel.colour for _, jewel in world.query(Jewel)}


def deal(world: sk.World) -> None:
    """A new board, with no line on it."""
    for entity in entities(world).values():
        world.despawn(entity)
    board: Board = {}
    for cell in CELLS:
        colours = world.rng.shuffled(range(COLOURS))
        board[cell] = next(colour for colour in colours if not lines(board | {cell: colour}))
        add(world, Jewel(cell, board[cell]), height=SIDE)


def add(world: sk.World, jewel: Jewel, height: int) -> None:
    """Spawn a jewel this many rows above its cell."""
    x, y = middle(jewel.cell)
    sprite = sk.Sprite(PICTURES[jewel.colour + COLOURS * jewel.is_star])
    world.spawn(sk.Position(x, y - height * CELL), sprite, sk.Look(), jewel)


def fall(world: sk.World, entity: int, jewel: Jewel, look: sk.Look) -> None:
    if jewel.is_star:
        look.scale = 0
        world.tween(entity, 300, "easeOutBack", scale=1)
    _, y = middle(jewel.cell)
    rows = (y - world.position(entity).y) / CELL
    world.tween(entity, 320 + 70 * rows, "easeOutBounce", delay_ms=90 + 15 * jewel.cell[0], y=y)


def shatter(world: sk.World, entity: int, jewel: Jewel, look: sk.Look) -> None:
    """Leave a picture of it behind, to shrink away."""
    picture = world.get(entity, sk.Sprite).picture
    ghost = world.spawn(sk.Position(*middle(jewel.cell)), sk.Sprite(picture, order=1))
    world.tween(ghost, 240, "easeInBack", scale=0, wash_amount=1)
    world.despawn_after(ghost, 240)
    world.emit(Shattered(jewel))


def stand_out(world: sk.World, entity: int, jewel: Jewel, look: sk.Look) -> None:
    game = world.single(Game)
    if jewel.cell in game.hint:
        look.angle += (WIGGLE[world.clock("wiggle", 140) % len(WIGGLE)] - look.angle) / 3
    else:
        look.angle = 0.0
    look.scale_x = look.scale_y = 1.15 if jewel.cell == game.picked else 1.0


def settle(world: sk.World) -> None:
    """When the jewels come to rest: clear any lines, or else hand the board back to the player."""
    game = world.single(Game)
    if game.is_still or any(world.is_tweening(entity) for entity, _ in world.query(Jewel)):
        return
    board = board_of(world)
    if found := lines(board):
        clear(world, game, found)
        refill(world)
    elif any(moves(board)):
        game.is_still, game.chain = True, 0
        game.hint_timer = world.after(HINT_MS, HintDue())
    else:
        deal(world)


def clear(world: sk.World, game: Game, found: list[list[Cell]]) -> None:
    at, board = entities(world), board_of(world)
    doomed = list(dict.fromkeys(cell for line in found for cell in line))
    for column, row in doomed:  # the list grows, so one star sets off another
        if world.get(at[column, row], Jewel).is_star:
            doomed += [cell for cell in CELLS if cell not in doomed and (cell[0] == column or cell[1] == row)]
    for cell in doomed:
        world.despawn(at[cell])
    for cell in dict.fromkeys(line[1] for line in found if len(line) > 3):
        add(world, Jewel(cell, board[cell], is_star=True), height=0)
    game.chain += 1
    points = 10 * len(doomed) * game.chain
    game.score += points
    world.emit(Scored(points, game.chain, found[0][1]))


def refill(world: sk.World) -> None:
    at = entities(world)
    for column in range(SIDE):
        gaps = 0
        for row in reversed(range(SIDE)):
            if (column, row) not in at:
                gaps += 1
            elif gaps:
                entity = at[column, row]
                jewel = world.get(entity, Jewel)
                jewel.cell = (column, row + gaps)
                fall(world, entity, jewel, world.get(entity, sk.Look))
        for row in range(gaps):
            add(world, Jewel((column, row), world.rng.integer(0, COLOURS - 1)), height=gaps)


def follow_pointer(world: sk.World) -> None:
    """Press a jewel, and then drag to its neighbour or press that."""
    game, controls = world.single(Game), world.controls
    is_press, cell = controls.was_pressed("Pointer"), cell_at(*controls.pointer)
    is_down = is_press or controls.is_held("Pointer") or controls.was_released("Pointer")
    if not (is_down and game.is_still and game.moves):
        return
    if game.picked and cell in CELLS and abs(cell[0] - game.picked[0]) + abs(cell[1] - game.picked[1]) == 1:
        swap(world, game, game.picked, cell)
    elif is_press:
        game.picked = cell if cell in CELLS else None


def swap(world: sk.World, game: Game, one: Cell, other: Cell) -> None:
    at, is_allowed = entities(world), makes_a_line(board_of(world), one, other)
    game.picked = None
    world.emit(Swapped(is_allowed))  # before the board changes, so that the scene can keep it for Undo
    for start, end in (one, other), (other, one):
        x, y = middle(end)
        world.tween(at[start], SWAP_MS, "easeInOutQuad", x=x, y=y)
        if is_allowed:
            world.get(at[start], Jewel).cell = end
        else:
            x, y = middle(start)
            world.tween(at[start], 2 * SWAP_MS, "easeOutBack", delay_ms=SWAP_MS, x=x, y=y)
    world.cancel(game.hint_timer)
    game.moves -= is_allowed
    game.hint, game.is_still = (), False


def offer_hint(world: sk.World) -> None:
    if world.events(HintDue):
        world.single(Game).hint = next(moves(board_of(world)))


PUZZLE = sk.Module(
    "puzzle",
    (
        sk.System(follow_pointer, before=settle, after=offer_hint),
        sk.System(stand_out, (Jewel, sk.Look), enter=fall, leave=shatter),  # hooks, as each comes and goes
    ),
)
