"""A small canvas for pixel art."""
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

from PIL import Image

Point = tuple[int, int]

# A colour is a key of a palette. With keys of one letter, small pictures can be typed out.
Palette = Mapping[str, str]  # To hex digits: rrggbb or rrggbbaa.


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

    def polygon(self, corners: Sequence[tuple[float, float]], colour: str) -> None:
        """Fills the pixels whose centres are inside."""
        edges = list(zip(corners, [*corners[1:], corners[0]]))
        for row in range(self.height):
            y = row + 0.5
            crossings = sorted(round(x0 + (x1 - x0) * (y - y0) / (y1 - y0))
                               for (x0, y0), (x1, y1) in edges if (y0 <= y) != (y1 <= y))
            for left, right in zip(crossings[::2], crossings[1::2]):
                self.box(left, row, right - left, 1, colour)

    def paste(self, other: "Canvas", x: int = 0, y: int = 0) -> "Canvas":
        for (column, row), colour in other.pixels.items():
            self.dot(x + column, y + row, colour)
        return self

    def crop(self, x: int, y: int, width: int, height: int) -> "Canvas":
        return Canvas(width, height).paste(self, -x, -y)

    def flipped(self) -> "Canvas":
        """Upside down."""
        return Canvas.shaded(self.width, self.height, lambda x, y: self.pixels.get((x, self.height - 1 - y), ""))

    def mirrored(self) -> "Canvas":
        """Left to right."""
        return Canvas.shaded(self.width, self.height, lambda x, y: self.pixels.get((self.width - 1 - x, y), ""))

    def rotated(self, degrees: float, pivot_x: float, pivot_y: float) -> "Canvas":
        """Turned clockwise about a point, on a canvas of the same size."""
        cosine, sine = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))

        def colour_at(x: int, y: int) -> str:
            across, down = x + 0.5 - pivot_x, y + 0.5 - pivot_y
            return self.pixels.get((math.floor(pivot_x + across * cosine + down * sine),
                                    math.floor(pivot_y - across * sine + down * cosine)), "")
        return Canvas.shaded(self.width, self.height, colour_at)

    def recoloured(self, old: str, new: str) -> "Canvas":
        swap = str.maketrans(old, new)
        return Canvas.shaded(self.width, self.height, lambda x, y: self.pixels.get((x, y), "").translate(swap))

    def outlined(self, colour: str = "k") -> "Canvas":
        result = Canvas(self.width, self.height)
        for x, y in self.pixels:
            result.box(x - 1, y, 3, 1, colour)
            result.box(x, y - 1, 1, 3, colour)
        return result.paste(self)

    def save(self, path: Path, palette: Palette) -> None:
        image = Image.new("RGBA", (self.width, self.height))
        for point, colour in self.pixels.items():
            image.putpixel(point, tuple(bytes.fromhex(palette[colour].ljust(8, "f"))))
        image.save(path, optimize=True)
