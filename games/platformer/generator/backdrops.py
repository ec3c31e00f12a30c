"""The image layers behind the level. Each repeats sideways without a seam."""
import math
from dataclasses import dataclass

from art_kit.pixels import Canvas, noise

WIDTH = 512


@dataclass
class Backdrop:
    name: str
    picture: Canvas
    top: int  # Pixels down the map, as seen from the start.
    parallax: float


def sky(height: int) -> Canvas:
    def colour_at(x: int, y: int) -> str:
        dither = [[0, 8], [12, 4]][y % 2][x % 2]
        return "1234"[sum(y + dither > edge for edge in (260, 440, 510))]
    return Canvas.shaded(64, height, colour_at)


def clouds() -> Canvas:
    canvas = Canvas(WIDTH, 120)
    for x, y, puffs in ((30, 44, 6), (190, 100, 4), (290, 26, 3), (380, 72, 7)):
        cloud = Canvas(WIDTH, y)
        for colour, rise in (("5", 0), ("w", 4)):
            for puff in range(puffs):
                radius = 5 + puffs * 1.3 * math.sin((puff + 0.4) / puffs * math.pi) + 4 * noise(x, puff)
                cloud.oval(x + puff * 12 - rise / 3, y - radius / 2 - rise / 2, radius * 1.2 - rise / 3,
                           radius - rise / 3, colour)
        canvas.paste(cloud)
    return canvas


def mountains() -> Canvas:
    canvas = Canvas(WIDTH, 320)
    for peak_x, peak_y in ((150, 34), (420, 22), (60, 4), (300, 0), (235, 52), (490, 58)):
        for y in range(peak_y, canvas.height):
            drop = y - peak_y
            half_width = round(drop * 1.15 + 2 * math.sin(drop / 5 + peak_x) * min(1, drop / 8))
            ridge = round(drop * 0.2 + 3 * math.sin(drop / 4))
            for across in range(-half_width, half_width + 1):
                snowy = y < 26 + abs(across % 12 - 6)
                canvas.dot((peak_x + across) % WIDTH, y, ("54" if snowy else "mM")[across > ridge])
    return canvas


def hills(seed: int, colours: str, pines: int) -> Canvas:
    canvas = Canvas(WIDTH, 300)

    def crest(x: int) -> int:
        turn = x / WIDTH * math.tau
        return round(50 + 13 * math.sin(2 * turn + seed) + 7 * math.sin(5 * turn + 2 * seed))

    for pine in range(pines):
        x, height = int(noise(seed, pine) * WIDTH), 12 + int(noise(pine, seed, 1) * 9 * seed)
        for down in range(height + 6):
            half_width = down // 5 + down % 5 // 2
            for across in range(-half_width, half_width + 1):
                canvas.dot((x + across) % WIDTH, crest(x) - height + down, colours[1])
    for x in range(WIDTH):
        canvas.box(x, crest(x), 1, canvas.height, colours[1])
        canvas.box(x, crest(x), 1, 12, colours[0])
        for y in range(crest(x) + 12, crest(x) + 18):
            canvas.dot(x, y, colours[(x + y) % 2])
    return canvas


def backdrops(map_height: int) -> list[Backdrop]:
    return [Backdrop("sky", sky(map_height), 0, 1),
            Backdrop("clouds", clouds(), 405, 0.1),
            Backdrop("mountains", mountains(), 480, 0.2),
            Backdrop("far_hills", hills(1, "nN", 40), 510, 0.35),
            Backdrop("near_hills", hills(2, "vV", 22), 540, 0.55)]
