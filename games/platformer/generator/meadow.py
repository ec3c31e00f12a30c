"""The level: its plan in tiles, and its Tiled map."""
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree.ElementTree import Element

from backdrops import backdrops
from art_kit.pixels import Point, noise
from palette import PALETTE
from tileset import SIZE, SLOPES, TREE_COLUMNS, TREE_ROWS, element, write_tileset, write_xml

COLUMNS, ROWS = 150, 50
START_VIEW_Y = 580  # Where the middle of the view is at the start, and the backdrops line up.
Layer = dict[Point, str]


@dataclass
class Placed:
    kind: str
    x: float
    row: float  # Of the tile that it stands on.
    properties: dict[str, int]


@dataclass
class Plan:
    """Ranges of columns and rows include both ends."""
    earth: set[Point] = field(default_factory=set)
    features: Layer = field(default_factory=dict)
    caves: Layer = field(default_factory=dict)
    scenery: Layer = field(default_factory=dict)
    objects: list[Placed] = field(default_factory=list)

    def land(self, left: int, right: int, top: int) -> None:
        self.earth |= {(x, y) for x in range(left, right + 1) for y in range(top, ROWS)}

    def slope(self, left: int, row: int, kind: str, rows: int) -> None:
        """Climbs or descends from ground whose top is `row`."""
        parts = [name for name in SLOPES if name.startswith(kind)]
        for step in range(rows):
            y = row - 1 - step if kind.endswith("up") else row + step
            for x, part in enumerate(parts, left + step * len(parts)):
                self.land(x, x, y)
                self.features[x, y], self.features[x, y + 1] = part, f"under_{part}"

    def dig(self, left: int, right: int, top: int, bottom: int, flooded: bool = False) -> None:
        for x in range(left, right + 1):
            for y in range(top, bottom + 1):
                self.earth.discard((x, y))
                if flooded:
                    self.features[x, y] = "water_surface" if y == top else "water"
                if y > top or not flooded:
                    self.caves[x, y] = f"cave_{int(noise(x, y) ** 3 * 3)}"

    def planks(self, left: int, right: int, row: int, coins: bool = True) -> None:
        for x in range(left, right + 1):
            self.features[x, row] = "plank_l" if x == left else "plank_r" if x == right else "plank_"
        if coins:
            self.coins(left, right, row)

    def ladder(self, x: int, top: int, bottom: int) -> None:
        self.features |= {(x, y): "ladder" for y in range(top, bottom + 1)}

    def spikes(self, left: int, right: int, row: int) -> None:
        self.earth -= {(x, row) for x in range(left, right + 1)}
        self.features |= {(x, row): "spikes" for x in range(left, right + 1)}

    def place(self, kind: str, x: float, row: float, **properties: int) -> None:
        self.objects.append(Placed(kind, x, row, properties))

    def coins(self, left: int, right: int, row: float, arch: float = 0) -> None:
        for x in range(left, right + 1):
            along = (x - left) / max(right - left, 1)
            self.place("Coin", x, row - 0.125 - 4 * arch * along * (1 - along))

    def plant(self, name: str, left: int, row: int, columns: int, rows: int) -> None:
        for x in range(columns):
            for y in range(rows):
                self.scenery[left + x, row - rows + y] = f"{name}_{x}_{y}"


def lowland(plan: Plan) -> None:
    """A safe run, a beetle in a hollow, a hill, a pond, and spikes to jump."""
    plan.land(0, 1, 30)
    plan.land(2, 19, 38)
    plan.place("Start", 6, 38)
    plan.scenery[8, 37] = "sign"
    plan.coins(10, 15, 38)
    plan.land(20, 29, 39)
    plan.place("Beetle", 26, 39)
    plan.planks(23, 26, 36)
    plan.land(30, 33, 38)
    plan.slope(34, 38, "gentle_up", 3)
    plan.land(40, 46, 35)
    plan.slope(47, 35, "steep_down", 3)
    plan.land(50, 83, 38)
    for left, bottom in ((53, 39), (55, 42), (57, 43), (59, 43), (61, 41), (63, 39)):
        plan.dig(left, left + 1, 38, bottom, flooded=True)
    plan.coins(57, 60, 44)
    plan.planks(55, 57, 36, coins=False)
    plan.planks(60, 62, 36, coins=False)
    plan.place("Flag", 67, 38)
    plan.spikes(70, 71, 38)
    plan.coins(69, 72, 36.5, arch=1.125)
    plan.place("Beetle", 75, 38)
    plan.spikes(78, 79, 38)
    high_road = ((44, 32), (48, 29), (53, 27), (58, 25), (64, 27), (70, 29), (75, 27), (79, 25))
    for left, row in high_road:
        plan.planks(left, left + 2, row)


def highland(plan: Plan) -> None:
    """A cliff with a cave under it, a lift over the gorge, and another up to the summit."""
    plan.land(84, 90, 24)
    plan.land(91, 96, 25)
    plan.land(97, 99, 24)
    plan.ladder(83, 24, 37)
    plan.dig(84, 99, 35, 37)
    plan.dig(88, 96, 33, 38)
    plan.coins(90, 94, 37, arch=2)
    plan.place("Beetle", 92, 39)
    plan.place("Flag", 85, 24)
    plan.place("Beetle", 95, 25)
    plan.land(100, 113, 38)
    plan.ladder(100, 24, 37)
    plan.spikes(104, 106, 38)
    plan.coins(109, 112, 38)
    plan.place("Lift", 102.5, 24.5, travel_x=144, travel_y=0)
    plan.coins(105, 109, 23, arch=2)
    plan.land(114, 118, 24)
    plan.place("Flag", 116, 24)
    plan.slope(119, 24, "steep_up", 2)
    plan.land(121, 122, 22)
    plan.land(123, 126, 23)
    plan.place("Beetle", 125, 23)
    plan.land(127, 127, 22)
    plan.land(128, 130, 23)
    plan.place("Lift", 129, 22.5, travel_x=0, travel_y=-160)
    plan.planks(123, 125, 15)
    plan.land(131, 133, 12)
    plan.slope(134, 12, "gentle_down", 1)
    plan.land(136, 139, 13)
    plan.slope(140, 13, "gentle_up", 2)
    plan.land(144, 149, 11)
    plan.coins(135, 140, 11.5, arch=1)
    plan.place("Goal", 146, 11)


def decorate(plan: Plan) -> None:
    for left, row in ((2, 38), (15, 38), (39, 35), (73, 38), (87, 24), (108, 38), (130, 12)):
        plan.plant("tree", left, row, TREE_COLUMNS, TREE_ROWS)
    for left, row in ((12, 38), (31, 38), (44, 35), (51, 38), (80, 38), (97, 24), (121, 22), (148, 11)):
        plan.plant("bush", left, row, 2, 1)
    for x, y in sorted(plan.earth):
        above = (x, y - 1)
        if above not in plan.earth and above not in plan.features and (x, y) not in plan.features:
            kinds = ["mushroom", "rock"] if above in plan.caves else ["tuft", "daisies", "tuft", "poppies", "rock"]
            if noise(x, y, 3) < 0.45:
                plan.scenery.setdefault(above, kinds[int(noise(x, y, 4) * len(kinds))])


def ground_layer(plan: Plan) -> Layer:
    def is_open(x: int, y: int) -> bool:
        return 0 <= x < COLUMNS and y < ROWS and (x, y) not in plan.earth

    def block(x: int, y: int) -> str:
        sides = "".join(side for side, beside in zip("tlrb", ((x, y - 1), (x - 1, y), (x + 1, y), (x, y + 1)))
                        if is_open(*beside))
        return f"ground_{sides}" if sides or noise(x, y) > 0.25 else f"soil_{1 + (x + y) % 2}"

    return {cell: block(*cell) for cell in plan.earth} | plan.features


def add_objects(root: Element, objects: list[Placed]) -> None:
    group = element(root, "objectgroup", id=len(root), name="objects")
    for number, placed in enumerate(objects, 1):
        entry = element(group, "object", id=number, type=placed.kind, x=round((placed.x + 0.5) * SIZE),
                        y=round(placed.row * SIZE))
        if placed.properties:
            properties = element(entry, "properties")
            for name, value in placed.properties.items():
                element(properties, "property", name=name, type="float", value=value)
        element(entry, "point")


def write_level(folder: Path) -> None:
    plan = Plan()
    lowland(plan)
    highland(plan)
    decorate(plan)
    ids = write_tileset(folder)

    root = element(None, "map", version="1.10", orientation="orthogonal", renderorder="right-down", width=COLUMNS,
                   height=ROWS, tilewidth=SIZE, tileheight=SIZE, infinite=0, parallaxoriginx=0,
                   parallaxoriginy=START_VIEW_Y, backgroundcolor="#62b0f0")
    element(root, "tileset", firstgid=1, source="meadow_tiles.tsx")
    for backdrop in backdrops(ROWS * SIZE):
        source = f"meadow_{backdrop.name}.png"
        backdrop.picture.save(folder / source, PALETTE)
        layer = element(root, "imagelayer", id=len(root), name=backdrop.name, offsetx=0, offsety=backdrop.top,
                        parallaxx=backdrop.parallax, parallaxy=backdrop.parallax, repeatx=1)
        element(layer, "image", source=source, width=backdrop.picture.width, height=backdrop.picture.height)
    for name, cells in (("caves", plan.caves), ("scenery", plan.scenery), ("ground", ground_layer(plan))):
        rows = (",".join(str(ids.get(cells.get((x, y), ""), -1) + 1) for x in range(COLUMNS)) for y in range(ROWS))
        layer = element(root, "layer", id=len(root), name=name, width=COLUMNS, height=ROWS)
        element(layer, "data", encoding="csv").text = "\n" + ",\n".join(rows) + "\n"
    add_objects(root, plan.objects)
    root.set("nextlayerid", str(len(root)))
    root.set("nextobjectid", str(len(plan.objects) + 1))
    write_xml(root, folder / "meadow.tmx")
