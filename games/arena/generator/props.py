"""What is stamped on the map: cover, landmarks and clutter."""
import math
from dataclasses import dataclass

from art_kit.autotile import CELL
from art_kit.pixels import Canvas, noise
from art_kit.shading import ball, block, pick


@dataclass
class Prop:
    picture: Canvas
    solid: tuple[int, int, int]  # The cells that block: the first column, how many columns, and rows from the bottom.
    rows_above: int = 0  # Rows of cells, from the top, that hide whoever is behind.


def cells(columns: int, rows: int) -> Canvas:
    return Canvas(columns * CELL, rows * CELL)


def standing(picture: Canvas, columns: int, rows: int, first: int = 0) -> Prop:
    """Outlined, with a shadow to the south-east in a margin of one more column and row."""
    solid = picture.outlined()
    result = Canvas(picture.width + CELL, picture.height + CELL)
    for x, y in solid.pixels:
        height = picture.height - y
        result.box(x + min(2 + height // 4, 14), picture.height + 2 - height * 2 // 3, 2, 1, "_")
    return Prop(result.paste(solid), (first, columns, rows), picture.height // CELL - rows)


def flat(picture: Canvas, is_overhead: bool = False) -> Prop:
    result = Canvas(picture.width, picture.height + CELL).paste(picture)
    return Prop(result, (0, 0, 0), result.height // CELL * is_overhead)


def crate(picture: Canvas, x: int, y: int, ramp: str = "nope") -> None:
    dark, side, top, edge = list(ramp)
    block(picture, x, y, 14, 10, side + top + edge)
    for row in (3, 6):
        picture.box(x + 2, y + row, 10, 1, side)
    picture.box(x, y + 9, 14, 11, side)
    picture.box(x + 2, y + 11, 10, 7, dark)
    picture.line([(x + 2, y + 16), (x + 10, y + 11)], side, 2)
    picture.box(x, y + 9, 14, 1, edge)


def crates(columns: int, rows: int) -> Prop:
    picture = cells(columns, rows + 1)
    for row in range(rows):
        for column in range(columns):
            crate(picture, column * CELL + 1, row * CELL + 11, "DEFG" if (row + column) % 3 == 1 else "nope")
    return standing(picture, columns, rows)


def sandbags(columns: int, rows: int) -> Prop:
    picture = cells(columns, rows + 1)
    for level in range(2):
        places = ([(x, 27) for x in range(7 + level * 5, picture.width - 6, 11)] if rows == 1 else
                  [(8, y) for y in range(22, picture.height - 4, 7)])
        for x, y in places:
            picture.oval(x, y - level * 7 + 0.5, 7, 5, "n")
            ball(picture, x, y - level * 7, 6, 4, "abeeq")
            picture.box(x - 3, y - level * 7 + 1, 6, 1, "c")
    return standing(picture, columns, rows)


def rock(picture: Canvas, x: int, y: int, radius: int, height: int) -> None:
    """A flat top on faces that are lit from the west. (x, y) is the middle of its foot."""
    turns = [(step + noise(x, y, step) * 0.6) * math.tau / 7 for step in range(7)]
    foot = [(x + math.cos(turn) * radius, y + math.sin(turn) * radius * 0.65) for turn in turns]
    top = [(x + (across - x) * 0.72, y + (down - y) * 0.8 - height) for across, down in foot]
    for step in sorted(range(7), key=lambda step: foot[step][1] + foot[step - 1][1]):
        light = 0.5 - (foot[step][0] + foot[step - 1][0] - 2 * x) / (4 * radius)
        picture.polygon([foot[step - 1], foot[step], top[step], top[step - 1]], pick("mnlo", light))
    picture.polygon(top, "e")
    picture.polygon([(across + 0.6, down - 1) for across, down in top], "p")
    picture.line([(x - 2, y - height - 2), (x + 1, y - height), (x + radius // 3, y - height)], "o")


def boulder() -> Prop:
    picture = cells(2, 3)
    for x, y, radius, height in ((17, 32, 14, 13), (8, 42, 7, 6), (22, 41, 9, 8)):
        rock(picture, x, y, radius, height)
    return standing(picture, 2, 2)


def outcrop() -> Prop:
    picture = cells(2, 2)
    rock(picture, 13, 20, 11, 9)
    rock(picture, 24, 26, 6, 4)
    return flat(picture.outlined("m"), is_overhead=True)


def cactus() -> Prop:
    picture = cells(1, 2)
    for x, top, bottom, width in ((1, 11, 20, 3), (12, 7, 16, 3), (6, 3, 31, 5)):
        picture.box(min(x + 1, 7), bottom - 2, 6 if width == 3 else 0, 3, "E")
        for column in range(width):
            picture.box(x + column, top + (column in (0, width - 1)), 1, bottom - top - 1, "FGFED"[column * 5 // width])
    picture.paste(Canvas.typed(".v. vYv"), 7, 1)
    return standing(picture, 1, 1)


def palm() -> Prop:
    picture = cells(3, 4)
    for y in range(20, 62):
        x = 22 + round(3 * math.sin((62 - y) / 16))
        for column, colour in enumerate("pooln" if y % 4 else "lnnnm"):
            picture.box(x + column - (y > 56) * (2 - column) // 2, y, 2 if y > 56 else 1, 1, colour)
    for degrees in (-90, -140, -40, 180, 0, 135, 45, 95):
        across, down = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        for colour, shift, girth in (("D", 1, 1.0), ("E" if across > 0.5 else "F", 0, 0.85), ("G", -1, 0.25)):
            for step in range(2, 21):
                width = girth * (0.8 + 3 * math.sin(step / 21 * math.pi)) * (1 if step % 3 else 0.7)
                picture.oval(25 + across * step, 17 + shift + down * step * 0.62 + step * step / 70, width, width * 0.8,
                             colour)
    return standing(picture, 1, 1, first=1)


def awning(picture: Canvas, top: int, rows: int, stripes: tuple[str, str]) -> None:
    for x in range(1, picture.width - 1):
        ramp = stripes[(x - 1) // 6 % 2]
        picture.box(x, top, 1, rows, ramp[1])
        picture.box(x, top, 1, 3, ramp[2])
        picture.box(x, top + rows, 1, 2 + (0 < (x - 1) % 6 < 5), ramp[0])


def stall(stripes: tuple[str, str]) -> Prop:
    picture = cells(3, 3)
    picture.box(3, 20, 42, 18, "m")
    block(picture, 2, 36, 44, 11, "nop")
    for index, ramp in enumerate(("RrO", "EFG", "oOy", "UVv")):
        picture.box(6 + index * 9, 35, 8, 4, "n")
        for x, y in ((8, 35), (12, 35), (10, 33)):
            ball(picture, x + index * 9, y, 2.2, 2.2, ramp)
    picture.box(4, 42, 40, 1, "n")
    for x in (2, 44):
        picture.box(x, 20, 2, 27, "l")
    awning(picture, 8, 18, stripes)
    return standing(picture, 3, 2)


def tent(ramp: str) -> Prop:
    picture = cells(3, 3)
    picture.polygon([(24, 5), (24, 26), (1, 46), (3, 24)], ramp[2])
    picture.polygon([(24, 5), (45, 24), (47, 46), (24, 26)], ramp[0])
    picture.polygon([(24, 25), (47, 47), (1, 47)], ramp[1])
    picture.polygon([(24, 31), (31, 47), (17, 47)], "K")
    picture.polygon([(24, 31), (17, 47), (13, 44)], "q")
    for y in (12, 19):
        picture.line([(23, y), (3, y + 18)], ramp[1])
    picture.line([(24, 3), (24, 26)], "q")
    return standing(picture, 3, 2)


def wheels(picture: Canvas, *places: int) -> None:
    picture.box(1, 38, picture.width - 2, 4, "1")
    for x in places:
        picture.oval(x, 42, 5, 5, "K")
        picture.oval(x, 42, 4, 4, "3")
        picture.oval(x, 42, 2.5, 2.5, "1")
        picture.dot(x, 41, "5")


def boxcar() -> Prop:
    picture = cells(5, 3)
    wheels(picture, 11, 22, 58, 69)
    picture.paste(Canvas.shaded(76, 18, lambda x, y: "D" if x % 5 == 4 or y < 2 else
                                "l" if noise(x // 2, y // 2) < y * y / 1100 else "E"), 2, 21)
    block(picture, 30, 23, 20, 15, "DFG")
    picture.line([(32, 25), (47, 35), (47, 25), (32, 35)], "E")
    picture.paste(Canvas.shaded(78, 14, lambda x, y: pick("2345", 1 - abs(y - 4) / 10 - (x % 11 == 0) * 0.3)), 1, 8)
    picture.paste(Canvas.typed("qq.q.qq q..q..q qq.q.qq"), 9, 26)
    return standing(picture, 5, 2)


def tanker() -> Prop:
    picture = cells(5, 3)
    wheels(picture, 11, 22, 58, 69)
    for x in range(2, 78):
        half = round(14 * math.sqrt(1 - (max(abs(x - 39.5) - 31, 0) / 7.2) ** 2))
        for y in range(-half, half):
            light = 1 - abs(y / half + 0.5) / 1.55 + (noise(x // 2, y) - 0.5) * 0.08
            picture.dot(x, 25 + y, pick("1234" if x in (17, 18, 61, 62) else "noOyyY", light))
    block(picture, 33, 7, 14, 8, "234")
    picture.paste(Canvas.typed("..A.. ..A.. .ABA. ABHBA ABBBA .AAA."), 38, 24)
    return standing(picture, 5, 2)


def cistern(ramp: str) -> Prop:
    """A camp's water tank."""
    picture = cells(3, 4)
    for x in range(2, 46):
        bulge = round(9 * math.sqrt(1 - ((x - 23.5) / 22.2) ** 2))
        light = 1 - abs(x - 15) / 33
        for y in range(20, 54):
            is_band = 33 <= y < 44
            picture.dot(x, y + bulge, pick(ramp if is_band else "2345", light - (y in (26, 49) or x % 9 == 0) * 0.2))
    picture.oval(24, 20, 22, 10, "5")
    picture.oval(24, 20, 19, 8, "A")
    picture.oval(24, 22, 17, 6, "B")
    for x, y in ((15, 21), (26, 24), (29, 19)):
        picture.box(x, y, 5, 1, "C")
    picture.paste(Canvas.typed("..w.. ..w.. .www. wwwww wwwww .www."), 20, 44)
    return standing(picture, 3, 2)


def pillar() -> Prop:
    picture = cells(1, 2)
    block(picture, 1, 24, 14, 7, "fhi")
    picture.paste(Canvas.shaded(10, 18, lambda x, y: "iqqeqeihgf"[x] if y % 7 != 6 else "g"), 3, 9)
    block(picture, 1, 2, 14, 9, "geq")
    picture.box(2, 8, 12, 1, "i")
    return standing(picture, 1, 1)


def jar() -> Prop:
    picture = cells(1, 2)
    ball(picture, 8, 24, 7, 7, "AABBCH")
    picture.line([(2, 24), (5, 26), (10, 26), (13, 24)], "q")
    picture.oval(8, 18, 4.5, 3, "A")
    picture.oval(8, 17, 4.5, 2.6, "C")
    picture.oval(8, 17, 3, 1.2, "K")
    return standing(picture, 1, 1)


def dome() -> Prop:
    picture = cells(3, 3)
    picture.oval(28, 32, 20, 13, "_")
    top = cells(3, 3)
    top.oval(23, 30, 19, 13, "e")
    ball(top, 23, 24, 17, 16, "AABBCCH", 0.1)
    top.paste(Canvas.typed(".Y. .y. YyO yOO .O."), 21, 4)
    return flat(picture.paste(top.outlined()), is_overhead=True)


def vent() -> Prop:
    picture = cells(1, 1)
    block(picture, 2, 2, 12, 12, "245")
    picture.oval(8, 7.5, 4, 4, "1")
    picture.line([(6, 5), (9, 9), (8, 7), (10, 5), (5, 9)], "3")
    return flat(picture.outlined(), is_overhead=True)


def rug(ramp: str) -> Prop:
    def colour_at(x: int, y: int) -> str:
        if x in (0, 27):
            return "q" * (y % 2)
        edge = min(x - 1, 26 - x, y, 17 - y)
        return ramp[(0, 2, 0)[edge]] if edge < 3 else ramp[(1, 1, 0, 1, 2, 1)[int(abs(x - 13.5) + abs(y - 8.5)) % 6]]
    return flat(cells(2, 2).paste(Canvas.shaded(28, 18, colour_at), 2, 7))


def bones() -> Prop:
    picture = cells(3, 2)
    for x in range(16, 42, 5):
        picture.line([(x + 2, 9 + x // 12), (x, 13), (x, 19), (x + 2, 24 - x // 12)], "q", 2)
    picture.line([(10, 16), (45, 17)], "e", 2)
    picture.paste(Canvas.typed("q........q q..qqqq..q .qqqqqqqq. ..qmqqmq.. ..qqqqqq.. ...qqqe... ...eqqe..."), 2, 12)
    return flat(picture.outlined("a"))


def reeds() -> Prop:
    picture = cells(1, 1)
    for x, top in ((3, 5), (6, 2), (9, 4), (12, 7)):
        picture.line([(5 + x // 3, 14), (x, top)], "ED"[x % 2])
        picture.box(x, top - 1, 1, 3, "y" if x % 2 else "q")
    return flat(picture)


def props() -> dict[str, Prop]:
    """Each picture has a spare row of cells at the bottom, for its shadow."""
    return {"crate": crates(1, 1), "crates": crates(2, 1), "stack": crates(2, 2), "bags": sandbags(3, 1),
            "bags_down": sandbags(1, 3), "boulder": boulder(), "cactus": cactus(), "palm": palm(),
            "west_stall": stall(("oOy", "iqw")), "east_stall": stall(("EFG", "iqw")),
            "west_tent": tent("LMN"), "east_tent": tent("PQS"), "boxcar": boxcar(), "tanker": tanker(),
            "west_cistern": cistern("LLMN"), "east_cistern": cistern("PPQS"), "pillar": pillar(), "jar": jar(),
            "dome": dome(), "vent": vent(), "west_rug": rug("Lve"), "east_rug": rug("ABe"), "bones": bones(),
            "reeds": reeds(), "outcrop": outcrop()}
