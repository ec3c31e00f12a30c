"""The actions that both fighters do alike, each from their own stance."""
import math
from dataclasses import replace

from parts_sheet import Action, Key
from rig import Pose


def breathing(pose: Pose, ticks: int) -> list[Key]:
    """The hands follow the body a frame late."""
    sink = (0, 0, 1, 2, 2, 1)
    return [Key(replace(pose, hip=pose.hip - sink[step] * 1j, flutter=step / 6,
                        lead_hand=pose.lead_hand + (sink[step] - sink[step - 1]) * 1j,
                        rear_hand=pose.rear_hand + (sink[step] - sink[step - 1]) * 1j), ticks) for step in range(6)]


def walking(stance: Pose, way: int, ticks: int) -> list[Key]:
    def foot(middle: int, phase: float) -> complex:
        return complex(round(middle - way * 7 * math.cos(phase)), round(3 + max(0.0, 4 * math.sin(phase))))
    return [Key(replace(stance, hip=stance.hip + (0, 2j, 1j)[step % 3], lean=stance.lean + 5 * way, flutter=step / 6,
                        wind=230 - 25 * way, lead_foot=foot(9, step * math.tau / 6),
                        rear_foot=foot(-10, step * math.tau / 6 + math.pi)), ticks) for step in range(6)]


def crouching(stance: Pose) -> Pose:
    return replace(stance, hip=-3 + 13j, lean=30, wind=250, lead_hand=9 + 2j, rear_hand=11 + 1j)


def common_actions(stance: Pose, pace: int) -> list[Action]:
    crouch = crouching(stance)
    dip = replace(stance, hip=-1 + 19j, lean=20, wind=190)
    rise = Pose(30j, 0, 8 + 10j, -5 - 12j, 8 + 15j, -5 + 4j, wind=262)
    tuck = Pose(29j, 20, 11 + 2j, 9 - 3j, 9 + 18j, -4 + 15j, wind=200, flutter=0.3)
    drop = Pose(29j, 5, 13 + 6j, -12 + 3j, 9 + 6j, -8 + 10j, wind=125, flutter=0.6)
    guard = replace(stance, hip=-4 + 22j, lean=8, lead_hand=6 + 10j, rear_hand=14 + 8j, twist=0.4, face="shut")
    struck = Pose(-2 + 25j, -28, 13 + 2j, 8 - 12j, 13 + 6j, face="hurt", wind=110)
    doubled = Pose(-7 + 24j, 26, 5 - 13j, 7 - 9j, 8 + 3j, face="hurt", wind=140, flutter=0.4)
    thrown = Pose(4 + 24j, -50, 15 + 7j, 8 - 14j, 22 + 12j, 12 + 5j, face="hurt", wind=60)
    falling = Pose(8 + 16j, -90, 6 + 16j, 12 + 10j, 28 + 28j, 30 + 16j, face="hurt", wind=80, flutter=0.5)
    lying = Pose(8 + 7j, -90, 15 - 3j, 17 + 2j, 28 + 3j, 34 + 4j, face="shut", wind=186)
    sitting = Pose(2 + 8j, -20, 12 - 4j, -8 - 15j, 20 + 3j, 14 + 3j, face="shut", wind=250)
    reach = replace(stance, hip=6 + 23j, lean=24, lead_hand=18 + 3j, rear_hand=19 - 2j, twist=0.6, lead_foot=16 + 3j,
                    face="shout", wind=190)
    slump = Pose(-4 + 12j, 38, 3 - 17j, 2 - 18j, 9 + 3j, -19 + 4j, face="shut", wind=255)
    return [
        Action("idle", breathing(stance, pace + 1), loops=True),
        Action("advance", walking(stance, 1, pace), loops=True),
        Action("retreat", walking(stance, -1, pace), loops=True),
        Action("crouch", [Key(dip, 2), Key(crouch, 4)]),
        Action("jump", [Key(dip, 3), Key(rise, 12, event="leap"), Key(tuck, 12), Key(drop, 8)]),
        Action("land", [Key(crouch, 3), Key(dip, 2)]),
        Action("guard", [Key(guard, 4)]),
        Action("brace", [Key(replace(guard, hip=-6 + 21j, lean=-8, wind=170), 6), Key(guard, 6)]),
        Action("reel", [Key(struck, 6), Key(doubled, 8), Key(replace(dip, face="hurt"), 6)]),
        Action("held", [Key(replace(struck, lead_foot=8 + 8j, rear_foot=-5 + 4j), 6), Key(thrown, 6)]),
        Action("fall", [Key(struck, 3), Key(thrown, 11), Key(falling, 8)]),
        Action("down", [Key(replace(lying, face="hurt", lead_foot=30 + 18j), 4), Key(replace(falling, hip=8 + 11j), 6),
                        Key(replace(lying, rear_foot=33 + 9j), 4), Key(lying, 18)]),
        Action("get_up", [Key(sitting, 6), Key(crouch, 6), Key(dip, 4)]),
        Action("grab", [Key(replace(dip, lead_hand=8 + 10j, rear_hand=-6 + 8j), 5), Key(reach, 4, event="seize"),
                        Key(replace(reach, lead_hand=9 - 3j, rear_hand=12 - 3j, face="shut"), 14), Key(dip, 6)]),
        Action("lose", [Key(dip, 8), Key(slump, 8)]),
    ]
