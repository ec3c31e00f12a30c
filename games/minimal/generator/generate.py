#!/usr/bin/python3
"""Makes the minimal template's sprites, level and sounds. From the repository's root, with Pillow:

    PYTHONPATH=tools games/minimal/generator/generate.py
"""
from pathlib import Path

from art_kit.aseprite import Frame, Sheet, Tag, write_sheet
from art_kit.pixels import Canvas, noise
from art_kit.sound import reed, tone, triangle, tune, write_wav

PALETTE = {"k": "2b2140", "w": "ffffff", "b": "4a8fe0", "B": "2f56a3", "c": "a8d8ff", "y": "ffd84d", "Y": "d9932b",
           "g": "7ccf52", "G": "3f9450", "d": "a86c48", "D": "7e4c3a", "p": "c86fd8", "P": "8446ad", "s": "e4f4ff"}
SIDE = 16  # Pixels of a cell, and of every frame.
LEVEL = """
#..................#
#...*...........*..#
#.............*....#
#.......o..o.......#
#.......####.......#
#..................#
#...o..........o...#
#..####......####..#
#..................#
#S...o........o....#
####################
####################
""".split()


def blob(colours: str, width: float, height: float, lift: float = 0, stride: int | None = None) -> Canvas:
    """A round creature that faces right. `colours` are its skin, shade and shine. With a stride it has feet."""
    skin, shade, shine = list(colours)
    picture = Canvas(SIDE, SIDE)
    middle = 15 - lift - height
    for foot in () if stride is None else (6 - stride, 10 + stride):
        picture.oval(foot, 14, 2, 1.2, "Y")
    picture.oval(8, middle, width, height, shade)
    picture.oval(8.3, middle - 0.8, width - 0.7, height - 0.8, skin)
    picture.box(5, round(middle - height + 2), 2, 1, shine)
    for eye in (8, 11):
        picture.box(eye, round(middle) - 2, 2, 3, "w")
        picture.box(eye + 1, round(middle) - 1, 1, 2, "k")
    return picture.outlined()


def coin(width: float) -> Canvas:
    picture = Canvas(SIDE, SIDE)
    picture.oval(8, 8, width, 4.5, "Y")
    picture.oval(7.7, 7.6, max(width - 1, 0.8), 3.5, "y")
    picture.box(7, 6, 1, 2, "w")
    return picture.outlined()


def sheets() -> list[Sheet]:
    return [
        Sheet("hero", [Tag("idle", [Frame(blob("bBc", 6, height, 1, 0), 400) for height in (6, 5.6)]),
                       Tag("walk", [Frame(blob("bBc", 6, 5.8, 1 + (stride == 0), stride)) for stride in (2, 0, -1, 0)]),
                       Tag("air", [Frame(blob("bBc", 5.4, 6.4, 1, 1))])], body=(3, 3, 10, 13)),
        Sheet("slime", [Tag("walk", [Frame(blob("pPw", 11 - height, height), 140) for height in (5, 4.5, 4, 4.5)]),
                        Tag("flat", [Frame(blob("pPw", 7, 2.2))])], body=(2, 7, 12, 9)),
        Sheet("coin", [Tag("spin", [Frame(coin(width), 120) for width in (4.5, 3, 1.2, 3)])], body=(4, 4, 8, 8)),
    ]


def soil(x: int, y: int) -> str:
    return "D" if noise(x // 2, y // 2) < 0.16 else "d"


def turf(x: int, y: int) -> str:
    depth = 4 + (x % 5 in (1, 2)) + (x % 8 == 2)
    return "k" if y == 0 else "g" if y < depth - 1 else "G" if y <= depth else soil(x, y)


def tiles() -> Canvas:
    """Turf, soil, and a cloud."""
    sheet = Canvas(3 * SIDE, SIDE).paste(Canvas.shaded(SIDE, SIDE, turf)).paste(Canvas.shaded(SIDE, SIDE, soil), SIDE)
    for x, y, radius in ((36, 10, 3.5), (40, 8, 5), (44, 10, 3.5)):
        sheet.oval(x, y, radius, radius * 0.8, "s")
    return sheet


def tile_at(x: int, y: int) -> int:
    if LEVEL[y][x] != "#":
        return 3 if LEVEL[y][x] == "*" else 0
    return 2 if y == 0 or LEVEL[y - 1][x] == "#" else 1


def level() -> str:
    width, height = len(LEVEL[0]), len(LEVEL)
    rows = ",\n".join(",".join(str(tile_at(x, y)) for x in range(width)) for y in range(height))
    spots = [("Start", x * SIDE + 8, y * SIDE + 16) if cell == "S" else ("Coin", x * SIDE + 8, y * SIDE + 12)
             for y, row in enumerate(LEVEL) for x, cell in enumerate(row) if cell in "So"]
    objects = "".join(f'  <object id="{number}" type="{kind}" x="{x}" y="{y}"><point/></object>\n'
                      for number, (kind, x, y) in enumerate(spots, 1))
    solid = '<properties><property name="physics" value="solid"/></properties>'
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="orthogonal" renderorder="right-down" width="{width}" height="{height}" \
tilewidth="{SIDE}" tileheight="{SIDE}" backgroundcolor="#9fd4f5" nextlayerid="3" nextobjectid="{len(spots) + 1}">
 <tileset firstgid="1" name="tiles" tilewidth="{SIDE}" tileheight="{SIDE}" tilecount="3" columns="3">
  <image source="tiles.png" width="{3 * SIDE}" height="{SIDE}"/>
  <tile id="0">{solid}</tile>
  <tile id="1">{solid}</tile>
 </tileset>
 <layer id="1" name="ground" width="{width}" height="{height}">
  <data encoding="csv">
{rows}
</data>
 </layer>
 <objectgroup id="2" name="things">
{objects} </objectgroup>
</map>
"""


def main(game: Path) -> None:
    for folder in ("sprites", "levels", "sounds"):
        (game / folder).mkdir(exist_ok=True)
    for sheet in sheets():
        write_sheet(sheet, game / "sprites", PALETTE)
    tiles().save(game / "levels/tiles.png", PALETTE)
    (game / "levels/garden.tmx").write_text(level())
    write_wav(tone(triangle, 260, 620, 0.12), game / "sounds/jump.wav")
    write_wav(tune(reed, "B5 E6-", 1400), game / "sounds/coin.wav")
    write_wav(tone(reed, 330, 80, 0.15), game / "sounds/squish.wav")


if __name__ == "__main__":
    main(Path(__file__).resolve().parent.parent)
