#!/usr/bin/python3
"""Draws the arena's sprites, map and sounds, overwriting those in the game's folder. Needs Pillow.

From the repository's root: PYTHONPATH=tools games/arena/generator/generate.py
"""
from pathlib import Path

from art_kit.aseprite import write_sheet
from art_kit.ldtk import Project
from art_kit.ldtk_defs import Kind
from art_kit.pixels import Canvas
from figures import gun, soldier
from interface import interface_sheets, little_map, logo, title_picture
from music import write_sounds
from palette import PALETTE
from props import props
from terrain import layers
from things import thing_sheets
from town import town

ENUMS = {"Crew": ["red", "blue"], "Site": ["oasis", "bazaar", "depot"], "Weapon": ["scatter", "rail", "launcher"]}


def main(game: Path) -> None:
    for folder in ("sprites", "levels", "sounds"):
        (game / folder).mkdir(exist_ok=True)
    sheets = {sheet.name: sheet for sheet in (soldier(), gun(), *thing_sheets(), *interface_sheets())}
    for sheet in sheets.values():
        write_sheet(sheet, game / "sprites", PALETTE)

    def icon(name: str, tag: int = 0) -> Canvas:
        x, y = sheets[name].pivot or (0, 0)
        return sheets[name].tags[tag].frames[0].picture.crop(x - 16, y - 32, 32, 32)

    kinds = {"Camp": Kind(None, {"crew": "LocalEnum.Crew"}), "Barrel": Kind(icon("barrel")),
             "Well": Kind(icon("well"), {"site": "LocalEnum.Site"}, is_resizable=True), "Medkit": Kind(icon("pickups")),
             "Armory": Kind(icon("pickups", 2), {"weapon": "LocalEnum.Weapon"}, is_resizable=True)}
    scenery = props()
    level = town(scenery)
    stamps = {name: (prop.picture, prop.rows_above) for name, prop in scenery.items()}
    Project("Dustwell", level.colour, layers(), ENUMS, kinds, stamps, [level]).write(game / "levels/town.ldtk", PALETTE)
    for name, picture in (("title", title_picture()), ("logo", logo()), ("map", little_map(level))):
        picture.save(game / f"sprites/{name}.png", PALETTE)
    write_sounds(game / "sounds")


if __name__ == "__main__":
    main(Path(__file__).resolve().parent.parent)
