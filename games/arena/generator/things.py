"""Wells, pickups, barrels, shots and explosions."""
import math
from collections.abc import Iterable

from art_kit.aseprite import Frame, Sheet, Tag
from art_kit.pixels import Canvas, noise
from art_kit.shading import ball, block, dither, pick
from figures import GUNS, gun_picture

RING_RADIUS = 60  # As Well.RADIUS in scripts/wells.tac.
MEDKIT = "...3333.... ...3..3.... wwwwwwwwww5 wwwwFFwwww5 wwwFFFFwww5 wwwFFFFwww5 5555EE55554 44444444443"


def action(name: str, pictures: Iterable[Canvas], milliseconds: int = 100, once: bool = False) -> Tag:
    return Tag(name, [Frame(picture, milliseconds) for picture in pictures], once)


def centred_sheet(name: str, tags: list[Tag]) -> Sheet:
    x, y = tags[0].frames[0].picture.width // 2, tags[0].frames[0].picture.height // 2
    return Sheet(name, tags, body=(x - 1, y - 1, 2, 2), pivot=(x, y))


def windpump(phase: float, is_pumping: bool) -> Canvas:
    picture = Canvas(48, 80)
    for x in range(8, 40):
        bulge = round(9 * math.sqrt(1 - ((x - 23.5) / 16.2) ** 2))
        for y in range(9):
            is_joint = y % 4 == 3 or (x + y // 4 * 3) % 6 == 0
            picture.dot(x, 56 + bulge + y, pick("2345", 0.95 - abs(x - 17) / 30 - is_joint * 0.3))
    picture.oval(24, 55, 16, 11, "5")
    picture.oval(24, 55, 12.5, 8, "2")
    picture.oval(24, 57, 11, 6, "B" if is_pumping else "1")
    if is_pumping:
        picture.oval(24, 58, 3 + phase * 7, 1.5 + phase * 3, "C")
        picture.oval(24, 58, 1.5 + phase * 7, 0.6 + phase * 3, "B")
    for foot, colour in ((12, "p"), (34, "o")):
        picture.line([(foot, 52), (23, 18)], colour, 2)
    picture.line([(16, 43), (32, 43), (19, 33), (29, 33), (16, 43)], "n")
    picture.box(23, 20, 2, 30, "3")
    if is_pumping:
        for y in range(49, 59):
            picture.box(23, y, 2, 1, "H" if (y - round(phase * 4)) % 4 == 0 else "C")
    picture = picture.outlined()
    wheel = Canvas(48, 80)
    for blade in range(6):
        turn = (blade + phase * 2) * math.tau / 6
        wheel.polygon([(24 + math.cos(turn + off) * reach, 18 + math.sin(turn + off) * reach)
                       for off, reach in ((0, 1), (-0.33, 15), (0.33, 15))], "xz"[blade % 2])
    ball(wheel, 24, 18, 3, 3, "Xxz")
    result = Canvas(48, 80)
    result.oval(28, 68, 18, 9, "_")
    return result.paste(picture).paste(wheel.outlined())


def well() -> Sheet:
    return Sheet("well", [action("dry", [windpump(0.1, False)]),
                          action("pumping", (windpump(step / 6, True) for step in range(6)), 70)],
                 body=(8, 44, 32, 32), pivot=(24, 60))


def ring() -> Sheet:
    def picture(phase: float) -> Canvas:
        def colour_at(x: int, y: int) -> str:
            across, down = x + 0.5 - RING_RADIUS, y + 0.5 - RING_RADIUS
            inset = RING_RADIUS - math.hypot(across, down)
            is_dash = (math.atan2(down, across) / math.tau * 24 - phase) % 1 < 0.6
            return "" if inset < 0 else "xxX"[int(inset)] if inset < 3 and is_dash else "Z"
        return Canvas.shaded(2 * RING_RADIUS, 2 * RING_RADIUS, colour_at)
    return centred_sheet("ring", [action("turn", (picture(step / 6) for step in range(6)), 130)])


def pickups() -> Sheet:
    def pad(item: Canvas | None, lift: int = 0) -> Canvas:
        picture = Canvas(28, 32)
        picture.oval(14, 25, 11, 6, "k")
        picture.oval(14, 24, 10, 5, "3")
        picture.oval(14, 24, 8, 3.8, "y" if item else "2")
        picture.oval(14, 24, 6.5, 2.8, "1")
        if item:
            glowing = Canvas(28, 32).paste(item, 14 - item.width // 2, 19 - item.height - lift)
            picture.paste(glowing.outlined("Y" if lift > 1 else "y"))
        return picture
    items = {"medkit": Canvas(13, 10).paste(Canvas.typed(MEDKIT), 1, 1).outlined()}
    items |= {name: bare_gun(name) for name in GUNS}
    return Sheet("pickups", [*(action(name, (pad(item, lift) for lift in (0, 1, 2, 3, 2, 1)), 120)
                               for name, item in items.items()), action("empty", [pad(None)])],
                 body=(5, 14, 18, 16), pivot=(14, 30))


def bare_gun(name: str) -> Canvas:
    """Without the hands that hold it."""
    return gun_picture(name).recoloured("st", "21")


def barrel() -> Sheet:
    drum = Canvas(24, 24)
    for x in range(6, 18):
        for y in range(12):
            drum.dot(x, 8 + y + (7 < x < 16), pick("noOy" if 4 <= y < 9 else "mRrO", 0.95 - abs(x - 9) / 10))
    drum.oval(12, 7, 6, 3.4, "O")
    drum.oval(12, 7, 4.6, 2.2, "R")
    drum.paste(Canvas.typed(".k.. .kk. kkkk .kk."), 10, 13).dot(13, 6, "5")
    shadow, scorch = Canvas(24, 24), Canvas.shaded(24, 24, lambda x, y: "_" * (
        math.hypot(x - 11.5, (y - 17) * 1.7) < 7 + noise(x, y) * 5))
    shadow.oval(14, 20, 8, 3.5, "_")
    block(scorch, 8, 16, 8, 4, "Kk1")
    whole = drum.outlined()
    shaken = (Canvas(24, 24).paste(shadow).paste(whole.recoloured("RrO", ramp), x)
              for x, ramp in ((-1, "OyY"), (1, "RrO")))
    return Sheet("barrel", [action("whole", [Canvas(24, 24).paste(shadow).paste(whole)]), action("lit", shaken, 50),
                            Tag("gone", [Frame(scorch, can_be_hurt=False)])],
                 body=(6, 10, 12, 12), hurt=(6, 5, 12, 17), pivot=(12, 22))


def shots() -> Sheet:
    def flying(text: str) -> Canvas:
        picture = Canvas.typed(text)
        return Canvas(32, 8).paste(picture, 19 - picture.width, 4 - picture.height // 2)

    def beam(rows: str) -> Canvas:
        return Canvas.shaded(32, 8, lambda x, y: rows[y].strip(".") if "w" in rows or (x + y * 3) % 8 < 5 else "")
    rockets = (flying(f"{top}X..kkkkk.. {fire}X455xxzk. {fire}X344Xxxk. {top}X..kkkkk..")
               for top, fire in (("....O", ".OyYw"), ("..O.y", "OyYww")))
    return centred_sheet("shots", [
        action("bullet", [flying("......XXXXX. ..XXXxxzwwzX XXxxxzzwwwwX ..XXXxxzwwzX ......XXXXX.")]),
        action("pellet", [flying("..XXX. XxzwwX XxzwwX ..XXX.")]), action("rocket", rockets, 50),
        action("beam", map(beam, (".xzwwzx.", "..xwwx..", "...zx...", "..x..x..", ".X....X.")), 55, once=True)])


def explosion(share: float) -> Canvas:
    picture = Canvas(80, 80)
    if share == 0:
        picture.oval(40, 40, 26, 26, "Y")
        picture.oval(40, 40, 22, 22, "w")
        return picture
    for puff in range(13):
        turn, far = puff * 2.4, math.sqrt(1 - puff / 13) * (15 + 15 * share)
        radius = (9 + noise(puff) * 5) * min(1.25 - share * share, 1)
        heat = 6.5 - share * 8 + puff / 6
        start = max(0, min(round(heat), 6))
        ball(picture, 40 + math.cos(turn) * far, 40 + math.sin(turn) * far * 0.9 - share * 6, radius, radius,
             "123RrOyYw"[start:start + 3], 0.2)
    return Canvas.shaded(80, 80, lambda x, y: picture.pixels.get((x, y), "") * (dither(x, y) + 0.5 > share * 3 - 2.2))


def spark(step: int) -> Canvas:
    picture = Canvas(16, 16)
    picture.oval(8, 8, (4, 2.5, 0.1, 0.1)[step], (4, 2.5, 0.1, 0.1)[step], "wY"[step > 0])
    for ray in range(6):
        across, down = math.cos(ray * 1.05 + 0.3), math.sin(ray * 1.05 + 0.3)
        picture.line([(round(7.5 + across * reach), round(7.5 + down * reach))
                      for reach in (1 + step * 2, min(5 + step, 7))], "wYyO"[step])
    return picture


def thing_sheets() -> list[Sheet]:
    return [well(), ring(), pickups(), barrel(), shots(),
            centred_sheet("blast", [action("burst", (explosion(step / 9) for step in range(10)), 45, once=True)]),
            centred_sheet("spark", [action("spark", map(spark, range(4)), 40, once=True)])]
