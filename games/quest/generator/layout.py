"""Turns a room's plan into the cells of its layers."""
import math
from dataclasses import dataclass, field

from art_kit.autotile import CELL
from art_kit.ldtk import Entity
from art_kit.pixels import Point, noise
from rooms import ENTITY_KEY, GROUND_KEY, STAMP_KEY, TERRAIN_KEY, Room
from scenery import Stamp
from terrain import GROUND, TERRAIN


@dataclass
class Layout:
    room: Room
    width: int
    height: int
    ground: dict[Point, int] = field(default_factory=dict)
    terrain: dict[Point, int] = field(default_factory=dict)
    stamps: list[tuple[str, Point]] = field(default_factory=list)  # From the back to the front.
    entities: list[Entity] = field(default_factory=list)

    def cells(self) -> list[Point]:
        return [(x, y) for y in range(self.height) for x in range(self.width)]


def lay_out(room: Room, stamps: dict[str, Stamp]) -> Layout:
    rows = room.plan.split()
    assert len(set(map(len, rows))) == 1, f"the rows of {room.name} differ in length"
    layout = Layout(room, len(rows[0]), len(rows), stamps=list(room.stamps), entities=list(room.entities))

    def mark(x: int, y: int) -> str:
        return rows[min(max(y, 0), layout.height - 1)][min(max(x, 0), layout.width - 1)]

    for x, y in layout.cells():
        here = mark(x, y)
        is_inner = all(mark(x + across, y + down) == here for across in (-1, 0, 1) for down in (-1, 0, 1))
        if ground := GROUND_KEY.get(here, "bare" if here in "W#" or is_inner and here in "~O" else room.floor):
            layout.ground[x, y] = GROUND[ground]
        elif math.sin(x * 0.55 + math.sin(y * 0.6) * 1.7) + math.sin(y * 0.7 + x * 0.2) > 0.7:
            layout.ground[x, y] = GROUND["meadow"]
        if here in "#W" and not here == mark(x, y + 1) == mark(x, y + 2):
            layout.terrain[x, y] = TERRAIN["scarp" if here == "#" else room.face]
        elif here in TERRAIN_KEY:
            layout.terrain[x, y] = TERRAIN[TERRAIN_KEY[here]]
        elif here in STAMP_KEY:
            layout.stamps.append((STAMP_KEY[here], (x, y)))
        elif here in ENTITY_KEY:
            layout.entities.append(Entity(ENTITY_KEY[here], (x, y)))
        if here == "~" and is_inner and noise(x, y) < 0.14:
            layout.entities.append(Entity("Ripple", (x, y)))

    for name, (left, bottom) in layout.stamps:
        stamp = stamps[name]
        for column in range(stamp.picture.width // CELL):
            for row in range(stamp.solid_rows):
                if column == stamp.door and row < 1 + (name == "portal"):
                    layout.terrain.pop((left + column, bottom - row), None)
                else:
                    layout.terrain.setdefault((left + column, bottom - row), TERRAIN["solid"])

    # Trees fill the forest from the front, in staggered rows, and shrubs take the cells that are left.
    bare = {(x, y) for x in range(-1, layout.width + 1) for y in range(layout.height) if mark(x, y) == "T"}
    for y in range(layout.height - 1, -1, -1):
        for x in range(-(y // 2 % 2), layout.width):
            if (x, y) in bare and mark(x + 1, y) == "T":
                bare -= {(x, y), (x + 1, y), (x, y - 1), (x + 1, y - 1)}
                layout.stamps.append((room.trees[int(noise(x, y, 5) * len(room.trees))], (x, y)))
    layout.stamps += [("pine" if noise(x, y) < 0.6 else "shrub", (x, y)) for x, y in layout.cells()
                      if x % 2 == 0 and noise(y, x) < 0.4
                      and layout.terrain.get((x, y)) == layout.terrain.get((x + 1, y)) == TERRAIN["cliff"]
                      and mark(x, y + 3) == mark(x + 1, y + 3) == "#"]
    layout.stamps += [("shrub", cell) for cell in sorted(bare)]
    layout.stamps.sort(key=lambda placed: placed[1][::-1])
    return layout
