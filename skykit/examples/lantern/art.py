"""The pictures that the code names. Scenery, with its lights and its solid parts, is in the Tiled maps."""

import skykit as sk

HERO = sk.Sheet("hero", 24, 24, 4, anchor=(12, 20))
# A row for each way that the hero faces, and then the same again with the lantern.
WALKS = [sk.Animation(HERO, [4 * row + step for step in (1, 2, 3, 0)], 120) for row in range(6)]
DOWN, UP, SIDE, WITH_LANTERN = 0, 1, 2, 3

_MOTH = sk.Sheet("moth", 32, 32, 5, anchor=(16, 22))
MOTH, SLEEPING_MOTH = sk.Animation(_MOTH, range(4), 70), _MOTH[4]
BOAT = sk.Animation(sk.Sheet("boat", 52, 52, 2, anchor=(26, 44)), range(2), 500)
FLAME = sk.Animation(sk.Sheet("flame", 12, 16, 4, anchor=(6, 8)), range(4), 110)
BEAM = sk.Sheet("beam", 280, 40, anchor=(140, 20))[0]

_FACES = sk.Sheet("faces", 18, 18, 4)
GRAN_FACE, CAT_FACE, MOTH_FACE, GRANDPA_FACE = (_FACES[number] for number in range(4))

_ITEMS = sk.Sheet("items", 16, 16, 7, anchor=(8, 8))
ITEMS = {name: _ITEMS[number] for number, name in enumerate(("lantern", "sock", "red", "green", "blue"))}
BUBBLE = sk.Animation(_ITEMS, (5, 6), 300)

PANEL = sk.NineSlice(sk.Sheet("panel", 24, 24)[0], 6, scale=2)
