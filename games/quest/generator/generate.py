#!/usr/bin/python3
"""Draws the quest's sprites, rooms and sounds, overwriting those in the game's folder. Needs Pillow.

From the repository's root: PYTHONPATH=tools games/quest/generator/generate.py
"""
from pathlib import Path

from art_kit.aseprite import Sheet, write_sheet
from art_kit.pixels import Canvas
from creatures import creature_sheets
from hero import hero_sheet
from interface import interface_sheets, title_picture
from ldtk_project import write_project
from music import write_sounds
from palette import PALETTE
from things import thing_sheets


def icon(sheet: Sheet, tag: int = 0) -> Canvas:
    """A sheet's first picture, cut off at its origin and padded to whole cells."""
    picture = sheet.tags[tag].frames[0].picture
    x, y = sheet.pivot or (picture.width // 2, picture.height)
    width, height = -(-picture.width // 16) * 16, -(-y // 16) * 16
    return picture.crop(x - width // 2, y - height, width, height)


def main(game: Path) -> None:
    for folder in ("sprites", "levels", "sounds"):
        (game / folder).mkdir(exist_ok=True)
    sheets = {sheet.name: sheet for sheet in (hero_sheet(), *creature_sheets(), *thing_sheets())}
    for sheet in (*sheets.values(), *interface_sheets(sheets["beacon"])):
        write_sheet(sheet, game / "sprites", PALETTE)
    title_picture().save(game / "sprites/title.png", PALETTE)
    icons = {name.capitalize(): icon(sheet) for name, sheet in sheets.items()
             if name not in ("hero", "items", "breakables", "shots", "effects")}
    write_project(game / "levels", icons | {"Start": icon(sheets["hero"]), "Bush": icon(sheets["breakables"]),
                                            "Pot": icon(sheets["breakables"], 1)})
    write_sounds(game / "sounds")


if __name__ == "__main__":
    main(Path(__file__).resolve().parent.parent)
