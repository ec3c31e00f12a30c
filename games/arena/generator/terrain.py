"""The tiles of the ground, the water and the walls, and the layers whose rules lay them."""
import math
from collections.abc import Callable

from art_kit.autotile import ANYTHING, CELL, GROUPED, Rule, Spot, depth_in, neighbourhoods, patch, stones
from art_kit.ldtk_defs import Layer
from art_kit.pixels import Canvas, Point, noise
from art_kit.shading import pick

GROUND = {"paving": 1, "grass": 2, "gravel": 3, "track": 4, "planks": 5}
TERRAIN = {"solid": 1, "water": 2, "wall": 3, "rock": 4}
LIFT = 6  # Pixels by which the top of a wall hides what stands behind it.
FACE = 14  # The height of a wall's face.


def tile(colour_at: Callable[[int, int], str]) -> Canvas:
    return Canvas.shaded(CELL, CELL, colour_at)


def sand(variant: int) -> Canvas:
    picture = tile(lambda x, y: "c" if noise(x, y, variant) < 0.035 else "d")
    if variant % 3 == 0:  # A ripple that the wind has left.
        left, top = int(noise(variant, 1) * 6), 3 + int(noise(variant, 2) * 9)
        for step in range(10):
            y = top + round(math.sin(step / 2 + variant))
            picture.dot(left + step, y, "c")
            picture.dot(left + step, y - 1, "e" if 1 < step < 7 else "")
    return picture


def litter() -> list[Canvas]:
    return [Canvas(CELL, CELL).paste(Canvas.typed(text), 2 + index * 3 % 7, 3 + index * 5 % 8)
            for index, text in enumerate((".e. ebb .aa", "b.b.b .bab. ..a..", "ee....e ba...eb ......a",
                                          "b...... .bb..b. ...bb.b ...b...", ".F.J. F.E.F .EEE. ..a.."))]


def paving(spot: Spot) -> str:
    row = spot.y // 8
    x, y = (spot.x + row * 4) % 8, spot.y % 8
    if spot.depth < 0 or spot.depth < 2 and spot.speck(2) < 0.5:
        return "c" if spot.depth > -1 else ""
    if x == 0 or y == 7:
        return "c" if spot.speck(3) < 0.2 else "g"
    tone = noise((spot.x + row * 4) // 8 % 2, row, spot.variant)
    return "i" if y == 0 and x < 6 or tone > 0.85 else "g" if spot.speck() < 0.03 else "h"


def grass(spot: Spot) -> str:
    edge = spot.depth + spot.speck() * 2.5
    blade = noise(spot.x, spot.y // 2, spot.variant)
    return "" if edge < 0 else "b" if edge < 1.5 else "G" if edge < 3.5 or blade > 0.975 else pick("FJJJJJJ", blade)


def gravel(spot: Spot) -> str:
    if spot.depth + spot.speck() * 4 < 2:
        return ""
    return "f" if spot.speck(2) < 0.05 else "c" if spot.speck(2) > 0.94 else "b"


def track(x: int, y: int, is_upper: bool) -> str:
    rail = 7 if is_upper else 5
    if rail <= y < rail + 4:
        return "532a"[y - rail]
    if (y > 2 if is_upper else y < 13) and x % 8 < 5:
        return "olnna"[x % 8]
    return "f" if noise(x, y) < 0.2 else "b"


def planks(x: int, y: int) -> str:
    return "n" if x % 4 == 3 else "m" if x % 4 == 1 and y == 3 else "o" if noise(x, y // 5) < 0.25 else "p"


def water(spot: Spot) -> str:
    if spot.depth < 1:
        return "" if spot.depth < -1.2 else "a"
    if spot.drop < 5:
        return "nnmAA"[int(spot.drop)]
    if spot.depth < 4:
        return "H" if spot.depth < 2 else "C"
    return "C" if spot.y % 4 == spot.variant % 4 and spot.speck(5) < 0.25 else "B"


def wall_face(x: int, y: int, left: bool, right: bool, variant: int) -> str:
    down = y - (CELL - FACE)
    if down < 0:
        return ""
    if x == 0 and not left or x == CELL - 1 and not right or down == FACE - 1:
        return "m"
    if variant == 1 and 5 <= x <= 10 and 3 <= down <= 9 and not (down == 3 and x in (5, 10)):  # A window.
        return "e" if down == 9 else "K" if x < 8 or down < 5 else "m"
    is_bare = down > 9 + math.sin(x * math.tau / CELL) or variant == 2 and math.hypot((x - 8) / 2, down - 7) < 2.8
    if is_bare:  # The plaster has come off the bricks.
        return "n" if down % 3 == 0 or (x + down // 3 * 3) % 6 == 0 else "o"
    if down < 3:
        return "m" if down == 1 and x % 8 in (3, 4) else "n" if down == 0 else "o"
    return "o" if x == CELL - 2 and not right or noise(x, y, variant) < 0.04 else "p"


def rock_face(x: int, y: int, left: bool, right: bool, variant: int) -> str:
    inset = min(x if not left else CELL, CELL - 1 - x if not right else CELL)
    foot = CELL - 1 - (noise(x // 3, variant) < 0.5) - max(3 - inset, 0)
    if y > foot:
        return ""
    crack, light, _ = stones(x + variant * CELL, y, 5.33, 16, (48, 16))
    return "k" if y == foot or inset == 0 else "m" if crack < 0.9 else pick("mnnl", 0.75 + light * 0.5 - y / 36)


def faces(value: int, paint: Callable[[int, int, bool, bool, int], str], variants: tuple[int, ...]) -> list[Rule]:
    def rule(left: bool, right: bool) -> Rule:
        pattern = {(0, 0): value, (0, 1): -value, (-1, 0): value if left else -value,
                   (1, 0): value if right else -value}
        return Rule(pattern, [tile(lambda x, y: paint(x, y, left, right, each)) for each in variants])
    return [rule(left, right) for left in (True, False) for right in (True, False)]


def roof(x: int, y: int, depth: float, is_shaded: bool, variant: int) -> str:
    """A whitewashed parapet round clay tiles."""
    if depth < 5:
        return "m" if depth < 1 else "e" if depth > 4 or noise(x, y, variant) < 0.05 else "q"
    if depth < 6 or is_shaded and depth < 8:
        return "n"
    along = x + y // 4 * 2
    if y % 4 == 3 or along % 4 == 0 and y % 4:
        return "l"
    return "p" if noise(along // 4, y // 4, variant) > 0.93 else "o"


def mesa(x: int, y: int, depth: float, is_shaded: bool, variant: int) -> str:
    if depth < 4 + noise(x // 2, y // 2):
        return "m" if depth < 1.2 else "p" if is_shaded or depth < 2.4 else "o"
    ledge = noise((x + variant * 3) // 6, y // 2, variant)
    return "no"[y % 2 == 0] if ledge < 0.08 else "l"


def tops(value: int, paint: Callable[[int, int, float, bool, int], str], radius: float, wobble: float) -> list[Rule]:
    def picture(joins: dict[Point, bool], variant: int) -> Canvas:
        def colour_at(x: int, y: int) -> str:
            short = 0 if joins[0, 1] else FACE - LIFT  # Above a face, the top ends early.
            if y >= CELL - short:
                return ""
            depth = depth_in(joins, x, y, radius)
            if short:
                depth = min(depth, CELL - short - y + 0.5)
            elif not joins.get((-1 if x < 8 else 1, 1), True):  # Beside a neighbour's face.
                depth = min(depth, math.hypot(min(x, CELL - 1 - x) + 0.5, max(CELL - FACE + LIFT - y, 0)))
            if not short or y < 4:
                depth -= wobble * (1 + math.sin((x + y) * math.tau / CELL))
            return paint(x, y, depth, x < 8 and y < 8, variant) if depth > 0 else ""
        return tile(colour_at)

    return [Rule({(0, 0): value, **{place: value if is_joined else -value for place, is_joined in joins.items()}},
                 [picture(joins, each) for each in range(4 if sum(joins.values()) == 8 else 1)], value)
            for joins in neighbourhoods()]


def shadows() -> list[Rule]:
    """The sun is in the north-west, so a cell is shaded by walls to its left and above it."""
    def rule(left: bool, above: bool, corner: bool) -> Rule:
        def is_shaded(x: int, y: int) -> bool:
            return (left and x < 7 and (corner or y >= x) or above and y < 6 and (corner or x >= y)
                    or corner and x < 7 and y < 6)
        pattern = {place: GROUPED if is_tall else -GROUPED
                   for place, is_tall in (((0, 0), False), ((-1, 0), left), ((0, -1), above), ((-1, -1), corner))}
        return Rule(pattern, [tile(lambda x, y: "_" * is_shaded(x, y))], is_last=False)
    return [rule(bool(bits & 1), bool(bits & 2), bool(bits & 4)) for bits in range(1, 8)]


def layers() -> list[Layer]:
    wall, rock, rails = TERRAIN["wall"], TERRAIN["rock"], GROUND["track"]
    ground = {"Track": [Rule({(0, 0): rails, (0, 1): rails}, [tile(lambda x, y: track(x, y, True))]),
                        Rule({(0, 0): rails}, [tile(lambda x, y: track(x, y, False))])],
              "Planks": [Rule({(0, 0): GROUND["planks"]}, [tile(planks)])],
              "Paving": patch(GROUND["paving"], paving, 1, 0.8),
              "Grass": patch(GROUND["grass"], grass, 2.5, 1.5),
              "Gravel": patch(GROUND["gravel"], gravel, 1, 1, like=GROUPED),
              "Sand": [Rule({(0, 0): -ANYTHING}, litter(), chance=0.07),
                       Rule({(0, 0): -ANYTHING}, [sand(each) for each in range(12)], chance=0.7)]}
    terrain = {"Shadows": shadows(), "Wall faces": faces(wall, wall_face, (0, 0, 3, 1, 2)),
               "Rock faces": faces(rock, rock_face, (0, 1, 2)), "Water": patch(TERRAIN["water"], water, 1.5, 0.7)}
    return [Layer("Canopy", "Tiles", "The upper parts of props, which are drawn over whoever is behind them."),
            Layer("Tops", "AutoLayer", "The tops of Terrain's walls, lifted to give them height.", source="Terrain",
                  rules={"Roofs": tops(wall, roof, 2, 0), "Mesas": tops(rock, mesa, 8, 0.9)}, lift=LIFT),
            Layer("Entities", "Entities", "Each is the script type of the same name."),
            Layer("Props", "Tiles", "Only a picture: paint `solid` in Terrain where it should block."),
            Layer("Terrain", "IntGrid", "The physics. Each value is the tile kind of the same name in game.toml.",
                  TERRAIN, terrain, ("wall", "rock")),
            Layer("Ground", "IntGrid", "What is underfoot. Where nothing is painted there is sand.", GROUND, ground,
                  ("gravel", "track"))]
