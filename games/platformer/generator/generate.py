#!/usr/bin/python3
"""Draws the platformer's sprites, level and sounds, overwriting those in the game's folder. Needs Pillow."""
from pathlib import Path

from art_kit.aseprite import write_sheet
from palette import PALETTE
from chiptune import write_sounds
from hero import hero_sheet
from meadow import write_level
from props import prop_sheets


def main(game: Path) -> None:
    for folder in ("sprites", "levels", "sounds"):
        (game / folder).mkdir(exist_ok=True)
    for sheet in (hero_sheet(), *prop_sheets()):
        write_sheet(sheet, game / "sprites", PALETTE)
    write_level(game / "levels")
    write_sounds(game / "sounds")


if __name__ == "__main__":
    main(Path(__file__).resolve().parent.parent)
