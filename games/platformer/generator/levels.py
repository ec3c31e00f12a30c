"""The levels. A held jump rises three and a half cells, and crosses five."""
from pathlib import Path

from backdrops import grotto_backdrops, keep_backdrops, meadow_backdrops, roost_backdrops
from palette import BRICK, BRICK_BEHIND, SLATE, SLATE_BEHIND, SOIL, SOIL_BEHIND
from plan import Plan, cells, write_level
from scenery import grotto_tiles, keep_tiles, meadow_tiles
from terrain import Ground, bricks, cobbles, paving, terrain_tiles, turf
from tileset import write_tileset


def meadow() -> Plan:
    """Teaches one thing at a time, and no fall costs more than a climb."""
    plan = Plan("meadow", 150, 50, 572, meadow_backdrops())

    # A safe run, a beetle in a hollow, and a hill.
    plan.land(0, 1, 33)
    plan.land(2, 19, 38)
    plan.place("Start", 6, 38)
    plan.coins(10, 15, 38)
    plan.place("Sign", 17, 38, topic="jump")
    plan.land(20, 29, 39)
    plan.place("Beetle", 27, 39, facing="left")
    plan.planks(23, 26, 36, coins=True)
    plan.land(30, 33, 38)
    plan.slope(34, 38, "gentle_up", 3)
    plan.land(40, 46, 35)
    plan.place("Spring", 45, 35)
    plan.slope(47, 35, "steep_down", 3)

    # A pond with a gem in it, and then spikes and a puffcap.
    plan.land(50, 83, 38)
    for left, right, bottom in ((53, 64, 39), (55, 62, 41), (56, 60, 43)):
        plan.flood(left, right, 38, bottom)
    plan.backing |= cells(53, 64, 39, 43)
    plan.place("Sign", 51, 38, topic="swim")
    plan.place("Gem", 58, 43.75)
    plan.planks(55, 57, 36, coins=True)
    plan.planks(60, 62, 36, coins=True)
    plan.place("Flag", 67, 38)
    plan.spikes(70, 71, 38)
    plan.coins(69, 72, 36.5, arch=1.125)
    plan.place("Puffcap", 78, 38, facing="left")

    # The spring leads to a high road, which skips the cave.
    for left, right, row in ((48, 53, 28), (63, 68, 26), (77, 80, 25)):
        plan.island(left, right, row)
    plan.planks(57, 59, 27, coins=True)
    plan.planks(72, 73, 26, coins=True)
    plan.place("Beetle", 66, 26)
    plan.place("Gem", 78.5, 23)

    # A cave behind cracked blocks, with a ladder to the top of its cliff.
    plan.land(84, 90, 24)
    plan.land(91, 96, 25)
    plan.land(97, 100, 24)
    plan.dig(84, 98, 35, 37)
    plan.dig(88, 98, 33, 37)
    plan.dig(90, 95, 32, 38)
    plan.place("Sign", 82, 38, topic="sword")
    plan.blocks(85, 86, 35, 37)
    plan.hang("Bat", 93, 34)
    plan.coins(90, 95, 38.5, arch=1.5)
    plan.dig(98, 98, 25, 32)
    plan.ladder(98, 24, 37)
    plan.place("Beetle", 93, 25)
    plan.place("Flag", 99.5, 24)

    # A lift over the gorge, and a gem behind blocks at the bottom of it.
    plan.land(101, 113, 33)
    plan.ladder(101, 24, 32)
    plan.spikes(106, 107, 33)
    plan.place("Lift", 103.5, 24.5, travel_x=128)
    plan.coins(105, 110, 23, arch=1.5)
    plan.land(114, 118, 24)
    plan.dig(114, 119, 31, 32)
    plan.blocks(114, 115, 31, 32)
    plan.place("Gem", 118, 32.75)
    plan.place("Flag", 116, 24)

    # Creepers up to the summit.
    plan.slope(119, 24, "steep_up", 2)
    plan.land(121, 131, 22)
    plan.place("Puffcap", 125, 22, facing="left")
    plan.place("Sign", 127, 22, topic="climb")
    plan.creepers(129, 131, 13, 21)
    plan.climbable |= cells(129, 132, 11, 12) - cells(132, 132, 12, 12)
    for row in (19, 17, 15):
        plan.coins(130, 130, row)
    plan.land(132, 134, 12)
    plan.slope(135, 12, "gentle_down", 1)
    plan.land(137, 140, 13)
    plan.place("Beetle", 139, 13, facing="left")
    plan.slope(141, 13, "gentle_up", 2)
    plan.land(145, 149, 11)
    plan.place("Goal", 147, 11)

    plan.plant("tree", (1, 38), (38, 35), (72, 38), (85, 24), (108, 33), (120, 22))
    plan.plant("cherry", (11, 38), (29, 38), (48, 28), (93, 25), (136, 13))
    plan.plant("fence", (6, 38), (41, 35), (79, 38), (63, 26), (114, 24))
    plan.plant("bush", (15, 38), (21, 39), (65, 38), (76, 38), (103, 33), (132, 12), (148, 11))
    plan.plant("yellow_butterfly", (9, 36), (42, 33), (75, 35), (117, 22), (143, 9))
    plan.plant("white_butterfly", (19, 35), (34, 35), (65, 35), (90, 22), (135, 10))
    plan.scatter(0.6, ["tuft", "daisies", "tuft", "poppies", "tuft", "rock", "mushroom"], ["roots"], 1, "weed")

    plan.route(("foot", 12, 38), ("foot", 21, 39), ("foot", 32, 38), ("foot", 42, 35), ("foot", 52, 38),
               ("jump", 56, 36), ("jump", 61, 36), ("jump", 66, 38), ("foot", 75, 38), ("foot", 83, 38),
               ("foot", 92, 39), ("foot", 98, 38), ("climb", 98, 24), ("foot", 100, 24), ("lift", 115, 24),
               ("foot", 123, 22), ("foot", 130, 22), ("climb", 131, 11.75), ("jump", 134, 12), ("foot", 147, 11))
    plan.route(("swim", 59, 39), ("swim", 64, 39), ("jump", 66, 38))
    plan.route(("foot", 110, 33), ("foot", 101, 33), ("climb", 101, 24), ("foot", 100, 24))
    plan.route(("foot", 53, 28), ("foot", 61, 36))
    return plan


def grotto() -> Plan:
    """Down through the floor, under a lake's wall, and up again by creeper, spring and lift."""
    plan = Plan("grotto", 132, 44, 350, grotto_backdrops())
    plan.land(0, 1, 0)
    plan.land(130, 131, 0)
    plan.roof((0, 6), (8, 3), (20, 5), (30, 8), (38, 9), (42, 19), (50, 14), (62, 18), (76, 16), (90, 16), (98, 10),
              (108, 6), (120, 3), (131, 5))

    # The upper gallery ends in a cracked floor.
    plan.land(2, 13, 13)
    plan.place("Start", 6, 13)
    plan.slope(14, 13, "gentle_down", 3)
    plan.coins(10, 13, 13)
    plan.land(20, 37, 16)
    plan.place("Beetle", 23, 16, facing="left")
    plan.spikes(27, 28, 16)
    plan.coins(26, 29, 14.5, arch=1.125)
    plan.hang("Bat", 31, 11)
    plan.place("Sign", 33, 16, topic="plunge")
    plan.land(38, 42, 0)
    plan.dig(35, 37, 17, 24)
    plan.blocks(35, 37, 16, 17)
    for row in (20, 22, 24, 26):
        plan.coins(36, 36, row)

    # The lake. Its left shore hides a gem, and planks over its far side lead to another.
    plan.dig(27, 37, 25, 29, has_backing=False)
    plan.dig(19, 26, 27, 29)
    plan.blocks(23, 24, 27, 29)
    plan.place("Gem", 20, 29.5)
    plan.land(43, 62, 30)
    for left, right, top, bottom in ((29, 37, 30, 35), (32, 52, 34, 37), (43, 56, 30, 35), (44, 49, 38, 38)):
        plan.flood(left, right, top, bottom)
    plan.coins(38, 43, 36)
    plan.spikes(46, 47, 38)
    plan.water |= cells(46, 47, 38, 38)
    plan.planks(52, 54, 27, coins=True)
    plan.planks(47, 49, 24, coins=True)
    plan.planks(52, 54, 21)
    plan.place("Gem", 53, 20)
    plan.hang("Bat", 49, 18)
    plan.place("Flag", 59, 30)
    plan.slope(63, 30, "steep_up", 2)
    plan.land(65, 70, 28)
    plan.place("Puffcap", 68, 28, facing="left")

    # Creepers cross a pool, which has a ladder back.
    plan.land(71, 85, 36)
    plan.flood(71, 85, 32, 35)
    plan.ladder(71, 28, 33)
    for left, right, top, bottom in ((70, 74, 21, 26), (75, 81, 20, 22), (82, 86, 21, 25)):
        plan.creepers(left, right, top, bottom)
    plan.backing |= cells(72, 84, 15, 20)
    plan.coins(76, 80, 22)
    plan.land(86, 97, 27)
    plan.place("Flag", 88, 27)
    plan.place("Beetle", 93, 27, facing="left")
    plan.place("Spring", 97, 27)

    # A lift rises over a pit, at whose far end is a gem.
    plan.land(98, 103, 20)
    plan.place("Flag", 101, 20)
    plan.land(104, 117, 27)
    plan.ladder(104, 20, 26)
    plan.spikes(108, 109, 27)
    plan.spikes(112, 114, 27)
    plan.place("Gem", 116.5, 26.5)
    plan.place("Lift", 106.5, 20.5, travel_x=144, travel_y=-128)
    for step in range(4):
        plan.coins(108 + 2 * step, 108 + 2 * step, 18 - 1.75 * step)
    plan.hang("Bat", 112, 8)
    plan.land(118, 129, 12)
    plan.place("Puffcap", 123, 12, facing="left")
    plan.place("Goal", 127, 12)

    plan.plant("teal_toadstool", (2, 13), (59, 30), (98, 20), (123, 12))
    plan.plant("pink_toadstool", (20, 16), (64, 28), (90, 27))
    plan.plant("pink_crystals", (9, 13), (26, 30), (50, 38), (115, 27), (119, 12))
    plan.plant("teal_crystals", (29, 16), (34, 38), (56, 30), (77, 36), (94, 27), (105, 27))
    plan.plant("waterfall", *((x, row) for x in (44, 45) for row in range(17, 32)))
    plan.plant("waterfall", *((32, row) for row in range(26, 32)))
    plan.scatter(0.55, ["tuft", "mushroom", "tuft", "shard"], ["stalactites_0", "stalactites_1", "glow_worms"], 2,
                 "weed")

    plan.route(("foot", 11, 13), ("foot", 21, 16), ("foot", 31, 16), ("foot", 36, 16), ("plunge", 36, 31),
               ("swim", 36, 36.5), ("swim", 44, 36), ("swim", 56, 31), ("jump", 59, 30), ("foot", 66, 28),
               ("foot", 70, 28), ("climb", 73, 22.5), ("climb", 83, 22.5), ("climb", 86, 24), ("jump", 88, 27),
               ("foot", 95, 27), ("spring", 100, 20), ("foot", 103, 20), ("lift", 119, 12), ("foot", 127, 12))
    plan.route(("swim", 80, 33), ("swim", 71, 33), ("climb", 71, 28), ("foot", 70, 28))
    plan.route(("foot", 111, 27), ("foot", 104, 27), ("climb", 104, 20), ("foot", 103, 20))
    return plan


def keep() -> Plan:
    """Ramparts above the clouds, where a fall costs a heart."""
    plan = Plan("keep", 140, 48, 600, keep_backdrops())

    # A bridge over the moat, and the gatehouse. Each has a gem: one below, and one on top.
    plan.land(0, 37, 40)
    plan.place("Start", 6, 40)
    plan.coins(9, 12, 40)
    plan.dig(15, 22, 40, 44)
    plan.flood(15, 22, 41, 44)
    plan.planks(15, 22, 40)
    plan.place("Sign", 13, 40, topic="drop")
    plan.place("Gem", 21, 44.75)
    plan.place("Beetle", 20, 40, facing="left")
    plan.land(24, 35, 31)
    plan.dig(24, 35, 36, 39)
    plan.dig(26, 33, 34, 35)
    plan.blocks(29, 30, 37, 39)
    plan.hang("Bat", 32, 36)
    plan.climbable |= cells(36, 37, 30, 39) | cells(35, 35, 30, 30)
    plan.place("Puffcap", 29, 31)
    plan.place("Gem", 25, 30.5)

    # Stairs, and stones that crumble.
    plan.slope(38, 40, "steep_up", 4)
    plan.land(42, 48, 36)
    plan.place("Flag", 43, 36)
    for x, row in ((51.5, 37), (55.5, 36), (59.5, 37)):
        plan.place("Slab", x, row)
        plan.place("Coin", x, row - 2.5)
    plan.land(63, 70, 36)
    plan.place("Flag", 65, 36)

    # Up the inside of the great tower.
    plan.land(71, 88, 16)
    plan.dig(71, 72, 33, 35)
    plan.dig(73, 86, 18, 35)
    plan.place("Beetle", 77, 36, facing="left")
    plan.spikes(85, 86, 36)
    plan.planks(81, 84, 33, coins=True)
    plan.planks(76, 79, 30, coins=True)
    plan.land(73, 74, 28, 28)
    plan.ladder(73, 23, 27)
    plan.planks(74, 78, 23)
    plan.hang("Bat", 77, 20)
    plan.land(84, 86, 27, 27)
    plan.place("Puffcap", 85, 27, facing="left")
    plan.dig(82, 84, 16, 17)
    plan.creepers(78, 84, 19, 21, margin=0)
    plan.creepers(82, 84, 17, 18, margin=0)
    plan.planks(82, 84, 16)
    plan.place("Flag", 86, 16)
    plan.place("Spring", 76, 16)
    plan.place("Gem", 73, 9)

    # The high walk.
    plan.place("Lift", 91, 16.5, travel_x=160)
    plan.coins(93, 99, 15, arch=1.5)
    plan.land(104, 110, 16, 18)
    plan.land(105, 109, 19)
    plan.place("Puffcap", 108, 16, facing="left")
    for x, row in ((113.5, 17), (117.5, 16)):
        plan.place("Slab", x, row)
        plan.place("Coin", x, row - 2.5)
    plan.land(121, 124, 15)
    plan.place("Flag", 122, 15)
    plan.slope(125, 15, "gentle_up", 3)
    plan.land(131, 139, 12)
    plan.place("Beetle", 132, 12, facing="left")
    plan.place("Goal", 137, 12)

    plan.plant("turret", (1, 40), (26, 31), (32, 31), (45, 36), (67, 36), (71, 16), (78, 16), (106, 16), (133, 12))
    plan.plant("window", (75, 35), (80, 28), (82, 32), (75, 22), (27, 38))
    plan.plant("banner", (77, 27), (84, 25), (31, 38), (78, 35))
    plan.plant("torch", (24, 39), (33, 39), (72, 34), (81, 25), (84, 35), (73, 21))
    plan.plant("barrel", (10, 40), (34, 40), (74, 36), (80, 36), (69, 36))
    for left, right, row in ((0, 14, 40), (24, 35, 31), (42, 48, 36), (63, 70, 36), (71, 81, 16), (85, 88, 16),
                             (104, 110, 16), (121, 124, 15), (131, 139, 12)):
        plan.plant("battlement", *((x, row) for x in range(left, right + 1)))
    plan.plant("chain", (104, 21), (110, 21), (75, 20), (86, 20), (86, 30), (28, 36))

    plan.route(("foot", 11, 40), ("foot", 24, 40), ("foot", 36, 40), ("foot", 43, 36), ("foot", 48, 36),
               ("jump", 51.5, 37), ("jump", 55.5, 36), ("jump", 59.5, 37), ("jump", 64, 36), ("foot", 73, 36),
               ("foot", 80, 36), ("jump", 81.5, 33), ("jump", 78, 30), ("foot", 76, 30), ("jump", 74, 28),
               ("foot", 73, 28), ("climb", 73, 23), ("foot", 78, 23), ("climb", 83, 21), ("climb", 83, 17.75),
               ("jump", 84, 16), ("foot", 88, 16), ("lift", 105, 16), ("foot", 110, 16), ("jump", 113.5, 17),
               ("jump", 117.5, 16), ("jump", 122, 15), ("foot", 137, 12))
    return plan


def roost() -> Plan:
    """One screen, for the Owl King."""
    plan = Plan("roost", 30, 17, 136, roost_backdrops())
    plan.land(0, 29, 14)
    plan.place("Start", 6, 14)
    plan.planks(4, 7, 11)
    plan.planks(22, 25, 11)
    plan.place("Owl", 14.5, 14)
    plan.plant("turret", (0, 14), (27, 14))
    plan.plant("battlement", *((x, 14) for x in range(30)))
    return plan


def write_levels(folder: Path) -> None:
    (folder / "tilesets").mkdir(exist_ok=True)
    for name, ground, tiles, plans in (
            ("meadow", Ground(cobbles, SOIL, SOIL_BEHIND, turf("lgGh")), meadow_tiles, [meadow]),
            ("grotto", Ground(cobbles, SLATE, SLATE_BEHIND, turf("ijJu")), grotto_tiles, [grotto]),
            ("keep", Ground(bricks, BRICK, BRICK_BEHIND, paving, is_rough=False), keep_tiles, [keep, roost])):
        ids = write_tileset(name, [*terrain_tiles(ground), *tiles()], folder / "tilesets")
        for plan in plans:
            write_level(plan(), name, ids, folder)
