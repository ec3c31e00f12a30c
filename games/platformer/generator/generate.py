#!/usr/bin/python3
"""Makes the platformer's sprites, levels and sounds, overwriting those in the game's folder.

It needs Pillow, and oggenc from vorbis-tools. From the repository's root:

    PYTHONPATH=tools games/platformer/generator/generate.py
"""
from pathlib import Path

from art_kit.aseprite import write_sheet
from chiptune import write_sounds
from enemies import enemy_sheets
from hero import face_sheet, hero_sheet
from levels import write_levels
from owl import owl_sheets
from palette import PALETTE
from props import prop_sheets, shared_sheets


def write_sprites(folder: Path) -> None:
    for subfolder, sheets in (("", [hero_sheet(), face_sheet(), *shared_sheets()]), ("things", prop_sheets()),
                              ("enemies", enemy_sheets() + owl_sheets())):
        (folder / subfolder).mkdir(exist_ok=True)
        for sheet in sheets:
            write_sheet(sheet, folder / subfolder, PALETTE)


def main(game: Path) -> None:
    for name, write in (("sprites", write_sprites), ("levels", write_levels), ("sounds", write_sounds)):
        (game / name).mkdir(exist_ok=True)
        write(game / name)


if __name__ == "__main__":
    main(Path(__file__).resolve().parent.parent)
