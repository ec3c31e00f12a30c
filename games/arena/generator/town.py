"""The map. Its west half is planned here, in cells, and the east half mirrors it so that neither crew is favoured.

Three lanes lead from each camp to the wells on the middle line: the oasis, the bazaar and the depot.
"""
import math
from collections.abc import Iterable

from art_kit.autotile import cells_in
from art_kit.ldtk import Entity, Level, Value
from art_kit.pixels import Point
from palette import PALETTE
from props import Prop
from terrain import GROUND, TERRAIN

WIDTH, HEIGHT = 104, 62
MIDDLE = WIDTH // 2


def area(left: int, top: int, width: int, height: int) -> list[Point]:
    return [(left + x, top + y) for x, y in cells_in((width, height))]


def blob(x: float, y: float, radius_x: float, radius_y: float) -> list[Point]:
    return [(column, row) for column, row in cells_in((MIDDLE, HEIGHT))
            if math.hypot((column + 0.5 - x) / radius_x, (row + 0.5 - y) / radius_y) <= 1]


class Plan:
    def __init__(self, props: dict[str, Prop]) -> None:
        self.props = props
        self.level = Level("Town", (WIDTH, HEIGHT), "#" + PALETTE["d"].upper(), {"Terrain": {}, "Ground": {}}, [], [])

    def paint(self, name: str, *shapes: Iterable[Point]) -> None:
        layer, value = ("Ground", GROUND[name]) if name in GROUND else ("Terrain", TERRAIN.get(name, 0))
        for x, y in (cell for shape in shapes for cell in shape):
            self.level.painted[layer][x, y] = self.level.painted[layer][WIDTH - 1 - x, y] = value

    def stamp(self, name: str, *places: Point) -> None:
        """Each place is the bottom left cell. A prop can have a version for each side."""
        for side in ("west", "east"):
            version = name if name in self.props else f"{side}_{name}"
            prop = self.props[version]
            first, columns, rows = prop.solid
            width = 2 * first + columns or prop.picture.width // 16
            for x, y in places:
                left = x if side == "west" else WIDTH - x - width
                self.level.stamps.append((version, (left, y + 1)))
                for cell in area(left + first, y + 1 - rows, columns, rows):
                    self.level.painted["Terrain"].setdefault(cell, TERRAIN["solid"])

    def place(self, kind: str, *places: Point, **fields: Value) -> None:
        self.level.entities += [Entity(kind, (column, y), fields) for x, y in places for column in (x, WIDTH - 1 - x)]

    def place_in_middle(self, kind: str, y: int, **fields: Value) -> None:
        self.level.entities.append(Entity(kind, (MIDDLE - 1, y), fields, size=(2, 1)))

    def well(self, site: str, y: int) -> None:
        self.place_in_middle("Well", y, site=site)
        self.paint("solid", area(MIDDLE - 1, y, 1, 2))


def canyon(plan: Plan) -> None:
    plan.paint("rock", area(0, 0, MIDDLE, 2), area(0, HEIGHT - 2, MIDDLE, 2), area(0, 0, 2, HEIGHT),
               blob(0, 0, 17, 15), blob(0, HEIGHT, 15, 14), blob(24, 0, 8, 4.4), blob(22, HEIGHT, 7, 4.4))
    plan.stamp("outcrop", (10, 8), (4, 11), (13, 3), (6, 4), (23, 2), (24, 13), (3, 51), (8, 56), (2, 57), (20, 60))


def camp(plan: Plan) -> None:
    plan.paint("gravel", blob(9, 31, 7, 8))
    plan.paint("wall", area(15, 27, 1, 8), area(12, 21, 4, 1), area(15, 21, 1, 3), area(12, 40, 4, 1),
               area(15, 38, 1, 3))
    plan.stamp("cistern", (2, 31))
    plan.stamp("tent", (3, 24), (7, 22), (3, 38), (7, 41))
    plan.stamp("crates", (2, 34))
    plan.stamp("crate", (2, 26), (14, 22))
    plan.stamp("rug", (6, 31))
    for crew, x in (("red", 9), ("blue", WIDTH - 10)):
        plan.level.entities.append(Entity("Camp", (x, 30), {"crew": crew}))


def oasis(plan: Plan) -> None:
    """An island with four bridges. Shots cross the water, so it is easy to reach and hard to hold."""
    plan.paint("grass", blob(52, 10, 19, 9), blob(34, 8, 6, 4))
    plan.paint("water", blob(52, 10, 12.5, 7.3))
    plan.paint("dry", blob(52, 10, 7.6, 4.8))
    for bridge in (area(39, 9, 6, 2), area(48, 14, 2, 4)):
        plan.paint("dry", bridge)
        plan.paint("planks", bridge)
    plan.well("oasis", 9)
    plan.paint("rock", blob(25, 14, 4, 2.6))
    plan.stamp("palm", (45, 7), (35, 6), (36, 14), (31, 10), (40, 4), (41, 18))
    plan.stamp("boulder", (19, 9), (29, 6), (13, 17))
    plan.stamp("bags_down", (46, 12))
    plan.stamp("reeds", (38, 7), (39, 13), (44, 17), (48, 6), (33, 8), (45, 2), (50, 13))
    plan.stamp("cactus", (22, 6), (18, 15), (9, 16), (32, 16))
    plan.stamp("bones", (22, 10))
    plan.place("Medkit", (34, 11))
    plan.place("Armory", (26, 7), weapon="rail")


def bazaar(plan: Plan) -> None:
    """A street between houses, with alleys to the other lanes, and a square full of corners."""
    plan.paint("paving", area(17, 29, 24, 4), area(40, 24, 12, 14), area(30, 19, 3, 24), area(49, 19, 3, 24))
    plan.paint("wall", area(21, 21, 8, 5), area(21, 26, 4, 1), area(34, 21, 6, 6), area(40, 21, 7, 2),
               area(21, 36, 8, 5), area(25, 35, 4, 1), area(34, 35, 5, 6), area(42, 39, 6, 2), area(36, 30, 2, 2))
    plan.well("bazaar", 30)
    plan.stamp("dome", (35, 24))
    plan.stamp("vent", (23, 23), (26, 22), (23, 37), (36, 37))
    plan.stamp("stall", (42, 26), (42, 36))
    plan.stamp("pillar", (47, 26), (47, 35), (44, 29), (44, 32))
    plan.stamp("jar", (25, 26), (40, 23), (39, 35), (24, 35))
    plan.stamp("crates", (26, 30))
    plan.stamp("crate", (21, 32), (32, 24), (30, 38))
    plan.stamp("rug", (45, 24), (26, 27), (40, 33))
    plan.stamp("palm", (17, 25), (17, 38))
    plan.stamp("bags", (47, 22))
    plan.place("Barrel", (41, 23), (45, 37), (33, 35))
    plan.place("Armory", (31, 30), weapon="scatter")
    plan.place("Medkit", (40, 39))


def depot(plan: Plan) -> None:
    """Long lines of fire, between wagons."""
    plan.paint("gravel", blob(52, 53, 27, 9), area(14, 53, 38, 7))
    plan.paint("track", area(12, 54, 40, 2), area(28, 46, 24, 2))
    plan.well("depot", 50)
    plan.stamp("boxcar", (38, 47), (23, 55))
    plan.stamp("tanker", (42, 55))
    plan.stamp("bags_down", (27, 47), (46, 51))
    plan.stamp("stack", (34, 51), (19, 47), (36, 59))
    plan.stamp("crates", (47, 44), (30, 57))
    plan.stamp("crate", (40, 51), (21, 47), (48, 58))
    plan.stamp("boulder", (13, 46))
    plan.stamp("cactus", (24, 44), (16, 51), (8, 45), (35, 43))
    plan.place("Barrel", (43, 47), (47, 55), (36, 51))
    plan.place("Armory", (24, 50), weapon="scatter")
    plan.place("Medkit", (33, 57))
    plan.place_in_middle("Armory", 58, weapon="launcher")
    plan.place_in_middle("Armory", 40, weapon="rail")
    plan.place_in_middle("Armory", 18, weapon="launcher")


def town(props: dict[str, Prop]) -> Level:
    plan = Plan(props)
    for district in (canyon, camp, oasis, bazaar, depot):
        district(plan)
    plan.level.stamps.sort(key=lambda placed: placed[1][::-1])
    return plan.level
