"""Every colour of the game. A ramp is a string of keys, from dark to light."""
from art_kit.pixels import Canvas

# Each fighter has colours of their own, so that the palettes in game.toml can change one without the other.
PALETTE = {
    "k": "1a1026", "w": "fffaf0",
    "a": "b8665a", "b": "e8a07a", "c": "ffd6ac",  # Suzu's skin,
    "d": "7a1f4d", "e": "d03a62", "f": "ff8a7a",  # hair,
    "g": "8f8fc0", "h": "d5d8f0",  # jacket
    "i": "1c4a8a", "j": "2a86c8", "l": "5cd0f0",  # and trousers.
    "m": "b0641e", "n": "f0a830", "o": "ffe27a",  # Gold.
    "A": "6e1c3a", "B": "b5303c", "C": "e8583f", "D": "ff9660",  # Goro's skin,
    "E": "8a86b0", "F": "d0cfe6", "G": "fdfbff",  # mane,
    "H": "1f4a44", "I": "2f7d52", "J": "6bb85c",  # trousers
    "P": "2e2244", "Q": "5a4a80",  # and beads.
    "0": "140f2e", "1": "1e1842", "2": "2b2258", "3": "3d2c6e", "4": "553a82",  # The night,
    "5": "774a92", "6": "a05c9c", "7": "cf77a2", "8": "f2a0a8", "9": "ffd9c0",  # and what is left of the day.
    "p": "2a1a30", "q": "45283c", "r": "5f3946", "s": "7d4e50", "t": "a06a58",  # Wood.
    "u": "5c1a38", "v": "8f2a3e", "x": "c8483e", "y": "ff8c42",  # Lacquer and lanterns.
    "T": "17304a", "U": "24506a",  # Roof tiles.
    "V": "7cf5e4", "W": "2fb8c8",  # Foxfire.
    "X": "140f2e70", "Y": "ff9c5026", "Z": "140f2ee0",  # A shadow, a glow and a panel.
    "R": "5c1a3860", "S": "fffaf060",  # The shade and shine on a gauge.
}


def pick(ramp: str, share: float) -> str:
    return ramp[max(0, min(int(share * len(ramp)), len(ramp) - 1))]


def dither(x: int, y: int) -> float:
    """An ordered pattern, from -0.5 to 0.5."""
    return ((0, 8, 2, 10), (12, 4, 14, 6), (3, 11, 1, 9), (15, 7, 13, 5))[y % 4][x % 4] / 16 - 0.47


def bounds(picture: Canvas) -> tuple[int, int, int, int]:
    columns, rows = [x for x, _ in picture.pixels], [y for _, y in picture.pixels]
    return min(columns), min(rows), max(columns) - min(columns) + 1, max(rows) - min(rows) + 1
