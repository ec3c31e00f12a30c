"""The game's palette, and a small canvas that draws with it."""
import math
from collections.abc import Callable, Iterable
from pathlib import Path

from PIL import Image

Point = tuple[int, int]

# Each colour is one letter, so that small pictures can be typed out.
PALETTE = {
    "k": "2b1f3aff",  # ink
    "w": "fffaf0ff", "c": "ffe3b8ff",  # white, cream
    "y": "ffd84dff", "Y": "e8a02eff",  # gold
    "o": "f58b3cff", "O": "bf542cff",  # fur
    "r": "ec4a5aff", "R": "a32b50ff",  # red
    "p": "b07ae0ff", "P": "7347b0ff", "q": "4a2f7dff",  # purple
    "t": "4a8fe0ff", "T": "2f56a3ff",  # blue
    "l": "b4e05aff", "g": "6fbf4aff", "G": "3f9450ff", "h": "2a6650ff",  # grass
    "e": "d9a066ff", "b": "a86c48ff", "B": "85503dff", "d": "5e3a3aff", "D": "46303cff",  # earth and wood
    "s": "d5dde8ff", "S": "98a3bdff", "z": "646b8cff",  # steel and stone
    "a": "4aa8e8b0", "A": "a8e4ffd0",  # water
    "1": "62b0f0ff", "2": "7cc2f5ff", "3": "98d3f7ff", "4": "b8e4f7ff", "5": "dcf3faff",  # sky
    "m": "9dbde3ff", "M": "88a6d6ff", "n": "93d1b4ff", "N": "7dbfa6ff", "v": "64ab8fff", "V": "559a85ff",  # distance
}


def noise(*numbers: int) -> float:
    """A repeatable scatter in [0, 1)."""
    state = 0x9E3779B9
    for number in numbers:
        state = (state ^ number & 0xFFFFFFFF) * 0x85EBCA6B & 0xFFFFFFFF
        state = (state ^ state >> 15) * 0xC2B2AE35 & 0xFFFFFFFF
        state ^= state >> 13
    return state / 2**32


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.pixels: dict[Point, str] = {}

    @staticmethod
    def typed(text: str) -> "Canvas":
        """A picture from rows of palette letters, in which a dot is clear."""
        rows = text.split()
        return Canvas.shaded(max(map(len, rows)), len(rows), lambda x, y: rows[y][x:x + 1].strip("."))

    @staticmethod
    def shaded(width: int, height: int, colour_at: Callable[[int, int], str]) -> "Canvas":
        canvas = Canvas(width, height)
        for y in range(height):
            for x in range(width):
                canvas.dot(x, y, colour_at(x, y))
        return canvas

    def dot(self, x: int, y: int, colour: str) -> None:
        if colour and 0 <= x < self.width and 0 <= y < self.height:
            self.pixels[x, y] = colour

    def box(self, x: int, y: int, width: int, height: int, colour: str) -> None:
        for row in range(y, y + height):
            for column in range(x, x + width):
                self.dot(column, row, colour)

    def line(self, points: Iterable[Point], colour: str, thickness: int = 1) -> None:
        corners = list(points)
        for (x0, y0), (x1, y1) in zip(corners, corners[1:]):
            steps = max(abs(x1 - x0), abs(y1 - y0), 1)
            for step in range(steps + 1):
                self.box(round(x0 + (x1 - x0) * step / steps), round(y0 + (y1 - y0) * step / steps),
                         thickness, thickness, colour)

    def oval(self, x: float, y: float, radius_x: float, radius_y: float, colour: str) -> None:
        for row in range(math.floor(y - radius_y), math.ceil(y + radius_y)):
            for column in range(math.floor(x - radius_x), math.ceil(x + radius_x)):
                if math.hypot((column + 0.5 - x) / radius_x, (row + 0.5 - y) / radius_y) <= 1:
                    self.dot(column, row, colour)

    def paste(self, other: "Canvas", x: int = 0, y: int = 0) -> "Canvas":
        for (column, row), colour in other.pixels.items():
            self.dot(x + column, y + row, colour)
        return self

    def crop(self, x: int, y: int, width: int, height: int) -> "Canvas":
        return Canvas(width, height).paste(self, -x, -y)

    def flipped(self) -> "Canvas":
        """Upside down."""
        return Canvas.shaded(self.width, self.height, lambda x, y: self.pixels.get((x, self.height - 1 - y), ""))

    def recoloured(self, old: str, new: str) -> "Canvas":
        swap = str.maketrans(old, new)
        return Canvas.shaded(self.width, self.height, lambda x, y: self.pixels.get((x, y), "").translate(swap))

    def outlined(self, colour: str = "k") -> "Canvas":
        result = Canvas(self.width, self.height)
        for x, y in self.pixels:
            result.box(x - 1, y, 3, 1, colour)
            result.box(x, y - 1, 1, 3, colour)
        return result.paste(self)

    def save(self, path: Path) -> None:
        image = Image.new("RGBA", (self.width, self.height))
        for point, colour in self.pixels.items():
            image.putpixel(point, tuple(bytes.fromhex(PALETTE[colour])))
        image.save(path, optimize=True)
