"""The hero, put together from a head, a body, hands, boots and a sword, seen from three sides."""
import math
from dataclasses import dataclass

from art_kit.aseprite import Box, Frame, Sheet, Tag
from art_kit.pixels import Canvas, Point

SIZE = 56
X, Y = 28, 36  # Of the point between the feet.

HEADS = {side: Canvas.typed(text) for side, text in {
    "down": """......zx.... ....zzxxx... ..zzxxxxxxX. .zxxxxxxxxxX .zxXmnnnmXxX zxXnoonoonXX zxnosnssnsnX
               xxnskssksnxX xXssksskssXX .XXtssssstX. ..XXXtttXX..""",
    "up": """.....zx..... ...zzxxxx... ..zxxxxxxxX. .zzxxxxxxxxX .zxxxxxxxxxX zxxxxzxxxxXX zxxxxzxxxxXX
             xxxxxzxXxXXX xXxxxxxXXXXX .XXXxxXXXXX. ..XXXxXXXX..""",
    "side": """.zzx........ xxxzzzxx.... X.Xxxxxxxx.. ..zxxxxxxxx. .zxxxxXmnnnn .zxxxXnoonon .xxxxXnosnsn
               .xxxXXnssks. .XxxXXssskss ..XXXXtssst. ...XXXXttt.."""}.items()}
BODIES = {side: Canvas.typed(text) for side, text in {
    "down": ".yYYyyyO. zxxyOxxxX zxxOxxxxX xnnnynnnX zxxxxxxXX",
    "up": ".yyyyyyO. zxxxxyOxX zxxxxxOxX zxxxxxxXX xxXxxXxXX",
    "side": "..yyYYyy. .yOxxxxx. .zxxxxxX. .xnnnnny. zxxxxxXX."}.items()}
FORWARD = {"side": 0, "down": 90, "up": -90}
BLADES: dict[str, Box] = {"side": (X + 1, Y - 18, 22, 24), "down": (X - 15, Y - 5, 30, 21),
                          "up": (X - 15, Y - 28, 30, 23)}


@dataclass
class Pose:
    stride: float = 0  # From -1 to 1.
    bob: int = 0
    lean: int = 0
    sword: float | None = None  # Degrees from straight ahead.
    smear: float = 0            # Degrees that the blade has just swept.
    hands_up: bool = False
    eyes_shut: bool = False


def swoosh(middle: Point, degrees: float, smear: float) -> Canvas:
    def colour_at(x: int, y: int) -> str:
        across, down = x - middle[0], (y - middle[1]) * 1.05
        behind = (degrees - math.degrees(math.atan2(down, across))) % 360 / smear
        inside = 22 - math.hypot(across, down)
        return "" if behind > 1 or not 0 < inside < 9 * (1 - behind) + 0.6 else "w" if inside < 3.5 else "D"
    return Canvas.shaded(SIZE, SIZE, colour_at)


def figure(side: str, pose: Pose, heads: dict[str, Canvas] = HEADS, bodies: dict[str, Canvas] = BODIES,
           limbs: str = "snm") -> Canvas:
    """`limbs` are the colours of a hand, a boot, and the further boot."""
    ahead = math.radians(FORWARD[side])
    x, y = X + round(math.cos(ahead) * pose.lean), Y + pose.bob + round(math.sin(ahead) * pose.lean / 2)
    body = Canvas(SIZE, SIZE)
    for leg in (-1, 1):
        step = round(pose.stride * leg * 2.4)
        if side == "side":
            body.box(X - 2 + step, Y - 4 - (step < -1), 3 + (step >= 0), 3, limbs[1 if leg > 0 else 2])
        else:
            body.box(X - 2 + leg * 2, Y - 5, 3, 4 + min(step, 0), limbs[1 if step >= 0 else 2])
    body.paste(bodies[side], x - 5, y - 8)
    head = Canvas(12, 11).paste(heads[side])
    if pose.eyes_shut:
        for place in [place for place, colour in head.pixels.items() if colour == "k" and place[1] == 7]:
            head.dot(*place, "s")
    body.paste(head, x - 6, y - 19)
    for arm in (1,) if side == "side" else (-1, 1):
        swing = round(-pose.stride * arm * 2)
        if pose.hands_up:
            body.box(x - 1 + arm * 7, y - 13, 2, 2, limbs[0])
            body.box(x - 1 + arm * 6, y - 11, 2, 3, "x")
        elif pose.sword is None:
            body.box(*((x - 1 + swing, y - 6) if side == "side" else (x - 1 + arm * 5 - (arm > 0), y - 6 + swing // 2)),
                     2, 2, limbs[0])
    picture, weapon = Canvas(SIZE, SIZE), Canvas(SIZE, SIZE)
    if pose.sword is None:
        return body.outlined()
    turn = ahead + math.radians(pose.sword)

    def along(length: float, aside: float = 0) -> Point:
        return (round(x - 1 + math.cos(turn) * length - math.sin(turn) * aside),
                round(y - 8 + math.sin(turn) * length + math.cos(turn) * aside))
    weapon.line([along(8), along(18)], "4", 2)
    weapon.line([along(8), along(19)], "w")
    weapon.line([along(8, -2), along(8, 2)], "y", 2)
    weapon.box(*along(5), 2, 2, limbs[0])
    if pose.smear:
        picture = swoosh((x, y - 7), math.degrees(turn), pose.smear)
    for part in (weapon, body) if math.sin(turn) < -0.3 else (body, weapon):
        picture.paste(part.outlined())
    return picture


def walk(side: str, heads: dict[str, Canvas] = HEADS, bodies: dict[str, Canvas] = BODIES, limbs: str = "snm",
         milliseconds: int = 83) -> Tag:
    return Tag(f"walk_{side}", [Frame(figure(side, Pose(stride, bob), heads, bodies, limbs), milliseconds)
                                for stride, bob in ((1, 0), (0.5, -1), (-0.4, -1), (-1, 0), (-0.5, -1), (0.4, -1))])


def shrunk(picture: Canvas, scale: float) -> Canvas:
    return Canvas.shaded(SIZE, SIZE, lambda x, y: picture.pixels.get(
        (round(X + (x - X) / scale), round(Y - 4 + (y - Y + 4) / scale)), ""))


def hero_sheet() -> Sheet:
    tags = []
    for side in ("down", "up", "side"):
        rest, low = figure(side, Pose()), figure(side, Pose(bob=1))
        tags += [
            Tag(f"idle_{side}", [Frame(rest, 600), Frame(low, 500), Frame(rest, 500),
                                 Frame(figure(side, Pose(eyes_shut=True)), 100), Frame(low, 500)]),
            walk(side),
            Tag(f"jump_{side}", [Frame(figure(side, Pose(1, -1, hands_up=side != "side")), 250),
                                 Frame(figure(side, Pose(-0.6)))], once=True),
            Tag(f"swing_{side}", [Frame(figure(side, Pose(-0.5, 0, -1, -95)), 33),
                                  Frame(figure(side, Pose(1, 1, 1, 0, 95)), 50, BLADES[side]),
                                  Frame(figure(side, Pose(1, 1, 2, 65, 140)), 67, BLADES[side]),
                                  Frame(figure(side, Pose(0.6, 0, 1, 80, 35)), 100)], once=True),
            Tag(f"hurt_{side}", [Frame(figure(side, Pose(-1, 1, -2, hands_up=side != "side", eyes_shut=True)))])]
    flail = [figure("down", Pose(stride, hands_up=True, eyes_shut=True)) for stride in (1, -1)]
    lying = Canvas(SIZE, SIZE).paste(figure("down", Pose(eyes_shut=True)).rotated(90, X, Y - 8), 0, 3)
    tags += [Tag("fall", [Frame(shrunk(flail[step % 2], 1 - step * 0.17), 83) for step in range(6)], once=True),
             Tag("cheer", [Frame(figure("down", Pose(bob=bob, hands_up=True)), 250) for bob in (0, -1)]),
             Tag("faint", [*(Frame(figure(side, Pose(eyes_shut=True))) for side in ("side", "up", "down")),
                           Frame(lying)], once=True)]
    return Sheet("hero", tags, body=(X - 5, Y - 8, 10, 8), pivot=(X, Y))
