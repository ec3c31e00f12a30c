"""A level's plan, in cells, and its Tiled map."""
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from xml.etree.ElementTree import Element

from art_kit.pixels import Point, noise
from backdrops import Backdrop
from palette import PALETTE
from terrain import AROUND, SIDES, SLOPES, exposure, phased
from tileset import SIZE, element, write_xml

Layer = dict[Point, str]


@dataclass
class Placed:
    kind: str
    x: float
    row: float  # Of the cell that it stands on.
    properties: dict[str, "int | str | Placed"]


def cells(left: int, right: int, top: int, bottom: int) -> set[Point]:
    return {(x, y) for x in range(left, right + 1) for y in range(top, bottom + 1)}


@dataclass
class Plan:
    """Ranges of columns and rows include both ends."""
    name: str
    columns: int
    rows: int
    eye_line: int  # The y of the view's middle at which the backdrops are where they say.
    backdrops: list[Backdrop]
    earth: set[Point] = field(default_factory=set)
    backing: set[Point] = field(default_factory=set)
    climbable: set[Point] = field(default_factory=set)
    water: set[Point] = field(default_factory=set)
    slopes: Layer = field(default_factory=dict)
    fittings: Layer = field(default_factory=dict)
    scenery: list[tuple[str, int, int]] = field(default_factory=list)
    objects: list[Placed] = field(default_factory=list)
    waypoints: list[Placed] = field(default_factory=list)

    def land(self, left: int, right: int, top: int, bottom: int | None = None) -> None:
        self.earth |= cells(left, right, top, self.rows - 1 if bottom is None else bottom)

    def island(self, left: int, right: int, top: int) -> None:
        for row in range(min(3, (right - left + 1) // 2)):
            self.land(left + row, right - row, top + row, top + row)

    def roof(self, *corners: Point) -> None:
        """Rock from the top of the map down to a ragged line."""
        for (left, first), (right, last) in zip(corners, corners[1:]):
            for x in range(left, right + 1):
                pair = x // 2 * 2
                self.land(x, x, 0, round(first + (last - first) * (pair - left) / (right - left) + noise(pair) - 0.5))

    def slope(self, left: int, row: int, kind: str, rows: int) -> None:
        """Climbs or descends from ground whose top is `row`."""
        parts = [name for name in SLOPES if name.startswith(kind)]
        for step in range(rows):
            y = row - 1 - step if kind.endswith("up") else row + step
            for x, part in enumerate(parts, left + step * len(parts)):
                self.land(x, x, y)
                self.slopes[x, y], self.slopes[x, y + 1] = part, f"under_{part}"

    def dig(self, left: int, right: int, top: int, bottom: int, has_backing: bool = True) -> None:
        self.earth -= cells(left, right, top, bottom)
        if has_backing:
            self.backing |= cells(left, right, top, bottom)

    def flood(self, left: int, right: int, top: int, bottom: int) -> None:
        self.dig(left, right, top, bottom, has_backing=False)
        self.water |= cells(left, right, top, bottom)

    def creepers(self, left: int, right: int, top: int, bottom: int, margin: int = 1) -> None:
        self.climbable |= cells(left, right, top, bottom)
        self.backing |= cells(left - margin, right + margin, top - margin, bottom + margin)

    def fit(self, name: str, left: int, right: int, top: int, bottom: int) -> None:
        self.dig(left, right, top, bottom, has_backing=False)
        self.fittings |= dict.fromkeys(cells(left, right, top, bottom), name)

    def planks(self, left: int, right: int, row: int, coins: bool = False) -> None:
        self.fit("plank_", left, right, row, row)
        self.fittings |= {(left, row): "plank_l", (right, row): "plank_r"}
        if coins:
            self.coins(left, right, row)

    def ladder(self, x: int, top: int, bottom: int) -> None:
        self.fit("ladder", x, x, top, bottom)

    def spikes(self, left: int, right: int, row: int) -> None:
        self.fit("spikes", left, right, row, row)

    def blocks(self, left: int, right: int, top: int, bottom: int) -> None:
        self.fit("block", left, right, top, bottom)

    def place(self, kind: str, x: float, row: float, **properties: int | str) -> None:
        self.objects.append(Placed(kind, x, row, dict(properties)))

    def hang(self, kind: str, x: int, row: int) -> None:
        """Places something under the first roof above a cell."""
        self.place(kind, x, max(y for y in range(row) if (x, y) in self.earth) + 1.625)

    def coins(self, left: int, right: int, row: float, arch: float = 0) -> None:
        for x in range(left, right + 1):
            along = (x - left) / max(right - left, 1)
            self.place("Coin", x, row - 0.125 - 4 * arch * along * (1 - along))

    def plant(self, name: str, *places: Point) -> None:
        """Stands a picture on each (left column, row)."""
        self.scenery += [(name, left, row) for left, row in places]

    def route(self, *stops: tuple[str, float, float]) -> None:
        """Waypoints for bots: how each is reached, and where it is. A route may end on a stop of an earlier one."""
        previous = None
        for by, x, row in stops:
            stop = next((known for known in self.waypoints if (known.x, known.row) == (x, row)), None)
            if stop is None:
                stop = Placed("Waypoint", x, row, {} if by == "foot" else {"by": by})
                self.waypoints.append(stop)
            if previous:
                previous.properties["next"] = stop
            previous = stop

    def scatter(self, share: float, on_floors: list[str], on_roofs: list[str], height: int, in_water: str) -> None:
        """Strews small things about. Those on roofs are `height` cells tall."""
        taken = self.earth | set(self.fittings) | self.climbable
        for x, y in sorted(self.earth - set(self.slopes)):
            pick = int(noise(x, y, 4) * 60)
            if noise(x, y, 3) < share and y > 0 and (x, y - 1) not in taken:
                is_deep = {(x, y - 1), (x, y - 3)} <= self.water
                if is_deep or (x, y - 1) not in self.water:
                    self.plant(in_water if is_deep else on_floors[pick % len(on_floors)], (x, y))
            if noise(x, y, 5) < share and y < self.rows - 1 and not cells(x, x, y + 1, y + 3) & (taken | self.water):
                self.plant(on_roofs[pick % len(on_roofs)], (x, y + 1 + height))


def joined(plan: Plan, area: set[Point], closed: set[Point], among: dict[str, Point]) -> Layer:
    """Which neighbours of each cell of an area are neither in it, nor closed, nor off the map."""
    air = cells(0, plan.columns - 1, 0, plan.rows - 1) - area - closed
    return {(x, y): exposure(lambda across, down: (x + across, y + down) in air, among) for x, y in area}


def scenery_layers(plan: Plan, names: Iterable[str]) -> list[Layer]:
    """A picture that overlaps an earlier one goes in a layer in front of it, or is left out if that is taken too."""
    parts: dict[str, list[tuple[int, int, str]]] = {}
    for name in names:
        if "@" in name:
            picture, place = name.split("@")
            column, up = map(int, place.split(","))
            parts.setdefault(picture, []).append((column, up, name))
    layers: list[Layer] = [{}, {}]
    for picture, left, row in plan.scenery:
        tiles = {(left + column, row - 1 - up): name for column, up, name in parts[picture]}
        for layer in layers:
            if not layer.keys() & tiles.keys():
                layer |= tiles
                break
    return layers


def water_layer(plan: Plan) -> Layer:
    def tile(x: int, y: int) -> str:
        if (x, y - 1) not in plan.water and (x, y - 1) not in plan.earth:
            return "water_surface"
        return "water_glint" if noise(x, y, 6) < 0.2 else "water"
    return {cell: tile(*cell) for cell in plan.water}


def add_properties(parent: Element, properties: dict[str, tuple[str, object]]) -> None:
    if properties:
        group = element(parent, "properties")
        for name, (kind, value) in properties.items():
            element(group, "property", name=name, type=kind, value=value)


def add_objects(root: Element, name: str, objects: list[Placed], first_id: int) -> None:
    ids = {id(placed): number for number, placed in enumerate(objects, first_id)}
    group = element(root, "objectgroup", id=len(root), name=name)
    for placed in objects:
        entry = element(group, "object", id=ids[id(placed)], type=placed.kind, x=round((placed.x + 0.5) * SIZE),
                        y=round(placed.row * SIZE))
        if placed.kind not in ("Coin", "Waypoint"):
            entry.set("name", placed.kind)  # Which Tiled shows as a label.
        add_properties(entry, {key: ("object", ids[id(value)]) if isinstance(value, Placed) else
                               ("int" if isinstance(value, int) else "string", value)
                               for key, value in placed.properties.items()})
        element(entry, "point")


def write_level(plan: Plan, tileset: str, ids: dict[str, int], folder: Path) -> None:
    sky = PALETTE[plan.backdrops[0].picture.pixels[0, 0]]
    root = element(None, "map", version="1.10", orientation="orthogonal", renderorder="right-down", width=plan.columns,
                   height=plan.rows, tilewidth=SIZE, tileheight=SIZE, infinite=0, parallaxoriginx=0,
                   parallaxoriginy=plan.eye_line, backgroundcolor=f"#{sky}")
    element(root, "tileset", firstgid=1, source=f"tilesets/{tileset}.tsx")
    (folder / plan.name).mkdir(exist_ok=True)
    for backdrop in plan.backdrops:
        source = f"{plan.name}/{backdrop.name}.png"
        backdrop.picture.save(folder / source, PALETTE)
        layer = element(root, "imagelayer", id=len(root), name=backdrop.name, offsetx=0,
                        offsety=plan.eye_line + backdrop.top, parallaxx=backdrop.parallax,
                        parallaxy=round(backdrop.parallax * backdrop.rise, 3), repeatx=1)
        element(layer, "image", source=source, width=backdrop.picture.width, height=backdrop.picture.height)

    def add_tiles(name: str, tiles: Layer, physics: str = "", **attributes: object) -> None:
        rows = (",".join(str(ids[tiles[x, y]] + 1 if (x, y) in tiles else 0) for x in range(plan.columns))
                for y in range(plan.rows))
        layer = element(root, "layer", id=len(root), name=name, width=plan.columns, height=plan.rows, **attributes)
        add_properties(layer, {"physics": ("string", physics)} if physics else {})
        element(layer, "data", encoding="csv").text = "\n" + ",\n".join(rows) + "\n"

    # The backing reaches under the ground's rounded edges, so that no sky shows between them.
    behind = plan.backing | {(x + across, y + down) for x, y in plan.backing for across, down in SIDES.values()
                             if {(x + across, y + down), (x + across, y + down - 1)} <= plan.earth}
    ground = {cell: f"ground_{air}" for cell, air in joined(plan, plan.earth, set(), AROUND).items()} | plan.slopes
    far, near = scenery_layers(plan, ids)
    add_tiles("backing", {cell: phased(f"backing_{air}", *cell)
                          for cell, air in joined(plan, behind, plan.earth, SIDES).items()})
    add_tiles("far scenery", far)
    add_tiles("near scenery", near)
    if plan.water:
        add_tiles("water", water_layer(plan), "water")
    add_tiles("fittings", {cell: f"climb_{air}_{int(noise(*cell, 7) < 0.4)}"
                           for cell, air in joined(plan, plan.climbable, set(), SIDES).items()} | plan.fittings)
    add_tiles("ground", {cell: phased(name, *cell) for cell, name in ground.items()}, "solid")
    add_tiles("relics", {(x, y): f"relic_{int(noise(x, y, 9) * 3)}" for x, y in plan.earth
                         if noise(x, y, 8) < 0.045 and cells(x - 1, x + 1, y - 2, y + 1) <= plan.earth})
    if plan.waypoints:
        add_objects(root, "route for bots", plan.waypoints, len(plan.objects) + 1)
    add_objects(root, "objects", plan.objects, 1)
    if plan.water:
        add_tiles("water in front", water_layer(plan), opacity=0.35)
    root.set("nextlayerid", str(len(root)))
    root.set("nextobjectid", str(len(plan.objects) + len(plan.waypoints) + 1))
    write_xml(root, folder / f"{plan.name}.tmx")
