"""Suzu, the shrine's bell-ringer: light, quick, and all legs."""
from collections.abc import Callable
from dataclasses import replace

from art_kit.pixels import Canvas
from motions import breathing, common_actions, crouching
from parts_sheet import Action, Key
from rig import Build, Clay, Pose

CROWN = """
    ....deeeee.....
    ..ddeefffee....
    .ddeeffeeffee..
    .deeeeeeeeeeee.
    dmnnnoooooneee.
    ddeeedeedeedee.
"""
FACES = {
    "calm": "ddedbkkbcebke.. ddbdbwkkcckk... dabdcwikccic... .dadbcccccccc.. ..dabcccaacc... ....abccccc.... "
            ".....aabb......",
    "shout": "ddedbkbbcebke.. ddbdbwkkcckk... dabdcwwkccic... .dadbcccccccc.. ..dabcckkkcc... ....abckdec.... "
             ".....aabbb.....",
    "hurt": "ddedbbbbcebce.. ddbdbkkcccck... dabdccckcckc... .dadbkkccccck.. ..dabcckwwcc... ....abckkkc.... "
            ".....aabbb.....",
    "shut": "ddedbbbbcebce.. ddbdbccccccc... dabdckkkcckk... .dadbcccccccc.. ..dabcccaacc... ....abccccc.... "
            ".....aabb......",
    "glad": "ddedbbbbcebce.. ddbdbckcccck... dabdckckcckc... .dadbffcccccf.. ..dabcckwwkc... ....abccdec.... "
            ".....aabbb.....",
}


def trunk(clay: Clay, at: Callable[[complex], complex]) -> None:
    clay.rod(at(0), at(3j), (5.2, 4.2), "ijl")
    clay.rod(at(7j), at(0.6 + 12j), (4, 5.8), "ghw")
    clay.rod(at(1 + 15j), at(1 + 19j), (2.2, 2), "abc", 2)
    clay.rod(at(-1 + 16j), at(3 + 10j), (0.9, 0.8), "ij", 7)
    clay.rod(at(4 + 16j), at(1 + 7j), (0.8, 0.8), "ij", 7)
    clay.rod(at(-3 + 5j), at(3 + 5j), (2, 2), "mno", 8)


def hair(clay: Clay, at: Callable[[complex], complex], pose: Pose) -> None:
    root = at(-4 + 28j)
    clay.ribbon(root, pose, (1.6, 2.8, 3.6, 3.5, 3, 2.4, 1.6, 0.7), "def", turn=125 - pose.lean - pose.wind)
    clay.ball(root, 2, "mno", 5)
    clay.ribbon(at(-4 + 5j), replace(pose, wind=pose.wind - 15), (1.3, 1.3, 1.5, 1.6, 1.6, 1), "mno", turn=-30)


SUZU = Build("suzu", arm_bone=9.5, leg_bone=13.5, shoulder=4 + 14j, head_at=2 + 23j,
             arm=((0, 3.3, "ghw"), (0.3, 3.2, "abc"), (0.5, 2.4, "abc"), (1, 2, "abc"), (1.4, 2.3, "ghw"), (2, 2, "")),
             leg=((0, 4.3, "ijl"), (0.6, 4.6, "ijl"), (1, 4, "ijl"), (1.4, 4.2, "ijl"), (1.6, 2.2, "ghw"), (2, 2, "")),
             fist=(2.3, "def"), foot=(2.3, "abc"), trunk=trunk, hair=hair, smear="WVw",
             heads={name: Canvas.typed(CROWN + rows) for name, rows in FACES.items()})
STANCE = Pose(25j, 6, 12 + 2j, 9 - 3j)


def actions() -> list[Action]:
    coil = replace(STANCE, hip=-2 + 24j, lean=0, lead_hand=6 + 2j)
    jab = Pose(4 + 24j, 16, 22 + 2j, 7 + 1j, 14 + 3j, wind=205, face="shout")
    cross = Pose(8 + 23j, 24, -3 - 8j, 23 + 3j, 16 + 3j, -10 + 4j, "shout", 180, twist=1)
    chamber = Pose(1 + 28j, -10, 8 + 4j, 6 - 5j, 4 + 3j, 2 + 22j, wind=260)
    kick = Pose(8 + 29j, -38, 8 + 6j, -10 - 11j, 4 + 3j, 37 + 41j, "shout", 150, twist=0.3)
    low = crouching(STANCE)
    sweep = Pose(5 + 10j, -28, 10 + 6j, -8 - 17j, 2 + 3j, 36 + 5j, "shout", 165)
    flying = Pose(27j, -30, 9 + 6j, -13 + 2j, 7 + 22j, 26 + 12j, "shout", 140)
    gather = Pose(-5 + 22j, -10, -9 - 8j, -7 - 7j, 12 + 3j, -13 + 3j, "shut", 280)
    push = Pose(6 + 20j, 24, 20 + 1j, 19 - 3j, 18 + 3j, -17 + 3j, "shout", 175, twist=0.8)
    crane = Pose(2 + 30j, -30, 4 - 14j, -13 - 7j, 0 + 5j, 20 + 55j, "shout", 262)
    grip = replace(STANCE, hip=3 + 22j, lean=18, lead_hand=13, rear_hand=16, twist=0.6)
    cheer = Pose(29j, -4, 7 + 19j, -3 - 10j, 9 + 15j, -2 + 3j, "glad", 205)
    return common_actions(STANCE, 5) + [
        Action("light", [Key(coil, 3), Key(jab, 3, "lead_hand", 0), Key(replace(jab, lead_hand=17 + 1j), 4),
                         Key(replace(STANCE, hip=2 + 24j, wind=215), 4)]),
        Action("follow", [Key(replace(coil, rear_hand=-2 - 5j, lead_hand=15 + 2j), 4), Key(cross, 3, "rear_hand", 0),
                          Key(replace(cross, rear_hand=18 + 1j, wind=200), 6), Key(replace(jab, lead_hand=9), 6)]),
        Action("heavy", [Key(replace(coil, lean=20, hip=-3 + 22j), 4), Key(chamber, 4), Key(kick, 4, "rear_foot", 85),
                         Key(replace(kick, rear_foot=31 + 46j, wind=185), 6), Key(chamber, 6), Key(coil, 5)]),
        Action("low", [Key(replace(low, rear_foot=-22 + 4j, lean=40), 7), Key(sweep, 4, "rear_foot", 0),
                       Key(replace(sweep, rear_foot=28 + 4j, wind=210), 9), Key(low, 10)]),
        Action("air", [Key(replace(chamber, lead_foot=6 + 16j), 4), Key(flying, 12, "rear_foot", 0),
                       Key(replace(flying, rear_foot=16 + 12j, lean=-12, flutter=0.5), 6)]),
        Action("shoot", [Key(replace(coil, lead_hand=3 - 5j), 3), Key(gather, 8), Key(push, 5, event="release"),
                         Key(replace(push, flutter=0.4), 6), Key(replace(push, flutter=0.8, wind=205), 8),
                         Key(coil, 6)]),
        Action("special", [Key(low, 4), Key(replace(crane, rear_foot=30 + 34j, lean=-12), 4, "rear_foot", 70, "leap"),
                           Key(crane, 9, "rear_foot", 110),
                           Key(Pose(34j, -90, 8 + 10j, -12 - 8j, 22 + 44j, -4 + 61j, "shut", 300), 5),
                           Key(Pose(40j, -180, -9 - 3j, -10, -12 + 54j, -20 + 44j, "shut", 10), 5),
                           Key(Pose(-6 + 33j, 90, 4 - 9j, 3 - 10j, -12 + 20j, -20 + 26j, "shut", 110), 5),
                           Key(Pose(29j, 10, 13 + 6j, -12 + 3j, 9 + 6j, -8 + 10j, wind=115), 6)]),
        Action("throw", [Key(grip, 8, hold=22 + 2j), Key(replace(low, lead_hand=12 + 9j), 7, hold=16 + 10j),
                         Key(replace(chamber, lead_hand=10 + 14j), 6, hold=18 + 18j),
                         Key(replace(kick, rear_foot=29 + 51j), 12, event="release", hold=24 + 22j),
                         Key(chamber, 6), Key(coil, 5)]),
        Action("win", breathing(cheer, 6), loops=True),
    ]
