"""LDtk's auto-layer rules, and tiles for patches of terrain that join up."""
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import product

from .pixels import Canvas, Point, noise

CELL = 16
FAR = 99.0
GROUPED = 2000  # In a pattern, any value of the group.
ANYTHING = 1_000_001


@dataclass
class Rule:
    """Where the cells around match `pattern`, one of `pictures` is laid. A negative value must not be there."""
    pattern: dict[Point, int]
    pictures: list[Canvas]
    outside: int = 0  # The value of cells beyond the level.
    chance: float = 1
    column: int | None = None  # Only in even columns, or odd ones.
    is_last: bool = True
    tiles: list[int] = field(default_factory=list)
    uid: int = 0


@dataclass
class Spot:
    """A pixel of a patch of terrain."""
    x: int
    y: int
    depth: float  # Pixels inside the patch's edge.
    drop: float   # Pixels below its upper edge.
    variant: int
    is_foot: bool  # Whether the patch ends below this cell.

    def speck(self, width: int = 1) -> float:
        return noise(self.x // width, self.y, self.variant)


def neighbourhoods() -> Iterator[dict[Point, bool]]:
    """The 47 ways in which a cell can join those around it. A corner matters only between two joined sides."""
    for joins in product((True, False), repeat=4):
        sides: dict[Point, bool] = dict(zip(((-1, 0), (1, 0), (0, -1), (0, 1)), joins))
        corners = [(x, y) for x in (-1, 1) for y in (-1, 1) if sides[x, 0] and sides[0, y]]
        for filled in product((True, False), repeat=len(corners)):
            yield sides | dict(zip(corners, filled))


def depth_in(joins: dict[Point, bool], x: int, y: int, radius: float) -> float:
    side_x, side_y = (-1 if x < 8 else 1), (-1 if y < 8 else 1)
    across, down = min(x, 15 - x) + 0.5, min(y, 15 - y) + 0.5
    if joins[side_x, 0] and joins[0, side_y]:
        return FAR if joins[side_x, side_y] else math.hypot(across, down)
    if joins[side_x, 0] or joins[0, side_y]:
        return down if joins[side_x, 0] else across
    if max(across, down) > radius:
        return min(across, down)
    return radius - math.hypot(radius - across, radius - down)


def patch(value: int, paint: Callable[[Spot], str], inset: float, wobble: float, radius: float = 8,
          like: int = 0) -> list[Rule]:
    """Rules for a patch with rounded, wandering edges. It joins cells that match `like`, or else its own value."""
    def picture(joins: dict[Point, bool], variant: int) -> Canvas:
        def depth(x: int, y: int) -> float:
            u, v = (x + 0.5) / CELL * math.pi, (y + 0.5) / CELL * math.pi
            own = math.sin(u) * math.sin(v) * math.sin(3 * (u + v) + variant * 2.5) * 1.6
            return depth_in(joins, x, y, radius) - inset + wobble * (math.sin(2 * u) / 2 + math.sin(2 * v) / 2 + own)

        def drop(x: int, y: int) -> float:
            return next((y - row for row in range(min(y, 7), -1, -1) if depth(x, row) < 1), FAR)
        return Canvas.shaded(CELL, CELL, lambda x, y: paint(Spot(x, y, depth(x, y), drop(x, y), variant,
                                                                 not joins[0, 1])))

    joined = like or value
    rules = []
    for joins in neighbourhoods():
        variants = {8: 6, 5: 3}.get(sum(joins.values()), 1)
        pattern = {place: joined if is_joined else -joined for place, is_joined in joins.items()}
        rules.append(Rule({(0, 0): joined, **pattern}, [picture(joins, each) for each in range(variants)], value))
    return rules


def stones(x: float, y: float, size_x: float, size_y: float, period: Point) -> tuple[float, float, float]:
    """In a repeating jumble of stones: how far a pixel is from a crack, how well it is lit, and its stone's tone."""
    near = []
    for column, row in product(range(int(x // size_x) - 1, int(x // size_x) + 2),
                               range(int(y // size_y) - 1, int(y // size_y) + 2)):
        key = column % round(period[0] / size_x), row % round(period[1] / size_y)
        across = (x + 0.5) / size_x - column - 0.2 - noise(*key, 1) * 0.6
        down = (y + 0.5) / size_y - row - 0.2 - noise(*key, 2) * 0.6
        near.append((math.hypot(across, down), -across * 0.7 - down, noise(*key, 3)))
    first, second = sorted(near)[:2]
    return (second[0] - first[0]) * size_x, first[1], first[2]


def cells_in(size: Point) -> list[Point]:
    return [(x, y) for y in range(size[1]) for x in range(size[0])]


def is_match(value: int, wanted: int, group: list[int]) -> bool:
    is_there = value != 0 if abs(wanted) == ANYTHING else value in (group if abs(wanted) == GROUPED else [abs(wanted)])
    return is_there == (wanted > 0)


def apply_rules(size: Point, values: dict[Point, int], rules: list[Rule],
                group: list[int]) -> list[tuple[Point, int, Rule]]:
    """Each tile that the rules lay, from the bottom up. As in LDtk, an earlier rule is above a later one."""
    def value_at(x: int, y: int, rule: Rule) -> int:
        return values.get((x, y), 0) if 0 <= x < size[0] and 0 <= y < size[1] else rule.outside

    laid = []
    for x, y in cells_in(size):
        for rule in rules:
            if (rule.column in (None, x % 2)
                    and all(is_match(value_at(x + across, y + down, rule), wanted, group)
                            for (across, down), wanted in rule.pattern.items())
                    and noise(x, y, rule.uid) < rule.chance):
                laid.append(((x, y), rule.tiles[int(noise(y, x, rule.uid) * len(rule.tiles))], rule))
                if rule.is_last:
                    break
    return sorted(laid, key=lambda tile: -tile[2].uid)
