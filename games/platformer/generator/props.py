"""Every sprite sheet but the hero's."""
import math

from art_kit.aseprite import Frame, Sheet, Tag
from art_kit.pixels import Canvas

BEETLE = Canvas.typed("""
    .................c
    ....pppppp.......c
    ..ppwwppppPP....cc
    .ppwpppPPPPPq..cc.
    .pppPPPPyyPPqzzce.
    ppPyyPPPyyPPqzzzz.
    pPPyyPPPPPPPqzwrz.
    PPPPPPPPPPPqqzwkz.
    qqqqqqqqqqqqzzzzz.
    .SSzSSzSSzSS..zz..
""")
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


def beetle(stride: int) -> Canvas:
    canvas = Canvas(24, 16)
    for leg, x in enumerate((5, 9, 13)):
        phase = (stride + 2 * leg) % 4
        canvas.line([(x, 11), (x + [1, 0, -1, 0][phase], 13 if phase == 3 else 14)], "z")
    return canvas.paste(BEETLE, 3, 2 + stride % 2).outlined()


def puff(size: int) -> Canvas:
    canvas = Canvas(24, 16)
    for spoke in range(7):
        angle = spoke * math.tau / 7
        x, y = 12 + math.cos(angle) * (3 + 2.5 * size), 9 + math.sin(angle) * (2 + 1.5 * size)
        canvas.oval(x, y, 3.2 - size, 3.2 - size, "s")
        canvas.oval(x - 0.5, y - 0.5, 2.6 - size, 2.6 - size, "w")
    return canvas


def beetle_sheet() -> Sheet:
    on_its_back = [Canvas(24, 16).paste(beetle(stride).flipped(), 0, 1) for stride in (0, 2, 0)]
    return Sheet("beetle", [
        Tag("walk", [Frame(beetle(stride), 117) for stride in range(4)]),
        Tag("hurt", [Frame(beetle(1).recoloured("pPqzSy", "wwssww"), 67),
                     Frame(beetle(3).recoloured("pPq", "crR"), 100)]),
        Tag("die", [Frame(picture, 83, can_be_hurt=False) for picture in on_its_back + [puff(n) for n in range(3)]],
            once=True),
    ], body=(5, 4, 14, 12), hurt=(4, 3, 16, 13))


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
        canvas.oval(x, 4, 2.2, 2, "t2A2"[spin])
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


def prop_sheets() -> list[Sheet]:
    heart = Canvas(12, 10).paste(HEART, 1, 1).outlined()
    return [
        beetle_sheet(),
        Sheet("coin", [Tag("spin", [Frame(coin(turn)) for turn in range(6)])], body=(2, 2, 12, 14)),
        Sheet("flag", [Tag("down", [Frame(flag(14, wave, "Sz"), 250) for wave in range(4)]),
                       Tag("up", [Frame(flag(30, wave, "rR"), 117) for wave in range(4)])], body=(8, 0, 16, 36)),
        Sheet("lift", [Tag("idle", [Frame(lift(spin), 150) for spin in range(4)])], body=(0, 0, 48, 8)),
        Sheet("goal", [Tag("idle", [Frame(goal(phase), 117) for phase in range(8)])], body=(4, 4, 24, 36)),
        Sheet("heart", [Tag("full", [Frame(heart)]), Tag("empty", [Frame(heart.recoloured("rwR", "zSD"))])]),
    ]
