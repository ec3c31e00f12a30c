"""Things in the levels, particles, and the pictures of the HUD."""
import math

from art_kit.aseprite import Frame, Sheet, Tag
from art_kit.pixels import Canvas, Point, noise
from palette import BRICK

HEART = Canvas.typed("""
    .rrr.rrr.
    rwwrrrrrR
    rwrrrrrrR
    rrrrrrrrR
    .rrrrrrR.
    ..rrrrR..
    ...rrR...
    ....R....
""")


def coin(turn: int) -> Canvas:
    canvas = Canvas(16, 16)
    half_width = [5, 4, 2.6, 1.2, 2.6, 4][turn]
    canvas.oval(8, 8, half_width, 6, "Y")
    canvas.oval(8 - (0.6 if turn < 4 else -0.6), 7.6, half_width - 0.6, 5.5, "y")
    if half_width > 2:
        canvas.box(8, 5, 1, 6, "Y")
    canvas.box(7, 5, 1, 5, "w")
    return canvas.outlined("d")


def flag(height: int, wave: int, colours: str) -> Canvas:
    canvas = Canvas(32, 36)
    for x in range(13):
        ripple = math.sin(x * 0.55 - wave * math.pi / 2)
        top = 35 - height + round(ripple * min(x, 5) / 4) + x // 3
        canvas.box(17 + x, top, 1, 9 - 2 * (x // 3), colours[ripple > 0.4])
    canvas.box(15, 4, 1, 30, "s")
    canvas.box(16, 4, 1, 30, "S")
    canvas.oval(16, 3, 2, 2, "y")
    canvas.oval(16, 36, 5, 4, "z")
    canvas.oval(15, 35.5, 3.5, 3, "S")
    return canvas.outlined()


def lift(spin: int) -> Canvas:
    """A plank raft with a glowing stone at each end."""
    canvas = Canvas(48, 8)
    for y, colour in enumerate("ceebBd", 1):
        inset = 1 + max(0, y - 3)
        canvas.box(inset, y, 48 - 2 * inset, 1, colour)
    for x in (15, 24, 32):
        canvas.box(x, 2, 1, 3, "B")
    for x in (8, 40):
        canvas.oval(x, 4, 4, 3.2, "z")
        canvas.oval(x, 4, 2.2, 2, "Jjij"[spin])
    return canvas.outlined()


def goal(phase: int) -> Canvas:
    """A star that floats over a plinth."""
    def star(x: int, y: int) -> str:
        across, down = x - 15.5, y - 15 - round(1.6 * math.sin(phase * math.tau / 8))
        from_tip = (math.atan2(across, -down) + math.pi / 5) % (math.tau / 5) - math.pi / 5
        distance = math.hypot(across, down)
        if distance * math.cos(abs(from_tip) - 1.1) > 5.3:
            return ""
        return "w" if distance < 2 else "y" if from_tip < 0.05 else "Y"

    canvas = Canvas.shaded(32, 40, star)
    for y, (half_width, colour) in enumerate([(8, "w"), (8, "S"), (5, "z"), (5, "s"), (5, "s"), (5, "s"), (7, "S"),
                                              (9, "s"), (9, "S")], 31):
        canvas.box(16 - half_width, y, 2 * half_width, 1, colour)
    canvas = canvas.outlined()
    for index, (x, y) in enumerate([(4, 5), (27, 22), (26, 4), (3, 23)]):
        arm = [1, 2, 1, 0, -1, -1, -1, -1][(phase - 2 * index) % 8]
        canvas.box(x - arm, y, 2 * arm + 1, 1, "w")
        canvas.box(x, y - arm, 1, 2 * arm + 1, "w")
    return canvas


def gem(shine: int) -> Canvas:
    picture = Canvas.typed("""
        ...iiiiij... ..iwiijjjJ.. .iwiijjjjJJ. iiiiiiijjJJJ jjjjjjJJJuuu .jjijjJJJuu. ..jijjJJuu..
        ...jjjJuu... ....jjJu.... .....Ju.....""")
    for x, y in picture.pixels:
        if 0 <= x + y - 5 * shine < 2:
            picture.dot(x, y, "w")
    return Canvas(16, 16).paste(picture, 2, 3 + round(math.sin(shine * math.tau / 8) * 1.4)).outlined()


def spring(height: int) -> Canvas:
    canvas = Canvas(20, 24)
    for coil in range(3):
        low, high = 20 - coil * height // 3, 20 - (coil + 1) * height // 3
        canvas.line([(13, low), (6, (low + high) // 2)], "z")
        canvas.line([(6, (low + high) // 2), (13, high)], "s")
    canvas.paste(Canvas.typed(".sSSSSSSSSSz. sSSSSSSSSSzzz"), 3, 21)
    return canvas.paste(Canvas.typed("..wwyyrryyrryy.. .wyyrryyrryyrrY. .YYRRYYRRYYRRYY."), 2, 17 - height).outlined()


def slab(shift: int) -> Canvas:
    """Three loose stones."""
    canvas = Canvas(36, 16)
    for index, (x, width, depth) in enumerate(((2, 10, 8), (12, 12, 11), (24, 10, 7))):
        piece = Canvas(width + 2, 14)
        piece.polygon([(1, 1), (width, 1), (width, depth - 2), (width - 3, depth), (3, depth + 1), (1, depth - 2)],
                      BRICK[4])
        piece.box(1, 1, width - 1, 1, "c")
        piece.box(1, 2, width - 1, 2, BRICK[5])
        piece.line([(4, 4), (5, 6), (4, depth)], BRICK[3])
        canvas.paste(piece.outlined(), x - 1, 1 + (shift if index % 2 else -shift))
    return canvas


def sign() -> Canvas:
    board = Canvas.typed("""
        .cccccccccccccc. ceeeeeddddeeeeeb ceeeeddeeddeeeeb bbbeeeeeeddeeeeb ceeeeeeddeeeebbb ceeeeeeeeeeeeeeb
        ceeeeeeddeeeeeeb .bbbbbbbbbbbbbb. .......dd .......bB .......bB .......bB .....g.bB.g ......gbBG""")
    return Canvas(20, 20).paste(board, 2, 6).outlined("d")


def chips(colours: str) -> list[Frame]:
    shapes = (".112 1122 1223 .33.", "11.. 1122 2223 .23.", ".1. 122 .3.", "1 3")
    return [Frame(Canvas(6, 6).paste(Canvas.typed(shape).recoloured("123", colours), 1, 1)) for shape in shapes]


def particle_sheet() -> Sheet:
    def blob(radius: float) -> Frame:
        canvas = Canvas(6, 6)
        canvas.oval(3, 3, radius, radius, "s")
        canvas.oval(2.6, 2.6, radius - 0.4, radius - 0.4, "w")
        return Frame(canvas)

    def typed(*shapes: str) -> list[Frame]:
        return [Frame(Canvas(6, 6).paste(Canvas.typed(shape))) for shape in shapes]

    return Sheet("particles", [
        Tag("dust", [blob(radius) for radius in (2.2, 3, 2.2, 1.6, 1.1)]),
        Tag("star", typed("..y.. ..w.. ywwwy ..w.. ..y..", ". ..y.. .ywy. ..y..", ". . ..y")),
        Tag("bubble", typed(". .AA A..A A..A .AA", ". ..A .A.A ..A")),
        Tag("rubble", chips("ceB")),
        Tag("down", typed("...ff ..fpp .fppP .pPP. P....", ". ffpp. .ppPP", ". ..fp .pP")),
    ])


# The strokes of the title's letters, on a grid of 4 by 6.
STROKES: dict[str, list[list[Point]]] = {
    "M": [[(0, 6), (0, 0), (3, 4), (6, 0), (6, 6)]],
    "E": [[(4, 0), (0, 0), (0, 6), (4, 6)], [(0, 3), (3, 3)]],
    "A": [[(0, 6), (0, 2), (1, 0), (3, 0), (4, 2), (4, 6)], [(0, 4), (4, 4)]],
    "D": [[(0, 0), (0, 6), (2, 6), (4, 4), (4, 2), (2, 0), (0, 0)]],
    "O": [[(1, 0), (3, 0), (4, 1), (4, 5), (3, 6), (1, 6), (0, 5), (0, 1), (1, 0)]],
    "W": [[(0, 0), (0, 6), (3, 2), (6, 6), (6, 0)]],
    "R": [[(0, 6), (0, 0), (3, 0), (4, 1), (4, 2), (3, 3), (0, 3)], [(2, 3), (4, 6)]],
    "U": [[(0, 0), (0, 5), (1, 6), (3, 6), (4, 5), (4, 0)]],
    "N": [[(0, 6), (0, 0), (4, 6), (4, 0)]],
}


def letter(name: str, colours: str) -> Canvas:
    shape = Canvas(40, 38)
    for stroke in STROKES[name]:
        for (x0, y0), (x1, y1) in zip(stroke, stroke[1:]):
            for step in range(21):
                x, y = x0 + (x1 - x0) * step / 20, y0 + (y1 - y0) * step / 20
                shape.oval(9 + x * 3.6 - y * 0.5, 6 + y * 3.6, 3.4, 3.4, "w")

    def colour_at(x: int, y: int) -> str:
        if (x, y) not in shape.pixels:
            return colours[3] if (x, y - 2) in shape.pixels or (x, y - 1) in shape.pixels else ""
        return "w" if (x, y - 1) not in shape.pixels else colours[min(2, int(y + 2 * noise(x // 2)) // 12)]
    return Canvas.shaded(shape.width, shape.height, colour_at).outlined().outlined()


def logo(phase: int) -> Canvas:
    canvas = Canvas(176, 76)
    for word, x, y, colours in (("MEADOW", 2, 2, "lgGh"), ("RUN", 48, 36, "yoOd")):
        for name in word:
            canvas.paste(letter(name, colours), x, y + round(1.5 * math.sin(x / 25 - phase * math.tau / 6)))
            x += 32 if name in "MW" else 25
    for x, y in ((12, 36), (130, 38)):
        canvas.paste(goal(phase).crop(0, 0, 32, 29), x, y)
    return canvas


def plate(rim: str, fill: str) -> Frame:
    """A nine-slice skin, with a border of 4."""
    corner = Canvas.typed("..kkkk .k1111 k11222 k12233 k12333 k12333").recoloured("123", rim + fill)
    canvas = Canvas(12, 12).paste(corner).paste(corner.mirrored(), 6, 0)
    return Frame(canvas.paste(canvas.flipped()))


def prop_sheets() -> list[Sheet]:
    return [
        Sheet("flag", [Tag("down", [Frame(flag(14, wave, "Sz"), 250) for wave in range(4)]),
                       Tag("up", [Frame(flag(30, wave, "rR"), 117) for wave in range(4)])], body=(8, 0, 16, 36)),
        Sheet("lift", [Tag("idle", [Frame(lift(spin), 150) for spin in range(4)])], body=(0, 0, 48, 8)),
        Sheet("goal", [Tag("idle", [Frame(goal(phase), 117) for phase in range(8)])], body=(4, 4, 24, 36)),
        Sheet("gem", [Tag("shine", [Frame(gem(shine)) for shine in range(8)])], body=(0, 0, 16, 16)),
        Sheet("spring", [Tag("ready", [Frame(spring(6))]),
                         Tag("bounce", [Frame(spring(height), 50) for height in (1, 15, 12, 4, 9, 5)], once=True)],
              body=(3, 13, 14, 11)),
        Sheet("slab", [Tag("firm", [Frame(slab(0))]), Tag("shaking", [Frame(slab(shift), 50) for shift in (1, -1)])],
              body=(2, 2, 32, 8), pivot=(18, 2)),
        Sheet("sign", [Tag("idle", [Frame(sign())])], body=(2, 4, 16, 16)),
    ]


def shared_sheets() -> list[Sheet]:
    heart = Canvas(12, 10).paste(HEART, 1, 1).outlined()
    return [
        Sheet("coin", [Tag("spin", [Frame(coin(turn), 67 if turn else 267) for turn in range(6)])],
              body=(2, 2, 12, 14)),
        Sheet("heart", [Tag("full", [Frame(heart)]), Tag("empty", [Frame(heart.recoloured("rwR", "zSD"))])]),
        Sheet("logo", [Tag("wave", [Frame(logo(phase), 150) for phase in range(6)])]),
        Sheet("plates", [Tag("panel", [plate("yO", "k")]), Tag("note", [plate("eB", "D")]),
                         Tag("button", [plate("Sz", "q")]), Tag("lit", [plate("wy", "P")])]),
        particle_sheet(),
    ]
