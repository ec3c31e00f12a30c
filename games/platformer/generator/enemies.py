"""The three enemies, and what they throw. Each has the actions wait, walk, attack, hurt and die."""
import math

from art_kit.aseprite import Frame, Sheet, Tag
from art_kit.pixels import Canvas

SIZE = 32
EYES = {"open": "ww wk wk", "shut": ".. .. kk", "cross": "k.k .k. k.k", "angry": "k.. wkk wr."}


def puff(age: int, y: int) -> Canvas:
    canvas = Canvas(SIZE, SIZE)
    for spoke in range(7):
        angle = spoke * math.tau / 7
        centre = 16 + math.cos(angle) * (3 + 2.8 * age), y + math.sin(angle) * (2 + 2 * age)
        canvas.oval(*centre, 4.4 - age, 4.4 - age, "S")
        canvas.oval(centre[0] - 0.5, centre[1] - 0.5, 3.8 - age, 3.8 - age, "w")
    return canvas


def dying(pictures: list[Canvas], y: int) -> Tag:
    return Tag("die", [Frame(picture, 100, can_be_hurt=False) for picture in pictures]
               + [Frame(puff(age, y), 67, can_be_hurt=False) for age in range(4)], once=True)


def beetle(stride: int = 0, sag: int = 0, tilt: int = 0, eye: str = "open") -> Canvas:
    canvas, body = Canvas(SIZE, SIZE), Canvas(SIZE, SIZE)
    for leg, x in enumerate((8, 13, 18)):
        phase = (stride + 2 * leg) % 4
        foot = x + [2, 0, -2, 0][phase], 29 if phase == 3 else 30
        canvas.line([(x, 25), (x - 1, 28), foot, (foot[0] + 1, foot[1])], "S")
    body.paste(Canvas.typed("""
        .....................cc.
        .....ppppppp..........cw
        ...pppwwpppppP........cc
        ..ppwwppppPPPPP......cce
        .pppwppPPPPyyPPq..c.cce.
        .pppppPPPPPyYPPqzzccce..
        ppyyPPPPPPPPPPqqSSzcee..
        pPyYPPPyyPPPPPqSSzzzzz..
        pPPPPPPyYPPPPqqSzzzzzz..
        PPPPPPPPPPPPqqqzzzzzzz..
        qqqqqqqqqqqqqqqzzzzzz...
        .zSzzSzzSzzSzz..zzzw...."""), 4, 15 + sag)
    body.paste(Canvas.typed(EYES[eye]), 22, 22 + sag)
    return canvas.paste(body.rotated(tilt, 14, 26)).outlined()


def beetle_sheet() -> Sheet:
    on_its_back = [Canvas(SIZE, SIZE).paste(beetle(stride, eye="cross").flipped(), 0, y)
                   for stride, y in ((0, 9), (2, 12), (0, 15))]
    return Sheet("beetle", [
        Tag("wait", [Frame(beetle(1), 300), Frame(beetle(1, 1), 300), Frame(beetle(1), 300),
                     Frame(beetle(1, 1, eye="shut"), 150)]),
        Tag("walk", [Frame(beetle(stride, stride % 2), 117) for stride in range(4)]),
        Tag("attack", [Frame(beetle(stride, -1, tilt, "angry"), 83)
                       for stride, tilt in enumerate((-10, -22, -28, -22, -28, -10))], once=True),
        Tag("charge", [Frame(beetle(stride, stride % 2, 8, "angry"), 50) for stride in range(4)]),
        Tag("hurt", [Frame(beetle(3, -1, -18, "cross")), Frame(beetle(1, 1, 0, "cross"), 300)], once=True),
        dying(on_its_back, 24),
    ], body=(9, 19, 14, 13), hurt=(6, 16, 20, 16))


def puffcap(stretch: int = 0, step: int = 0, eye: str = "open", is_blowing: bool = False) -> Canvas:
    canvas = Canvas(SIZE, SIZE)
    brim, radius = 20 - stretch, 10.5 - stretch / 2
    for x, lift in ((12 + step, step < 0), (19 - step, step > 0)):
        canvas.oval(x + 0.5, 29.5 - lift, 2.6, 1.6, "b")
    canvas.oval(16, 24 - stretch / 2, 6 - stretch / 3, 5.5 + stretch / 2, "e")
    canvas.oval(17, 23.6 - stretch / 2, 5 - stretch / 3, 5 + stretch / 2, "c")
    for x in (15, 19):
        shape = Canvas.typed({"open": ".k .k", "shut": ".. kk", "cross": "k. .k k."}[eye])
        canvas.paste(shape.mirrored() if x == 19 else shape, x - (x == 15), brim + 3)
    canvas.paste(Canvas.typed("RR RR" if is_blowing else "BB"), 17, min(brim + 6, 28))
    cap = Canvas(SIZE, brim + 1)
    cap.oval(16, brim - 1, radius, 9 + stretch / 2, "R")
    cap.oval(15, brim - 3, radius - 1.5, 7 + stretch / 2, "r")
    for across, up, size in ((-0.55, 3, 1.8), (0, 7 + stretch / 2, 2), (0.5, 3, 2.2)):
        cap.oval(16 + across * radius, brim - up, size, size * 0.8, "w")
    return canvas.paste(cap.rotated(step * 3, 16, brim)).outlined()


def puffcap_sheet() -> Sheet:
    return Sheet("puffcap", [
        Tag("wait", [Frame(puffcap(), 350), Frame(puffcap(-1), 350), Frame(puffcap(), 350),
                     Frame(puffcap(-1, eye="shut"), 150)]),
        Tag("walk", [Frame(puffcap(stretch, step), 133) for stretch, step in ((0, 2), (1, 0), (0, -2), (1, 0))]),
        Tag("attack", [Frame(puffcap(-1, eye="shut"), 133), Frame(puffcap(-3, eye="shut"), 133),
                       Frame(puffcap(-4, eye="shut"), 267),
                       Frame(puffcap(5, is_blowing=True), slices={"event_throw": (16, 4, 2, 2)}),
                       Frame(puffcap(2, is_blowing=True)), Frame(puffcap(-1), 200)], once=True),
        Tag("hurt", [Frame(puffcap(3, -2, "cross")), Frame(puffcap(-2, 0, "cross"), 300)], once=True),
        dying([puffcap(stretch, eye="cross") for stretch in (-3, -7, -6)], 24),
    ], body=(10, 14, 12, 18), hurt=(7, 12, 18, 20))


def bat(degrees: int, bob: int = 0, eye: str = "yk", span: float = 1) -> Canvas:
    wing = Canvas(SIZE, SIZE)
    wing.polygon([(18 + x * span, 21 + y) for x, y in ((0, -2), (5, -5), (13, 0), (9, 0), (8, 4), (5, 2), (0, 4))], "x")
    wing.line([(18 + round(x * span), 21 + y) for x, y in ((0, -2), (5, -5), (11, -1))], "F")
    wing.line([(18 + round(x * span), 21 + y) for x, y in ((5, -4), (7, 1))], "F")
    wing = wing.rotated(degrees, 18, 21)
    body = Canvas.typed("""
        p......p pf....fp pffppffp pppppppp pppppppp ppppppPP PpwPPwPP .PPPPPP. .qPPPPq. ..y..y..""")
    for x in (1, 5):
        body.paste(Canvas.typed(eye), x, 4)
    return Canvas(SIZE, SIZE).paste(wing.mirrored().paste(wing).paste(body, 12, 16), 0, bob).outlined()


def bat_sheet() -> Sheet:
    hanging = [Canvas(SIZE, SIZE).paste(bat(80, 0, "kk", span).flipped(), 0, 11) for span in (0.45, 0.55)]
    return Sheet("bat", [
        Tag("wait", [Frame(picture, 500) for picture in hanging]),
        Tag("walk", [Frame(bat(degrees, bob), 67)
                     for degrees, bob in ((-45, 1), (-10, 0), (35, -1), (50, -2), (0, 0))]),
        Tag("attack", [Frame(bat(degrees, -1, "rw", 1.05), 50) for degrees in (-55, -25)]),
        Tag("dive", [Frame(bat(degrees, 0, "rw", 0.8).rotated(-35, 16, 21), 67) for degrees in (-70, -60)]),
        Tag("hurt", [Frame(bat(degrees, 0, "kk").rotated(-20, 16, 21)) for degrees in (-30, 20)]),
        dying([bat(40, 0, "kk", 0.8).rotated(degrees, 16, 21) for degrees in (-60, -120, -180)], 21),
    ], body=(11, 16, 10, 10), hurt=(7, 13, 18, 15), pivot=(16, 26))


def spore(turn: int) -> Canvas:
    canvas = Canvas(14, 14)
    for spike in range(6):
        angle = (spike + turn / 3) * math.tau / 6
        canvas.oval(7 + 4.2 * math.cos(angle), 7 + 4.2 * math.sin(angle), 1.2, 1.2, "y")
    canvas.oval(7, 7, 3.6, 3.6, "R")
    canvas.oval(6.5, 6.5, 2.6, 2.6, "r")
    canvas.dot(5, 5, "w")
    return canvas.outlined()


def enemy_sheets() -> list[Sheet]:
    return [beetle_sheet(), puffcap_sheet(), bat_sheet(),
            Sheet("spore", [Tag("spin", [Frame(spore(turn), 67) for turn in range(3)])], body=(4, 4, 6, 6),
                  pivot=(7, 7))]
