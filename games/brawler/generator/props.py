"""The small sheets: projectiles, sparks, the crowd, and what the screens show."""
import math
from collections.abc import Iterable

from art_kit.aseprite import Frame, Sheet, Tag
from art_kit.pixels import Canvas, noise
from goro import GORO
from goro import STANCE as GORO_STANCE
from palette import pick
from rig import HEIGHT, WIDTH, Figure, pixel
from stage import lantern
from suzu import STANCE as SUZU_STANCE
from suzu import SUZU


def tag(name: str, pictures: Iterable[Canvas], milliseconds: int = 60, once: bool = False) -> Tag:
    return Tag(name, [Frame(picture, milliseconds) for picture in pictures], once)


def foxfire(step: int) -> Canvas:
    canvas = Canvas(48, 28)
    for layer, colour in enumerate("iWVw"):
        for back in range(28 - layer * 6):
            radius = (9 - layer * 1.7) * (1 - back / (30 - layer * 6))
            for tongue in (-1, 1):
                sway = back / 7 * (tongue + math.sin(back / 3.5 - step * math.tau / 4 + tongue))
                canvas.oval(35 - back + layer / 2, 14 + sway, radius + 0.5, radius + 0.3, colour)
    return canvas


def quake(step: int) -> Canvas:
    """Shards heave up ahead, and sink behind."""
    canvas = Canvas(48, 28)
    for shard in range(5):
        x = 38 - shard * 8 - step * 2
        height = 25 * math.sin(math.pi * ((44 - x) / 46) ** 0.6)
        rock = Canvas(48, 28)
        rock.polygon([(x - 6, 28), (x - 1, 28 - height * 0.7), (x + 5, 28 - height), (x + 6, 28)], "x")
        rock.polygon([(x, 28), (x + 5, 28 - height), (x + 6, 28)], "y")
        rock.polygon([(x + 3, 28), (x + 5, 28 - height * 0.8), (x + 6, 28)], "o")
        canvas.paste(rock.outlined("u"))
    return canvas


def burst(step: int, size: float, ramp: str) -> Canvas:
    """A star that flies apart into its rays."""
    canvas = Canvas(48, 48)
    for layer, colour in enumerate(ramp):
        for ray in range(9):
            turn = (ray + noise(ray) * 0.6) * math.tau / 9
            far = size * (0.55 + 0.45 * (ray % 2)) * (0.75, 1, 1, 1, 1)[step] * (1 - layer * 0.2)
            near, width = far * (0, 0, 0.35, 0.6, 0.8)[step], (4.5 - layer * 1.1) * (1 - step / 5)
            middle = near + (far - near) * 0.3
            canvas.polygon([(24 + math.cos(turn) * out - math.sin(turn) * side,
                             24 + math.sin(turn) * out + math.cos(turn) * side)
                            for out, side in ((near, 0), (middle, width), (far, 0), (middle, -width))], colour)
    return canvas


def ward(step: int) -> Canvas:
    def colour_at(x: int, y: int) -> str:
        out = math.hypot((x - 18) * 1.7, y - 23.5) - 10 - step * 3
        return pick("WVw", 1 + out / 6) if -(6 - step * 1.4) * (x - 16) / 10 < out <= 0 and x > 16 else ""
    return Canvas.shaded(48, 48, colour_at)


def puff(step: int) -> Canvas:
    canvas, radius = Canvas(48, 48), (2.5, 4, 4, 3, 1.5)[step]
    canvas.oval(24, 24, radius, radius, "t")
    canvas.oval(24.6, 23.2, radius - 0.8, radius - 0.8, "9")
    return canvas


def fan(kind: int, hop: int, arm: int) -> Canvas:
    """An onlooker, dim enough not to be taken for a fighter, with a paper fan or a lantern."""
    canvas, (dark, light) = Canvas(28, 44), (("2", "3"), ("u", "v"), ("T", "U"))[kind]
    top = 17 + kind * 2 - hop
    canvas.polygon([(10, top + 7), (18, top + 7), (21, 43 - hop), (7, 43 - hop)], dark)
    canvas.polygon([(15, top + 7), (18, top + 7), (20, 43 - hop), (15, 43 - hop)], light)
    canvas.oval(9, top + 13, 3, 5, dark)
    canvas.line([(10, top + 15), (18, top + 15)], "6ms"[kind], 2)
    canvas.line([(17, top + 9), (21, top + 12 - arm)], light, 3)
    canvas.oval(14, top + 3, 4.5, 4.5, "1")
    canvas.oval(15.5, top + 4.5, 3, 3, "t")
    canvas.dot(15, top + 4, "p")
    canvas.dot(17, top + 4, "p")
    if kind == 0:
        canvas.oval(11, top - 2, 2.5, 2.5, "1")
        canvas.oval(23, top + 8 - arm, 3, 3, "7")
    elif kind == 1:
        canvas.polygon([(5, top + 3), (14, top - 4), (23, top + 3)], "s")
    else:
        canvas.oval(23, top + 8 - arm, 2.5, 3, "y")
    return canvas.outlined("0")


def crowd() -> Sheet:
    return Sheet("crowd", [action for kind in range(3) for action in (
        tag(f"watch_{kind}", (fan(kind, 0, arm) for arm in (0, 2)), 380 + kind * 70),
        tag(f"cheer_{kind}", (fan(kind, hop, arm) for hop, arm in ((0, 8), (3, 13), (4, 14), (2, 11))), 90 + kind))])


def faces() -> Sheet:
    tags = []
    for build, stance in ((SUZU, SUZU_STANCE), (GORO, GORO_STANCE)):
        figure, whole = Figure(build, stance), Canvas(WIDTH, HEIGHT)
        for part in figure.parts():
            whole.paste(part)
        x, y = pixel(figure.ends["head"])

        def colour_at(column: int, row: int, picture: Canvas = whole.crop(x - 15, y - 14, 28, 28)) -> str:
            out = math.hypot(column - 13.5, row - 13.5)
            return ("" if out > 14 else "k" if out > 13 else "on"[row > 13] if out > 12 else
                    picture.pixels.get((column, row), "2"))
        tags.append(tag(build.name, [Canvas.shaded(28, 28, colour_at)]))
    return Sheet("faces", tags)


def skins() -> Sheet:
    """For nine-slicing, with a border of 5: rings of colour, with their corners cut."""
    def frame(rings: str) -> Canvas:
        def colour_at(x: int, y: int) -> str:
            across, down = min(x, 15 - x), min(y, 15 - y)
            depth = min(across, down, across + down - 2)
            return "" if depth < 0 else rings[min(depth, len(rings) - 1)]
        return Canvas.shaded(16, 16, colour_at)
    gloss = Canvas.shaded(16, 16, lambda x, y: "S" if y in (1, 2) else "R" if y > 13 else "")
    return Sheet("skins", [tag("gloss", [gloss]), *(tag(name, [frame(rings)]) for name, rings in (
        ("panel", "knmZ"), ("button", "k42"), ("lit", "kov"), ("gauge", "knk1"), ("plate", "Z")))])


def marks() -> Sheet:
    """Round pips, and the arrows of the move list."""
    lit, unlit, arrow = Canvas(11, 13), Canvas(11, 13), Canvas(11, 13)
    lantern(lit, 5, 0, 4, "yow")
    lantern(unlit, 5, 0, 4, "456")
    arrow.polygon([(1, 5), (5, 5), (5, 2), (10, 6.5), (5, 11), (5, 8), (1, 8)], "o")
    slant = Canvas(11, 13).paste(Canvas.typed(".o..... ooo...o .ooo.oo ..ooooo ...oooo ..ooooo .oooooo"), 2, 3)
    arrows = {"forward": arrow, "back": arrow.mirrored(), "down": arrow.rotated(90, 5.5, 6.5),
              "down_forward": slant, "down_back": slant.mirrored()}
    return Sheet("marks", [tag("won", [lit]), tag("unwon", [unlit]),
                           *(tag(name, [picture.outlined()]) for name, picture in arrows.items())])


def prop_sheets() -> list[Sheet]:
    shadow = Canvas(40, 8)
    shadow.oval(20, 4, 19, 3.5, "X")
    petals = (Canvas(48, 48).paste(Canvas.typed(rows), 23, 23) for rows in ("88. .97", "8 9", ".88 79.", "98") * 4)
    return [
        Sheet("shots", [tag("foxfire", map(foxfire, range(4))), tag("quake", map(quake, range(4)), 40)],
              body=(22, 6, 20, 22), pivot=(32, 28)),
        Sheet("particles", [tag("spark", (burst(step, 15, "yow") for step in range(5))),
                            tag("smash", (burst(step, 24, "xyow") for step in range(5))),
                            tag("ward", map(ward, range(4))), tag("dust", map(puff, range(5))), tag("petal", petals)]),
        Sheet("shadow", [tag("shadow", [shadow])], body=(0, 0, 40, 8), pivot=(20, 4)),
        crowd(), faces(), skins(), marks(),
    ]
