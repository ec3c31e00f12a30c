"""What the screens show: frames, icons, the crosshair, the little map and the title's picture."""
import math

from art_kit.aseprite import Sheet
from art_kit.ldtk import Level
from art_kit.pixels import Canvas, noise
from art_kit.shading import ball, dither, pick
from figures import GUNS, X, Y, figure, gun_picture
from props import cactus, dome, palm
from terrain import GROUND, TERRAIN
from things import action, bare_gun

MAP_SCALE = 24  # Pixels of the level to one of the little map, as in screens/hud.toml.
LETTERS = {"D": "1110 1001 1001 1001 1001 1110", "U": "1001 1001 1001 1001 1001 0110",
           "S": "0111 1000 1110 0111 0001 1110", "T": "11111 00100 00100 00100 00100 00100",
           "W": "10001 10001 10101 10101 11111 01010", "E": "1111 1000 1110 1000 1000 1111",
           "L": "1000 1000 1000 1000 1000 1111"}


def frame(rings: str, fill: str) -> Canvas:
    """For nine-slicing, with a border of 4."""
    def colour_at(x: int, y: int) -> str:
        across, down = min(x, 11 - x), min(y, 11 - y)
        depth = min(across, down, across + down - 2)
        return "" if depth < 0 else (rings + fill * 6)[depth]
    return Canvas.shaded(12, 12, colour_at)


def skins() -> Sheet:
    looks = {"panel": ("Kpm", "k"), "glass": ("", ";"), "button": ("K2", "1"), "lit": ("Ky", "n"),
             "red": ("KM", "L"), "blue": ("KQ", "P"), "red_lit": ("KYy", "L"), "blue_lit": ("KYy", "P")}
    return Sheet("skins", [action(name, [frame(*look)]) for name, look in looks.items()])


def crosshair() -> Sheet:
    def picture(colour: str, gap: int, degrees: int) -> Canvas:
        result = Canvas(19, 19)
        for arm in range(4):
            across, down = math.cos(math.radians(degrees + arm * 90)), math.sin(math.radians(degrees + arm * 90))
            result.line([(9 + round(across * reach), 9 + round(down * reach)) for reach in (gap, gap + 3)], colour)
        result.dot(9, 9, colour)
        return result.outlined("K")
    return Sheet("crosshair", [action("plain", [picture("w", 4, 0)]), action("hit", [picture("y", 5, 45)])])


def icons() -> list[Sheet]:
    def small(text: str) -> Canvas:
        picture = Canvas.typed(text)
        return Canvas(11, 11).paste(picture, (11 - picture.width) // 2, (11 - picture.height) // 2).outlined("K")
    marks = {"drop": "...x... ...x... ..xzx.. .xzxxx. xzxxxxX xzxxxxX xxxxxXX .XXXXX.",
             "heart": ".NN.MM. NwNMMML NNMMMML .MMMML. ..MML.. ...L...", "you": "YYYYy .Yyy. ..y..",
             "pin": "zxx xxx xxX", "me": ".Y. YwY .Y."}
    weapons = [action(name, [Canvas(24, 11).paste(bare_gun(name).recoloured("k12", ";34"), 0, 1)]) for name in GUNS]
    boom = Canvas(24, 11).paste(small("O..y..O .OyYyO. .yYwYy. yYwwwYy .yYwYy. .OyYyO. O..y..O"), 6)
    return [Sheet("marks", [action(name, [small(text)]) for name, text in marks.items()]),
            Sheet("weapons", [*weapons, action("barrel", [boom])])]


def little_map(level: Level) -> Canvas:
    colours = {TERRAIN["water"]: "B", TERRAIN["wall"]: "q", TERRAIN["rock"]: "m", TERRAIN["solid"]: "n"}
    floors = {GROUND["grass"]: "E", GROUND["paving"]: "f", GROUND["track"]: "2"}

    def colour_at(x: int, y: int) -> str:
        cell = int((x + 0.5) * MAP_SCALE / 16), int((y + 0.5) * MAP_SCALE / 16)
        terrain, ground = (level.painted[layer].get(cell, 0) for layer in ("Terrain", "Ground"))
        return colours.get(terrain, floors.get(ground, "a"))
    return Canvas.shaded(level.size[0] * 16 // MAP_SCALE, level.size[1] * 16 // MAP_SCALE, colour_at)


def logo() -> Canvas:
    """Sand above, and water below."""
    face, left = Canvas(320, 52), 6
    for letter in "DUSTWELL":
        rows = LETTERS[letter].split()
        for y, row in enumerate(rows):
            for x in (x for x, mark in enumerate(row) if mark == "1"):
                face.oval(left + x * 6 + 4, 8 + y * 6, 5.4, 5.4, "w")
        left += len(rows[0]) * 6 + 10
    picture = Canvas(left + 2, 52)
    for x, y in face.pixels:
        picture.box(x + 1, y, 1, 5, "m")
    for x, y in face.pixels:
        level = y - 27 - 1.6 * math.sin(x / 6)
        picture.dot(x, y, pick("wYyyO", y / 28 + dither(x, y) * 0.15) if level < 0 else pick("HCCBB", level / 12))
    return picture.outlined("K").outlined("K")


def armed(ramp: str, weapon: str, bob: int = 0) -> Canvas:
    return Canvas(40, 32).paste(figure("front", bob=bob)).paste(gun_picture(weapon), X - 3, Y - 3 + bob).recoloured(
        "Xxz", ramp)


def title_picture() -> Canvas:
    """The town at sunset, with a crew on each side of it. It is drawn at half of the view's size."""
    picture = Canvas.shaded(240, 135, lambda x, y: pick("KUUVVvvrOOy", y / 100 + dither(x, y) * 0.06))
    for star in range(40):
        picture.dot(int(noise(star, 1) * 240), int(noise(star, 2) ** 1.5 * 36), "4v"[star % 2])
    ball(picture, 120, 90, 30, 30, "yYY")
    for x in range(240):
        butte = max(0.0, min(1.0, 3 * math.sin(x / 17 + 0.6) + 0.4)) * min(abs(x - 120) / 70, 1)
        picture.box(x, round(95 - butte * 22 + noise(x // 3)), 1, 60, "V")
    town = Canvas(240, 135)
    for left, width, top in ((62, 18, 88), (78, 14, 82), (92, 12, 91), (138, 16, 86), (152, 26, 90)):
        town.box(left, top, width, 20, "U")
    town.paste(dome().picture.recoloured("_", " "), 143, 68)
    town.paste(palm().picture.crop(0, 0, 48, 62), 14, 44)
    for (x, y), colour in town.pixels.items():
        picture.dot(x, y, "U" if colour not in "_ " else "")
    for x, y in ((67, 92), (83, 86), (87, 93), (143, 90), (158, 95), (169, 95)):
        picture.box(x, y, 2, 3, "y")
    for x in range(240):
        for dune, colour, rim in ((101 + math.sin(x / 19) * 1.5, "m", "o"), (129 - ((x - 120) / 31) ** 2, "k", "n")):
            picture.box(x, round(dune), 1, 40, colour)
            picture.dot(x, round(dune), rim)
    picture.paste(cactus().picture.crop(0, 0, 16, 32).recoloured("DEFG_vY", "KKkmkKK"), 220, 76)
    for x, y, weapon in ((-4, 92, "rail"), (18, 98, "scatter"), (42, 102, "carbine")):
        picture.paste(armed("LMN", weapon), x, y).paste(armed("PQS", weapon).mirrored(), 200 - x, y)
    return picture


def interface_sheets() -> list[Sheet]:
    crews = [action(name, (armed(ramp, "carbine", bob).crop(6, 3, 28, 24) for bob in (0, 1)), 400)
             for name, ramp in (("red", "LMN"), ("neutral", "Xxz"), ("blue", "PQS"))]
    return [skins(), crosshair(), *icons(), Sheet("crews", crews)]
