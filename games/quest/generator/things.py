"""Items, and the things in a room that move or change."""
import math
from collections.abc import Iterable

from art_kit.aseprite import Frame, Sheet, Tag
from art_kit.pixels import Canvas, noise
from art_kit.shading import ball, block, centred, dither, flame, shadowed
from terrain import masonry

HEART = ".rr...rr. rPwr.rrrR rPrrrrrrR rrrrrrrrR .rrrrrrR. ..rrrrR.. ...rrR... ....R...."
ITEMS = {
    "potion": """...poon... ...5ww4... ....54.... ...5..4... .55rrrr44. 5rPwrrrrR4 5rPrrrrrR4 5rrrrrrRR4
                 .4rrrRRR4. ..444444..""",
    "charm": """..yy...yy.. .y..y.y..O. .y...y...O. ..yyyYyOO.. .yrrryrrRO. yrPwrrrrrRO yrPrrrrrrRO .yrrrrrrRO.
                ..yrrrrRO.. ...OrrRO... ....ORO.... .....O.....""",
    "blade": """.........wwD ........wwDC .......wwDC. ......wwDC.. .....wwDC... .y..wwDC.... .yywwDC..... ..yyDC......
                ..nyyO...... .non.OO..... yon......... Oy..........""",
    "key": "..YYyy.. .Yy..yO. .y.vv.O. .yy..OO. ..yyOO.. ...yO... ...yO... ...yOyy. ...yO... ...yOyy. ...OO...",
    "heart": HEART,
}


def loop(name: str, pictures: Iterable[Canvas], milliseconds: int = 100, once: bool = False) -> Tag:
    return Tag(name, [Frame(picture, milliseconds) for picture in pictures], once)


def coin(turn: float) -> Canvas:
    picture, half = Canvas(16, 16), max(abs(math.cos(turn * math.pi)) * 4.2, 1.2)
    ball(picture, 8, 10, half, 4.6, "OyyY")
    if half > 3:
        picture.box(7, 8, 1, 4, "Y")
        picture.box(8, 8, 1, 4, "O")
    return picture.outlined("m")


def ember(phase: float) -> Canvas:
    picture = Canvas(16, 16)
    flame(picture, 8, 14, 5.5, 13, phase)
    return picture.outlined("R")


def items() -> Sheet:
    return Sheet("items", [loop("coin", (coin(turn / 6) for turn in range(6))),
                           loop("ember", (ember(phase / 6) for phase in range(6))),
                           *(loop(name, [centred(Canvas.typed(text), 16, 16)]) for name, text in ITEMS.items())])


def chest() -> Sheet:
    def drawn(lid: int) -> Canvas:
        picture = Canvas(24, 28)
        block(picture, 3, 17, 18, 9, "mno")
        top = 10 - lid
        block(picture, 3, top, 18, 9 - lid // 3, "mnn" if lid > 4 else "nop")
        if lid:
            picture.box(4, top + 9 - lid // 3, 16, lid - 2 + lid // 3, "K" if lid > 4 else "Y")
        for x in (5, 17):
            picture.box(x, top, 2, 8 - lid // 3, "O" if lid > 4 else "y")
            picture.box(x, 19, 2, 7, "O")
        picture.box(3, 18, 18, 1, "y" if lid else "m")
        picture.paste(Canvas.typed("YYyy YkkO yykO .OO."), 10, 16 if lid == 0 else 19)
        return shadowed(picture.outlined(), 11, 3)
    return Sheet("chest", [loop("shut", [drawn(0)]), loop("open", map(drawn, (3, 7, 6)), 83, once=True)])


def breakables() -> Sheet:
    bush, pot = Canvas(20, 20), Canvas(20, 20)
    for x, y in ((6, 13), (14, 13), (10, 14), (7, 8), (13, 8)):
        ball(bush, x, y, 4.5, 4.2, "efhi", 0.4)
    for x, y in ((5, 9), (12, 6), (14, 12), (8, 14)):
        bush.paste(Canvas.typed("Pr rR"), x, y)
    ball(pot, 10, 12, 6.5, 6.2, "nopq")
    pot.paste(Canvas.typed("B.BB.BB.BB.A .B..B..B..A."), 4, 12)
    pot.oval(10, 6, 4.5, 2.6, "q")
    pot.oval(10, 6, 3, 1.4, "m")
    return Sheet("breakables", [loop("bush", [shadowed(bush.outlined("d"), 9, 3)]),
                                loop("pot", [shadowed(pot.outlined(), 8, 3)])])


def sign() -> Sheet:
    picture = Canvas(20, 22)
    block(picture, 8, 2, 4, 18, "mno")
    block(picture, 2, 4, 16, 10, "npq")
    picture.paste(Canvas.typed("nnn.nnnn.nn ........... nn.nnn.nnn."), 4, 7)
    return Sheet("sign", [loop("idle", [shadowed(picture.outlined(), 6)])])


def glowing(width: int, height: int, y: float, radius: float) -> Canvas:
    def colour_at(column: int, row: int) -> str:
        share = math.hypot(column + 0.5 - width / 2, row + 0.5 - y) / radius + dither(column, row) * 0.08
        return ";" if share < 0.6 else ":" if share < 1 else ""
    return Canvas.shaded(width, height, colour_at)


def brazier() -> Sheet:
    def drawn(phase: float) -> Canvas:
        stand = Canvas(56, 56).paste(Canvas.typed("""4554444332 .34433322. ..233221.. ....32.... ....32.... ...4332...
                                                     ..443322.."""), 23, 31).outlined()
        flame(stand, 28, 30, 4.5, 13, phase)
        return glowing(56, 56, 28, 25 + math.sin(phase * math.tau)).paste(stand)
    return Sheet("brazier", [loop("burn", (drawn(phase / 6) for phase in range(6)))], body=(23, 32, 10, 8),
                 pivot=(28, 40))


def beacon() -> Sheet:
    def drawn(phase: float | None) -> Canvas:
        stone = Canvas(96, 104)
        for y, radius, height in ((84, 23, 5), (79, 16, 5)):
            stone.oval(48, y + height - 2, radius, radius * 0.38, "2")
            stone.oval(48, y - 1, radius, radius * 0.38, "5")
            stone.oval(48, y - 0.5, radius - 1, radius * 0.38 - 1, "4")
        stone.paste(Canvas.shaded(16, 26, lambda x, y: masonry(x, y, "2345" if x < 11 else "1233")), 40, 54)
        stone.paste(Canvas.typed("..y.. .yy.. .yYyO yYYyO .yyO.").recoloured("yYO", "122" if phase is None else "yYO"),
                    45, 66)
        bowl = Canvas(96, 104)
        ball(bowl, 48, 47, 16, 11, "mnoOy")
        bowl = Canvas(96, 104).paste(bowl.crop(0, 47, 96, 20), 0, 47)
        bowl.oval(48, 47, 17, 5, "y")
        bowl.oval(48, 47, 14, 3.4, "k" if phase is None else "r")
        for x in (41, 47, 54):
            ball(bowl, x, 47, 3.5, 2.4, "123" if phase is None else "rOy")
        picture = stone.outlined().paste(bowl.outlined())
        if phase is None:
            return picture
        flame(picture, 48, 48, 13, 40, phase)
        return glowing(96, 104, 44, 43 + math.sin(phase * math.tau) * 1.5).paste(picture)
    return Sheet("beacon", [loop("cold", [drawn(None)]), loop("lit", (drawn(phase / 8) for phase in range(8)), 83)],
                 body=(27, 76, 42, 19), pivot=(48, 96))


def gate() -> Sheet:
    def drawn(gap: int) -> Canvas:
        def colour_at(x: int, y: int) -> str:
            across = abs(x - 11.5) - gap
            if across < 0 or y < 12 and math.hypot(x - 11.5, y - 11.5) > 12:
                return ""
            return "k" if across < 1 else "32"[x % 4 == 1] if y % 14 in (10,
                                                                         11) else "m" if int(across) % 4 == 0 else "n"
        picture = Canvas.shaded(24, 31, colour_at)
        lock = Canvas.typed("..4444.. .4....3. .4....3. YYyyyyyO YyykkyyO yyykkyyO yyyykyOO .OOOOOO.")
        return picture.paste(centred(lock, 10, 10), 7, 12) if gap == 0 else picture
    return Sheet("gate", [loop("locked", [drawn(0)]), loop("open", map(drawn, (1, 3, 6, 9, 11)), 120, once=True)])


def bars() -> Sheet:
    """One cell's worth of spikes, which sink into the ground."""
    def drawn(height: int) -> Canvas:
        picture = Canvas(16, 28)
        for x, base in ((1, 18), (9, 18), (1, 26), (9, 26)):
            picture.oval(x + 3, base, 4, 2, "_")
            picture.oval(x + 3, base - 0.5, 2.5, 1.5, "k")
            if height:
                spike = Canvas.typed("..kk.. .kw4k. .kw4k. " + "k5w43k " + ".k53k. " * 12)
                picture.paste(spike.crop(0, 0, 6, height), x, base - height)
        return picture
    return Sheet("bars", [loop("raised", [drawn(15)]), loop("sunk", map(drawn, (12, 8, 4, 0)), once=True)])


def lever() -> Sheet:
    def drawn(lean: int) -> Canvas:
        picture = Canvas(20, 22)
        picture.line([(9, 15), (9 + lean, 6 + abs(lean) // 3)], "p", 2)
        ball(picture, 10 + lean, 5 + abs(lean) // 3, 2.6, 2.6, "efh" if lean > 0 else "RrP")
        block(picture, 3, 14, 14, 6, "235")
        picture.box(6, 15, 8, 2, "k")
        return shadowed(picture.outlined(), 9)
    return Sheet("lever", [loop("set", [drawn(-5)]), loop("pulled", map(drawn, (-2, 2, 5)), 67, once=True)])


def shots() -> Sheet:
    def orb(phase: int) -> Canvas:
        picture = Canvas(16, 16)
        ball(picture, 8, 11, 3.4 + phase % 2 * 0.6, 3.4 + phase % 2 * 0.6, "VvPw")
        return picture.outlined("U")
    return Sheet("shots", [loop("orb", map(orb, range(2)), 67),
                           loop("fire", (ember(phase / 4) for phase in range(4)), 67)])


def effects() -> Sheet:
    def poof(step: int) -> Canvas:
        picture = Canvas(32, 32)
        for puff in range(7):
            turn, size = puff * math.tau / 7, (5.5 - step) * (0.8 + noise(puff) * 0.4)
            ball(picture, 16 + math.cos(turn) * (3 + step * 2.4), 16 + math.sin(turn) * (3 + step * 2.2), size, size,
                 "v45w")
        return picture

    def ring(step: int, colour: str) -> Canvas:
        return Canvas.shaded(32, 32, lambda x, y: colour if abs(math.hypot(x - 15.5, (y - 24) * 2) - 2 - step * 2) < 0.8
                             and noise(x // 2, y) > step * 0.15 else "")

    def star(size: int) -> Canvas:
        return Canvas.shaded(32, 32, lambda x, y: "" if (shape := math.sqrt(abs(x - 16)) + math.sqrt(abs(y - 16))) >
                             math.sqrt(size) else "w" if shape < math.sqrt(size) - 0.7 else "y")
    return Sheet("effects", [loop("poof", map(poof, range(5)), once=True),
                             loop("star", map(star, (7, 12, 8, 3)), once=True),
                             Tag("ripple", [*(Frame(ring(step, "DDCCC"[step]), 170) for step in range(5)),
                                            Frame(Canvas(32, 32), 1500)])])


def thing_sheets() -> list[Sheet]:
    return [items(), chest(), breakables(), sign(), brazier(), beacon(), gate(), bars(), lever(), shots(), effects()]
