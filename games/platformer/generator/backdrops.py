"""The image layers behind the levels. Each repeats sideways without a seam."""
import math
from collections.abc import Sequence
from dataclasses import dataclass

from art_kit.pixels import Canvas, noise
from palette import DAY, DEPTHS, DUSK, HILLS, NIGHT, PEAKS, PILLARS

WIDTH = 512


@dataclass
class Backdrop:
    name: str
    picture: Canvas
    top: int  # Pixels below the middle of the view, when that is at the level's eye line.
    parallax: float
    rise: float = 0.5  # Its parallax up and down, as a share of that sideways.


def wrapped(wide: Canvas) -> Canvas:
    """Brings what was drawn beyond the right edge round to the left."""
    return wide.crop(0, 0, WIDTH, wide.height).paste(wide, -WIDTH, 0)


def sky(colours: Sequence[str], edges: Sequence[int], height: int, width: int = 64) -> Canvas:
    """Bands of colour that meet in a few combed lines."""
    canvas = Canvas(width, height)
    for y in range(height):
        band = sum(y >= edge or y in (edge - 2, edge - 3, edge - 6) for edge in edges)
        canvas.box(0, y, width, 1, colours[band])
    return canvas


def clouds() -> Canvas:
    canvas = Canvas(WIDTH, 120)
    for x, y, puffs in ((40, 54, 6), (190, 100, 4), (290, 30, 3), (370, 78, 7)):
        cloud = Canvas(WIDTH, y)
        for colour, rise in ((DAY[4], 0), (DAY[5], 2), ("w", 6)):
            for puff in range(puffs):
                radius = 4 + puffs * 1.2 * math.sin((puff + 0.4) / puffs * math.pi) + 6 * noise(x, puff)
                cloud.oval(x + puff * 15 - rise / 3, y - radius * 0.6 - rise / 2, radius * 1.15 - rise / 3,
                           radius - rise / 3, colour)
        canvas.paste(cloud)
    return canvas


def mountains() -> Canvas:
    canvas = Canvas(WIDTH, 190)
    for peak_x, peak_y in ((150, 34), (420, 22), (60, 4), (300, 0), (235, 52), (490, 58)):
        for y in range(peak_y, canvas.height):
            drop = y - peak_y
            half_width = round(drop * 1.15 + 2 * math.sin(drop / 5 + peak_x) * min(1, drop / 8))
            ridge = round(drop * 0.2 + 3 * math.sin(drop / 4))
            for across in range(-half_width, half_width + 1):
                snowy = y < 26 + abs(across % 12 - 6)
                canvas.dot((peak_x + across) % WIDTH, y, (["w", DAY[4]] if snowy else PEAKS)[across > ridge])
    return canvas


def hills(seed: int, colours: Sequence[str], pines: int) -> Canvas:
    canvas = Canvas(WIDTH, 170)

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


def billows(seed: int, colours: Sequence[str], radius: int, height: int) -> Canvas:
    """A bank of treetops or of cloud, with a lit rim."""
    canvas = Canvas(2 * WIDTH, height)
    count = WIDTH // radius
    for puff in sorted(range(count), key=lambda puff: noise(seed, puff, 2)):
        x, size = 2 * radius + puff * WIDTH / count, radius * (0.7 + 0.6 * noise(seed, puff))
        y = radius * (2 + 0.6 * math.sin(x / WIDTH * 3 * math.tau + seed) + 0.6 * noise(seed, puff, 2))
        canvas.oval(x, y, size * 1.2, size, colours[0])
        canvas.oval(x + 1, y + 3, size * 1.2, size, colours[1])
    canvas = wrapped(canvas)
    floor = round(2.9 * radius)
    canvas.box(0, floor, WIDTH, height, colours[1])
    for x, y in list(canvas.pixels):
        if y < floor and (x, y + 1) not in canvas.pixels:  # No gaps under a puff.
            canvas.box(x, y + 1, 1, floor - y, colours[1])
    return canvas


def cavern(seed: int, colours: Sequence[str], gap: int, count: int) -> Canvas:
    """A roof and a floor, with dripstones that sometimes meet."""
    canvas = Canvas(2 * WIDTH, 400)
    for spire in range(count):
        x = 40 + (spire + 0.7 * noise(seed, spire)) * WIDTH / count
        girth, waist = 12 + 16 * noise(spire, seed, 1), 190 + 40 * noise(seed, spire, 2)
        parting = [-0.22, 0.35, 0.6, 0.15, 0.7][spire % 5]
        for y in range(200 - gap - 30, 200 + gap + 30):
            reach = abs(y - waist) / gap
            half = round(girth * (reach ** 1.7 - parting) + 2 * noise(spire, y // 7, seed))
            canvas.box(round(x) - half, y, 2 * half, 1, colours[0])
            canvas.box(round(x) - half, y, min(half // 2 + 1, 5) if half > 0 else 0, 1, colours[1])
    canvas = wrapped(canvas)
    for x in range(WIDTH):
        swell = round(8 * math.sin(x / WIDTH * 5 * math.tau + seed) + 3 * noise(x // 5, seed))
        canvas.box(x, 0, 1, 200 - gap - swell, colours[0])
        canvas.box(x, 200 + gap - swell, 1, 200, colours[0])
    for glint in range(30):
        x, y = int(noise(glint, seed, 4) * (WIDTH - 3)), 60 + int(noise(seed, glint, 5) * 280)
        if (x, y) in canvas.pixels:
            canvas.paste(Canvas.typed(".u. uJu .u." if glint % 3 else ".q. qxq .q."), x, y)
    return canvas


def sunset() -> Canvas:
    canvas = sky(DUSK, (70, 105, 135, 162, 187, 210, 232), 340, WIDTH)
    canvas.oval(96, 222, 41, 41, DUSK[7])
    canvas.oval(96, 222, 35, 35, "c")
    canvas.oval(96, 222, 29, 29, "w")
    for star in range(40):
        canvas.dot(int(noise(star, 1) * WIDTH), int(noise(star, 2) * 100), DUSK[4] if star % 3 else "c")
    return canvas


def night() -> Canvas:
    canvas = sky(NIGHT, (35, 70, 100, 128, 154, 178, 200), 280, WIDTH)
    for star in range(110):
        x, y = int(noise(star, 1) * WIDTH), int(noise(star, 2) * 180)
        canvas.paste(Canvas.typed("S" if star % 3 else "w" if star % 15 else ".z. zwz .z."), x, y)
    for radius, colour in ((72, NIGHT[4]), (62, NIGHT[6]), (54, "s")):
        canvas.oval(240, 98, radius, radius, colour)
    canvas.oval(237, 96, 50, 51, "w")
    for x, y, radius in ((218, 76, 9), (256, 110, 12), (226, 120, 5), (258, 70, 5), (204, 102, 4), (240, 88, 3)):
        canvas.oval(x, y, radius, radius * 0.9, "s")
    return canvas


def wisps(colours: Sequence[str]) -> Canvas:
    canvas = Canvas(2 * WIDTH, 110)
    for wisp in range(7):
        x, y, length = 70 + wisp * 73, 10 + noise(wisp, 7) * 88, 26 + noise(wisp, 8) * 34
        for colour, rise in zip(colours, (0, 1.5)):
            canvas.oval(x, y - rise, length, 3, colour)
            canvas.oval(x + length / 3, y - 4 - rise, length / 2, 3.5, colour)
    return wrapped(canvas)


def spires(seed: int, colours: Sequence[str], scale: float) -> Canvas:
    """Far towers, and the viaduct between them."""
    wall, rim, lamp = colours
    canvas = Canvas(2 * WIDTH, 220)
    canvas.box(0, 118, WIDTH, 110, wall)
    for x in range(0, WIDTH, 32):
        canvas.box(x, 115, 5, 3, wall)
        canvas.box(x + 16, 115, 5, 3, wall)
    for x, y in list(canvas.pixels):
        if math.hypot(x % 32 - 15.5, max(0, 138 - y)) < 11:
            del canvas.pixels[x, y]
    for tower in range(9):
        x = 30 + tower // 3 * 171 + tower % 3 * round(17 * scale) + round(30 * noise(seed, tower // 3))
        half, top = round((5 + 4 * noise(tower, seed)) * scale), round([78, 42, 66][tower % 3] + 24 * noise(tower, 3))
        canvas.box(x - half, top, 2 * half, 220, wall)
        canvas.box(x + half - 2, top, 2, 118 - top, rim)
        canvas.box(x - half - 2, top, 2 * half + 4, 5, wall)
        canvas.polygon([(x - half - 3, top), (x, top - 4 * half), (x + half + 3, top)], rim)
        canvas.polygon([(x - half - 3, top), (x, top - 4 * half), (x + half - 1, top)], wall)
        for y in range(top + 10, 112, 19):
            canvas.box(x - 1, y, 2, 4, lamp)
    return wrapped(canvas)


def meadow_backdrops() -> list[Backdrop]:
    return [Backdrop("sky", sky(DAY, (50, 95, 130, 160, 185), 330), -190, 0.1),
            Backdrop("clouds", clouds(), -150, 0.1, 1),
            Backdrop("mountains", mountains(), -85, 0.18, 0.7),
            Backdrop("far_hills", hills(1, HILLS[0:2], 40), -52, 0.3, 0.6),
            Backdrop("near_hills", hills(2, HILLS[2:4], 22), -28, 0.42, 0.55),
            Backdrop("woods", billows(3, HILLS[4:6], 14, 190), 14, 0.6, 0.6)]


def grotto_backdrops() -> list[Backdrop]:
    glow = [*DEPTHS, *DEPTHS[-2::-1]]
    return [Backdrop("glow", sky(glow, (50, 80, 105, 130, 155, 205, 230, 255, 280, 305), 340), -170, 0.05),
            Backdrop("far_pillars", cavern(1, PILLARS[0:2], 70, 15), -200, 0.2, 0.4),
            Backdrop("pillars", cavern(2, PILLARS[2:4], 100, 10), -200, 0.35, 0.4),
            Backdrop("near_pillars", cavern(3, PILLARS[4:6], 135, 5), -200, 0.55, 0.4)]


def keep_backdrops() -> list[Backdrop]:
    return [Backdrop("sky", sunset(), -200, 0.02, 3),
            Backdrop("wisps", wisps([DUSK[6], DUSK[3]]), -110, 0.08, 1),
            Backdrop("far_clouds", billows(1, [DUSK[7], DUSK[6]], 10, 120), 22, 0.12, 0.7),
            Backdrop("spires", spires(1, [DUSK[3], DUSK[5], DUSK[7]], 1), -70, 0.22, 0.5),
            Backdrop("clouds", billows(2, [DUSK[6], DUSK[4]], 15, 110), 48, 0.35, 0.4),
            Backdrop("near_clouds", billows(4, [DUSK[4], DUSK[2]], 20, 110), 66, 0.55, 0.4)]


def roost_backdrops() -> list[Backdrop]:
    return [Backdrop("sky", night(), -136, 1, 1),
            Backdrop("wisps", wisps([NIGHT[7], NIGHT[4]]), -70, 0.9, 1),
            Backdrop("spires", spires(2, [NIGHT[2], NIGHT[4], "Y"], 1), -40, 0.8, 1),
            Backdrop("clouds", billows(2, [NIGHT[7], NIGHT[5]], 15, 90), 46, 0.7, 1)]
