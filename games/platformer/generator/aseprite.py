"""Writes sprite sheets as Aseprite exports them: a PNG, and JSON with frames, tags and slices."""
import json
from dataclasses import dataclass
from pathlib import Path

from pixels import Canvas

Box = tuple[int, int, int, int]  # x, y, width and height in the frame
NO_BOX: Box = (0, 0, 0, 0)
SLICE_COLOURS = {"body": "#0000ffff", "hurt": "#00ff00ff", "attack": "#ff0000ff"}


@dataclass
class Frame:
    picture: Canvas
    milliseconds: int = 100
    attack: Box = NO_BOX
    can_be_hurt: bool = True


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


def rectangle(box: Box) -> dict[str, int]:
    return dict(zip("xywh", box))


def slices(sheet: Sheet, frames: list[Frame]) -> list[dict[str, object]]:
    boxes = {"body": [sheet.body] * len(frames),
             "hurt": [sheet.hurt if frame.can_be_hurt else NO_BOX for frame in frames],
             "attack": [frame.attack for frame in frames]}
    return [{"name": name, "color": SLICE_COLOURS[name],
             "keys": [{"frame": index, "bounds": rectangle(box)}
                      for index, (before, box) in enumerate(zip([NO_BOX, *each], each)) if box != before]}
            for name, each in boxes.items() if set(each) != {NO_BOX}]


def write_sheet(sheet: Sheet, folder: Path) -> None:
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
    atlas.save(folder / f"{sheet.name}.png")
    lines = ",\n".join(f"  {json.dumps(entry)}" for entry in entries)
    (folder / f"{sheet.name}.json").write_text(
        f'{{"frames": [\n{lines}\n],\n"meta": {json.dumps(meta, indent=1)}}}\n', encoding="utf-8")
