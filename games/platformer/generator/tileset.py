"""The meadow's tiles, and their Tiled tileset."""
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

from art_kit.pixels import Canvas, noise
from palette import PALETTE

SIZE = 16
COLUMNS = 16
# The surface's depth in a tile at its left and right edges.
SLOPES = {"steep_up": (16, 0), "steep_down": (0, 16), "gentle_up_0": (16, 8), "gentle_up_1": (8, 0),
          "gentle_down_0": (0, 8), "gentle_down_1": (8, 16)}
TREE_COLUMNS, TREE_ROWS = 5, 6


@dataclass
class Tile:
    name: str
    frames: list[Canvas]
    physics: str = ""
    polygon: str = ""
    milliseconds: int = 150


def soil(variant: int) -> Canvas:
    canvas = Canvas.shaded(SIZE, SIZE, lambda x, y: "d" if noise(x // 2, y, variant) < 0.025 else "B")
    for pebble in range(variant):
        x, y = 3 + noise(pebble, variant, 1) * 10, 3 + noise(pebble, variant, 2) * 10
        canvas.oval(x, y + 1, 2.6, 1.7, "d")
        canvas.oval(x, y, 2.4, 1.6, "b")
    return canvas


def turf(surface: Callable[[int], float]) -> Canvas:
    """Soil under grass, whose top in column x is at surface(x)."""
    below = soil(0)

    def colour_at(x: int, y: int) -> str:
        depth = y - math.floor(surface(x))
        layers = "lgg" + "g" * [0, 1, 2, 1, 0, 0, 1, 0][x % 8] + "Ghdbb" + "b" * ((x + y) % 2)
        return "" if depth < 0 else layers[depth] if depth < len(layers) else below.pixels[x, y]
    return Canvas.shaded(SIZE, SIZE, colour_at)


def ground(open_sides: str) -> Canvas:
    """A block whose sides among top, left, right and bottom ("tlrb") face the air."""
    canvas = turf(lambda x: 0) if "t" in open_sides else soil(0)
    for along in range(SIZE):
        rough = int(noise(along // 3, 7) * 2)
        grassy = "t" in open_sides and along < 6
        if "l" in open_sides:
            canvas.box(0, along, 2 + rough, 1, "g" if grassy else "b")
            canvas.dot(0, along, "G" if grassy else "d")
        if "r" in open_sides:
            canvas.box(14 - rough, along, 2 + rough, 1, "G" if grassy else "d")
            canvas.dot(15, along, "h" if grassy else "D")
        if "b" in open_sides:
            canvas.box(along, 13 + rough, 1, 3, "d")
            canvas.dot(along, 15, "D")
    for corner, x, y, inward in (("tl", 0, 0, 1), ("tr", 15, 0, -1), ("bl", 0, 15, 1), ("br", 15, 15, -1)):
        if set(corner) <= set(open_sides):
            for point in ((x, y), (x + inward, y), (x, abs(y - 1))):
                del canvas.pixels[point]
    return canvas


def terrain_tiles() -> Iterator[Tile]:
    for sides in range(16):
        open_sides = "".join(side for bit, side in enumerate("tlrb") if sides >> bit & 1)
        yield Tile(f"ground_{open_sides}", [ground(open_sides)], "solid")
    for variant in (1, 2):
        yield Tile(f"soil_{variant}", [soil(variant)], "solid")
    for name, (left, right) in SLOPES.items():
        depths = [left + (right - left) * (x + 0.5) / SIZE for x in range(SIZE)]
        corners = dict.fromkeys([(0, left), (SIZE, right), (SIZE, SIZE), (0, SIZE)])
        yield Tile(name, [turf(depths.__getitem__)], "solid", " ".join(f"{x},{y}" for x, y in corners))
        yield Tile(f"under_{name}", [turf([depth - SIZE for depth in depths].__getitem__)], "solid")


def plank(ends: str) -> Canvas:
    canvas = Canvas(SIZE + 8, SIZE)
    left, right = 5 if "l" in ends else 0, 19 if "r" in ends else 24
    for y, colour in enumerate("ceeb", 1):
        canvas.box(left, y, right - left, 1, colour)
    canvas.box(11, 2, 1, 3, "B")
    canvas.box(14, 3, 3, 1, "b")
    if ends:
        canvas.paste(Canvas.typed("GgggG GgGg. .G.G. .g... .G..."), 7 if "l" in ends else 12, 4)
    return canvas.outlined("d").crop(4, 0, SIZE, SIZE)


def ladder() -> Canvas:
    canvas = Canvas(SIZE, SIZE)
    for y in (2, 10):
        canvas.box(3, y, 10, 2, "e")
    for x in (2, 12):
        canvas.box(x, 0, 1, SIZE, "e")
        canvas.box(x + 1, 0, 1, SIZE, "b")
    return canvas.outlined("d")


def spikes() -> Canvas:
    def colour_at(x: int, y: int) -> str:
        across = x % 8 - 3.5
        return "" if abs(across) > (y - 2) / 4 else "r" if y < 7 else "w" if across < 0 else "S"
    return Canvas.shaded(SIZE, SIZE, colour_at).outlined()


def water(phase: int, at_surface: bool) -> Canvas:
    def colour_at(x: int, y: int) -> str:
        depth = y - round(3 + 1.2 * math.sin((x / SIZE + phase / 4) * math.tau)) if at_surface else SIZE
        glint = y == 11 and (x + phase) % SIZE in range(4, 4 + [1, 3, 4, 2][phase])
        return "" if depth < 0 else "w" if depth == 0 else "A" if depth == 1 or glint else "a"
    return Canvas.shaded(SIZE, SIZE, colour_at)


def foliage(canvas: Canvas, clumps: list[tuple[int, int, int]]) -> Canvas:
    """Adds round clumps of leaves (x, y, radius), lit from the upper left."""
    for x, y, radius in clumps:
        for shift, scale, colour in ((0, 1, "h"), (0.08, 0.92, "G"), (0.25, 0.62, "g")):
            centre_x, centre_y, reach = x - radius * shift, y - radius * shift * 1.2, radius * scale
            canvas.oval(centre_x, centre_y, reach - 1, reach - 1, colour)
            for leaf in range(radius + 3):
                angle = leaf * math.tau / (radius + 3) + x
                canvas.oval(centre_x + math.cos(angle) * (reach - 2), centre_y + math.sin(angle) * (reach - 2),
                            2.2, 2.2, colour)
        for fleck in range(radius // 3):
            canvas.box(round(x - radius * 0.6 * noise(x, fleck)), round(y - radius * 0.7 * noise(y, fleck)), 2, 1, "l")
    return canvas


def tree() -> Canvas:
    canvas = Canvas(TREE_COLUMNS * SIZE, TREE_ROWS * SIZE)
    for y in range(45, 96):
        half_width = 4 + max(0, y - 86) ** 2 // 18
        middle = 40 + round(1.5 * math.sin(y / 9))
        canvas.box(middle - half_width, y, 2 * half_width, 1, "d")
        canvas.box(middle - half_width + 1, y, half_width + 1, 1, "B")
        canvas.dot(middle - 2, y, "b" if y % 7 < 4 else "B")
    canvas.line([(41, 70), (50, 62), (54, 52)], "d", 3)
    return foliage(canvas, [(40, 18, 16), (22, 30, 15), (58, 30, 15), (15, 46, 12), (65, 46, 12), (40, 36, 15),
                            (30, 51, 11), (50, 50, 11)])


def flower(petals: str, sway: int) -> Canvas:
    canvas = Canvas(SIZE, SIZE)
    for x, top in ((4, 9), (11, 6)):
        canvas.line([(x, 15), (x, 13), (x + sway, top)], "G")
        canvas.dot(x + 1, 13, "g")
        canvas.paste(Canvas.typed(".w. wyw .w.").recoloured("w", petals), x + sway - 1, top - 1)
    return canvas


def scenery_tiles() -> Iterator[Tile]:
    def standing(text: str) -> Canvas:
        picture = Canvas.typed(text)
        return Canvas(SIZE, SIZE).paste(picture, (SIZE - picture.width) // 2, SIZE - picture.height)

    for name, petals in (("daisies", "w"), ("poppies", "r")):
        yield Tile(name, [flower(petals, sway) for sway in (0, 1, 0, -1)], milliseconds=300)
    yield Tile("tuft", [standing("...l....... l..g...l... g.gg..g...l .gGg.gG.lg. .GGGgGG.gG.")])
    yield Tile("rock", [standing("...sssS.... .sssSSSS... .sSSSSSzsS. sSSSSSzsSSz SSSzzzzSzzz").outlined("z")])
    yield Tile("mushroom", [standing("..rrr.. .rwrrr. rrrrwrR RRRRRRR ..cce.. ..cce..").outlined("d")])
    yield Tile("sign", [standing("""eeeeeeeeeee. eeeeeedeeeee eedddddddeee beeeeedeeeeb bbbbbbbbbbb.
                                    ....dd ....bB ....bB ....bB ....bB""").outlined("d")])
    for variant in range(3):
        yield Tile(f"cave_{variant}", [soil(variant).recoloured("Bbd", "Ddk")])
    bush = foliage(Canvas(2 * SIZE, SIZE), [(15, 9, 8), (7, 14, 7), (24, 13, 7)])
    for name, picture in (("bush", bush), ("tree", tree())):
        for row in range(picture.height // SIZE):
            for column in range(picture.width // SIZE):
                if (part := picture.crop(column * SIZE, row * SIZE, SIZE, SIZE)).pixels:
                    yield Tile(f"{name}_{column}_{row}", [part])


def all_tiles() -> list[Tile]:
    return [*terrain_tiles(),
            *(Tile(f"plank_{ends}", [plank(ends)], "one_way") for ends in ("l", "", "r")),
            Tile("ladder", [ladder()], "ladder"),
            Tile("spikes", [spikes()], "hazard"),
            Tile("water_surface", [water(phase, True) for phase in range(4)], "water"),
            Tile("water", [water(phase, False) for phase in range(4)], "water", milliseconds=300),
            *scenery_tiles()]


def element(parent: ElementTree.Element | None, tag: str, **attributes: object) -> ElementTree.Element:
    made = ElementTree.Element(tag, {name: str(value) for name, value in attributes.items()})
    if parent is not None:
        parent.append(made)
    return made


def write_xml(root: ElementTree.Element, path: Path) -> None:
    ElementTree.indent(root, " ")
    path.write_bytes(ElementTree.tostring(root, encoding="UTF-8", xml_declaration=True) + b"\n")


def write_tileset(folder: Path) -> dict[str, int]:
    """Returns each tile's id by name."""
    tiles = all_tiles()
    rows = math.ceil(sum(len(tile.frames) for tile in tiles) / COLUMNS)
    atlas = Canvas(COLUMNS * SIZE, rows * SIZE)
    root = element(None, "tileset", version="1.10", name="meadow", tilewidth=SIZE, tileheight=SIZE,
                   tilecount=rows * COLUMNS, columns=COLUMNS)
    element(root, "image", source="meadow_tiles.png", width=atlas.width, height=atlas.height)
    ids: dict[str, int] = {}
    first = 0
    for tile in tiles:
        ids[tile.name] = first
        for index, frame in enumerate(tile.frames, first):
            atlas.paste(frame, index % COLUMNS * SIZE, index // COLUMNS * SIZE)
        entry = element(None, "tile", id=first)
        if tile.physics:
            element(element(entry, "properties"), "property", name="physics", value=tile.physics)
        if tile.polygon:
            shape = element(element(entry, "objectgroup", draworder="index"), "object", id=1, x=0, y=0)
            element(shape, "polygon", points=tile.polygon)
        if len(tile.frames) > 1:
            animation = element(entry, "animation")
            for index in range(len(tile.frames)):
                element(animation, "frame", tileid=first + index, duration=tile.milliseconds)
        if len(entry):
            root.append(entry)
        first += len(tile.frames)
    atlas.save(folder / "meadow_tiles.png", PALETTE)
    write_xml(root, folder / "meadow_tiles.tsx")
    return ids
