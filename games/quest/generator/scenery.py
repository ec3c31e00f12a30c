"""Trees, buildings and furniture: pictures of whole cells that are stamped on the map."""
import math
from dataclasses import dataclass

from art_kit.autotile import CELL
from art_kit.pixels import Canvas, noise
from art_kit.shading import ball, block, centred, pick, shadowed
from terrain import masonry


@dataclass
class Stamp:
    picture: Canvas
    solid_rows: int = 1     # Counted from the bottom.
    rows_above: int = 0     # Counted from the top: those that are drawn over whoever walks behind.
    door: int | None = None  # A column that is open in the bottom row.


def oak(ramp: str, seed: int) -> Stamp:
    tree = Canvas(32, 48)
    tree.polygon([(12, 28), (20, 28), (20, 41), (24, 45), (17, 44), (15, 46), (13, 44), (8, 45), (12, 41)], "n")
    tree.box(13, 36, 2, 7, "o")
    tree.box(12, 30, 8, 7, "m")
    tree.line([(18, 37), (18, 42)], "m")
    ball(tree, 16, 21, 14.5, 14, ramp[:2])
    for index, (x, y) in enumerate(((16, 29), (8, 26), (24, 26), (7, 19), (25, 19), (16, 21), (22, 12), (10, 12),
                                    (16, 9))):
        size = 6 + noise(seed, index) * 1.2
        ball(tree, x, y + noise(index, seed) * 2 - 1, size - 0.6, size - 0.5,
             ramp[:4] if y > 20 or x > 24 else ramp[1:], 0.4)
    return Stamp(shadowed(tree.outlined("d"), 13, 5), rows_above=2)


def pine() -> Stamp:
    tree = Canvas(32, 48)
    tree.box(14, 36, 5, 9, "n")
    tree.box(14, 36, 5, 4, "m")
    for top, height, half in ((22, 17, 15), (14, 15, 12.5), (7, 13, 9.5), (1, 11, 6)):
        for x in range(32):
            across = (x - 15.5) / half
            hem = height - across * across * 3 - x % 3
            for y in range(height):
                if abs(across) <= (y + 1) / height and y < hem:
                    tree.dot(x, top + y, pick("ddeefg",
                                              y / height * 0.62 + 0.14 - across * 0.3 + noise(x, y // 2) * 0.16))
    return Stamp(shadowed(tree.outlined("k"), 12, 5), rows_above=2)


def window(canvas: Canvas, x: int, y: int) -> None:
    canvas.paste(Canvas.typed("""..mmmmmmmm.. .mYYYmmYyym. mYYYymmyyyOm mYYyymmyyOOm mmmmmmmmmmmm mYyyymmyOOOm
                                 myyyOmmOOOOm mfPhfwfhPfhm ePfefhfPefPe moooooooooom .nnnnnnnnnn."""), x, y)


def house(cells: int, roof: str, is_shop: bool = False) -> Stamp:
    width, middle = cells * CELL, cells * CELL // 2
    picture = Canvas(width, 80)
    picture.paste(Canvas.shaded(width - 8, 34, lambda x, y: masonry(x, y - 27, "2344") if y > 26 else
                                "p" if y < 8 else "l" if noise(x // 2, y) < 0.06 else "q"), 4, 45)
    for x in (4, middle - 13, middle + 10, width - 7):
        picture.box(x, 45, 3, 27, "n")
        picture.box(x, 52, 1, 20, "o")
    picture.box(4, 71, width - 8, 1, "n")
    for y in range(6, 50):
        inset = round(max(0, 30 - y) * 0.3) + 1
        for x in range(inset, width - inset):
            along, down = (x + (y - 6) // 6 % 2 * 4) % 8, (y - 6) % 6
            is_gap = down == 5 or down == 4 and along in (0, 7) or along == 0 and down > 1
            tone = noise((x + (y - 6) // 6 % 2 * 4) // 8, (y - 6) // 6)
            is_lit = down == 4 and tone > 0.4 or tone > 0.88 or x < inset + 2
            picture.dot(x, y, "m" if y > 47 else roof[0] if is_gap or x > width - inset - 3 else roof[1 + is_lit])
    block(picture, 7, 4, width - 14, 5, "nop")
    picture.paste(Canvas.shaded(10, 14, lambda x, y: masonry(x, y, "2344")), width - 28, 4)
    block(picture, width - 29, 1, 12, 5, "245")
    picture.box(width - 26, 2, 6, 2, "k")
    picture.polygon([(middle - 14, 40), (middle, 22), (middle + 14, 40)], "m")
    picture.polygon([(middle - 10, 40), (middle, 27), (middle + 10, 40)], "q")
    picture.line([(middle - 15, 39), (middle - 1, 21), (middle + 13, 39)], "o", 2)
    picture.oval(middle, 35.5, 3.5, 3.5, "m")
    picture.oval(middle, 35.5, 2.5, 2.5, "y")
    for x in (middle - 8 - cells * 4, middle - 4 + cells * 4):
        window(picture, x, 57)
    picture.oval(middle, 63, 9, 8, "m")
    picture.box(middle - 9, 63, 18, 16, "m")
    picture.oval(middle, 63, 7, 6, "K" if is_shop else "o")
    picture.box(middle - 7, 63, 14, 15, "K" if is_shop else "o")
    if is_shop:
        picture.box(middle - 7, 73, 14, 5, "n")
        picture.paste(Canvas.shaded(56, 12, lambda x, y: "" if y > 11 - abs(x % 8 - 3.5) * 0.8 else
                                    ("Rr", "5w")[x // 8 % 2][1 < y < 8]), middle - 28, 45)
        block(picture, middle - 8, 28, 16, 15, "mop")
        picture.paste(Canvas.typed("..nn.. ..ww.. .wrrw. wrPrrw wrrrRw wrrRRw .wwww.").outlined("m"), middle - 3, 32)
    else:
        for x in (-4, 0, 4):
            picture.line([(middle + x - 1, 59), (middle + x - 1, 77)], "n")
        picture.box(middle + 4, 68, 2, 2, "y")
    return Stamp(picture.outlined(), solid_rows=4, rows_above=1, door=cells // 2 if is_shop else None)


def portal() -> Stamp:
    """The crypt's way in, which stands against a cliff."""
    picture = Canvas.shaded(80, 64, lambda x, y: masonry(x, y, "1233") if 4 < x < 75 and 19 < y < 63 else "")
    picture.polygon([(1, 21), (40, 1), (79, 21)], "4")
    picture.polygon([(12, 18), (40, 5), (68, 18)], "2")
    block(picture, 1, 19, 78, 6, "245")
    picture.paste(Canvas.typed("...v... ..vv... ..vPv.v .vPwPvv vvPwPv. .vvPvv. ..vvv.."), 37, 9)
    for x in (5, 63):
        picture.paste(pillar(38), x - 2, 25)
    picture.oval(40, 44, 16, 15, "4")
    picture.box(24, 44, 32, 19, "4")
    for degrees in range(0, 181, 30):
        turn = math.radians(degrees)
        picture.line([(40, 44), (round(39.5 + math.cos(turn) * 15), round(44 - math.sin(turn) * 14))], "2")
    picture.oval(40, 45, 12, 12, "K")
    picture.box(28, 45, 24, 19, "K")
    for y, colour in ((54, "k"), (57, "1"), (60, "2")):
        picture.box(28, y, 24, 2, colour)
    for x, length in ((9, 7), (20, 12), (23, 6), (55, 9), (70, 14)):
        for y in range(length):
            picture.box(x + y // 2 % 2, 19 + y, 2, 1, "ef"[y % 2])
    return Stamp(picture.outlined(), solid_rows=4, door=2)


def pillar(height: int, is_broken: bool = False) -> Canvas:
    picture = Canvas.shaded(16, height, lambda x, y: "4543443322"[x - 3] if 2 < x < 13 and
                            y > (abs(x - 6) * 0.7 + x % 2 if is_broken else 2) else "")
    block(picture, 1, height - 6, 14, 6, "234")
    if not is_broken:
        block(picture, 1, 0, 14, 6, "245")
    picture.paste(Canvas.typed("f... ef.. .ef. fe.f efef"), 2, height - 8)
    return picture


def boulder(size: int) -> Stamp:
    rock = Canvas(size, size)
    ball(rock, size * 0.45, size * 0.52, size * 0.37, size * 0.36, "2345", 0.25)
    ball(rock, size * 0.7, size * 0.72, size * 0.22, size * 0.19, "234", 0.2)
    ball(rock, size * 0.25, size * 0.76, size * 0.17, size * 0.13, "efg", 0.3)
    return Stamp(shadowed(rock.outlined(), size / 2, size / 6), solid_rows=size // CELL)


def shrub() -> Stamp:
    picture = Canvas(16, 16)
    for x, y in ((5, 10), (11, 10), (8, 6)):
        ball(picture, x, y, 4.5, 4.5, "deef", 0.4)
    return Stamp(picture.outlined("d"))


def well() -> Stamp:
    picture = Canvas(32, 48)
    picture.paste(Canvas.shaded(26, 14, lambda x, y: masonry(x, y, "2344") if y < 14 - (x - 12.5) ** 2 / 40 else ""), 3,
                  32)
    picture.oval(16, 32, 13, 6, "5")
    picture.oval(16, 32, 9.5, 4, "1")
    picture.oval(16, 34, 7, 2, "B")
    for x in (4, 26):
        block(picture, x - 1, 16, 4, 18, "mop")
    picture.line([(16, 18), (16, 26)], "q")
    block(picture, 13, 25, 7, 6, "mno")
    picture.polygon([(1, 20), (6, 7), (26, 7), (31, 20)], "r")
    for y in (11, 15, 19):
        picture.line([(5 - (y - 11) // 2, y), (26 + (y - 11) // 2, y)], "R")
    block(picture, 5, 5, 22, 4, "nop")
    return Stamp(shadowed(picture.outlined(), 15, 5), rows_above=2)


def shelf(seed: int) -> Stamp:
    picture = Canvas(32, 48)
    block(picture, 1, 8, 30, 39, "nop")
    for row in range(3):
        y = 12 + row * 11
        picture.box(4, y, 24, 9, "m")
        for slot in range(4):
            ramp = ("RrP", "BCD", "efh", "Vvv", "oyY")[int(noise(seed, row, slot) * 5)]
            shape = ("..q.. ..5.. ..5.. .cbb. cbbba bbbaa .aaa.", "..... ab... abcb. abcbc qqcbc abqqc abcbc",
                     "..... ..... .ppp. cbbba cwwba cbbba .aaa.")[int(noise(slot, row, seed) * 3)]
            picture.paste(Canvas.typed(shape).recoloured("abc", ramp), 4 + slot * 6, y + 2)
    return Stamp(picture.outlined())


def counter() -> Stamp:
    picture = Canvas(48, 32)
    block(picture, 2, 20, 44, 11, "mno")
    for x in range(5, 40, 13):
        block(picture, x, 23, 12, 6, "onm")
    block(picture, 1, 13, 46, 9, "opq")
    picture.paste(Canvas.typed(".yy..... yYyO.yy. .OO.yYyO .....OO."), 30, 15)
    picture.paste(Canvas.typed("wwww5wwww w33w5w33w wwww5wwww RRRRRRRRR"), 8, 15)
    return Stamp(picture.outlined())


def small(text: str, is_solid: bool = True) -> Stamp:
    picture = Canvas.typed(text)
    if not is_solid:
        return Stamp(Canvas(16, 16).paste(picture, (16 - picture.width) // 2, (16 - picture.height) // 2), 0)
    return Stamp(shadowed(centred(picture, 16, 16, 2), 7.5))


def stamps() -> dict[str, Stamp]:
    fence = Canvas(16, 16)
    for y in (5, 10):
        fence.paste(Canvas.shaded(16, 4, lambda _, row: "mpom"[row]), 0, y - 1)
    fence.paste(Canvas.typed("..mm.. .mqpm. " + "mqppom " * 11 + "mooonm _mmmm_"), 5, 1)
    banner = Canvas.typed("oppppppppppo " + ".UVVVVVVVVU. " * 4 + """.UVVVvVVVVU. .UVVVvvVVVU. .UVVvPvVvVU. .UVvPwPvvVU.
                          .UVvPwPvVVU. .UVVvvvVVVU. """ + ".UVVVVVVVVU. " * 4
                          + ".UyyyyyyyyU. .UVVV..VVVU. .UVV....VVU. .U........U.")
    lattice = Canvas(16, 32)
    window(lattice, 2, 7)
    return {
        "oak": oak("defgh", 1), "birch": oak("efghi", 2), "maple": oak("mRrOy", 3), "pine": pine(), "shrub": shrub(),
        "cottage": house(5, "ABE"), "hall": house(7, "RrO"), "shop": house(7, "UVv", is_shop=True),
        "portal": portal(), "well": well(), "rock": boulder(16), "boulder": boulder(32), "fence": Stamp(fence),
        "pillar": Stamp(shadowed(centred(pillar(42), 16, 48, 2), 8), rows_above=2),
        "stub": Stamp(shadowed(centred(pillar(22, is_broken=True), 16, 32, 2), 8), rows_above=1),
        "shelf": shelf(1), "cupboard": shelf(5), "counter": counter(),
        "banner": Stamp(centred(banner, 16, 32, 9), 0), "window": Stamp(lattice.recoloured("YyO", "wDC"), 0),
        "stump": small("..pqqqqp.. .pqppppqp. .pqpqqpqp. .opqqqqpo. .nopppponm .noononnm. nnononnnmm n.nn..nm.m"),
        "grave": small("""..45554.. .4544443. 454424433 454222433 454424433 454424433 454444433 45444f433 4f44fe333
                          efeeeefee"""),
        "barrel": small("""..nooooon.. .noppppoon. .nopppppon. .mnooooonm. .344433322. opopoononnm opopoononnm
                           opopoononnm .344433322. .ooponnnnm. ..nnnnmmm.."""),
        "crop": small(""".....hh..... ..f.hiih.f.. .fhfhihgfhf. .efghggfgfe. n.efgffgfe.n .nmeeeeeemn. ..nnmmmmnn..""",
                      False),
        "flowers": small("""..P.......w... .PYP.....wyw.. ..P...y...w... ..f..yOy..f... .ef...y..efe.. ......f.......
                            ..w..efe...P.. .wyw......PYP. ..w........P.. .efe......efe.""", False),
        "reeds": small("""..n....... ..n....n.. ..o..n.n.. ..f..n.o.. h.f..o.f.h .hf..f.fh. .ff.hf.ff.
                          ..efff.fe. ..eeeeee..""", False),
        "toadstools": small("..rrr..... .rwrrr.... rrrrwR.... .RRRR..rr. ..qq..rwrR ..qp...qp. .jjjj.jjjj", False),
        "bones": small(""".4554....... 455554...... 51514...4..4 455543..4444 .4343......4 ......4.....
                          .....4444.4. ......4..44.""", False),
    }
