"""Writes Tiled tilesets."""
import math
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

from art_kit.pixels import Canvas
from palette import PALETTE

SIZE = 16
COLUMNS = 16


@dataclass
class Tile:
    name: str
    frames: list[Canvas]
    physics: str = ""
    polygon: str = ""
    milliseconds: int = 150
    terrain: str = ""  # For the terrain brush: 1 for each side and corner that is ground, clockwise from the top.


def cut_up(name: str, frames: list[Canvas], milliseconds: int = 150) -> Iterator[Tile]:
    """The tiles of a picture, each named for its place: columns from the left, and rows from the bottom."""
    rows = frames[0].height // SIZE
    for row in range(rows):
        for column in range(frames[0].width // SIZE):
            parts = [frame.crop(column * SIZE, row * SIZE, SIZE, SIZE) for frame in frames]
            moves = any(part.pixels != parts[0].pixels for part in parts)
            if moves or parts[0].pixels:
                yield Tile(f"{name}@{column},{rows - 1 - row}", parts if moves else parts[:1],
                           milliseconds=milliseconds)


def element(parent: ElementTree.Element | None, tag: str, **attributes: object) -> ElementTree.Element:
    made = ElementTree.Element(tag, {name: str(value) for name, value in attributes.items()})
    if parent is not None:
        parent.append(made)
    return made


def write_xml(root: ElementTree.Element, path: Path) -> None:
    ElementTree.indent(root, " ")
    path.write_bytes(ElementTree.tostring(root, encoding="UTF-8", xml_declaration=True) + b"\n")


def write_tileset(name: str, tiles: list[Tile], folder: Path) -> dict[str, int]:
    """Returns each tile's id by name."""
    rows = math.ceil(sum(len(tile.frames) for tile in tiles) / COLUMNS)
    atlas = Canvas(COLUMNS * SIZE, rows * SIZE)
    root = element(None, "tileset", version="1.10", name=name, tilewidth=SIZE, tileheight=SIZE,
                   tilecount=rows * COLUMNS, columns=COLUMNS)
    element(root, "image", source=f"{name}.png", width=atlas.width, height=atlas.height)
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
    brush = element(element(root, "wangsets"), "wangset", name="Ground", type="mixed", tile=-1)
    element(brush, "wangcolor", name="Ground", color="#ff0000", tile=-1, probability=1)
    for tile in tiles:
        if tile.terrain:
            element(brush, "wangtile", tileid=ids[tile.name], wangid=tile.terrain)
    atlas.save(folder / f"{name}.png", PALETTE)
    write_xml(root, folder / f"{name}.tsx")
    return ids
