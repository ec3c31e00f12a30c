"""The tiles of the ground, and the auto-layer rules by which LDtk lays them wherever an IntGrid value is painted."""
from collections.abc import Callable
from dataclasses import replace

from art_kit.autotile import ANYTHING, CELL, FAR, GROUPED, Rule, Spot, patch, stones
from art_kit.pixels import Canvas, noise
from art_kit.shading import pick

# The values of the two IntGrid layers. Ground is only seen. Terrain's names, but for bridge, are tile kinds.
GROUND = {"dirt": 1, "cobbles": 2, "shade": 3, "flagstones": 4, "boards": 5, "rug": 6, "meadow": 7, "bare": 8}
TERRAIN = {"solid": 1, "water": 2, "bridge": 3, "pit": 4, "cliff": 5, "scarp": 6, "wall": 7, "bricks": 8, "plaster": 9}
GROUPS = {"Ground": ("dirt", "cobbles"), "Terrain": ("water",
                                                     "bridge")}  # Each layer has one: the second lies on the first.


def rock_face(x: int, y: int) -> str:
    crack, light, tone = stones(x, y, 8, 32 / 3, (32, 32))
    return "m" if crack < 0.9 else pick("nnoop", 0.42 + light * 0.6 + tone * 0.25 - y / 150)


def masonry(x: int, y: int, ramp: str, seed: int = 0) -> str:
    """Courses of stone. The ramp is mortar, two tones of stone, and their lit edge."""
    along = x + y // 6 % 2 * 4
    if y % 6 == 5 or along % 8 == 7:
        return ramp[0]
    tone = noise(along // 8 % 4, y // 6, seed) > 0.4
    return ramp[1 + tone + (y % 6 == 0)]


def dirt(at: Spot) -> str:
    if at.depth < 0:
        return "j" if at.depth > -1.2 and at.speck() < 0.6 else ""
    if at.depth < 1.2 + at.speck() or at.drop < 3:
        return "p"
    return "p" if at.speck(2) < 0.02 else "q" if at.speck(2) > 0.95 else "l"


def cobbles(at: Spot) -> str:
    crack, light, tone = stones(at.x, at.y, 16 / 3, 16 / 3, (16, 16))
    if at.depth < 1 + tone * 2:
        return ""
    if crack < 0.8:
        return "p" if at.depth < 6 else "g" if at.speck(3) < 0.1 else "7"
    return "5" if light > 0.48 and tone > 0.6 else "4"


def shade(at: Spot) -> str:
    depth = at.depth + at.speck() * 2 - 1
    return "" if depth < 0 else "f" if depth < 3 else "e" if depth < 7 else "d"


def meadow(at: Spot) -> str:
    if at.depth + noise(at.x, at.y // 2) * 3 < 1.5:
        return ""
    blade = noise(at.x, (at.y + at.x * 3) // 3, at.variant)
    return "f" if blade < 0.05 else "g" if blade > 0.94 else "j"


def rug(at: Spot) -> str:
    if at.depth < 5:
        return "" if at.depth < 0 else "kUpUU"[int(at.depth)]
    return "V" if abs(at.x - 7.5) + abs(at.y - 7.5) in (1, 5) else "U"


def water(at: Spot) -> str:
    if at.depth < 1:
        return "" if at.depth < 0 else "e"
    if at.drop < 7:
        return "nnonmDB"[int(at.drop)] if at.drop != 2 or at.speck() < 0.6 else "n"
    if at.depth < 4.5:
        return "D" if at.depth < 2 else "C"
    return "C" if at.y % 4 == 1 and noise((at.x + at.y) // 4, at.y, at.variant) < 0.13 else "E"


def pit(at: Spot) -> str:
    if at.depth < 1:
        return "" if at.depth < 0 else "_"
    crack, light, _ = stones(at.x, at.y, 4, 8, (16, 16))
    if at.drop < 14:
        return pick("Kkmnno", 1.08 - at.drop / 14 + light * 0.25 - (crack < 0.7) * 0.3)
    is_mist = at.y % 5 == 2 and noise((at.x + at.y * 3) // 6, at.y, at.variant) < 0.2
    return "o" if at.depth < 2 else "m" if at.depth < 3.5 else "k" if at.depth < 6 or is_mist else "K"


def cliff(at: Spot) -> str:
    if at.is_foot and at.y > 7 and at.depth < 3.5:
        return "f" if at.depth > 2.2 else "d" if at.depth > 1.2 else "m" if at.x in (0, 15) else rock_face(at.x, at.y)
    if at.depth < 5.5:
        return "" if at.depth < 0 else ("m", "n", "op"[at.speck() < 0.4], "e", "i", "h")[int(at.depth)]
    return "g" if at.speck(2) < 0.05 else "h"


def wall(at: Spot) -> str:
    if at.depth < 8:
        is_joint = (at.x % 8 == 3 or at.y % 8 == 3) and noise(at.x // 4, at.y // 4) < 0.7
        return ("k111111K" if is_joint and min(at.x % 8, at.y % 8) == 3 else "k433322k")[max(int(at.depth), 0)]
    return "K"


def plaster(x: int, y: int) -> str:
    if y > 19:
        return "m" if y in (20, 31) else "p" if y == 21 else "n" if x % 4 == 0 or y > 28 else "o"
    return "mon"[x] if x < 3 else "p" if y < 2 else "l" if y < 4 or x == 3 or noise(x, y) < 0.04 else "q"


def faces(value: int, colour_at: Callable[[int, int], str], ink: str) -> list[Rule]:
    """An upright face two cells high, with a texture of 32 pixels each way and ink where it ends in the open."""
    def picture(column: int, row: int, open_side: int) -> Canvas:
        def shaded(x: int, y: int) -> str:
            from_end = (FAR, 15 - x, x)[open_side]
            margin = min(from_end, 15 - y) if row else from_end
            if row and from_end + 15 - y < 3:
                return ""
            return ink if margin == 0 or row and from_end + 15 - y == 3 else colour_at(column * CELL + x,
                                                                                       row * CELL + y)
        return Canvas.shaded(CELL, CELL, shaded)

    return [Rule({(0, 0): value, (0, -1): value if row else -value, **({(side, 0): -ANYTHING} if side else {})},
                 [picture(column, row, side)], TERRAIN["solid"], column=column)
            for side in (-1, 1, 0) for row in (0, 1) for column in (0, 1)]


def flagstone(variant: int) -> Canvas:
    def colour_at(x: int, y: int) -> str:
        size = 8 if variant % 3 == 2 else 16
        if x % size == size - 1 or y % size == size - 1:
            return "1"
        return "2" if (x % size == 0 or y % size == 0) == (variant % 4 != 1) or noise(x, y, variant) < 0.03 else "6"
    picture = Canvas.shaded(CELL, CELL, lambda x, y: colour_at(x, y) if variant % 4 != 1 or x * y else "2")
    if variant == 7:
        picture.line([(3, 0), (5, 5), (9, 7), (10, 11)], "1")
    if variant == 3:
        picture.paste(Canvas.typed("....e .e.ee edeed"), 10, 13)
    return picture


def planks(variant: int, ramp: str) -> Canvas:
    def colour_at(x: int, y: int) -> str:
        if y % 8 == 7 or x == int(noise(y // 8, variant) * 64):
            return ramp[0]
        return ramp[2] if y % 8 == 0 and noise(x // 4, y, variant) < 0.7 else ramp[1]
    return Canvas.shaded(CELL, CELL, colour_at)


def bridge(rail_above: bool, rail_below: bool) -> Canvas:
    picture = Canvas.shaded(CELL, CELL, lambda x, y: "n" if x % 4 == 3 else "o" if noise(x, y // 4) < 0.15 else "p")
    for y in [0] * rail_above + [12] * rail_below:
        picture.paste(Canvas.typed("mmmmmmmqqmmmmmmm ppppppmppmpppppp nnnnnnmoomnnnnnn mmmmmmmnnmmmmmmm"), 0, y)
    return picture


def scattered(*texts: str) -> list[Canvas]:
    """Each small picture, in two places in a cell."""
    pictures = [Canvas.typed(text) for text in texts]
    return [Canvas(CELL, CELL).paste(each, int(noise(index, 1) * (16 - each.width)),
                                     int(noise(index, 2) * (16 - each.height)))
            for index, each in enumerate(pictures * 2)]


def ground_rules() -> dict[str, list[Rule]]:
    """Grass is the level's background colour, with tufts where nothing is painted. `bare` lays no tiles."""
    tufts = scattered("j.j.j .jjj.", "h..h jh.j .jj.", "..h.. j.j.j .jfj.", "jj... ...jj", ".h h.h j.j",
                      "j..j..... .jj...... ......... .....j..j ......jj.")
    flowers = scattered(".w. wyw .w. .f.", ".P..... PYP.... .P...w. .f..wyw .....w.", "y...y f.y.f ..f..",
                        ".44 4433 .jjj")
    return {
        "Cobbles": [replace(rule, is_last=False) for rule in patch(GROUND["cobbles"], cobbles, 0, 0.5)],
        "Dirt": patch(GROUND["dirt"], dirt, 1.5, 1, like=GROUPED),
        "Shade": patch(GROUND["shade"], shade, 0.5, 1),
        "Meadow": patch(GROUND["meadow"], meadow, 1, 1.2),
        "Floors": [Rule({(0, 0): GROUND["flagstones"]}, [flagstone(each) for each in (0, 0, 2, 3, 4, 4, 6, 7, 8, 12)]),
                   Rule({(0, 0): GROUND["boards"]}, [planks(each, "nop") for each in range(5)])],
        "Rug": patch(GROUND["rug"], rug, -0.4, 0, radius=1),
        "Grass": [Rule({(0, 0): -ANYTHING}, flowers, chance=0.07), Rule({(0, 0): -ANYTHING}, tufts, chance=0.6)],
    }


def terrain_rules() -> dict[str, list[Rule]]:
    span = TERRAIN["bridge"]
    shadow = Canvas.shaded(CELL, CELL, lambda x, y: "_" if y < 4 or y == 4 and x % 2 else "")
    lilies = scattered(".fhhf. fhgg.. fggggf .BffB.", "..P... .PwP.. fhPggf .BffB.")
    return {
        "Bridge": [Rule({(0, 0): span, (0, -1): -span if above else span, (0, 1): -span if below else span},
                        [bridge(above, below)]) for above in (True, False) for below in (True, False)],
        "Lilies": [Rule({(x, y): TERRAIN["water"] for x in (-1, 0, 1) for y in (-1, 0, 1)}, lilies, chance=0.1,
                        is_last=False)],
        "Water": patch(TERRAIN["water"], water, 2.5, 0.8, like=GROUPED),
        "Pit": patch(TERRAIN["pit"], pit, 1.5, 0.8),
        "Cliff": patch(TERRAIN["cliff"], cliff, -0.3, 0.5) + faces(TERRAIN["scarp"], rock_face, "m"),
        "Wall": patch(TERRAIN["wall"], wall, -0.4, 0, radius=1)[1:]  # Its inside is the background colour.
        + faces(TERRAIN["bricks"], lambda x, y: masonry(x, y, "k122" if y < 6 else "1234" if y < 24 else "1223"), "k")
        + faces(TERRAIN["plaster"], plaster, "m"),
        "Shadows": [Rule({(0, 0): -ANYTHING, (0, -1): TERRAIN[face]}, [shadow])
                    for face in ("scarp", "bricks", "plaster")],
    }
