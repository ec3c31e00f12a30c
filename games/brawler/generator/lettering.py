"""The slanted brush letters of the title, the announcer and the timer."""
from pathlib import Path

from art_kit.pixels import Canvas
from palette import PALETTE, pick

# Strokes on a grid of 5 by 7, or 7 by 7. Each pair of digits is a column and a row, and a slash lifts the brush.
STROKES = {
    "A": "06 02 20 42 46/04 44", "B": "06 00 30 41 33 03/33 45 36 06", "C": "41 30 10 01 05 16 36 45",
    "D": "00 06 26 44 42 20 00", "E": "40 00 06 46/03 33", "F": "40 00 06/03 33", "G": "40 10 01 05 16 46 43 33",
    "H": "00 06/40 46/03 43", "I": "20 26", "J": "40 45 36 16 05", "K": "00 06/40 13 46", "L": "00 06 46",
    "M": "06 00 34 60 66", "N": "06 00 46 40", "O": "10 30 41 45 36 16 05 01 10", "P": "06 00 30 41 42 33 03",
    "Q": "10 30 41 44 26 16 05 01 10/24 46", "R": "06 00 30 41 42 33 03/23 46", "S": "40 10 01 02 13 33 44 45 36 06",
    "T": "00 40/20 26", "U": "00 05 16 36 45 40", "V": "00 03 26 43 40", "W": "00 06 32 56 60", "X": "00 46/40 06",
    "Y": "00 01 23 41 40/23 26", "Z": "00 40 06 46", "0": "10 30 41 45 36 16 05 01 10", "1": "11 20 26",
    "2": "01 10 30 41 42 05 06 46", "3": "00 30 41 42 33 23/33 44 45 36 06", "4": "00 04 44/31 36",
    "5": "40 00 03 33 44 45 36 06", "6": "30 10 01 05 16 36 45 44 33 03", "7": "00 40 41 16",
    "8": "13 02 01 10 30 41 42 33 13 04 05 16 36 45 44 33", "9": "16 36 45 41 30 10 01 02 13 43",
    "!": "20 23/26 26", ".": "26 26",
}


def letter(strokes: str, cell: tuple[int, int], step: float, brush: float) -> Canvas:
    shape = Canvas(*cell)
    for stroke in strokes.split("/"):
        corners = [complex(int(pair[0]) * 0.9 + (6 - int(pair[1])) * 0.16, int(pair[1])) * step
                   for pair in stroke.split()]
        for start, end in zip(corners, corners[1:]):
            for share in range(41):
                place = start + (end - start) * share / 40
                shape.oval(place.real + brush + 1, place.imag + brush + 1, brush, brush * 0.85, "o")
    face = Canvas.shaded(*cell, lambda x, y: "" if (x, y) not in shape.pixels else
                         "w" if (x, y - 1) not in shape.pixels and y < cell[1] / 2 else pick("oonyx", y / cell[1]))
    return Canvas(*cell).paste(shape.recoloured("o", "u"), 0, round(brush / 2)).paste(face).outlined()


def write_fonts(folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    for name, cell, step, brush in (("large", (42, 42), 5, 3.8), ("small", (20, 20), 2.2, 1.8)):
        sheet = Canvas(cell[0] * 13, cell[1] * 3)
        for index, strokes in enumerate(STROKES.values()):
            sheet.paste(letter(strokes, cell, step, brush), index % 13 * cell[0], index // 13 * cell[1])
        sheet.save(folder / f"{name}.png", PALETTE)
