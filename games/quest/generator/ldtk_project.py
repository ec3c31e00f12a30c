"""Writes the rooms as an LDtk project, with its tilesets."""
from pathlib import Path

from art_kit.ldtk import Level, Project
from art_kit.ldtk_defs import Kind, Layer
from art_kit.pixels import Canvas
from layout import Layout, lay_out
from palette import PALETTE
from rooms import ROOMS
from scenery import stamps
from terrain import GROUND, GROUPS, TERRAIN, ground_rules, terrain_rules

ENUMS = {"Item": ["potion", "charm", "blade", "key", "ember", "coin"],
         "Notice": ["woods", "ruins", "ravine", "warden"],
         "Errand": ["any", "elder", "shop", "key", "lever", "ember"]}

# The fields of the entities that have any, and their types.
FIELDS = {"Chest": {"item": "LocalEnum.Item", "amount": "Int"},
          "Sign": {"notice": "LocalEnum.Notice"},
          "Bars": {"lever": "EntityRef"},
          "Doorway": {"to": "EntityRef"},
          "Trail": {"errand": "LocalEnum.Errand", "route": "Array<Point>"}}


def layers() -> list[Layer]:
    return [Layer("Canopy", "Tiles", "Treetops and roofs, which are drawn over whoever walks behind them."),
            Layer("Entities", "Entities", "Each is the script type of the same name."),
            Layer("Props", "Tiles", "Only a picture: paint `solid` in Terrain where it should block."),
            Layer("Terrain", "IntGrid", "The physics. Each value is the tile kind of the same name in game.toml.",
                  TERRAIN, terrain_rules(), GROUPS["Terrain"]),
            Layer("Ground", "IntGrid", "Paths and floors. Where nothing is painted there is grass.",
                  GROUND, ground_rules(), GROUPS["Ground"])]


def level_of(layout: Layout) -> Level:
    room = layout.room
    return Level(room.name, (layout.width, layout.height), "#" + PALETTE["K" if room.floor else "g"].upper(),
                 {"Terrain": layout.terrain, "Ground": layout.ground}, layout.stamps, layout.entities, room.origin,
                 room.depth)


def write_project(folder: Path, icons: dict[str, Canvas]) -> None:
    """`icons` are what the editor shows for each kind of entity."""
    scenery = stamps()
    kinds = {name: Kind(icons.get(name), FIELDS.get(name, {}), name in ("Arena", "Beacon"), name == "Doorway")
             for name in (*icons, *FIELDS, "Arena")}
    Project("Emberlight", "#" + PALETTE["g"].upper(), layers(), ENUMS, kinds,
            {name: (stamp.picture, stamp.rows_above) for name, stamp in scenery.items()},
            [level_of(lay_out(room, scenery)) for room in ROOMS]).write(folder / "world.ldtk", PALETTE)
