#!/usr/bin/python3
"""Makes the brawler's sprites, fonts, stage and sounds, overwriting those in the game's folder.

It needs Pillow, and oggenc from vorbis-tools. From the repository's root:

    PYTHONPATH=tools games/brawler/generator/generate.py
"""
from pathlib import Path

import goro
import suzu
from art_kit.aseprite import write_sheet
from audio import write_sounds
from lettering import write_fonts
from palette import PALETTE
from parts_sheet import write_fighter
from props import prop_sheets
from stage import write_stage


def main(game: Path) -> None:
    sprites = game / "sprites"
    sprites.mkdir(exist_ok=True)
    write_fighter(suzu.SUZU, suzu.actions(), sprites)
    write_fighter(goro.GORO, goro.actions(), sprites)
    for sheet in prop_sheets():
        write_sheet(sheet, sprites, PALETTE)
    write_fonts(game / "fonts")
    write_stage(game)
    write_sounds(game / "sounds")


if __name__ == "__main__":
    main(Path(__file__).resolve().parent.parent)
