"""What the screens show: frames, hearts, portraits and the title's picture."""
import math

from art_kit.aseprite import Sheet
from art_kit.pixels import Canvas, noise
from art_kit.shading import ball, centred, dither, pick
from creatures import golem, villager
from hero import X, Y, Pose, figure
from scenery import pine
from things import HEART, chest, loop, sign


def frame(rings: str, fill: str, has_studs: bool = False) -> Canvas:
    """For nine-slicing, with a border of 6."""
    def colour_at(x: int, y: int) -> str:
        across, down = min(x, 17 - x), min(y, 17 - y)
        depth = min(across, down, across + down - 2)
        return "" if depth < 0 else "Y" if has_studs and across == down == 4 else (rings + fill * 9)[depth]
    return Canvas.shaded(18, 18, colour_at)


def skins() -> Sheet:
    return Sheet("skins", [loop("panel", [frame("Kpn", "k", has_studs=True)]), loop("button", [frame("K2", "1")]),
                           loop("lit", [frame("Ky", "R")])])


def marks() -> Sheet:
    full = centred(Canvas.typed(HEART), 11, 10)
    arrow = centred(Canvas.typed("YYYYYYy .yyyyO. ..yyO.. ...O..."), 11, 10)
    return Sheet("marks", [loop("full", [full]), loop("empty", [full.recoloured("rRPw", "1122")]),
                           loop("more", [arrow])])


def faces() -> Sheet:
    def portrait(picture: Canvas, x: int, y: int) -> Canvas:
        return picture.crop(x - 10, y - 10, 20, 20)
    people = [loop(name, (portrait(villager(name, bob), 20, 15) for bob in (0, 1)), 300)
              for name in ("elder", "merchant", "fisher")]
    return Sheet("faces", [*people, loop("hero", [portrait(figure("down", Pose()), X, Y - 11)]),
                           loop("warden", [portrait(golem(0, (0, 0), 0, 0), 32, 20)]),
                           loop("sign", [portrait(sign().tags[0].frames[0].picture, 10, 11)]),
                           loop("chest", [portrait(chest().tags[1].frames[-1].picture, 12, 16)])])


def title_picture() -> Canvas:
    """Dusk over the valley, with the beacon on its hill."""
    picture = Canvas.shaded(480, 270, lambda x, y: pick("KkUUVVRrOy", y / 225 + dither(x, y) * 0.05
                                                        + 0.1 * math.exp(-((x - 370) / 130) ** 2) * y / 200))
    for star in range(110):
        x, y = int(noise(star, 1) * 480), int(noise(star, 2) ** 1.6 * 120)
        picture.paste(Canvas.typed(".3. 3w3 .3." if star % 14 == 0 else "45v"[star % 3]), x, y)
    ball(picture, 430, 42, 15, 15, "4qYw", 0.2)

    def ridge(base: float, peaks: float, seed: int, colour: str, rim: str) -> list[int]:
        tops = [round(base - peaks * (abs((x / 70 + seed * 0.37) % 2 - 1) + 0.4 * math.sin(x / 23 + seed)
                                      + 0.12 * math.sin(x / 7))) for x in range(480)]
        for x, top in enumerate(tops):
            picture.box(x, top, 1, 270, colour)
            picture.box(x, top, 1, 1, rim)
        return tops

    ridge(200, 34, 1, "V", "v")
    ridge(216, 22, 4, "U", "V")
    tree = pine().picture.crop(0, 0, 32, 40)
    for index, top in list(enumerate(ridge(244, 8, 2, "k", "k")))[::13]:
        picture.paste(tree.recoloured("defgnm_", "kkkUkkk"), index - 16, top - 22 - int(noise(index) * 16))
    for x in range(480):
        top = round(268 - 66 * math.exp(-((x - 372) / 105) ** 2) + math.sin(x / 9))
        for y in range(top - (noise(x) < 0.3) * 2, 270):
            light = 1 - math.hypot((x - 380) / 95, (y - 200) / 42) + dither(x, y) * 0.16
            picture.dot(x, y, pick("KKdef", light + 0.2 + (y < top + 2) * 0.25))
    return picture


def title_beacon(source: Sheet) -> Sheet:
    """The lit beacon, with two heroes who look up at it."""
    pictures = []
    for step in source.tags[1].frames:
        picture = Canvas(128, 112).paste(step.picture, 24, 0)
        picture.paste(figure("side", Pose()), 32 - X, 102 - Y)
        picture.paste(figure("up", Pose()).recoloured("Xxz", "ABC"), 54 - X, 110 - Y)
        pictures.append(picture)
    return Sheet("title_beacon", [loop("lit", pictures, 83)])


def interface_sheets(beacon: Sheet) -> list[Sheet]:
    return [skins(), marks(), faces(), title_beacon(beacon)]
