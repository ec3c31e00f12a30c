"""The Owl King, posed from parts, and his missiles."""
import math

from art_kit.aseprite import Frame, Sheet, Tag
from art_kit.pixels import Canvas

WIDTH, HEIGHT = 112, 88
MIDDLE = WIDTH // 2
CROWN = Canvas.typed("""
    w......w......w
    y.....yyy.....Y
    yy....yyy....yY
    yyy..yyyyy..yyY
    ywyyyyyryyyyyyY
    yyyyyyrwRyyyyYY
    yyyyyyyRyyyyyYY
    YYYYYYYYYYYYYYY""")


def quill(canvas: Canvas, x: float, y: float, degrees: float, length: float, colours: str) -> None:
    """A feather from its root: an edge, a vane and a tip."""
    cosine, sine = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    for colour, half, start in ((colours[0], 4, 0.0), (colours[1], 2.9, 0.0), (colours[2], 2.9, 0.72)):
        outline = [(length * start, -half * (0.6 + start / 2)), (length * 0.72, -half), (length + half - 4, -1),
                   (length + half - 4, 1), (length * 0.72, half), (length * start, half * (0.6 + start / 2))]
        canvas.polygon([(x + a * cosine - b * sine, y + a * sine + b * cosine) for a, b in outline], colour)


def wing(degrees: float, spread: float, y: int) -> Canvas:
    """The right one, whose arm points that way from the shoulder."""
    canvas = Canvas(WIDTH, HEIGHT)
    arm = math.cos(math.radians(degrees)) * 17 * spread, math.sin(math.radians(degrees)) * 17 * spread
    for length, colours in ((25, "qPp"), (13, "Ppf")):
        for index in range(6, -1, -1):
            share = 1 - index / 7
            quill(canvas, MIDDLE + 11 + arm[0] * share, y + arm[1] * share, degrees + index * 15 * spread,
                  length * (1 - index * 0.045), colours)
    canvas.line([(MIDDLE + 10, y - 2), (round(MIDDLE + 10 + arm[0]), round(y - 2 + arm[1]))], "p", 3)
    return canvas


def head(eyes: str, is_beak_open: bool) -> Canvas:
    half = Canvas(44, 40)
    half.polygon([(26, 14), (42, 4), (39, 12), (41, 12), (36, 22)], "P")
    half.oval(22, 24, 17, 13, "P")
    half.oval(22, 22, 15, 10.5, "p")
    half.oval(29, 25, 8, 8.5, "e")
    half.oval(28.5, 24.5, 7.3, 7.5, "c")
    if eyes in ("open", "fierce"):
        half.oval(29, 25, 5.2, 5.2, "k")
        half.oval(29, 25, 4.2, 4.2, "r" if eyes == "fierce" else "y")
        half.oval(28.5, 25, 1.2 if eyes == "fierce" else 2, 2.6, "y" if eyes == "fierce" else "k")
        half.polygon([(22, 24), (22, 20), (39, 12), (35, 19)], "q")
        half.line([(23, 20), (37, 13)], "w")
    elif eyes == "shut":
        half.line([(25, 26), (28, 27), (31, 26), (33, 24)], "k")
    else:
        half.line([(26, 22), (32, 28)], "k")
        half.line([(26, 28), (32, 22)], "k")
    half = half.crop(22, 0, 22, 40)
    canvas = Canvas(44, 40).paste(half, 22, 0).paste(half.mirrored())
    beak = ".yyyY. yyyyYY kyyYYk kRyYRk kRrrRk .kRRk. ..YY.." if is_beak_open else ".yyyY. yyyyYY dyyYYd .dyYd. ..dd.."
    return canvas.paste(Canvas.typed(beak), 19, 27)


def owl(degrees: float, spread: float = 1, bob: int = 0, squash: int = 0, eyes: str = "open",
        is_hooting: bool = False, tilt: int = 0) -> Canvas:
    canvas = Canvas(WIDTH, HEIGHT)
    floor = HEIGHT - 1 + bob
    wings = wing(degrees, spread, floor - 29 + squash)
    wings.paste(wings.mirrored())
    if spread > 0.3:
        canvas.paste(wings)
    canvas.oval(MIDDLE, floor - 19 + squash / 2, 16 + squash / 3, 17 - squash / 2, "P")
    canvas.oval(MIDDLE, floor - 16 + squash / 2, 11 + squash / 3, 13 - squash / 2, "S")
    canvas.oval(MIDDLE - 0.5, floor - 17 + squash / 2, 10 + squash / 3, 12 - squash / 2, "s")
    for x, y in ((-7, 17), (-2, 17), (3, 17), (-5, 13), (1, 13), (-2, 9)):
        canvas.paste(Canvas.typed("z..z .zz."), MIDDLE + x, floor - y + squash // 3)
    for x in (-11, 4):
        canvas.paste(Canvas.typed("..yyY.. .yyyyY. yYyYyYy w.dwd.w"), MIDDLE + x, floor - 4)
    if spread <= 0.3:
        canvas.paste(wings)
    crowned = Canvas(WIDTH, HEIGHT).paste(head(eyes, is_hooting), MIDDLE - 22, floor - 59 + squash)
    crowned.paste(Canvas(17, 10).paste(CROWN, 1, 1).outlined(), MIDDLE - 8, floor - 55 + squash)
    return canvas.paste(crowned.rotated(tilt, MIDDLE, floor - 28 + squash)).outlined()


def gliding(beat: int) -> Canvas:
    """Low and flat, so that it can be jumped."""
    canvas = Canvas(WIDTH, HEIGHT)
    for degrees in (165, 180, 195):
        quill(canvas, MIDDLE - 16, 74, degrees + beat, 22, "qPp")
    canvas.oval(MIDDLE - 4, 74, 21, 11, "P")
    canvas.oval(MIDDLE - 2, 79, 16, 6, "s")
    canvas.paste(Canvas.typed("yyY.... .yyyyY. ..wYwYw"), MIDDLE - 16, 83)
    for length, colours in ((34, "qPp"), (18, "Ppf")):
        for index in range(5):
            quill(canvas, MIDDLE - 2 + index, 72 - index * 2, 178 + index * (8 + beat / 3), length + index, colours)
    canvas.paste(head("fierce", True), MIDDLE - 9, 47)
    return canvas.paste(Canvas(17, 10).paste(CROWN, 1, 1).outlined(), MIDDLE + 3, 51).outlined()


def dazed(phase: int) -> Canvas:
    canvas = owl(55, 0.3, 0, 7, "cross", False, [-9, 0, 9, 0][phase])
    for star in range(3):
        angle = (star + phase / 4) * math.tau / 3
        canvas.paste(Canvas.typed("..y.. .ywy. ywwwy .ywy. ..y.."), MIDDLE - 2 + round(20 * math.cos(angle)),
                     33 + round(4 * math.sin(angle)))
    return canvas


def feather() -> Canvas:
    canvas = Canvas(22, 12)
    quill(canvas, 17, 6, 180, 15, "Ffw")
    canvas.line([(6, 5), (20, 5)], "w")
    return canvas.outlined()


def shockwave(phase: int) -> Canvas:
    canvas = Canvas(28, 20)
    for colour, size in (("x", 1), ("F", 0.8), ("f", 0.55), ("w", 0.3)):
        crest = [(-22, 0), (-15, 6 + phase), (-13, 4), (-8, 12 - phase), (-7, 9), (1, 16 + phase),
                 (0, 11), (4, 5), (3, 0)]
        canvas.polygon([(22 + x * size, 20 - y * size) for x, y in crest], colour)
    return canvas


def owl_sheets() -> list[Sheet]:
    beats = ((-55, 0), (-25, -1), (15, -3), (40, -4), (10, -3), (-30, -1))
    low = {"body": (MIDDLE - 18, HEIGHT - 22, 44, 20), "hurt": (MIDDLE - 20, HEIGHT - 28, 48, 28)}
    return [Sheet("owl", [
        Tag("wait", [Frame(owl(82, 0.1, 0, sag, "shut"), 500) for sag in (1, 2)]),
        Tag("hoot", [Frame(owl(degrees, 1, 0, -1, "fierce", True, tilt), 67)
                     for degrees, tilt in ((-50, -3), (-44, 3))]),
        Tag("fly", [Frame(owl(degrees, 1, bob), 83) for degrees, bob in beats]),
        Tag("throw", [Frame(owl(-60, 0.8, 0, -1, "fierce"), 150), Frame(owl(-80, 0.6, 0, -2, "fierce"), 250),
                      Frame(owl(25, 1, -2, 2, "fierce", True), slices={"event_throw": (MIDDLE, 60, 2, 2)}),
                      Frame(owl(45, 0.8, -3, 1, "open", True), 133), Frame(owl(-10, 1, -1), 133)], once=True),
        Tag("glide", [Frame(gliding(beat), 67, slices=low) for beat in (-4, 4)]),
        Tag("drop", [Frame(owl(degrees, 0.5, 0, -3, "fierce", True), 50) for degrees in (-78, -70)]),
        Tag("dazed", [Frame(dazed(phase), 133) for phase in range(4)]),
        Tag("die", [Frame(owl(degrees, 0.9, 0, 0, "cross", True, tilt), 83, can_be_hurt=False)
                    for degrees, tilt in ((-50, -10), (20, 10))]),
    ], body=(MIDDLE - 13, HEIGHT - 42, 26, 42), hurt=(MIDDLE - 18, HEIGHT - 48, 36, 48)),
        Sheet("feather", [Tag("fly", [Frame(feather())])], body=(8, 3, 6, 6), pivot=(11, 6)),
        Sheet("shockwave", [Tag("roll", [Frame(shockwave(phase), 50) for phase in (0, 2, -1)])], body=(12, 9, 12, 11))]
