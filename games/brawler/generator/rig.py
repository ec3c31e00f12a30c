"""Turns a pose into a fighter's parts: limbs, trunk, head and hair, each modelled from shaded balls and outlined.

Places are complex numbers, in pixels from between the feet: forward is real, and up is imaginary.
"""
import cmath
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from art_kit.pixels import Canvas, Point

WIDTH, HEIGHT = 144, 120
ORIGIN = (64, 104)
ANKLE = 3
ARM_UNITS = 20  # A pose gives hands from their shoulders, with this for a straight arm of any length.

Profile = Sequence[tuple[float, float, str]]  # A place along a limb (1 is its joint, 2 its end), a radius and a ramp.


@dataclass(frozen=True)
class Pose:
    """The lead side is ahead, and further from us."""
    hip: complex
    lean: float  # Degrees forward.
    lead_hand: complex
    rear_hand: complex
    lead_foot: complex = 11 + 3j
    rear_foot: complex = -11 + 3j
    face: str = "calm"
    wind: float = 235  # The way that hair and sashes stream, in degrees: 180 is back, and 270 down.
    flutter: float = 0  # Their ripple, in cycles.
    twist: float = 0  # At 1, the rear shoulder has come round to the front.


def pixel(place: complex) -> Point:
    return ORIGIN[0] + round(place.real), ORIGIN[1] - round(place.imag)


def heading(degrees: float) -> complex:
    return cmath.rect(1, math.radians(degrees))


class Clay:
    """Balls that merge where they meet, lit from above and ahead."""

    def __init__(self, shade: float = 0) -> None:
        self.canvas = Canvas(WIDTH, HEIGHT)
        self.depths: dict[Point, float] = {}
        self.shade = shade

    def ball(self, centre: complex, radius: float, ramp: str, depth: float = 0) -> None:
        middle_x, middle_y = ORIGIN[0] + centre.real, ORIGIN[1] - centre.imag
        for y in range(math.floor(middle_y - radius), math.ceil(middle_y + radius)):
            for x in range(math.floor(middle_x - radius), math.ceil(middle_x + radius)):
                across, up = (x + 0.5 - middle_x) / radius, (middle_y - y - 0.5) / radius
                if across * across + up * up < 1:
                    out = math.sqrt(1 - across * across - up * up)
                    if depth + out * radius > self.depths.get((x, y), -99):
                        self.depths[x, y] = depth + out * radius
                        light = 0.42 * across + 0.68 * up + 0.6 * out - self.shade
                        tone = sum(light > step for step in ((0.12, 0.68) if len(ramp) < 4 else (-0.1, 0.42, 0.9)))
                        self.canvas.dot(x, y, ramp[min(tone, len(ramp) - 1)])

    def rod(self, start: complex, end: complex, radii: tuple[float, float], ramp: str, depth: float = 0) -> None:
        steps = math.ceil(abs(end - start) * 2) + 1
        for step in range(steps + 1):
            share = step / steps
            self.ball(start + (end - start) * share, radii[0] + (radii[1] - radii[0]) * share, ramp, depth)

    def ribbon(self, start: complex, pose: Pose, radii: Sequence[float], ramp: str, turn: float = 0) -> None:
        """Streams in the pose's wind, in links of three pixels."""
        for link, ends in enumerate(zip(radii, radii[1:])):
            ripple = 24 * math.sin(link * 0.9 - pose.flutter * math.tau)
            end = start + 3 * heading(pose.wind + ripple + turn / (1 + link * link / 2))
            self.rod(start, end, ends, ramp)
            start = end


@dataclass(frozen=True)
class Build:
    name: str
    arm_bone: float
    leg_bone: float
    shoulder: complex  # The lead one, from the hip.
    head_at: complex
    arm: Profile
    leg: Profile
    fist: tuple[float, str]
    foot: tuple[float, str]
    heads: dict[str, Canvas]
    trunk: Callable[[Clay, Callable[[complex], complex]], None]  # Given where a place on an upright trunk now is.
    hair: Callable[[Clay, Callable[[complex], complex], Pose], None]
    smear: str


def joint(root: complex, end: complex, bone: float, side: int) -> complex:
    """The elbow or knee between two bones. A limb that cannot reach stretches."""
    span = end - root
    return root + span / 2 + side * 1j * span / abs(span) * math.sqrt(max(bone * bone - abs(span / 2) ** 2, 0))


def limb(clay: Clay, points: tuple[complex, complex, complex], profile: Profile) -> None:
    def at(share: float) -> complex:
        bone = min(int(share), 1)
        return points[bone] + (points[bone + 1] - points[bone]) * (share - bone)
    for (start, radius, ramp), (end, next_radius, _) in zip(profile, profile[1:]):
        clay.rod(at(start), at(end), (radius, next_radius), ramp, depth=start * 1.5)


class Figure:
    def __init__(self, build: Build, pose: Pose) -> None:
        self.build, self.pose = build, pose
        lead = complex(build.shoulder.real * (1 - 1.2 * pose.twist), build.shoulder.imag)
        self.shoulders = self.on_trunk(lead), self.on_trunk(-lead.conjugate())
        reach = 2 * build.arm_bone / ARM_UNITS
        self.ends = {"lead_hand": self.shoulders[0] + pose.lead_hand * reach, "lead_foot": pose.lead_foot,
                     "rear_hand": self.shoulders[1] + pose.rear_hand * reach, "rear_foot": pose.rear_foot,
                     "head": self.on_trunk(build.head_at), "hip": pose.hip}

    def on_trunk(self, place: complex) -> complex:
        """On whole pixels from the hip, so that a part looks the same wherever the hip is."""
        turned = place * heading(-self.pose.lean)
        return self.pose.hip + complex(round(turned.real), round(turned.imag))

    def arm(self, shoulder: complex, hand: complex, shade: float) -> Canvas:
        clay = Clay(shade)
        limb(clay, (shoulder, joint(shoulder, hand, self.build.arm_bone, -1), hand), self.build.arm)
        fist = Clay(shade)
        fist.ball(hand, *self.build.fist)
        return clay.canvas.paste(fist.canvas.outlined(self.build.fist[1][0])).outlined()

    def leg(self, hip: complex, ankle: complex, shade: float) -> Canvas:
        clay = Clay(shade)
        knee = joint(hip, ankle, self.build.leg_bone, 1)
        limb(clay, (hip, knee, ankle), self.build.leg)
        toes = 1 - 0.15j if ankle.imag <= ANKLE + 1 else (ankle - knee) / abs(ankle - knee) * heading(40)
        radius, ramp = self.build.foot
        clay.rod(ankle - 0.5j, ankle - 0.5j + toes * 5, (radius, radius * 0.75), ramp, depth=2)
        return clay.canvas.outlined()

    def head(self) -> Canvas:
        picture = self.build.heads[self.pose.face]
        x, y = pixel(self.ends["head"])
        size = 32
        upright = Canvas(size, size).paste(picture, (size - picture.width) // 2, (size - picture.height) // 2)
        turned = upright.rotated(45 * int(self.pose.lean / 44), size / 2, size / 2)
        return Canvas(WIDTH, HEIGHT).paste(turned.outlined(), x - size // 2, y - size // 2)

    def parts(self) -> list[Canvas]:
        """From back to front."""
        clay, hair = Clay(), Clay()
        self.build.trunk(clay, self.on_trunk)
        self.build.hair(hair, self.on_trunk, self.pose)
        hips = self.on_trunk(3 - 1j), self.on_trunk(-2 - 1j)
        near_arm = self.arm(self.shoulders[1], self.ends["rear_hand"], 0)
        near_leg = self.leg(hips[1], self.pose.rear_foot, 0)
        for part, root, radius in ((near_arm, self.shoulders[1], self.build.arm[0][1]), (near_leg, hips[1], 5)):
            for point in clay.canvas.pixels:  # A limb grows out of the trunk, with no line between them.
                if part.pixels.get(point) == "k" and math.dist(point, pixel(root + 2j)) < radius + 1:
                    del part.pixels[point]
        return [hair.canvas.outlined(), self.arm(self.shoulders[0], self.ends["lead_hand"], 0.15),
                self.leg(hips[0], self.pose.lead_foot, 0.15), clay.canvas.outlined(), near_leg, near_arm, self.head()]


def smear(centre: complex, tip: complex, degrees: float, ramp: str) -> Canvas:
    """The crescent that a blow leaves behind it, having swung so far anticlockwise."""
    canvas = Canvas(WIDTH, HEIGHT)
    spoke = (tip - centre) * (1 + 6 / abs(tip - centre))
    for colour, thickness in zip(ramp, (0.42, 0.3, 0.16)):
        outer = [spoke * heading(-degrees * step / 16) for step in range(17)]
        inner = [place * (1 - thickness * (1 - step / 16)) for step, place in enumerate(outer)]
        canvas.polygon([pixel(centre + place) for place in outer + inner[::-1]], colour)
    return canvas


def streak(tip: complex, ramp: str) -> Canvas:
    """The lines that a straight blow leaves."""
    canvas = Canvas(WIDTH, HEIGHT)
    for up, start, length in ((7, 0, 13), (-7, -2, 16), (10, -7, 7), (-10, -9, 6)):
        canvas.line([pixel(tip + complex(start - back, up)) for back in (0, length)], ramp[2 if abs(up) < 9 else 1])
    return canvas
