"""Goro, the mountain ogre: slow, huge, and all arms."""
from collections.abc import Callable
from dataclasses import replace

from art_kit.pixels import Canvas
from motions import breathing, common_actions, crouching
from parts_sheet import Action, Key
from rig import Build, Clay, Pose, heading

CROWN = """
    ..o............o.
    .no............on
    .no...........non
    .mno..FGGGG...nom
    .mnnoFGGGGGGFnnm.
    ..mnnFFGGFGGGnm..
    .EFmmCCFCDFDCm...
    EFFBCCCCDDDDDC...
"""
FACES = {
    "calm": "EFBBGGGFCCCFGGG.. ECBBBkkGGCGGkk... EBABCookkCkoo.... .EABCCCCCDDDCC... .EABGCCCBABACG... "
            "..ABGkkkkkkkkG... ..ABCCCCCCCCCC... ...ABBBBBBBBB....",
    "shout": "EFBBGGGFCCCFGGG.. ECBBBkkGGCGGkk... EBABCwwkkCkww.... .EABCCCCCDDDCC... .EABkGGGGGGGGk... "
             "..ABGkkkkkkkkG... ..ABGkAABBAkkG... ...ABCCCCCCCC....",
    "hurt": "EFBBCCFGGCGGFCC.. ECBBGGkCCCCkGG... EBABkkCkCCkCkk... .EABCCCCCDDDCC... .EABCCkkkkkkCC... "
            "..ABGkkAAAAkkG... ..ABGkkkkkkkCG... ...ABBBBBBBBB....",
    "shut": "EFBBGGGFCCCFGGG.. ECBBBBBGGCGGBB... EBABCkkkkCkkk.... .EABCCCCCDDDCC... .EABGCCCBABACG... "
            "..ABGkkkkkkkkG... ..ABCCCCCCCCCC... ...ABBBBBBBBB....",
}


def trunk(clay: Clay, at: Callable[[complex], complex]) -> None:
    clay.ball(at(0), 8.5, "HIJ")
    clay.ball(at(2 + 9j), 10, "ABCD", 1)
    clay.rod(at(-5 + 20j), at(4 + 20j), (9, 9), "ABCD")
    for side in (0, 8):
        clay.ball(at(side + 19j), 6, "ABCD", 6)
    for twist in range(-8, 10, 3):
        sag = (abs(twist - 1) / 9) ** 2 * 2
        clay.rod(at(complex(twist, sag + 1)), at(complex(twist + 1, sag + 3)), (1.9, 1.9), "mno", 14)
    for bead in range(7):
        clay.ball(at(4 + 25j + 9 * heading(180 + bead * 30)), 2.3, "kPQE", 14)


def hair(clay: Clay, at: Callable[[complex], complex], pose: Pose) -> None:
    for root, turn in ((1 + 34j, -95), (-1 + 32j, -60), (-3 + 29j, -35), (-5 + 26j, -10)):
        blown = replace(pose, wind=(pose.wind + 200) / 2 - pose.lean / 2 + turn * 0.7)
        clay.ribbon(at(root), blown, (4.2, 4, 3.2, 2, 0.6), "EFG")
    clay.ribbon(at(-8 + 3j), pose, (2, 2, 1.8, 2.6, 1.5), "mno", turn=-40)


GORO = Build("goro", arm_bone=13, leg_bone=12.5, shoulder=9 + 21j, head_at=6 + 32j,
             arm=((0, 6.4, "ABCD"), (0.35, 4.6, "ABCD"), (0.6, 5.2, "ABCD"), (1, 4, "ABCD"), (1.35, 5.2, "ABCD"),
                  (1.55, 4.8, "kPQE"), (2, 4.4, "")),
             leg=((0, 6.2, "HIJ"), (0.6, 6.6, "HIJ"), (1, 5.6, "HIJ"), (1.3, 4.2, "ABCD"), (1.5, 4.4, "ABCD"),
                  (2, 3.2, "")),
             fist=(4.8, "ABCD"), foot=(3.1, "ABCD"), trunk=trunk, hair=hair, smear="yow",
             heads={name: Canvas.typed(CROWN + rows) for name, rows in FACES.items()})
STANCE = Pose(23j, 12, 11 - 5j, 3 - 12j, 13 + 3j, -13 + 3j)


def actions() -> list[Action]:
    def pose(hip: complex, lean: float, lead: complex, rear: complex, face: str = "shout", twist: float = 0) -> Pose:
        return Pose(hip, lean, lead, rear, 15 + 3j, -14 + 3j, face, 235 - 2 * lean, twist=twist)
    settle = pose(1 + 21j, 20, 9 - 8j, 6 - 11j, "calm")
    palm = pose(4 + 22j, 20, 19 - 1j, -3 - 10j)
    hook = pose(7 + 22j, 26, -6 - 9j, 20 + 1j, twist=1)
    raised = pose(-3 + 26j, -18, -3 + 16j, 3 + 17j, twist=0.3)
    hammer = pose(7 + 20j, 38, 19 - 4j, 18 - 5j, twist=0.7)
    floored = pose(6 + 16j, 43, 12 - 15j, 11 - 15j, "shut", 0.7)
    low = crouching(STANCE)
    upper = pose(6 + 26j, -6, -5 - 11j, 14 + 14j, twist=1)
    splash = Pose(26j, 43, 15 - 11j, 14 - 12j, -8 + 14j, -20 + 20j, "shout", 110, twist=0.7)
    stamp = Pose(-4 + 26j, -22, 11 + 10j, -12 + 6j, 25 + 40j, -7 + 3j)
    squat = Pose(15j, 18, 9 - 11j, -4 - 12j, 19 + 3j, -15 + 3j, "shout", 130)
    rush = Pose(2 + 22j, 43, -9 - 7j, -12 - 1j, 17 + 5j, -19 + 7j, "shout", 165)
    stride = replace(rush, hip=2 + 24j, lead_foot=-6 + 12j, rear_foot=3 + 3j, flutter=0.5)
    roar = pose(24j, -6, 10 + 14j, -9 + 17j)
    return common_actions(STANCE, 7) + [
        Action("light", [Key(pose(-2 + 22j, 4, 4 - 3j, 4 - 11j, "calm"), 6), Key(palm, 3, "lead_hand", 0),
                         Key(replace(palm, lead_hand=16 - 3j), 6), Key(settle, 5)]),
        Action("follow", [Key(pose(-2 + 22j, 0, 13 - 1j, -11 - 3j, "calm"), 7), Key(hook, 3, "rear_hand", 70),
                          Key(replace(hook, rear_hand=15 + 6j), 8), Key(settle, 7)]),
        Action("heavy", [Key(pose(22j, 0, 8 + 9j, 10 + 9j, "calm"), 5), Key(raised, 9),
                         Key(hammer, 4, "rear_hand", -105), Key(floored, 14, event="thud"), Key(settle, 8)]),
        Action("low", [Key(replace(low, rear_hand=-9 - 9j), 8),
                       Key(pose(5 + 19j, 22, -5 - 9j, 17 - 2j, twist=1), 2, "rear_hand", 60),
                       Key(upper, 4, "rear_hand", 100), Key(replace(upper, rear_hand=7 + 18j), 12), Key(settle, 9)]),
        Action("air", [Key(replace(raised, lead_foot=10 + 12j, rear_foot=-8 + 10j), 6),
                       Key(splash, 10, "rear_hand", -100), Key(replace(splash, lean=30, rear_hand=5 - 16j), 6)]),
        Action("shoot", [Key(replace(stamp, lead_foot=16 + 16j, lean=-6), 6), Key(stamp, 11),
                         Key(squat, 6, event="release"), Key(replace(squat, hip=17j, wind=200), 14), Key(settle, 7)]),
        Action("special", [Key(pose(-5 + 22j, -10, 8 + 6j, -8 + 4j), 6), Key(replace(rush, hip=-6 + 18j), 7),
                           Key(rush, 5, "head", 0), Key(stride, 5, "head", 0), Key(rush, 5, "head", 0),
                           Key(stride, 5, "head", 0), Key(pose(-2 + 21j, -14, 12 + 3j, -10, "shut"), 12),
                           Key(settle, 9)]),
        Action("throw", [Key(pose(3 + 19j, 26, 11 - 4j, 14 - 4j, twist=0.6), 8, hold=26 + 2j),
                         Key(pose(22j, 0, 9 + 10j, 12 + 10j, twist=0.4), 6, hold=20 + 28j),
                         Key(raised, 14, hold=-2 + 48j), Key(hammer, 3, hold=36 + 18j),
                         Key(floored, 16, event="release", hold=42 + 1j), Key(settle, 8)]),
        Action("win", breathing(roar, 5), loops=True),
    ]
