"""Writes the rooms as an LDtk project, with its tilesets."""
import json
import uuid
from pathlib import Path

from art_kit.pixels import Canvas, Point
from layout import Layout, apply_rules, lay_out
from ldtk_defs import (COLUMNS, ENUMS, FIELDS, UIDS, Atlas, Json, entity_definition, enum_definition, layer_definition,
                       uid)
from palette import PALETTE
from rooms import ROOMS, Entity, Link, Room, Value
from scenery import stamps
from terrain import CELL, GROUND, GROUPS, TERRAIN, ground_rules, terrain_rules

LAYERS = {"Canopy": ("Tiles", "Treetops and roofs, which are drawn over whoever walks behind them."),
          "Entities": ("Entities", "Each is the script type of the same name."),
          "Props": ("Tiles", "Only a picture: paint `solid` in Terrain where it should block."),
          "Terrain": ("IntGrid", "The physics. Each value is the tile kind of the same name in game.toml."),
          "Ground": ("IntGrid", "Paths and floors. Where nothing is painted there is grass.")}


def iid(*names: str) -> str:
    return str(uuid.uuid5(uuid.NAMESPACE_OID, "/".join(("Emberlight", *names))))


def entity_iid(room: Room, entity: Entity) -> str:
    return iid(room.name, entity.name or f"{entity.kind} {entity.at}")


def field_instance(entity: str, name: str, value: Value) -> Json:
    shown: object = value
    if isinstance(value, Link):
        room, target = next((room, each) for room in ROOMS for each in room.entities if each.name == value.name)
        shown = {"entityIid": entity_iid(room, target), "layerIid": iid(room.name, "Entities"),
                 "levelIid": iid(room.name), "worldIid": iid("world")}
        raw: list[int | str] = [entity_iid(room, target)]
    elif isinstance(value, list):
        shown = [{"cx": x, "cy": y} for x, y in value]
        raw = [f"{x},{y}" for x, y in value]
    else:
        raw = [value]
    return {"__identifier": name, "__type": FIELDS[entity][name], "__value": shown, "__tile": None,
            "defUid": uid(entity, name),
            "realEditorValues": [{"id": "V_Int" if isinstance(each, int) else "V_String", "params": [each]}
                                 for each in raw]}


def entity_instance(room: Room, entity: Entity, icon: Json | None) -> Json:
    width, height = entity.size[0] * CELL, entity.size[1] * CELL
    x, y = entity.at[0] * CELL + width // 2, (entity.at[1] + 1) * CELL
    return {"__identifier": entity.kind, "__grid": [x // CELL, entity.at[1]], "__pivot": [0.5, 1], "__tags": [],
            "__tile": icon, "__smartColor": "#FCC74C", "iid": entity_iid(room, entity), "width": width,
            "height": height,
            "defUid": uid("entity", entity.kind), "px": [x, y],
            "fieldInstances": [field_instance(entity.kind, *each) for each in entity.fields.items()],
            "__worldX": room.origin[0] * CELL + x, "__worldY": room.origin[1] * CELL + y}


def tile_instance(layout: Layout, cell: Point, tile: int, *rule: int) -> Json:
    return {"px": [cell[0] * CELL, cell[1] * CELL], "src": [tile % COLUMNS * CELL, tile // COLUMNS * CELL], "f": 0,
            "t": tile, "d": [*rule, cell[1] * layout.width + cell[0]], "a": 1}


def layer_instance(layout: Layout, name: str, contents: Json) -> Json:
    has_tiles = name != "Entities"
    return {"__identifier": name, "__type": LAYERS[name][0], "__cWid": layout.width, "__cHei": layout.height,
            "__gridSize": CELL, "__opacity": 1, "__pxTotalOffsetX": 0, "__pxTotalOffsetY": 0,
            "__tilesetDefUid": uid("tiles") if has_tiles else None,
            "__tilesetRelPath": "tiles.png" if has_tiles else None,
            "iid": iid(layout.room.name, name), "levelId": uid("level", layout.room.name),
            "layerDefUid": uid("layer", name), "pxOffsetX": 0, "pxOffsetY": 0, "visible": True, "optionalRules": [],
            "intGridCsv": [], "autoLayerTiles": [], "seed": uid(layout.room.name, name), "overrideTilesetUid": None,
            "gridTiles": [], "entityInstances": [], **contents}


def side_of(layout: Layout, other: Layout) -> str:
    """Where another room touches this one, as LDtk writes it; empty if it does not."""
    x, y = other.room.origin[0] - layout.room.origin[0], other.room.origin[1] - layout.room.origin[1]
    if other is layout or not (-other.width <= x <= layout.width and -other.height <= y <= layout.height):
        return ""
    side = {-other.height: "n", layout.height: "s"}.get(y, "") + {-other.width: "w", layout.width: "e"}.get(x, "")
    rise = other.room.depth - layout.room.depth
    return side if rise == 0 else "" if side else {1: ">", -1: "<"}.get(rise, "")


class Project:
    def __init__(self, icons: dict[str, Canvas]) -> None:
        self.tiles, self.icon_atlas = Atlas("tiles"), Atlas("icons")
        self.stamps = stamps()
        self.rules = {"Ground": ground_rules(), "Terrain": terrain_rules()}
        every_rule = [rule for groups in self.rules.values() for rules in groups.values() for rule in rules]
        for number, rule in enumerate(every_rule, 1):
            rule.uid, rule.tiles = number, [self.tiles.add(picture) for picture in rule.pictures]
        self.first_tiles = {name: self.tiles.add(stamp.picture)
                            for name, stamp in sorted(self.stamps.items(), key=lambda each: -each[1].picture.height)}
        self.icons = {name: self.icon_atlas.add_icon(picture) for name, picture in icons.items()}
        self.layouts = [lay_out(room, self.stamps) for room in ROOMS]

    def stamped(self, layout: Layout, is_canopy: bool) -> Json:
        stacks: dict[Point, list[int]] = {cell: [] for cell in layout.cells()}
        for name, (left, bottom) in layout.stamps:
            stamp = self.stamps[name]
            top = bottom + 1 - stamp.picture.height // CELL
            for column, row in sorted({(x // CELL, y // CELL) for x, y in stamp.picture.pixels}):
                if (row < stamp.rows_above) == is_canopy and (left + column, top + row) in stacks:
                    stacks[left + column, top + row].append(self.first_tiles[name] + row * COLUMNS + column)
        return {"gridTiles": [tile_instance(layout, cell, tile) for cell, stack in stacks.items() for tile in stack]}

    def painted(self, layout: Layout, layer: str, values: dict[Point, int]) -> Json:
        rules = [rule for group in self.rules[layer].values() for rule in group]
        group = [(GROUND | TERRAIN)[name] for name in GROUPS[layer]]
        return {"intGridCsv": [values.get(cell, 0) for cell in layout.cells()],
                "autoLayerTiles": [tile_instance(layout, cell, tile, rule.uid)
                                   for cell, tile, rule in apply_rules(layout, values, rules, group)]}

    def level(self, layout: Layout) -> Json:
        room = layout.room
        colour = "#" + PALETTE["K" if room.floor else "g"].upper()
        entities = [entity_instance(room, each, self.icons.get(each.kind)) for each in layout.entities]
        contents: dict[str, Json] = {
            "Canopy": self.stamped(layout, True), "Entities": {"entityInstances": entities},
            "Props": self.stamped(layout, False), "Terrain": self.painted(layout, "Terrain", layout.terrain),
            "Ground": self.painted(layout, "Ground", layout.ground)}
        return {"identifier": room.name, "iid": iid(room.name), "uid": uid("level", room.name),
                "worldX": room.origin[0] * CELL, "worldY": room.origin[1] * CELL, "worldDepth": room.depth,
                "pxWid": layout.width * CELL, "pxHei": layout.height * CELL, "__bgColor": colour, "bgColor": colour,
                "useAutoIdentifier": False, "bgRelPath": None, "bgPos": None, "bgPivotX": 0.5, "bgPivotY": 0.5,
                "__smartColor": colour, "__bgPos": None, "externalRelPath": None, "fieldInstances": [],
                "layerInstances": [layer_instance(layout, *each) for each in contents.items()],
                "__neighbours": [{"levelIid": iid(other.room.name), "dir": side_of(layout, other)}
                                 for other in self.layouts if side_of(layout, other)]}

    def document(self) -> Json:
        kinds = sorted({entity.kind for layout in self.layouts for entity in layout.entities})
        values = {"Ground": GROUND, "Terrain": TERRAIN}
        definitions = {
            "layers": [layer_definition(name, kind, doc, values.get(name, {}), self.rules.get(name, {}))
                       for name, (kind, doc) in LAYERS.items()],
            "entities": [entity_definition(kind, self.icons.get(kind)) for kind in kinds],
            "tilesets": [self.tiles.definition(), self.icon_atlas.definition()],
            "enums": [enum_definition(name) for name in ENUMS], "externalEnums": [], "levelFields": []}
        return {"__header__": {"fileType": "LDtk Project JSON", "app": "LDtk", "doc": "https://ldtk.io/json",
                               "schema": "https://ldtk.io/files/JSON_SCHEMA.json", "appVersion": "1.5.3"},
                "iid": iid("project"), "jsonVersion": "1.5.3", "appBuildId": 473702, "nextUid": UIDS,
                "identifierStyle": "Free", "toc": [], "worldLayout": "Free", "worldGridWidth": CELL,
                "worldGridHeight": CELL, "defaultLevelWidth": 480, "defaultLevelHeight": 272, "defaultPivotX": 0.5,
                "defaultPivotY": 1, "defaultGridSize": CELL, "defaultEntityWidth": CELL, "defaultEntityHeight": CELL,
                "bgColor": "#1F1A2E", "defaultLevelBgColor": "#" + PALETTE["g"].upper(), "minifyJson": True,
                "externalLevels": False, "exportTiled": False, "simplifiedExport": False, "imageExportMode": "None",
                "exportLevelBg": True, "pngFilePattern": None, "backupOnSave": False, "backupLimit": 10,
                "backupRelPath": None, "levelNamePattern": "Room_%idx", "tutorialDesc": None, "customCommands": [],
                "flags": [], "defs": definitions, "levels": [self.level(layout) for layout in self.layouts],
                "worlds": [], "dummyWorldIid": iid("world")}


def write_project(folder: Path, icons: dict[str, Canvas]) -> None:
    """`icons` are what the editor shows for each kind of entity."""
    project = Project(icons)
    for atlas in (project.tiles, project.icon_atlas):
        atlas.picture.save(folder / f"{atlas.name}.png", PALETTE)
    text = json.dumps(project.document(), separators=(",", ":"))
    for key in ('{"identifier"', '{"__identifier"', '{"__type"'):  # A line for each thing, so that changes can be read.
        text = text.replace(key, "\n" + key)
    (folder / "world.ldtk").write_text(text + "\n", encoding="utf-8")
