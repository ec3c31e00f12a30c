"""The soldier and the guns. Both turn about the middle of the chest, which is their origin."""
import math

from art_kit.aseprite import Frame, Sheet, Tag
from art_kit.pixels import Canvas

X, Y = 16, 18  # The soldier's origin, on a canvas of 32 by 32.

HEADS = {"front": """...xxxxx... ..xzzzxxx.. .xzzxxxxxX. .xzxxxxxxX. xxxxxxxxxxX XXX1111111X .X11Hw1Hw1. .Xt1CH1CH1.
                     ..tsssssst. ...tsssst..""",
         "back": """...xxxxx... ..xzzzxxx.. .xzzxxxxxX. .xzxxxxxxX. .xxxxxxxxX. xxxxxxxxXXX X111221111X .XXXXXXXXX.
                    ..mmmmmmt.. ...tttt....""",
         "out": """...xxxxx... ..xzzzxxx.. .xzzxxxxxX. .xzxxxxxxX. xxxxxxxxxxX XXX1111111X .X11231231. .Xt1321321.
                   ..tsssssst. ...tsmmst.."""}
TORSOS = {"front": ".zqqqqex. zxxqqexxX xxxxexxXX .XxxxxXX. .mmmymmm.",
          "back": ".zxqqqxx. zxopponxX xxoooonXX .XnnnnnX. .mmmmmmm."}
GUNS = {"carbine": """......33 nop3444444433335. noo2222222211113. .n.ss.21.ss ...st.21""",
        "scatter": """.....555555555554 opp3433333333332. noo2oppppo444443. nn.ssnnssn ...st""",
        "rail": """.....2CH2 .345555555C5C5C5555H. 23344444BCBCBCB3333C. 22.ss21.ss ...st""",
        "launcher": """.......33 3GGGGGyGGGGGGG44r.. 2FFFFFOFFFFFFF33rrO 1EEEEEoEEEEEEE22RR. 1DDDDss.Dss .....st"""}


def figure(view: str, stride: float | None = None, bob: int = 0, head: str = "") -> Canvas:
    """`stride` is how far through a pair of steps it is, from 0 to 1."""
    picture = Canvas(32, 32)
    for hip, phase in ((X - 3, 0.0), (X + 1, 0.5)):
        turn = 0 if stride is None else (stride + phase) * math.tau
        reach, lift = (0, 0) if stride is None else (round(2.4 * math.sin(turn)), round(max(2 * math.cos(turn), 0)))
        picture.line([(hip, Y + 2), (hip + reach, Y + 4 - lift)], "2" if phase else "1", 2)
        picture.paste(Canvas.typed("nn. mmm"), hip + reach, Y + 5 - lift)
    picture.paste(Canvas.typed(TORSOS[view]), X - 5, Y - 2 + bob)
    return picture.paste(Canvas.typed(HEADS[head or view]), X - 6, Y - 12 + bob).outlined()


def grounded(picture: Canvas, radius: float = 7) -> Canvas:
    result = Canvas(32, 32)
    result.oval(X, Y + 7, radius, 2.6, "_")
    return result.paste(picture)


def tumble(degrees: float) -> Canvas:
    curled = Canvas(32, 32)
    curled.paste(Canvas.typed(TORSOS["back"]), X - 7, Y - 1).paste(Canvas.typed("2211nm 211.nm"), X - 4, Y + 4)
    curled.paste(Canvas.typed(HEADS["front"]), X - 4, Y - 7)
    return grounded(curled.rotated(degrees, X, Y).outlined())


def soldier() -> Sheet:
    tags = []
    for view, suffix in (("front", ""), ("back", "_away")):
        tags += [Tag("stand" + suffix, [Frame(grounded(figure(view, bob=bob)), 420) for bob in (0, 1)]),
                 Tag("run" + suffix, [Frame(grounded(figure(view, step / 6, -(step % 3 == 0))), 75)
                                      for step in range(6)])]
    limp = figure("front", head="out")
    fall = [Frame(grounded(Canvas(32, 32).paste(limp.rotated(degrees, X, Y), 0, drop), 9), 60, can_be_hurt=False)
            for degrees, drop in ((-15, -3), (-45, -5), (-75, -2), (-90, 3), (-90, 1), (-90, 3))]
    cheer = [Frame(grounded(Canvas(32, 32).paste(figure("front", 0.25 if hop else None), 0, -hop)), 90)
             for hop in (0, 3, 5, 3, 0)]
    return Sheet("soldier", [*tags, Tag("roll", [Frame(tumble(step * 60), 45) for step in range(6)]),
                             Tag("down", fall, once=True), Tag("cheer", cheer)],
                 body=(X - 5, Y - 6, 10, 12), hurt=(X - 6, Y - 11, 12, 18), pivot=(X, Y))


def gun_picture(name: str) -> Canvas:
    picture = Canvas.typed(GUNS[name])
    return Canvas(picture.width + 2, 9).paste(picture, 1, 2).outlined()


def gun() -> Sheet:
    def held(name: str, kick: int = 0, blaze: float = 0) -> Frame:
        weapon = gun_picture(name)
        left = (-1 if name == "launcher" else 2) - kick
        picture, tip = Canvas(44, 20), left + 3 + weapon.width
        for colour, scale in zip("CHw" if name == "rail" else "OYw", (1, 0.72, 0.4)):
            long, wide = blaze * scale, blaze * scale * (0.7 if name == "scatter" else 0.5)
            picture.polygon([(tip - 1, 10), (tip + long * 0.4, 10 - wide), (tip + long * 0.45, 10 - wide * 0.35),
                             (tip + long * 1.2, 10), (tip + long * 0.45, 10 + wide * 0.35),
                             (tip + long * 0.4, 10 + wide)], colour)
        return Frame(picture.paste(weapon, left + 3, 6), 34)

    tags = [tag for name in GUNS for tag in (
        Tag(name, [held(name)]),
        Tag(f"{name}_fire", [held(name, 2, 11 if name == "carbine" else 14), held(name, 3, 6), held(name, 1),
                             held(name)], once=True))]
    return Sheet("gun", tags, body=(6, 9, 2, 2), pivot=(7, 10))
