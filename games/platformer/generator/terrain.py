"""The ground's tiles: stones that are bright near the air and fade with depth, under a cap of grass or paving."""
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product

from art_kit.pixels import Canvas, Point, noise
from tileset import SIZE, Tile

PERIOD = 2 * SIZE  # The stones repeat every two tiles, so each shape of tile comes in four phases.
PHASES = [(0, 0), (1, 0), (0, 1), (1, 1)]
SIDES = {"t": (0, -1), "l": (-1, 0), "r": (1, 0), "b": (0, 1)}
AROUND = SIDES | {"1": (-1, -1), "2": (1, -1), "3": (-1, 1), "4": (1, 1)}
# The surface's depth in a tile at its left and right edges.
SLOPES = {"steep_up": (16, 0), "steep_down": (0, 16), "gentle_up_0": (16, 8), "gentle_up_1": (8, 0),
          "gentle_down_0": (0, 8), "gentle_down_1": (8, 16)}
# How much light a pixel gets, from 0 in a crack to 3; the way to its stone's middle; and the stone's lot, from 0 to 1.
Relief = tuple[int, float, float, float]


@cache
def cobbles(x: int, y: int) -> Relief:
    stones = []
    for column, row in product(range(-2, 5), range(-1, 5)):
        lot = (column % 3, row % 4)
        across = (column + row % 2 / 2 + 0.6 * noise(*lot, 1)) * PERIOD / 3 - x
        down = (row + 0.7 * noise(*lot, 2)) * PERIOD / 4 - y
        stones.append((math.hypot(across, down * 1.2), across, down, noise(*lot, 5)))
    (nearest, across, down, lot_of_stone), (second, *_) = sorted(stones)[:2]
    margin = min(second - nearest, 7.4 - nearest)
    lit = across * 0.5 + down
    light = 0 if margin < 1.1 else 2 if margin > 3.2 or abs(lit) < 1.2 else 3 if lit > 0 else 1
    return light, across, down, lot_of_stone


def bricks(x: int, y: int) -> Relief:
    shifted = (x + y // 8 % 2 * 8 + 4) % PERIOD
    across, down = shifted % 16, y % 8
    is_crack = across == 15 or down == 7 or (across in (0, 14) and down == 6)
    is_pitted = noise(x // 2, y, 9) < 0.06
    light = 0 if is_crack else 3 if down == 0 or across == 0 else 1 if down == 6 or is_pitted else 2
    return light, 7 - across, 3 - down, noise(shifted // 16, y // 8, 6)


@dataclass(frozen=True)
class Ground:
    relief: Callable[[int, int], Relief]
    rock: Sequence[str]  # Six colours, from dark to light.
    behind: Sequence[str]  # Three, for the wall behind.
    cap: Callable[[int], str]  # The colours of the top of a pixel column, downward.
    is_rough: bool = True


def turf(colours: str) -> Callable[[int], str]:
    light, middle, dark, darkest = list(colours)

    def column(x: int) -> str:
        blade = [0, 1, 2, 3, 1, 0, 1, 2, 1, 0, 0, 2, 3, 2, 1, 0][x % 16]
        return light * (1 + (noise(x, 3) < 0.4)) + middle * (1 + blade) + dark * 2 + darkest
    return column


def paving(x: int) -> str:
    return "cSzzzk" if x % 16 == 7 else "wcssSk" if x % 16 == 8 else "csSSzk"


def stone(ground: Ground, x: int, y: int, phase: Point, depth_at: Callable[[float, float], float]) -> str:
    light, across, down, lot = ground.relief(x + phase[0] * SIZE, y + phase[1] * SIZE)
    depth = min(depth_at(x, y), SIZE)
    of_stone = depth_at(x + across, y + down) if depth < SIZE else SIZE
    if of_stone < 7:
        return ground.rock[[1, 3, 4, 5][light] - (lot < 0.5 and light > 0)]
    if of_stone < 14.5:
        return ground.rock[[1, 2, 2, 3][light]]
    return ground.rock[1 if light > 0 and lot > 0.35 else 0]


def exposure(is_open: Callable[[int, int], bool], among: dict[str, Point]) -> str:
    """Names the neighbours of a cell that are air. A corner counts only between two sides that are not."""
    return "".join(name for name, (x, y) in among.items()
                   if is_open(x, y) and not (x and y and (is_open(x, 0) or is_open(0, y))))


def exposures(among: dict[str, Point]) -> list[str]:
    cases = [dict(zip(among.values(), bits)) for bits in product((False, True), repeat=len(among))]
    return sorted({exposure(lambda x, y: case[x, y], among) for case in cases})


def depth_from(air: str) -> Callable[[float, float], float]:
    def gap(at: float, way: int) -> float:
        return 0 if way == 0 else at if way < 0 else SIZE - 1 - at

    def depth_at(x: float, y: float) -> float:
        return min((math.hypot(max(gap(x, AROUND[name][0]), 0), max(gap(y, AROUND[name][1]), 0)) for name in air),
                   default=SIZE)
    return depth_at


def is_worn(air: str, x: int, y: int, radius: int) -> bool:
    """Whether a pixel is rounded off a corner."""
    across = x if "l" in air and x < 8 else 15 - x if "r" in air else SIZE
    down = y if "t" in air and y < 8 else 15 - y if "b" in air else SIZE
    return across + down < radius


def block(ground: Ground, air: str, phase: Point) -> Canvas:
    depth_at = depth_from(air)
    radius = 2 if ground.is_rough else 1

    def colour_at(x: int, y: int) -> str:
        cap = ground.cap(x + phase[0] * SIZE) if "t" in air else ""
        is_edge = depth_at(x, y) == 0
        is_crack = ground.relief(x + phase[0] * SIZE, y + phase[1] * SIZE)[0] == 0
        if is_worn(air, x, y, radius + (2 if y > 8 and ground.is_rough else 0)):
            return ""
        if y < len(cap):
            return cap[-2] if is_edge and y > 0 and x in (0, 15) else cap[y]
        if is_edge:
            return "" if is_crack and ground.is_rough else ground.rock[0]
        return ground.rock[1] if cap and y == len(cap) else stone(ground, x, y, phase, depth_at)
    return Canvas.shaded(SIZE, SIZE, colour_at)


def incline(ground: Ground, left: int, right: int, phase: Point) -> Canvas:
    def depth_at(x: float, y: float) -> float:
        return y - math.floor(left + (right - left) * (x + 0.5) / SIZE)

    def colour_at(x: int, y: int) -> str:
        cap = list(ground.cap(x + phase[0] * SIZE)) + [ground.rock[1]]
        depth = int(depth_at(x, y))
        return "" if depth < 0 else cap[depth] if depth < len(cap) else stone(ground, x, y, phase, depth_at)
    return Canvas.shaded(SIZE, SIZE, colour_at)


def backing(ground: Ground, air: str, phase: Point) -> Canvas:
    """The wall behind a cave or a room. Where it ends, it ends at whole stones."""
    depth_at = depth_from(air)

    def colour_at(x: int, y: int) -> str:
        light, across, down, lot = ground.relief(x + phase[0] * SIZE, y + phase[1] * SIZE)
        if ground.is_rough and depth_at(x + across, y + down) < 2:
            return ""
        return ground.behind[0 if light == 0 else 2 if light == 3 or (light == 2 and lot > 0.7) else 1]
    return Canvas.shaded(SIZE, SIZE, colour_at)


def phased(name: str, x: int, y: int) -> str:
    """The name of the tile that fits a cell."""
    return f"{name}_{x % 2}{y % 2}"


def terrain_tiles(ground: Ground) -> Iterator[Tile]:
    for air, phase in product(exposures(AROUND), PHASES):
        terrain = ",".join("0" if set(place) & set(air) else "1" for place in "t 2tr r 4br b 3bl l 1tl".split())
        yield Tile(phased(f"ground_{air}", *phase), [block(ground, air, phase)], terrain=terrain)
    for (name, (left, right)), phase in product(SLOPES.items(), PHASES):
        corners = dict.fromkeys([(0, left), (SIZE, right), (SIZE, SIZE), (0, SIZE)])
        yield Tile(phased(name, *phase), [incline(ground, left, right, phase)],
                   polygon=" ".join(f"{x},{y}" for x, y in corners))
        yield Tile(phased(f"under_{name}", *phase), [incline(ground, left - SIZE, right - SIZE, phase)])
    for air, phase in product(exposures(SIDES), PHASES):
        yield Tile(phased(f"backing_{air}", *phase), [backing(ground, air, phase)])
