"""Writes an LDtk 1.5.3 project with its tilesets, as the editor would have saved it."""
import json
import uuid
from dataclasses import dataclass, field
from pathlib import Path

from .autotile import CELL, apply_rules, cells_in
from .ldtk_defs import (COLUMNS, UIDS, Atlas, Json, Kind, Layer, entity_definition, enum_definition, layer_definition,
                        uid)
from .pixels import Canvas, Palette, Point


@dataclass(frozen=True)
class Link:
    """A reference to the entity of that name."""
    name: str


Value = int | str | Link | list[Point]


@dataclass
class Entity:
    kind: str
    at: Point  # Its bottom left cell.
    fields: dict[str, Value] = field(default_factory=dict)
    name: str = ""  # Gives it a lasting id, which saves and links need.
    size: Point = (1, 1)


@dataclass
class Level:
    name: str
    size: Point  # In cells, as are all places.
    colour: str
    painted: dict[str, dict[Point, int]]  # The values of each IntGrid layer.
    stamps: list[tuple[str, Point]]  # Each by its bottom left cell, from the back to the front.
    entities: list[Entity]
    origin: Point = (0, 0)
    depth: int = 0


def tile_instance(level: Level, cell: Point, tile: int, *rule: int) -> Json:
    return {"px": [cell[0] * CELL, cell[1] * CELL], "src": [tile % COLUMNS * CELL, tile // COLUMNS * CELL], "f": 0,
            "t": tile, "d": [*rule, cell[1] * level.size[0] + cell[0]], "a": 1}


def side_of(level: Level, other: Level) -> str:
    """Where another level touches this one, as LDtk writes it; empty if it does not."""
    x, y = other.origin[0] - level.origin[0], other.origin[1] - level.origin[1]
    if other is level or not (-other.size[0] <= x <= level.size[0] and -other.size[1] <= y <= level.size[1]):
        return ""
    side = {-other.size[1]: "n", level.size[1]: "s"}.get(y, "") + {-other.size[0]: "w", level.size[0]: "e"}.get(x, "")
    rise = other.depth - level.depth
    return side if rise == 0 else "" if side else {1: ">", -1: "<"}.get(rise, "")


@dataclass
class Project:
    name: str
    colour: str
    layers: list[Layer]  # From the top down. Stamps go in the Tiles layers Props and Canopy.
    enums: dict[str, list[str]]
    kinds: dict[str, Kind]  # Of the entities that have an icon or fields.
    stamps: dict[str, tuple[Canvas, int]]  # A picture, and how many of its rows of cells are in Canopy.
    levels: list[Level]

    def __post_init__(self) -> None:
        self.tiles, self.icon_atlas = Atlas("tiles"), Atlas("icons")
        for number, rule in enumerate((rule for layer in reversed(self.layers) for rule in layer.all_rules()), 1):
            rule.uid, rule.tiles = number, [self.tiles.add(picture) for picture in rule.pictures]
        self.first_tiles = {name: self.tiles.add(self.stamps[name][0])
                            for name in sorted(self.stamps, key=lambda name: -self.stamps[name][0].height)}
        self.icons = {name: self.icon_atlas.add_icon(kind.icon) for name, kind in self.kinds.items() if kind.icon}

    def iid(self, *names: str) -> str:
        return str(uuid.uuid5(uuid.NAMESPACE_OID, "/".join((self.name, *names))))

    def entity_iid(self, level: Level, entity: Entity) -> str:
        return self.iid(level.name, entity.name or f"{entity.kind} {entity.at}")

    def field_instance(self, kind: str, name: str, value: Value) -> Json:
        shown: object = value
        if isinstance(value, Link):
            level, target = next((level, each) for level in self.levels for each in level.entities
                                 if each.name == value.name)
            shown = {"entityIid": self.entity_iid(level, target), "layerIid": self.iid(level.name, "Entities"),
                     "levelIid": self.iid(level.name), "worldIid": self.iid("world")}
            raw: list[int | str] = [self.entity_iid(level, target)]
        elif isinstance(value, list):
            shown = [{"cx": x, "cy": y} for x, y in value]
            raw = [f"{x},{y}" for x, y in value]
        else:
            raw = [value]
        return {"__identifier": name, "__type": self.kinds[kind].fields[name], "__value": shown, "__tile": None,
                "defUid": uid(kind, name),
                "realEditorValues": [{"id": "V_Int" if isinstance(each, int) else "V_String", "params": [each]}
                                     for each in raw]}

    def entity_instance(self, level: Level, entity: Entity) -> Json:
        width, height = entity.size[0] * CELL, entity.size[1] * CELL
        x, y = entity.at[0] * CELL + width // 2, (entity.at[1] + 1) * CELL
        return {"__identifier": entity.kind, "__grid": [x // CELL, entity.at[1]], "__pivot": [0.5, 1], "__tags": [],
                "__tile": self.icons.get(entity.kind), "__smartColor": "#FCC74C",
                "iid": self.entity_iid(level, entity), "width": width, "height": height,
                "defUid": uid("entity", entity.kind), "px": [x, y],
                "fieldInstances": [self.field_instance(entity.kind, *each) for each in entity.fields.items()],
                "__worldX": level.origin[0] * CELL + x, "__worldY": level.origin[1] * CELL + y}

    def stamped(self, level: Level, is_canopy: bool) -> list[Json]:
        stacks: dict[Point, list[int]] = {cell: [] for cell in cells_in(level.size)}
        for name, (left, bottom) in level.stamps:
            picture, rows_above = self.stamps[name]
            top = bottom + 1 - picture.height // CELL
            for column, row in sorted({(x // CELL, y // CELL) for x, y in picture.pixels}):
                if (row < rows_above) == is_canopy and (left + column, top + row) in stacks:
                    stacks[left + column, top + row].append(self.first_tiles[name] + row * COLUMNS + column)
        return [tile_instance(level, cell, tile) for cell, stack in stacks.items() for tile in stack]

    def contents(self, level: Level, layer: Layer) -> Json:
        if layer.kind == "Entities":
            return {"entityInstances": [self.entity_instance(level, each) for each in level.entities]}
        if layer.kind == "Tiles":
            return {"gridTiles": self.stamped(level, layer.name == "Canopy")}
        grid = next(each for each in self.layers if each.name == (layer.source or layer.name))
        values = level.painted[grid.name]
        laid = apply_rules(level.size, values, layer.all_rules(), [grid.values[name] for name in grid.joined])
        return {"intGridCsv": [] if layer.source else [values.get(cell, 0) for cell in cells_in(level.size)],
                "autoLayerTiles": [tile_instance(level, cell, tile, rule.uid) for cell, tile, rule in laid]}

    def layer_instance(self, level: Level, layer: Layer) -> Json:
        has_tiles = layer.kind != "Entities"
        return {"__identifier": layer.name, "__type": layer.kind, "__cWid": level.size[0], "__cHei": level.size[1],
                "__gridSize": CELL, "__opacity": 1, "__pxTotalOffsetX": 0, "__pxTotalOffsetY": -layer.lift,
                "__tilesetDefUid": uid("tiles") if has_tiles else None,
                "__tilesetRelPath": "tiles.png" if has_tiles else None,
                "iid": self.iid(level.name, layer.name), "levelId": uid("level", level.name),
                "layerDefUid": uid("layer", layer.name), "pxOffsetX": 0, "pxOffsetY": 0, "visible": True,
                "optionalRules": [], "intGridCsv": [], "autoLayerTiles": [], "seed": uid(level.name, layer.name),
                "overrideTilesetUid": None, "gridTiles": [], "entityInstances": [], **self.contents(level, layer)}

    def level(self, level: Level) -> Json:
        return {"identifier": level.name, "iid": self.iid(level.name), "uid": uid("level", level.name),
                "worldX": level.origin[0] * CELL, "worldY": level.origin[1] * CELL, "worldDepth": level.depth,
                "pxWid": level.size[0] * CELL, "pxHei": level.size[1] * CELL, "__bgColor": level.colour,
                "bgColor": level.colour, "useAutoIdentifier": False, "bgRelPath": None, "bgPos": None, "bgPivotX": 0.5,
                "bgPivotY": 0.5, "__smartColor": level.colour, "__bgPos": None, "externalRelPath": None,
                "fieldInstances": [], "layerInstances": [self.layer_instance(level, layer) for layer in self.layers],
                "__neighbours": [{"levelIid": self.iid(other.name), "dir": side_of(level, other)}
                                 for other in self.levels if side_of(level, other)]}

    def document(self) -> Json:
        used = sorted({entity.kind for level in self.levels for entity in level.entities})
        definitions = {
            "layers": [layer_definition(layer) for layer in self.layers],
            "entities": [entity_definition(name, self.kinds.get(name, Kind()), self.icons.get(name)) for name in used],
            "tilesets": [self.tiles.definition(), self.icon_atlas.definition()],
            "enums": [enum_definition(*each) for each in self.enums.items()], "externalEnums": [], "levelFields": []}
        return {"__header__": {"fileType": "LDtk Project JSON", "app": "LDtk", "doc": "https://ldtk.io/json",
                               "schema": "https://ldtk.io/files/JSON_SCHEMA.json", "appVersion": "1.5.3"},
                "iid": self.iid("project"), "jsonVersion": "1.5.3", "appBuildId": 473702, "nextUid": UIDS,
                "identifierStyle": "Free", "toc": [], "worldLayout": "Free", "worldGridWidth": CELL,
                "worldGridHeight": CELL, "defaultLevelWidth": 480, "defaultLevelHeight": 272, "defaultPivotX": 0.5,
                "defaultPivotY": 1, "defaultGridSize": CELL, "defaultEntityWidth": CELL, "defaultEntityHeight": CELL,
                "bgColor": "#1F1A2E", "defaultLevelBgColor": self.colour, "minifyJson": True,
                "externalLevels": False, "exportTiled": False, "simplifiedExport": False, "imageExportMode": "None",
                "exportLevelBg": True, "pngFilePattern": None, "backupOnSave": False, "backupLimit": 10,
                "backupRelPath": None, "levelNamePattern": "Room_%idx", "tutorialDesc": None, "customCommands": [],
                "flags": [], "defs": definitions, "levels": [self.level(level) for level in self.levels],
                "worlds": [], "dummyWorldIid": self.iid("world")}

    def write(self, path: Path, palette: Palette) -> None:
        for atlas in (self.tiles, self.icon_atlas):
            atlas.picture.save(path.parent / f"{atlas.name}.png", palette)
        text = json.dumps(self.document(), separators=(",", ":"))
        for key in ('{"identifier"', '{"__identifier"', '{"__type"'):  # A line for each thing, for readable changes.
            text = text.replace(key, "\n" + key)
        path.write_text(text + "\n", encoding="utf-8")
