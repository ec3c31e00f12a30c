"""Writes a fighter as a grid sheet whose frames are lists of parts. A part that recurs is stored once."""
import math
from dataclasses import dataclass
from pathlib import Path

from art_kit.pixels import Canvas
from palette import PALETTE, bounds
from rig import HEIGHT, ORIGIN, WIDTH, Build, Figure, Pose, pixel, smear, streak

ATLAS_WIDTH = 4 * WIDTH


@dataclass(frozen=True)
class Key:
    """One frame of an action."""
    pose: Pose
    ticks: int
    blow: str = ""  # The end of a limb, or "head" or "hip", that has an attack box.
    swing: float | None = None  # Degrees anticlockwise that the blow has swung; 0 for a straight one.
    event: str = ""
    hold: complex | None = None  # Where a grabbed fighter's feet are.


@dataclass(frozen=True)
class Action:
    name: str
    keys: list[Key]
    loops: bool = False


class Atlas:
    """Packs pictures in shelves."""

    def __init__(self) -> None:
        self.canvas = Canvas(ATLAS_WIDTH, 4096)
        self.places: dict[frozenset[tuple[tuple[int, int], str]], list[int]] = {}
        self.x = self.y = self.bottom = 0

    def part(self, picture: Canvas) -> str:
        left, top, width, height = bounds(picture)
        cut = picture.crop(left, top, width, height)
        key = frozenset(cut.pixels.items())
        if key not in self.places:
            if self.x + width > ATLAS_WIDTH:
                self.x, self.y = 0, self.bottom
            self.canvas.paste(cut, self.x, self.y)
            self.places[key] = [self.x, self.y, width, height]
            self.x, self.bottom = self.x + width + 1, max(self.bottom, self.y + height + 1)
        return f"{{ rect = {self.places[key]}, at = {[left, top]} }}"


def box_around(places: list[complex], across: int, up: int) -> list[int]:
    columns, rows = zip(*map(pixel, places))
    return [min(columns) - across, min(rows) - up,
            max(columns) - min(columns) + 2 * across, max(rows) - min(rows) + 2 * up]


def frame_text(build: Build, key: Key, atlas: Atlas) -> str:
    figure = Figure(build, key.pose)
    parts, ends = figure.parts(), figure.ends
    lowest_foot = complex(key.pose.hip.real, min(key.pose.lead_foot.imag, key.pose.rear_foot.imag))
    hurt = box_around([ends["head"], ends["hip"], lowest_foot], round(build.shoulder.real) + 5, 5)
    fields = [f"ticks = {key.ticks}", f"hurt = {hurt}"]
    if key.blow:
        tip = ends[key.blow]
        root = figure.on_trunk(build.shoulder.imag * 1j) if "hand" in key.blow else ends["hip"]
        fields.append(f"attack = {box_around([tip, (tip + root) / 2], 9, 8)}")
        if key.swing is not None:
            parts.insert(0, smear(root, tip, key.swing, build.smear) if key.swing else streak(tip, build.smear))
    if key.event:
        fields.append(f'events = ["{key.event}"]')
    if key.hold is not None:
        fields.append(f"points = {{ hold = {list(pixel(key.hold))} }}")
    texts = [atlas.part(part) for part in parts]
    rows = "".join(f"        {', '.join(texts[start:start + 2])},\n" for start in range(0, len(texts), 2))
    return f"    {{ {', '.join(fields)}, parts = [\n{rows}    ] }},\n"


def write_fighter(build: Build, actions: list[Action], folder: Path) -> None:
    atlas = Atlas()
    text = ("# Each frame is put together from parts of the image, from back to front: the smear of a blow, if any,\n"
            "# then hair, far arm, far leg, trunk, near leg, near arm and head.\n"
            f"frame_size = {[WIDTH, HEIGHT]}\npivot = {list(ORIGIN)}\n")
    for action in actions:
        frames = "".join(frame_text(build, key, atlas) for key in action.keys)
        text += f'\n[actions.{action.name}]\nplay = "{"loop" if action.loops else "once"}"\nframes = [\n{frames}]\n'
    height = math.ceil(atlas.bottom / HEIGHT) * HEIGHT  # A grid sheet's image is a whole number of frames.
    atlas.canvas.crop(0, 0, ATLAS_WIDTH, height).save(folder / f"{build.name}.png", PALETTE)
    (folder / f"{build.name}.toml").write_text(text, encoding="utf-8")
