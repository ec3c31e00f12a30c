#!/usr/bin/python3
"""Writes the crowd's levels and its two small pictures."""
import base64
import struct
import zlib
from pathlib import Path

from PIL import Image, ImageDraw

HERE = Path(__file__).resolve().parent
SIZES = {1_000: (324, 80), 10_000: (1024, 256), 100_000: (3244, 808)}  # About 26 cells for each walker.


def is_solid(x: int, y: int, width: int) -> bool:
    along = (x + y // 8 * 23) % 64
    is_floor = y % 8 == 7 and along >= 3
    is_short_wall = y % 8 == 6 and along == 32
    return x in (0, width - 1) or is_floor or is_short_wall


def write_level(walkers: int, width: int, height: int) -> None:
    cells = b"".join(struct.pack(f"<{width}I", *(is_solid(x, y, width) for x in range(width))) for y in range(height))
    (HERE / f"levels/n{walkers}.tmx").write_text(f"""\
<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" width="{width}" height="{height}" tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="block" tilewidth="16" tileheight="16" tilecount="1" columns="1">
  <image source="block.png" width="16" height="16"/>
 </tileset>
 <layer id="1" name="ground" width="{width}" height="{height}">
  <properties><property name="physics" value="solid"/></properties>
  <data encoding="base64" compression="zlib">{base64.b64encode(zlib.compress(cells, 9)).decode()}</data>
 </layer>
 <objectgroup id="2" name="objects">
  <object id="1" type="Crowd" x="32" y="32">
   <properties><property name="size" type="int" value="{walkers}"/></properties>
   <point/>
  </object>
 </objectgroup>
</map>
""", encoding="utf-8")


def write_pictures() -> None:
    block = Image.new("RGBA", (16, 16), "#566c86")
    ImageDraw.Draw(block).rectangle((0, 0, 15, 15), outline="#333c57")
    block.save(HERE / "levels/block.png")
    walker = Image.new("RGBA", (12, 14))
    pen = ImageDraw.Draw(walker)
    pen.rounded_rectangle((0, 0, 11, 13), 3, "#ffcd75", "#b13e53")
    pen.rectangle((7, 4, 8, 6), "#1a1c2c")
    walker.save(HERE / "sprites/walker.png")


if __name__ == "__main__":
    for count, size in SIZES.items():
        write_level(count, *size)
    write_pictures()
