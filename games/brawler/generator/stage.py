"""The stage: a shrine's pier on a festival evening. Writes its layers and its Tiled map."""
import math
from pathlib import Path

from art_kit.pixels import Canvas, noise
from palette import PALETTE, dither, pick

WIDTH, HEIGHT, CELL = 576, 336, 16
HORIZON, DECK, FLOOR = 256, 288, 304  # Where the lake begins, where the pier does, and where fighters stand.
WALL_CELLS = 3
MOON = (352, 206)


def sky() -> Canvas:
    canvas = Canvas.shaded(WIDTH, HEIGHT, lambda x, y: pick(
        "0112233445567", (y / HORIZON) ** 2.1 + dither(x, y) * 0.04 + 0.2 * math.exp(-math.dist((x, y), MOON) / 60)))
    for star in range(150):
        canvas.paste(Canvas.typed(".5. 595 .5." if star % 13 == 0 else "68h"[star % 3]),
                     int(noise(star, 1) * WIDTH), int(noise(star, 2) * 205))
    canvas.oval(*MOON, 31, 31, "7")
    canvas.oval(*MOON, 29, 29, "8")
    canvas.oval(MOON[0] + 2, MOON[1] - 1, 27, 27, "9")
    for x, y, radius in ((-10, -9, 6), (9, 4, 4), (-4, 12, 5), (13, -13, 2.5), (-16, 4, 2.5)):
        canvas.oval(MOON[0] + x, MOON[1] + y, radius, radius * 0.85, "8")
        canvas.oval(MOON[0] + x - 1, MOON[1] + y + 1.4, radius - 0.8, radius * 0.85 - 0.8, "9")
    for x, y, length in ((385, 219, 44), (305, 196, 30), (170, 190, 50), (480, 170, 44), (250, 128, 56), (70, 150, 40)):
        for colour, lift in (("6" if y > 180 else "4", 1), ("4" if y > 180 else "2", 0)):
            for shift, up, share in ((0, 0, 1), (-12, 3, 0.5), (20, -3, 0.6)):
                canvas.oval(x + shift, y - up + lift, length * share, 2.4, colour)
    return canvas


def mountains() -> Canvas:
    canvas = Canvas(WIDTH, HEIGHT)
    for x in range(WIDTH):
        top = round(HORIZON - 4 - 66 * min(math.exp(-abs(x - 215) / 62), 0.88) - 34 * math.exp(-abs(x - 470) / 50)
                    + math.sin(x / 5) * 0.8)
        for y in range(top, HORIZON + 2):
            is_lit = x > 215 + 5 * math.sin(y / 4) + (y - 190) * 0.3
            has_snow = abs(x - 215) < 36 and y < 211 + 5 * math.sin(x / 2.3) + 3 * math.sin(x / 5)
            is_misty = y + 12 * dither(x, y) > 246
            canvas.dot(x, y, "4" if is_misty else "68"[is_lit] if has_snow else "23"[is_lit])
    return canvas


def roof(canvas: Canvas, x: float, y: float, half: float, rise: float, colours: str) -> None:
    """With eaves that curl up. The colours are of the tiles and of their moonlit edge."""
    for column in range(round(x - half), round(x + half) + 1):
        out = abs(column - x) / half
        top = round(y - rise * min(1, 2.6 * (1 - out) ** 1.7) - 2 * out ** 6)
        canvas.box(column, top, 1, round(y - 2 * out ** 6) - top + 1, colours[0])
        canvas.dot(column, top, colours[1])


def town() -> Canvas:
    canvas = Canvas(WIDTH, HEIGHT)
    for tree in range(110):
        x = noise(tree, 3) * WIDTH
        if not 318 < x < 384:
            canvas.oval(x, HORIZON, 9, 4 + noise(tree, 4) * 5 + abs(x - 350) / 22, "3")
    for house, x in enumerate((30, 58, 84, 118, 150, 176, 204, 236, 262, 290, 402, 470, 498, 530, 556)):
        height = 7 + int(noise(house, 5) * 7)
        canvas.box(x - 9, HORIZON - height, 19, height, "2")
        roof(canvas, x, HORIZON - height, 14, 5, "14")
        for window in range(-6, 7, 4):
            canvas.box(x + window, HORIZON - height + 3, 2, 3, "1yoy"[int(noise(house, window) * 4)])
    for storey in range(5):
        y, half = HORIZON - 13 - storey * 12, 11 - storey
        canvas.box(434 - half, y, 2 * half + 1, 13, "2")
        for window in (-5, -1, 3):
            canvas.box(434 + window, y + 2, 3, 4, "yo"[window == -1])
        roof(canvas, 434, y, half + 11, 6, "15")
    canvas.line([(434, HORIZON - 67), (434, HORIZON - 80)], "1")
    for y in range(HORIZON, HEIGHT):
        for x in range(WIDTH):
            depth = y - HORIZON
            sway = round(2 * math.sin(y * 1.9))
            mirrored = canvas.pixels.get((x + sway, HORIZON - 1 - depth), "")
            ripple = noise((x + y * 7) // 9, y)
            is_moonlit = abs(x - MOON[0] + 3 * sway) < 10 + depth * 0.5 * ripple + 10 * ripple and y % 2 == 0
            canvas.dot(x, y, "89"[ripple > 0.6] if is_moonlit else "y" if mirrored in ("y", "o") and y % 2 else
                       "2" if mirrored and ripple < 0.8 else pick("5443", depth / 30 + (ripple > 0.85) * -0.3))
    return canvas


def blossom(canvas: Canvas, x: int, way: int) -> None:
    """A cherry tree that leans the given way."""
    for step in range(90):
        canvas.oval(x + way * (step * step / 190 + 3 * math.sin(step / 9)), DECK - step, 7 - step / 18, 2, "p")
        canvas.dot(round(x + way * (step * step / 190 + 3 * math.sin(step / 9) + 5 - step / 18)), DECK - step, "r")
    canvas.line([(x + way * 14, DECK - 56), (x + way * 2, DECK - 74), (x - way * 14, DECK - 92)], "p", 3)
    for colour, shrink in (("4", 0), ("6", 2), ("7", 4.5), ("8", 7.5)):
        for tuft in range(30):
            across, up = (noise(tuft, x) * 120 - 40, noise(tuft, x, 1) * 52) if tuft > 3 else (26 + tuft * 9, 12)
            for petal in range(9):
                spread = 12 - shrink
                canvas.oval(x + way * across + (noise(tuft, petal, 2) - 0.5) * 2 * spread + shrink / 2,
                            DECK - 74 - up - abs(across - 20) ** 2 / 400 * (up < 26) - shrink * 0.8
                            + (noise(tuft, petal, 3) - 0.5) * spread, spread / 2.2, spread / 3, colour)


def shore() -> Canvas:
    canvas = Canvas(WIDTH, HEIGHT)
    blossom(canvas, 78, 1)
    blossom(canvas, WIDTH - 60, -1)
    return canvas


def lantern(canvas: Canvas, x: int, y: int, radius: int, ramp: str) -> None:
    canvas.oval(x + 0.5, y + radius + 2, radius + 1, radius * 1.2 + 1, "p")
    for ring, colour in enumerate(ramp):
        canvas.oval(x + 0.5, y + radius + 2, radius * (1 - ring / 3.4), radius * 1.2 * (1 - ring / 4.5), colour)
    for cap in (y, y + round(radius * 2.2) + 2):
        canvas.box(x - radius // 2, cap, radius // 2 * 2 + 1, 2, "p")
    canvas.box(x, y + round(radius * 2.2) + 4, 1, 3, "x")


def post(canvas: Canvas, x: int, top: int, bottom: int, ramp: str) -> None:
    for column, colour in enumerate(ramp):
        canvas.box(x - len(ramp) // 2 + column, top, 1, bottom - top, colour)


def plank_colour(x: int, y: int) -> str:
    if y >= 323:  # The pier's edge, and the piles under it.
        return "tsrrqqp"[y - 323] if y < 330 else "pqrqp"[x % 48 // 2] if x % 48 < 10 else "01"[noise(x // 7, y) > 0.7]
    across = (x - WIDTH / 2) / (1 + (y - DECK) / 90) / 17 + 0.5
    board = math.floor(across)
    if across - board < 0.07 or (y + board * 13) % 37 == 0:
        return "q"
    return pick("qrst", 0.26 + 0.42 * math.exp(-((x - WIDTH / 2) / 210) ** 2) * min(1, (y - DECK) / 12)
                + 0.1 * noise(board) + 0.1 * noise(math.floor(across * 9), y // 7))


def pier() -> Canvas:
    canvas = Canvas(WIDTH, HEIGHT)
    strings = [[(x, round(top + sag * math.sin((x - 40) / 496 * spans % 1 * math.pi))) for x in range(40, 537)]
               for top, sag, spans in ((112, 34, 1), (166, 24, 2))]
    for string in strings:
        for x, y in string[31::31][:-1]:
            canvas.oval(x + 0.5, y + 7, 10, 11, "Y")
        canvas.line(string, "p")
        for index, (x, y) in enumerate(string[31::31][:-1]):
            lantern(canvas, x, y + 1, 4, ("vxy", "yow")[index % 2])
    for y, ramp in ((DECK - 17, "pxvup"), (DECK - 7, "vup")):
        for row, colour in enumerate(ramp):
            canvas.box(0, y + row, WIDTH, 1, colour)
    for x in range(0, WIDTH + 1, 48):
        post(canvas, x + 24, DECK - 12, DECK, "puv")
        post(canvas, x, DECK - 20, DECK, "puvxp")
        canvas.paste(Canvas.typed("..p.. .pop. pmnop pmnnp .pmp."), x - 2, DECK - 25)
    canvas.paste(Canvas.shaded(WIDTH, HEIGHT - DECK, lambda x, y: plank_colour(x, y + DECK)), 0, DECK)
    gate = Canvas(WIDTH, HEIGHT)  # One end of the pier, which is a wall.
    post(gate, 36, 100, FLOOR, "puuuvvvvvxxvup")
    for y in (110, 164, FLOOR - 34):
        post(gate, 36, y, y + 3, "pmmmnnnnnoonmp")
    gate.polygon([(27, FLOOR - 14), (45, FLOOR - 14), (48, FLOOR + 2), (24, FLOOR + 2)], "2")
    gate.polygon([(38, FLOOR - 14), (45, FLOOR - 14), (48, FLOOR + 2), (40, FLOOR + 2)], "4")
    gate.line([(0, 204), (62, 204)], "p", 3)
    roof(gate, 20, 101, 56, 16, "TU")
    gate.oval(58.5, 219, 18, 20, "Y")
    lantern(gate, 58, 207, 9, "vxyo")
    return canvas.paste(gate).paste(gate.mirrored())


# From back to front, each with its parallax.
LAYERS = (("sky", sky, 0.1), ("mountains", mountains, 0.25), ("town", town, 0.45), ("trees", shore, 0.75),
          ("pier", pier, 1.0))


def map_text() -> str:
    images = "".join(f' <imagelayer id="{index + 1}" name="{name}" parallaxx="{parallax}">\n'
                     f'  <image source="pier/{name}.png" width="{WIDTH}" height="{HEIGHT}"/>\n </imagelayer>\n'
                     for index, (name, _, parallax) in enumerate(LAYERS))
    wall = WALL_CELLS * CELL
    solids = (("floor", 0, FLOOR, WIDTH, HEIGHT - FLOOR), ("left wall", 0, 0, wall, FLOOR),
              ("right wall", WIDTH - wall, 0, wall, FLOOR))
    fans = (84, 108, 131, 178, 203, 392, 417, 458, 484)
    things = [("Ring", WIDTH // 2, FLOOR), *(("Fan", x, DECK + 3) for x in fans),
              ("Bough", 130, 190), ("Bough", WIDTH - 110, 190)]
    shapes = "".join(f'  <object id="{index + 1}" name="{name}" x="{x}" y="{y}" width="{width}" height="{height}"/>\n'
                     for index, (name, x, y, width, height) in enumerate(solids))
    points = "".join(f'  <object id="{index + 4}" type="{kind}" x="{x}" y="{y}"><point/></object>\n'
                     for index, (kind, x, y) in enumerate(things))
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" renderorder="right-down" width="{WIDTH // CELL}" \
height="{HEIGHT // CELL}" tilewidth="{CELL}" tileheight="{CELL}" infinite="0" parallaxoriginx="{WIDTH // 2}" \
parallaxoriginy="0" backgroundcolor="#140f2e" nextlayerid="8" nextobjectid="{len(things) + 4}">
{images} <objectgroup id="6" name="floor and walls">
  <properties><property name="physics" value="solid"/></properties>
{shapes} </objectgroup>
 <objectgroup id="7" name="things">
{points} </objectgroup>
</map>
"""


def write_stage(game: Path) -> None:
    folder = game / "levels" / "pier"
    folder.mkdir(parents=True, exist_ok=True)
    whole = Canvas(WIDTH, HEIGHT)
    for name, paint, _ in LAYERS:
        layer = paint()
        layer.save(folder / f"{name}.png", PALETTE)
        whole.pixels.update((point, colour) for point, colour in layer.pixels.items() if colour != "Y")
    whole.crop(48, HEIGHT - 270, 480, 270).save(game / "sprites" / "backdrop.png", PALETTE)
    (game / "levels" / "pier.tmx").write_text(map_text(), encoding="utf-8")
