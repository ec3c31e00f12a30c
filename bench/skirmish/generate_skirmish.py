#!/usr/bin/python3
"""Writes the skirmish's level and its two small pictures."""
import base64
import struct
import zlib
from pathlib import Path

from PIL import Image, ImageDraw

HERE = Path(__file__).resolve().parent
WIDTH, HEIGHT = 512, 128
SQUARE = [(0, 0), (16, 0), (16, 16), (0, 16)]
TILES = {
    "#": ("solid", "#566c86", SQUARE),
    "/": ("solid", "#566c86", [(0, 16), (16, 0), (16, 16)]),
    "L": ("solid", "#566c86", [(0, 0), (16, 16), (0, 16)]),
    "-": ("one_way", "#b86f50", SQUARE),
    "~": ("water", "#41a6f6", SQUARE),
    "B": ("brick", "#b13e53", SQUARE),
    "i": ("ice", "#c0f0f7", SQUARE),
}
STOREY = [  # Repeated across and down.
    "                                                                ",
    "                                                                ",
    "                                                                ",
    "                                                                ",
    "                      ----                          BB          ",
    "        /##L                                        BB          ",
    "       /####L                 /L~~~~~~/L                        ",
    "############################################iiiiii##############",
]


def gid(x: int, y: int) -> int:
    cell = "#" if x in (0, WIDTH - 1) or y == 0 else STOREY[y % 8][(x + y // 8 * 23) % 64]
    return [" ", *TILES].index(cell)


def tile_element(index: int, kind: str, outline: list[tuple[int, int]]) -> str:
    points = " ".join(f"{x},{y}" for x, y in outline)
    shape = f'<objectgroup><object id="1" x="0" y="0"><polygon points="{points}"/></object></objectgroup>'
    return (f'  <tile id="{index}"><properties><property name="physics" value="{kind}"/></properties>'
            f'{"" if outline == SQUARE else shape}</tile>\n')


def write_level() -> None:
    cells = struct.pack(f"<{WIDTH * HEIGHT}I", *(gid(x, y) for y in range(HEIGHT) for x in range(WIDTH)))
    tiles = "".join(tile_element(index, kind, outline) for index, (kind, _, outline) in enumerate(TILES.values()))
    (HERE / "levels/field.tmx").write_text(f"""\
<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="{WIDTH}" height="{HEIGHT}" tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16" tilecount="{len(TILES)}" columns="{len(TILES)}">
  <image source="tiles.png" width="{16 * len(TILES)}" height="16"/>
{tiles} </tileset>
 <layer id="1" name="ground" width="{WIDTH}" height="{HEIGHT}">
  <data encoding="base64" compression="zlib">{base64.b64encode(zlib.compress(cells, 9)).decode()}</data>
 </layer>
</map>
""", encoding="utf-8")


def write_pictures() -> None:
    tiles = Image.new("RGBA", (16 * len(TILES), 16))
    for index, (_, colour, outline) in enumerate(TILES.values()):
        ImageDraw.Draw(tiles).polygon([(16 * index + min(x, 15), y) for x, y in outline], colour)
    tiles.save(HERE / "levels/tiles.png")
    soldier = Image.new("RGBA", (96, 20))
    pen = ImageDraw.Draw(soldier)
    for frame in range(3):
        pen.rounded_rectangle((32 * frame + 11, 2 + frame % 2, 32 * frame + 20, 19), 3, "#ffcd75", "#b13e53")
    pen.line((85, 11, 95, 11), "#f4f4f4", 2)
    soldier.save(HERE / "sprites/soldier.png")


if __name__ == "__main__":
    write_level()
    write_pictures()
