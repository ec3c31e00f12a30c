"""Villagers and monsters."""
import math

from art_kit.aseprite import Frame, Sheet, Tag
from art_kit.pixels import Canvas
from art_kit.shading import ball, block, centred, flame, shadowed
from hero import BLADES, X, Y, Pose, figure, walk

# Each villager's head, and the body beneath it.
PEOPLE = {
    "elder": ("""....ssss.... ..ssswssss.. .5ssssssss5. .5wwwsswww5. 55skssssks55 5tsssttssst5 .5swwwwwws5. ..wwwttwww..
                 ..5wwwwww5.. ...5wwww5... ....5ww5....""",
              """..BBBBBBBB.. .CBBBBBBBBA. CBBBBBBBBBAA sBByyyyyyBAs .CBBBBBBBAA. .CBBBBBBBAA.
                 .yyyyyyyyOO. ..mm....mm.."""),
    "merchant": ("""....mnnm.... ...ymnnmy... ..vvPvvvvV.. .vvvvvvvvVV. .mnnsnnsnnm. mnssssssssnm mnskssssksnm
                    mnskssssksnm ynPssssssPny ..tssrrsst.. ...tsssst...""",
                 """..wVVssVVw.. .wwVwwwwV55. swwVwwwwV55s .vVwwwwww5V. .vVwwPPww5V. vVVwwwwww5VU
                    vVVV5555VVUU ..mm....mm.."""),
    "fisher": ("""....qqqq.... ...qqqqqp... ...rrrrRR... qqqqqqqqqqpp .pqqqqqqqpp. ..nttttttn.. ..skssssks..
                  ..skssssks.. ..ssssssss.. ..tsnnnnst.. ...tsssst...""",
               """..wfwwwwfw.. .wwfwwwwf55. swwffffff55s ..fffyyffe.. ..fffffffe.. ..fffeeffe..
                  ..ffe..ffe.. ..mmm..mmm.."""),
}


def villager(name: str, bob: int) -> Canvas:
    head, body = map(Canvas.typed, PEOPLE[name])
    picture = Canvas(40, 28).paste(body, 14, 18).paste(head, 14, 8 + bob)
    if name == "elder":
        picture.line([(27, 10), (27, 25)], "o")
        picture.paste(Canvas.typed(".pp. p..o po.o ..o."), 25, 7)
    picture = shadowed(picture.outlined(), 8)
    if name == "fisher":
        picture.line([(14, 20), (3, 9 + bob)], "n")
        picture.line([(2, 10 + bob), (2, 24)], "5")
        picture.paste(Canvas.typed(".w. rrr DRD"), 1, 24 + bob)
    return picture


def villagers() -> list[Sheet]:
    return [Sheet(name, [Tag("idle", [Frame(villager(name, bob), 600) for bob in (0, 1)])]) for name in PEOPLE]


def hen() -> Sheet:
    upright = "......rr.. .....wwwr. .w...wkwyy ww5..wwwr. wwwwwwww5. .www55ww5. .5ww5555.. ..5555.... "
    pecking = ".w........ ww5....... wwwwww.rr. .www55wwwr .5ww55wwkw ..5555.wwy "

    def frame(text: str, milliseconds: int) -> Frame:
        return Frame(shadowed(centred(Canvas.typed(text), 16, 16), 5, 2), milliseconds)
    return Sheet("hen", [Tag("peck", [frame(text + "...O.O....", time) for text, time in
                                      ((upright, 500), (pecking, 120), (upright, 120), (pecking, 120))]),
                         Tag("stroll", [frame(upright + feet, 120) for feet in ("..O...O...", "....O.....")])])


def slime() -> Sheet:
    def blob(wide: float, tall: float, milliseconds: int) -> Frame:
        picture = Canvas(24, 24)
        ball(picture, 12, 23 - tall * 0.8, wide, tall, "UVvv")
        picture = picture.crop(0, 0, 24, 23)
        top = round(23 - tall * 1.8)
        picture.paste(Canvas.typed(".PP Pw. P.."), round(13 - wide * 0.65), top + 2)
        for x in (10, 15):
            picture.paste(Canvas.typed("Yw Yk Yk"), x, round(top + tall * 0.9))
        return Frame(Canvas(24, 24).paste(picture).outlined(), milliseconds)
    return Sheet("slime", [Tag("rest", [blob(7, 6.5, 250), blob(7.5, 6, 120), blob(8, 5.5, 250), blob(7.5, 6, 120)]),
                           Tag("crouch", [blob(8.5, 5, 80), blob(9.5, 4, 80)]),
                           Tag("hop", [blob(5.5, 8.5, 200), blob(6.5, 7, 200)], once=True)])


def bat() -> Sheet:
    def flap(tip: float) -> Frame:
        wing = Canvas(28, 24)
        wing.polygon([(12, 14), (7, 11 + tip * 0.7), (1, 14 + tip), (4, 17 + tip * 0.7), (6, 16 + tip * 0.5),
                      (8, 19 + tip * 0.3), (10, 17), (13, 19)], "V")
        wing.line([(11, 14), (7, round(11 + tip * 0.7)), (1, round(13 + tip))], "v")
        picture = wing.paste(wing.mirrored())
        picture.paste(Canvas.typed("v......v vV....VU vVVVVVVU VYYVVYYU VVrVVrVU .VVVVVU. .UwUUwU. ..UUUU.."), 10,
                      12 - round(tip / 5))
        return Frame(picture.outlined(), 83)
    return Sheet("bat", [Tag("fly", [flap(tip) for tip in (-7, -2, 5, 1)])])


def spitter() -> Sheet:
    def bud(size: float, mouth: float, sway: int, milliseconds: int) -> Frame:
        picture = Canvas(24, 28)
        for x, y in ((6, 23), (18, 23), (9, 25), (15, 25)):
            ball(picture, x, y, 4.5, 2, "defh")
        picture.line([(11, 23), (11 + sway, 16)], "e", 2)
        for petal in range(7):
            turn = petal * math.tau / 7 - math.pi / 2
            ball(picture, 12 + sway + math.cos(turn) * size, 12 + math.sin(turn) * size, 3, 3, "UVv")
        ball(picture, 12 + sway, 12, size, size, "RrOy")
        picture.oval(12 + sway, 14, mouth + 1, mouth, "k")
        picture.paste(Canvas.typed("kk..kk .k..k."), 9 + sway, 9)
        return Frame(shadowed(picture.outlined(), 10), milliseconds)
    return Sheet("spitter", [Tag("watch", [bud(5, 1, sway, 220) for sway in (0, 1, 0, -1)]),
                             Tag("spit", [bud(5.5, 0.7, 0, 150), bud(6.5, 0.7, 0, 300), bud(5, 2.5, 0, 200)],
                                 once=True)])


def skeleton() -> Sheet:
    helm = "....4433.... ..44533332.. .4453333332. "
    heads = {"down": helm + """.3333333222. .5wwwwwww54. .wkkkwwkkk4. .wkPkwwkPk4. .5kkkwwkkk4. ..5wwkkw54..
                               ...w5w5w5... ...4k4k44...""",
             "up": helm + """.3333333222. .4333333222. .5wwwwww554. .5wwww4w554. .55www45544. ..55555544..
                             ...444444... .....44.....""",
             "side": helm + """.33333333222 .335wwwwwww. .35wwwwkkkw. .55wwwwkPkw. .455wwwkkkww ..4555wwwwk.
                               ....45w5w5w. .....44k4k4."""}
    bodies = {"down": ".VvvvvVU. .w5kwk55. ..k5w5k.. .UVVyVVU. .V.VVV.U.",
              "up": ".VvvvvVU. .VvVVVVU. .VvVVVVU. .VVVVVUU. .V.VU.VU.",
              "side": "..VvvvV.. .VVw5w5.. .VV5k5k.. VVUVVVy.. V.U.VV..."}
    skulls, ribs = ({side: Canvas.typed(text) for side, text in parts.items()} for parts in (heads, bodies))
    tags = []
    for side in heads:
        def posed(pose: Pose) -> Canvas:
            return figure(side, pose, skulls, ribs, "w54").recoloured("D", "v")
        tags += [Tag(f"idle_{side}", [Frame(posed(Pose(bob=bob)), 400) for bob in (0, 1)]),
                 walk(side, skulls, ribs, "w54", 117),
                 Tag(f"swing_{side}", [Frame(posed(Pose(-0.5, 1, -1, -100)), 450),
                                       Frame(posed(Pose(1, 1, 1, 0, 95)), 50, BLADES[side]),
                                       Frame(posed(Pose(1, 1, 2, 65, 140)), 67, BLADES[side]),
                                       Frame(posed(Pose(0.6, 0, 1, 80)), 500)], once=True)]
    return Sheet("skeleton", tags, body=(X - 5, Y - 8, 10, 8), pivot=(X, Y))


def golem(crouch: int, fists: tuple[int, int], step: int, fire: float | None) -> Canvas:
    """`fire` is the phase of the flame in its chest, which is out while it sleeps."""
    picture = Canvas(64, 64)

    def part(x: float, y: float, radius_x: float, radius_y: float, ramp: str = "12334") -> None:
        piece = Canvas(64, 64)
        ball(piece, x, y, radius_x, radius_y, ramp, 0.14)
        picture.paste(piece.outlined())

    for side in (-1, 1):
        leg = Canvas(64, 64)
        block(leg, 26 + side * 8, 48 - max(step * side, 0), 12, 15, "123")
        block(leg, 25 + side * 8, 57 - max(step * side, 0), 14, 6, "134")
        picture.paste(leg.outlined())
    y = 37 + crouch
    part(32, y, 17, 15)
    picture.oval(32, y + 3, 8.5, 8.5, "4")
    picture.oval(32, y + 3, 7, 7, "K" if fire is None else "m")
    if fire is not None:
        flame(picture, 32, y + 8, 5, 12, fire)
    for x in (28, 35):
        picture.line([(x, y - 3), (x, y + 9)], "1")
    for side, lift in zip((-1, 1), fists):
        part(32 + side * 22, y + 1 - lift / 2, 5, 7, "1223")
        part(32 + side * 18, y - 9, 8.5, 7)
        ball(picture, 31 + side * 18, y - 13, 6, 3, "defg", 0.5)
        part(32 + side * 23, y + 12 - lift, 7.5, 7.5, "12345")
        picture.paste(Canvas.typed("2..2..2 1..1..1 1..1..1"), 28 + side * 23, y + 15 - lift)
    head = Canvas(64, 64)
    for side in (-1, 1):
        head.polygon([(32 + side * 7, y - 20), (32 + side * 14, y - 23), (32 + side * 12, y - 31),
                      (32 + side * 10, y - 24),
                      (32 + side * 5, y - 24)], "q" if side < 0 else "p")
    block(head, 23, y - 25, 18, 16, "134")
    head.paste(Canvas.typed("""444444..444444 11114444441111 1abb113311bba1 11aa113311aa11 21111333311112 33333222233333
                               33111111111133 33131313313133""").recoloured("ab", "11" if fire is None else "OY"), 25,
               y - 20)
    head.paste(Canvas.typed(".fggf.. fefeef. e..e..."), 24, y - 26)
    return picture.paste(head.outlined())


def warden() -> Sheet:
    def frames(milliseconds: int, *poses: tuple[int, int, int, int]) -> list[Frame]:
        return [Frame(golem(crouch, (left, right), step, index / len(poses)), milliseconds)
                for index, (crouch, left, right, step) in enumerate(poses)]
    return Sheet("warden", [
        Tag("asleep", [Frame(golem(6, (1, 1), 0, None))]),
        Tag("roar", frames(100, (-1, 24, 24, 0), (-2, 27, 27, 0), (-1, 25, 25, 0))),
        Tag("stalk", frames(170, (0, 4, -1, 3), (1, 1, 1, 0), (0, -1, 4, -3), (1, 1, 1, 0))),
        Tag("crouch", frames(100, (5, 6, 6, 0), (6, 7, 7, 0))),
        Tag("leap", frames(100, (-3, 28, 28, 2), (-3, 29, 29, 2))),
        Tag("spent", frames(200, (6, 0, 0, 0), (7, 1, 1, 0), (7, 1, 1, 0), (6, 0, 0, 0)))], body=(16, 46, 32, 16),
                 pivot=(32, 62))


def creature_sheets() -> list[Sheet]:
    return [*villagers(), hen(), slime(), bat(), spitter(), skeleton(), warden()]
