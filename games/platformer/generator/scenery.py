"""Every tile but the ground's: what is climbed, swum in and broken, and what only decorates."""
import math
from collections.abc import Iterator, Sequence
from itertools import product

from art_kit.pixels import Canvas, noise
from palette import BRICK, BRICK_BEHIND, DUSK, SLATE, SOIL
from terrain import SIDES, exposures
from tileset import SIZE, Tile, cut_up


def plank(ends: str, trim: str) -> Canvas:
    canvas = Canvas(SIZE + 8, SIZE)
    left, right = 5 if "l" in ends else 0, 19 if "r" in ends else 24
    for y, colour in enumerate("ceeb", 1):
        canvas.box(left, y, right - left, 1, colour)
    canvas.box(11, 2, 1, 3, "B")
    canvas.box(14, 3, 3, 1, "b")
    if ends:
        canvas.paste(Canvas.typed("GgggG GgGg. .G.G. .g... .G...").recoloured("gG", trim),
                     7 if "l" in ends else 12, 4)
    return canvas.outlined("d").crop(4, 0, SIZE, SIZE)


def ladder() -> Canvas:
    canvas = Canvas(SIZE, SIZE)
    for y in (2, 10):
        canvas.box(3, y, 10, 2, "e")
    for x in (2, 12):
        canvas.box(x, 0, 1, SIZE, "e")
        canvas.box(x + 1, 0, 1, SIZE, "b")
    return canvas.outlined("d")


def spikes() -> Canvas:
    def colour_at(x: int, y: int) -> str:
        across = x % 8 - 3.5
        return "" if abs(across) > (y - 2) / 4 else "r" if y < 7 else "w" if across < 0 else "S"
    return Canvas.shaded(SIZE, SIZE, colour_at).outlined()


def water(phase: int, at_surface: bool, glints: bool = False) -> Canvas:
    def colour_at(x: int, y: int) -> str:
        depth = y - round(3 + 1.2 * math.sin((x / SIZE + phase / 6) * math.tau)) if at_surface else SIZE
        glint = glints and y == 11 and abs(x - 7) < [0, 1, 3, 4, 2, 0][phase]
        return "" if depth < 0 else "w" if depth == 0 else "A" if depth == 1 or glint else "a"
    return Canvas.shaded(SIZE, SIZE, colour_at)


def cracked_block() -> Canvas:
    return Canvas.typed("""
        .dddddddddddddd. dccccccecccccced dceeeeeBceeeeebd dceeeeBceeeeeebd dceeeeeBeeeeeebd dceeeeeeBceeBBBd
        dceeeeeeBBBBcebd dBBeeeeBceeceebd dccBBeBceeeeeebd dceccBBeeeeeeebd dceeeceBceeeeebd dceeeeeeBceeeebd
        dceeeeeeBceeebbd deebeeeBceeebbbd debbbbbBbbbbbbBd .dddddddddddddd.""")


def creeper(air: str, variant: int, blossom: str) -> Canvas:
    """A net of stems with leaves, which thins out toward the air."""
    canvas = Canvas(SIZE, SIZE)
    for y in range(SIZE):
        for start in (3, 11):
            x = start + round(2.4 * math.sin((y + start) * math.tau / SIZE))
            if not ("t" in air and y < start // 2 or "b" in air and y > 8 + start // 2):
                canvas.box(x, y, 2, 1, "h")
                canvas.dot(x, y, "G" if y % 8 < 5 else "h")
    leaf = Canvas.typed("..ggG. .gGGGh gGGGh. .Ghh..")
    for x, y in [((0, 1), (9, 4), (3, 10)), ((5, 2), (10, 11), (0, 8))][variant]:
        canvas.paste(leaf if x % 2 else leaf.mirrored(), x, y)
    return canvas.paste(Canvas.typed(".w. wyw .w.").recoloured("w", blossom), 7, 8) if variant and not air else canvas


def trellis(air: str) -> Canvas:
    def colour_at(x: int, y: int) -> str:
        for side, inward in (("t", y), ("b", 15 - y), ("l", x), ("r", 15 - x)):
            if side in air and inward < 3:
                return "deb"[inward]
        under = {0: "b", 7: "d"}.get((x - y) % 8, "")
        return {0: "e", 1: "B"}.get((x + y) % 8, under)
    return Canvas.shaded(SIZE, SIZE, colour_at)


def standing(text: str, outline: str = "") -> Canvas:
    picture = Canvas.typed(text)
    canvas = Canvas(SIZE, SIZE).paste(picture, (SIZE - picture.width) // 2, SIZE - picture.height)
    return canvas.outlined(outline) if outline else canvas


def glowing(picture: Canvas, x: float, y: float, radius: float, glow: str) -> Canvas:
    canvas = Canvas(picture.width, picture.height)
    canvas.oval(x, y, radius, radius, glow)
    return canvas.paste(picture)


def foliage(canvas: Canvas, clumps: list[tuple[int, int, int]]) -> Canvas:
    """Adds round clumps of leaves (x, y, radius), lit from the upper left."""
    for x, y, radius in clumps:
        for shift, scale, colour in ((0, 1, "h"), (0.08, 0.92, "G"), (0.25, 0.62, "g")):
            centre_x, centre_y, reach = x - radius * shift, y - radius * shift * 1.2, radius * scale
            canvas.oval(centre_x, centre_y, reach - 1, reach - 1, colour)
            for leaf in range(radius + 3):
                angle = leaf * math.tau / (radius + 3) + x
                canvas.oval(centre_x + math.cos(angle) * (reach - 2), centre_y + math.sin(angle) * (reach - 2),
                            2.2, 2.2, colour)
        for fleck in range(radius // 3):
            canvas.box(round(x - radius * 0.6 * noise(x, fleck)), round(y - radius * 0.7 * noise(y, fleck)), 2, 1, "l")
    return canvas


def tree() -> Canvas:
    canvas = Canvas(5 * SIZE, 6 * SIZE)
    for y in range(45, 96):
        half_width = 4 + max(0, y - 86) ** 2 // 18
        middle = 40 + round(1.5 * math.sin(y / 9))
        canvas.box(middle - half_width, y, 2 * half_width, 1, "d")
        canvas.box(middle - half_width + 1, y, half_width + 1, 1, "B")
        canvas.dot(middle - 2, y, "b" if y % 7 < 4 else "B")
    canvas.line([(41, 70), (50, 62), (54, 52)], "d", 3)
    return foliage(canvas, [(40, 18, 16), (22, 30, 15), (58, 30, 15), (15, 46, 12), (65, 46, 12), (40, 36, 15),
                            (30, 51, 11), (50, 50, 11)])


def flower(petals: str, sway: int) -> Canvas:
    canvas = Canvas(SIZE, SIZE)
    for x, top in ((4, 9), (11, 6)):
        canvas.line([(x, 15), (x, 13), (x + sway, top)], "G")
        canvas.dot(x + 1, 13, "g")
        canvas.paste(Canvas.typed(".w. wyw .w.").recoloured("w", petals), x + sway - 1, top - 1)
    return canvas


def fence() -> Canvas:
    canvas = Canvas(3 * SIZE, SIZE)
    for y in (7, 11):
        canvas.line([(3, y), (24, y + 1), (44, y)], "b", 2)
    for x in (5, 17, 29, 40):
        canvas.paste(Canvas.typed(".c. " + "ceb " * 12), x, 3 + x % 2)
    return canvas.outlined("d")


def weed(colours: str, sway: int) -> Canvas:
    canvas = Canvas(SIZE, 2 * SIZE)
    for x, height, colour in ((4, 17, colours[1]), (11, 22, colours[1]), (7, 28, colours[0])):
        for up in range(height):
            bend = round(math.sin(up / 3.5 + x - sway * math.pi / 2) * min(1.6, up / 6))
            canvas.box(x + bend, 31 - up, 2 if up < height - 3 else 1, 1, colour)
    return canvas


def crystals(size: int, shards: list[tuple[int, int, int]], colours: str, glow: str) -> Canvas:
    """Each shard has a place, a length, and a lean in degrees."""
    light, middle, dark, edge = list(colours)
    canvas = Canvas(size, size)
    for x, length, lean in shards:
        shard, half = Canvas(size, size + 4), 1.5 + length / 9
        tip, shoulder = size - length, size - length + half * 1.6
        shard.polygon([(x - half, size + 4), (x - half, shoulder), (x, tip), (x + half, shoulder),
                       (x + half, size + 4)], dark)
        shard.polygon([(x - half, size + 4), (x - half, shoulder), (x, tip), (x + 1, size + 4)], middle)
        shard.line([(x - 1, tip + 2), (x - 1, tip + length // 2)], light)
        canvas.paste(shard.rotated(lean, x, size).outlined(edge))
    return glowing(canvas, size / 2, size * 0.7, size / 2, glow)


def toadstool(colours: str, glow: str) -> Canvas:
    light, middle, dark, edge = list(colours)
    canvas = Canvas(4 * SIZE, 4 * SIZE)
    for x, top, radius in ((29, 26, 19), (47, 47, 9)):
        for y in range(top, 64):
            half = round(radius / 7 + max(0, y - 56) / 4)
            middle_x = x + round(2 * math.sin((y - top) / 9))
            canvas.box(middle_x - half, y, 2 * half, 1, SLATE[4])
            canvas.box(middle_x - half, y, half, 1, SLATE[5] if y > top + 5 else SLATE[4])
        canvas.oval(x, top, radius - 1, radius / 5, edge)
        cap = Canvas(canvas.width, top)
        cap.oval(x, top, radius, radius * 0.75, dark)
        cap.oval(x - radius / 9, top - 2, radius * 0.85, radius * 0.62, middle)
        for across, up, size in ((-0.5, 0.3, 0.16), (0, 0.52, 0.13), (0.42, 0.25, 0.12), (-0.08, 0.18, 0.08)):
            cap.oval(x + across * radius, top - up * radius, size * radius + 0.5, size * radius, light)
        canvas.paste(cap)
    return glowing(canvas.outlined(SLATE[1]), 29, 27, 27, glow)


def stalactites(variant: int) -> Canvas:
    canvas = Canvas(SIZE, 2 * SIZE)
    for x, half, length in ([(6, 5, 27), (12, 3, 12)], [(4, 3, 10), (10, 4, 17)])[variant]:
        canvas.polygon([(x - half, 0), (x + half, 0), (x + 1.5, length * 0.6), (x, length)], SLATE[2])
        canvas.polygon([(x - half, 0), (x, 0), (x, length), (x - 2, length * 0.5)], SLATE[3])
    return canvas.outlined(SLATE[0])


def glow_worms(phase: int) -> Canvas:
    canvas = Canvas(SIZE, 2 * SIZE)
    for index, (x, length) in enumerate(((3, 13), (8, 26), (12, 18))):
        is_lit = (phase + index) % 3 > 0
        canvas.oval(x + 0.5, length + 1, 2.5 + is_lit, 2.5 + is_lit, "6")
        canvas.box(x, 0, 1, length, "u")
        canvas.box(x, length, 1, 2, "i" if is_lit else "J")
    return canvas


def waterfall(phase: int) -> Canvas:
    def colour_at(x: int, y: int) -> str:
        streak = (y - 4 * phase + int(noise(x // 2, 8) * SIZE)) % SIZE
        return "" if x in (0, 15) else "A" if streak < 4 and x % 2 or x in (1, 14) and streak < 11 else "a"
    return Canvas.shaded(SIZE, SIZE, colour_at)


def battlement() -> Canvas:
    canvas = Canvas(SIZE, SIZE)
    canvas.box(0, 12, SIZE, 4, BRICK[2])
    canvas.box(0, 11, SIZE, 1, BRICK[3])
    canvas.box(3, 4, 10, 8, BRICK[2])
    canvas.box(3, 4, 1, 7, BRICK[3])
    canvas.box(2, 3, 12, 1, BRICK[4])
    canvas.box(3, 5, 10, 1, BRICK[1])
    canvas.line([(8, 6), (8, 9), (12, 9)], BRICK[1])
    return canvas


def banner(wave: int) -> Canvas:
    canvas = Canvas(2 * SIZE, 3 * SIZE)
    cloth = Canvas(16, 38)
    cloth.polygon([(0, 0), (16, 0), (16, 38), (8, 31), (0, 38)], "Y")
    cloth.polygon([(1, 0), (15, 0), (15, 35), (8, 29), (1, 35)], "R")
    cloth.box(2, 2, 2, 29, "r")
    cloth.paste(Canvas.typed("y......y yyyyyyyy ywkyykwy ywwyywwy yyyYYyyy .yyyyyy. .yYyyYy. ..yyyy.. ..Y..Y.."), 4, 10)
    for y in range(cloth.height):
        canvas.paste(cloth.crop(0, y, 16, 1), 8 + round(math.sin(y / 6 - wave * math.pi / 2) * y / 36), 5 + y)
    canvas.box(5, 4, 22, 1, "e")
    return canvas.outlined()


def window() -> Canvas:
    def colour_at(x: int, y: int) -> str:
        inside = 11 - (math.hypot(abs(x - 15.5) + 4, 18 - y) - 4 if y < 18 else abs(x - 15.5))
        if y in (42, 43) and inside > -2:
            return BRICK[45 - y + (y == 42)]
        if inside < 0 or y > 43:
            return ""
        if inside < 3:
            return BRICK[1] if y % 6 == 0 else BRICK[2] if inside < 2 else BRICK_BEHIND[0]
        return BRICK[0] if x in (15, 16) or y in (20, 31) else DUSK[min(2 + (y + x % 2) // 7, 7)]
    return Canvas.shaded(2 * SIZE, 3 * SIZE, colour_at)


def torch(flicker: int) -> Canvas:
    canvas = Canvas(3 * SIZE, 3 * SIZE)
    lean = [0, 1, 0, -1][flicker]
    for colour, radius, height in (("r", 3.6, 12 + flicker % 2 * 2), ("o", 2.7, 9), ("y", 1.6, 5 + flicker % 2)):
        canvas.oval(24, 22, radius, radius, colour)
        canvas.polygon([(24 - radius, 22), (24 + lean * height / 6, 22 - height), (24 + radius, 22)], colour)
    canvas.paste(Canvas.typed("SsSSSSzz .zSSzzz. ...bd... ...bd... ..zSzz.. ...bd... ...d...."), 20, 24)
    return glowing(canvas, 24, 22, 17 + flicker % 2, "7")


def turret(wave: int) -> Canvas:
    canvas = Canvas(3 * SIZE, 6 * SIZE)
    for y in range(52, 96):
        for x in range(11, 37):
            is_crack = y % 6 == 0 or (x + y // 6 * 4) % 9 == 0
            canvas.dot(x, y, BRICK[max(0, (3 if x > 30 else 2 if x > 16 else 1) - is_crack)])
    canvas.oval(24, 66, 3, 3, "y")
    canvas.box(21, 66, 6, 8, "y")
    canvas.box(21, 71, 6, 3, "Y")
    for y in range(14, 54):
        half = round(1 + 17 * ((y - 14) / 40) ** 1.3)
        for x in range(24 - half, 24 + half):
            canvas.dot(x, y, "qRr"[max(0, (x > 24 - half / 2) + (x > 24 + half / 2) - ((y + x // 2 % 2) % 5 == 0))])
    canvas.box(23, 3, 1, 12, "S")
    for x in range(11):
        canvas.box(24 + x, 3 + x // 4 + round(math.sin(x / 2 - wave * math.pi / 2) * min(1, x / 4)), 1, 5 - x // 3, "y")
    return canvas.outlined(BRICK[0])


def butterfly(wings: str, phase: int) -> Canvas:
    turn = phase * math.tau / 12
    shape = Canvas.typed("ww.ww wwdww .wdw." if phase % 2 else "..... .wdw. .wdw.").recoloured("w", wings)
    return Canvas(SIZE, SIZE).paste(shape, 5 + round(5 * math.sin(turn)), 6 + round(3 * math.sin(2 * turn)))


def in_rock(text: str, rock: Sequence[str]) -> Canvas:
    """A picture whose digits are the rock's colours."""
    picture = Canvas.typed(text)
    picture.pixels = {at: rock[int(key)] if key.isdigit() else key for at, key in picture.pixels.items()}
    return Canvas(SIZE, SIZE).paste(picture, 2, 3)


def relics(rock: Sequence[str]) -> Iterator[Tile]:
    """A shell, a bone and some pebbles, to bury in the ground."""
    for index, text in enumerate((
            "...33332.. ..3222223. .322000223 3220333022 3203202032 3203023032 3220000322 .32233322. ..222220..",
            "33......33 3333333332 .33222222. 3220000322 22......22",
            ".3332...... 332222..... 222221.332. .1111.32221 .......111. ...32...... ...21......")):
        yield Tile(f"relic_{index}", [in_rock(text, rock)])


def fittings(trim: str, weeds: str) -> Iterator[Tile]:
    """What every level has."""
    for ends in ("l", "", "r"):
        yield Tile(f"plank_{ends}", [plank(ends, trim)], "one_way")
    yield Tile("ladder", [ladder()], "ladder")
    yield Tile("spikes", [spikes()], "hazard")
    yield Tile("block", [cracked_block()], "block")
    yield Tile("water_surface", [water(phase, True) for phase in range(6)], milliseconds=120)
    yield Tile("water_glint", [water(phase, False, True) for phase in range(6)], milliseconds=220)
    yield Tile("water", [water(0, False)])
    yield from cut_up("weed", [weed(weeds, sway) for sway in range(4)], 260)


TUFT = "...l....... l..g...l... g.gg..g...l .gGg.gG.lg. .GGGgGG.gG."
MUSHROOM = "..rrr.. .rwrrr. rrrrwrR RRRRRRR ..cce.. ..cce.."


def meadow_tiles() -> Iterator[Tile]:
    yield from fittings("gG", "gG")
    for air, variant in product(exposures(SIDES), (0, 1)):
        yield Tile(f"climb_{air}_{variant}", [creeper(air, variant, "f")], "back_wall")
    yield from relics(SOIL)
    for name, wings in (("yellow", "y"), ("white", "w")):
        yield from cut_up(f"{name}_butterfly", [butterfly(wings, phase) for phase in range(12)], 110)
    for name, petals in (("daisies", "w"), ("poppies", "r")):
        yield from cut_up(name, [flower(petals, sway) for sway in (0, 1, 0, -1)], 300)
    yield from cut_up("tuft", [standing(TUFT)])
    yield from cut_up("rock", [standing("...sssS.... .sssSSSS... .sSSSSSzsS. sSSSSSzsSSz SSSzzzzSzzz", "z")])
    yield from cut_up("mushroom", [standing(MUSHROOM, "d").recoloured("rR", "Yb")])
    yield from cut_up("roots", [Canvas.typed("""
        ..bB....bB..bB.. ..bB....B....B.. ...B....B....b.. ...B...b.....B.. ..b....B........ ..B....B........
        ........b....... ........B.......""" + " ." * 8)])
    yield from cut_up("bush", [foliage(Canvas(2 * SIZE, SIZE), [(15, 9, 8), (7, 14, 7), (24, 13, 7)])])
    yield from cut_up("fence", [fence()])
    yield from cut_up("tree", [tree()])
    yield from cut_up("cherry", [tree().mirrored().recoloured("lgGh", "wfFx")])


def grotto_tiles() -> Iterator[Tile]:
    yield from fittings("jJ", "jJ")
    for air, variant in product(exposures(SIDES), (0, 1)):
        yield Tile(f"climb_{air}_{variant}", [creeper(air, variant, "j")], "back_wall")
    yield from relics(SLATE)
    yield from cut_up("tuft", [standing(TUFT).recoloured("lgG", "ijJ")])
    yield from cut_up("mushroom", [glowing(standing(MUSHROOM, "k").recoloured("rRce", "FxsS"), 8, 12, 7, "8")])
    yield from cut_up("shard", [crystals(SIZE, [(5, 7, -25), (9, 11, 10)], "wfFx", "8")])
    for name, colours, glow in (("teal", "ijJu", "6"), ("pink", "fFxq", "8")):
        shards = [(17, 20, -38), (31, 24, 32), (21, 29, -14), (26, 38, 6), (23, 13, -8), (32, 11, 50)]
        yield from cut_up(f"{name}_crystals", [crystals(3 * SIZE, shards, colours, glow)])
        yield from cut_up(f"{name}_toadstool", [toadstool(colours, glow)])
    for variant in range(2):
        yield from cut_up(f"stalactites_{variant}", [stalactites(variant)])
    yield from cut_up("glow_worms", [glow_worms(phase) for phase in range(3)], 500)
    yield from cut_up("waterfall", [waterfall(phase) for phase in range(4)], 80)


def keep_tiles() -> Iterator[Tile]:
    yield from fittings("Sz", "Gh")
    for air, variant in product(exposures(SIDES), (0, 1)):
        yield Tile(f"climb_{air}_{variant}", [trellis(air)], "back_wall")
    for index, text in enumerate(("..22.. .2002. 200002 20YY02 20yY02 20yY02 20YY02 222222 .1111.",
                                  "22222221 21111110 21111110 10000000 ....22222221 ....21111110 ....10000000",
                                  ".222222. 20101012 20101012 20101012 20101012 22222222")):
        yield Tile(f"relic_{index}", [in_rock(text, BRICK)])
    yield from cut_up("battlement", [battlement()])
    yield from cut_up("barrel", [standing(""".ebbbbbBd. ebebbBbBBd SsSSSSzzzz ebebbBbBBd ebebbBbBBd ebebbBbBBd
                                             ebebbBbBBd SsSSSSzzzz ebebbBbBBd .bbbbBBdd.""", "k")])
    yield from cut_up("chain", [Canvas(SIZE, 2 * SIZE).paste(Canvas.typed(".S. S.z S.z .z. .S. " * 5), 6, 0)])
    yield from cut_up("banner", [banner(wave) for wave in range(4)], 240)
    yield from cut_up("window", [window()])
    yield from cut_up("torch", [torch(flicker) for flicker in range(4)], 110)
    yield from cut_up("turret", [turret(wave) for wave in range(4)])
