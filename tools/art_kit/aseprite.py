"""Writes sprite sheets as Aseprite exports them: a PNG, and JSON with frames, tags and slices."""
import json
from dataclasses import dataclass, field
from pathlib import Path

from .pixels import Canvas, Palette, Point

Box = tuple[int, int, int, int]  # x, y, width and height in the frame
NO_BOX: Box = (0, 0, 0, 0)
SLICE_COLOURS = {"body": "#0000ffff", "hurt": "#00ff00ff", "attack": "#ff0000ff"}


@dataclass
class Frame:
    picture: Canvas
    milliseconds: int = 100
    attack: Box = NO_BOX
    can_be_hurt: bool = True
    # More slices, by name: "attack_blade", "hurt_head", "point_hand", "event_step". Or this frame's "body" or "hurt".
    slices: dict[str, Box] = field(default_factory=dict)


@dataclass
class Tag:
    name: str
    frames: list[Frame]
    once: bool = False


@dataclass
class Sheet:
    name: str
    tags: list[Tag]
    body: Box = NO_BOX
    hurt: Box = NO_BOX
    pivot: Point | None = None  # The object's origin, if not the bottom centre. It needs a body.


def rectangle(box: Box) -> dict[str, int]:
    return dict(zip("xywh", box))


def slices(sheet: Sheet, frames: list[Frame]) -> list[dict[str, object]]:
    """A slice has a key on each frame where its box changes."""
    boxes = [{"body": sheet.body, "hurt": sheet.hurt if frame.can_be_hurt else NO_BOX, "attack": frame.attack,
              **frame.slices} for frame in frames]

    def key(name: str, index: int, box: Box) -> dict[str, object]:
        entry: dict[str, object] = {"frame": index, "bounds": rectangle(box)}
        if name == "body" and sheet.pivot:
            entry["pivot"] = {"x": sheet.pivot[0] - box[0], "y": sheet.pivot[1] - box[1]}
        return entry

    result: list[dict[str, object]] = []
    for name in dict.fromkeys(name for of_frame in boxes for name in of_frame):
        each = [of_frame.get(name, NO_BOX) for of_frame in boxes]
        keys = [key(name, index, box) for index, (before, box) in enumerate(zip([NO_BOX, *each], each))
                if box != before]
        if keys:
            result.append({"name": name, "color": SLICE_COLOURS.get(name.split("_")[0], "#ffff00ff"), "keys": keys})
    return result


def write_sheet(sheet: Sheet, folder: Path, palette: Palette) -> None:
    """One row a tag."""
    frames = [frame for tag in sheet.tags for frame in tag.frames]
    width, height = frames[0].picture.width, frames[0].picture.height
    atlas = Canvas(width * max(len(tag.frames) for tag in sheet.tags), height * len(sheet.tags))
    entries: list[dict[str, object]] = []
    tags: list[dict[str, object]] = []
    for row, tag in enumerate(sheet.tags):
        tags.append({"name": tag.name, "from": len(entries), "to": len(entries) + len(tag.frames) - 1,
                     "direction": "forward", **({"repeat": "1"} if tag.once else {})})
        for column, frame in enumerate(tag.frames):
            atlas.paste(frame.picture, column * width, row * height)
            entries.append({"filename": f"{sheet.name} {len(entries)}",
                            "frame": rectangle((column * width, row * height, width, height)),
                            "rotated": False, "trimmed": False, "spriteSourceSize": rectangle((0, 0, width, height)),
                            "sourceSize": {"w": width, "h": height}, "duration": frame.milliseconds})
    meta = {"image": f"{sheet.name}.png", "format": "RGBA8888", "size": {"w": atlas.width, "h": atlas.height},
            "scale": "1", "frameTags": tags, "slices": slices(sheet, frames)}
    atlas.save(folder / f"{sheet.name}.png", palette)
    lines = ",\n".join(f"  {json.dumps(entry)}" for entry in entries)
    (folder / f"{sheet.name}.json").write_text(
        f'{{"frames": [\n{lines}\n],\n"meta": {json.dumps(meta, indent=1)}}}\n', encoding="utf-8")
