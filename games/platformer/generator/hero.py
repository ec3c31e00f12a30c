"""The hero, a fox with a sword, posed from parts. Points are relative to the feet."""
import math
from dataclasses import dataclass

from art_kit.aseprite import Frame, Sheet, Tag
from art_kit.pixels import Canvas, Point

WIDTH, HEIGHT = 56, 36
FEET_X, FEET_Y = WIDTH // 2, HEIGHT

HEAD = Canvas.typed("""
    .d......d....
    .od....do....
    .oco..oco....
    .oooooooo....
    Oooooooooo...
    Ooooooooooo..
    Oooooooooooo.
    cOccoooocccck
    .ccccccccccc.
    ..OOcccccc...
""")
BACK_OF_HEAD = Canvas.typed("""
    .d........d.
    .dd......dd.
    .OoO....OoO.
    .oooooooooo.
    .oooooooooo.
    .oooooooooo.
    cooooooooooc
    cOooooooooOc
    .cOOooooOOc.
    ...OOOOOO...
""")
TUNIC = Canvas.typed("""
    rrrrrrr
    RRrrrRt
    Ttttttt
    Ttttttt
    ddddydd
    Ttttttt
""")
EYES = {"open": Canvas.typed("k...k k...k"), "shut": Canvas.typed("...... kk..kk"),
        "wide": Canvas.typed("wk..wk ww..ww"), "glad": Canvas.typed("kk..kk")}


@dataclass
class Pose:
    lean: Point = (0, 0)  # Of everything above the hips.
    near_foot: Point = (-3, 0)
    far_foot: Point = (1, 0)
    near_hand: Point = (-3, -6)
    far_hand: Point = (4, -6)
    tail_lift: int = 3
    eyes: str = "open"
    sword_degrees: int | None = None
    trail_degrees: tuple[int, int] | None = None


def at(point: Point, offset: Point = (0, 0)) -> Point:
    return FEET_X + point[0] + offset[0], FEET_Y + point[1] + offset[1]


def draw_leg(canvas: Canvas, hip: Point, foot: Point, colour: str) -> None:
    x, y = at(foot, (0, -3))
    canvas.line([hip, (x, y)], colour, 2)
    canvas.box(x, y + 1, 3, 1, "d")


def draw_tail(canvas: Canvas, pose: Pose) -> None:
    x, y = at((-4, -6), pose.lean)
    for step, (radius, colour) in enumerate([(1.5, "O"), (2.3, "O"), (2.7, "o"), (2.4, "o"), (1.6, "c")]):
        canvas.oval(x - step * 1.7, y - pose.tail_lift * (step / 4) ** 2, radius, radius, colour)


def draw_sword(canvas: Canvas, hand: Point, degrees: int) -> None:
    cosine, sine = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))

    def along(forward: float, sideways: float = 0) -> Point:
        return round(hand[0] + forward * cosine - sideways * sine), round(hand[1] + forward * sine + sideways * cosine)

    canvas.line([along(2), along(11)], "S", 2)
    canvas.line([along(2), along(12)], "w")
    canvas.line([along(2, -2), along(2, 2)], "y")


def trail(start: int, end: int) -> Canvas:
    """The crescent that the blade leaves, thickest just behind it."""
    def colour_at(x: int, y: int) -> str:
        across, down = (x - FEET_X - 2) / 22, (y - FEET_Y + 12) / 17
        progress = (math.degrees(math.atan2(down, across)) - start) / (end - start)
        depth = 1 - math.hypot(across, down)
        if not (0 <= progress <= 1 and 0 <= depth <= 0.04 + 0.3 * math.sin(progress ** 2 * 2.7)):
            return ""
        return "w" if depth < 0.16 else "A"
    return Canvas.shaded(WIDTH, HEIGHT, colour_at)


def draw(pose: Pose) -> Canvas:
    canvas = Canvas(WIDTH, HEIGHT)
    draw_tail(canvas, pose)
    canvas.line([at((1, -9), pose.lean), at(pose.far_hand, (-1, -1))], "O", 2)
    draw_leg(canvas, at((0, -5), (0, pose.lean[1])), pose.far_foot, "O")
    draw_leg(canvas, at((-3, -5), (0, pose.lean[1])), pose.near_foot, "o")
    canvas.paste(TUNIC, *at((-4, -11), pose.lean))
    canvas.paste(HEAD, *at((-5, -21), pose.lean))
    canvas.paste(EYES[pose.eyes], *at((-1, -16), pose.lean))
    hand = at(pose.near_hand, (-1, -1))
    canvas.line([at((-2, -9), pose.lean), hand], "T", 2)
    if pose.sword_degrees is not None:
        draw_sword(canvas, hand, pose.sword_degrees)
    canvas.box(*hand, 2, 2, "c")
    behind = trail(*pose.trail_degrees) if pose.trail_degrees else Canvas(WIDTH, HEIGHT)
    return behind.paste(canvas.outlined())


def running(frame: int) -> Canvas:
    feet = [(3, 0), (0, 0), (-4, 0), (-7, -2), (-3, -3), (3, -3)]
    swing = round(4 * math.cos(frame * math.pi / 3))
    return draw(Pose(lean=(1, [0, 1, -1][frame % 3]), near_foot=feet[frame], far_foot=feet[(frame + 3) % 6],
                     near_hand=(-swing, -7), far_hand=(2 + swing, -8), tail_lift=[1, 3, 0][frame % 3]))


def climbing(frame: int) -> Canvas:
    reach = [2, 0, -2, 0][frame]
    canvas = Canvas(WIDTH, HEIGHT)
    for x, foot_x, lift in ((-8, -4, reach), (6, 2, -reach)):
        canvas.line([at((foot_x, -10)), at((x, -12)), at((x, -15 - lift))], "O", 2)
        canvas.box(*at((x, -16 - lift)), 2, 2, "c")
        canvas.line([at((foot_x, -6)), at((foot_x, -4 + min(lift, 1)))], "o", 2)
        canvas.box(*at((foot_x, -3 + min(lift, 1))), 2, 1, "d")
    canvas.paste(Canvas.typed("rrrrrrrr TRRrrRRT TttttttT TttttttT dddddddd TttttttT"), *at((-4, -11)))
    canvas.paste(BACK_OF_HEAD, *at((-6, -21)))
    canvas.oval(FEET_X + reach / 2, FEET_Y - 5, 2, 3, "o")
    canvas.oval(FEET_X + reach / 2, FEET_Y - 2.5, 1.5, 1.5, "c")
    return canvas.outlined()


def swimming(frame: int) -> Canvas:
    turn = frame * math.pi / 2
    kick, paddle = round(2 * math.sin(turn)), round(3 * math.cos(turn))
    return draw(Pose((3, 2), (-7, -2 + kick), (-5, -2 - kick), (7 + paddle, -6 + kick), (8 - paddle, -7), 2 + kick))


def in_bubble(wobble: int) -> Canvas:
    def film(x: int, y: int) -> str:
        across, down = (x + 0.5 - FEET_X) / (16 + wobble), (y + 0.5 - FEET_Y + 17) / (16 - wobble)
        reach = math.hypot(across, down)
        shine = 0.72 < reach < 0.84 and across < -0.25 and down < -0.35
        return "" if reach > 1 else "w" if shine else "A" if reach > 0.92 else "9"
    curled = draw(Pose((0, 1), (0, -1), (3, -2), (2, -6), (4, -7), 6, "shut"))
    return Canvas.shaded(WIDTH, HEIGHT, film).paste(curled, 1, -5)


def swing_frames() -> list[Frame]:
    reach = (FEET_X, FEET_Y - 28, 26, 28)

    def lunge(hand: Point, degrees: int, sweep: tuple[int, int] | None) -> Canvas:
        return draw(Pose((2, 1), (-6, 0), (4, 0), hand, (-3, -7), 6, "open", degrees, sweep))

    return [Frame(draw(Pose((-1, 0), near_hand=(-6, -12), far_hand=(4, -9), tail_lift=-1, sword_degrees=-125)), 50),
            Frame(lunge((8, -10), -25, (-110, -5)), 50, attack=reach),
            Frame(lunge((8, -7), 15, (-65, 42)), 67, attack=reach),
            Frame(lunge((7, -7), 22, (5, 42)), 50, attack=reach),
            Frame(draw(Pose((1, 0), (-4, 0), (2, 0), (4, -7), sword_degrees=20)), 67)]


def hero_sheet() -> Sheet:
    breaths = [(0, 3, "open", 300), (0, 5, "open", 200), (1, 4, "open", 300), (1, 2, "open", 200),
               (0, 3, "open", 300), (0, 5, "open", 200), (1, 4, "open", 300), (1, 2, "shut", 133)]
    idle = [Frame(draw(Pose(lean=(0, sag), near_hand=(-2, -6 + sag), tail_lift=tail, eyes=eyes)), milliseconds)
            for sag, tail, eyes, milliseconds in breaths]
    jump = [Frame(draw(Pose((0, -1), (-4, 0), (2, -3), (-4, -7), (8, -13), tail))) for tail in (-2, -3)]
    fall = [Frame(draw(Pose((0, -1), (-5, -2), (3, 0), (-7, -12 - flap), (8, -11 + flap), 7 + flap)))
            for flap in (0, 1)]
    reel = draw(Pose((-2, 0), (1, -2), (4, -3), (3, -8), (7, -11), 8, "wide"))
    plunge = [draw(Pose((0, -4), (-5, -6), (-2, -7), (3, -12), (4, -12), tail, sword_degrees=90)) for tail in (9, 11)]
    cheer = [draw(Pose((0, -hop), (-3, -hop), (2, -hop), (-7, -14 - hop), (9, -14 - hop), 3 + 2 * hop, "glad", -105))
             for hop in (0, 2, 3, 2)]
    return Sheet("hero", [
        Tag("idle", idle),
        Tag("run", [Frame(running(frame), 67, slices={"event_step": (FEET_X, FEET_Y - 2, 2, 2)} if frame == 1 else {})
                    for frame in range(6)]),
        Tag("skid", [Frame(draw(Pose((2, 1), (-7, 0), (-3, 0), (-6, -9), (8, -9), 8)))]),
        Tag("land", [Frame(draw(Pose((0, sag), (-5, 0), (3, 0), (-6, -4), (7, -4), 6)), 50) for sag in (3, 1)],
            once=True),
        Tag("jump", jump),
        Tag("fall", fall),
        Tag("climb", [Frame(climbing(frame), 117) for frame in range(4)]),
        Tag("hang", [Frame(climbing(0))]),
        Tag("swing", swing_frames(), once=True),
        Tag("plunge", [Frame(picture, 50, attack=(FEET_X - 7, FEET_Y - 6, 16, 14)) for picture in plunge]),
        Tag("swim", [Frame(swimming(frame), 133) for frame in range(4)]),
        Tag("hurt", [Frame(reel)]),
        Tag("bubble", [Frame(in_bubble(wobble), 133, can_be_hurt=False) for wobble in (0, 1, 0, -1)]),
        Tag("cheer", [Frame(picture, can_be_hurt=False) for picture in cheer]),
    ], body=(FEET_X - 5, FEET_Y - 20, 10, 20), hurt=(FEET_X - 4, FEET_Y - 18, 8, 18))


def face_sheet() -> Sheet:
    """For the table of results."""
    faces = [Canvas(15, 12).paste(HEAD, 1, 1).paste(EYES[eyes], 5, 6).outlined() for eyes in ("open", "shut")]
    return Sheet("face", [Tag("idle", [Frame(faces[0], 1500), Frame(faces[1], 133)])])
