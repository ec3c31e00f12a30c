"""The definitions of an LDtk 1.5.3 project: its tilesets, enums, entities and layers."""
import zlib
from dataclasses import dataclass, field

from .autotile import CELL, Rule
from .pixels import Canvas, Point

Json = dict[str, object]
COLUMNS = 32
UIDS = 1_000_000


def uid(*names: str) -> int:
    """A definition's number, which stays the same when others are added."""
    return 1000 + zlib.crc32("/".join(names).encode()) % (UIDS - 1000)


@dataclass
class Atlas:
    """A tileset that pictures are added to, in rows."""
    name: str
    picture: Canvas = field(default_factory=lambda: Canvas(COLUMNS * CELL, 0))
    selections: list[list[int]] = field(default_factory=list)
    cursor: Point = (0, 0)

    def add(self, picture: Canvas) -> int:
        """Returns the id of its top left tile."""
        columns, rows = -(-picture.width // CELL), -(-picture.height // CELL)
        x, y = self.cursor if self.cursor[0] + columns <= COLUMNS else (0, self.picture.height // CELL)
        self.picture.height = max(self.picture.height, (y + rows) * CELL)
        self.picture.paste(picture, x * CELL, y * CELL)
        self.cursor = (x + columns, y)
        if columns * rows > 1:
            self.selections.append([(y + row) * COLUMNS + x + column for row in range(rows)
                                    for column in range(columns)])
        return y * COLUMNS + x

    def add_icon(self, picture: Canvas) -> Json:
        tile = self.add(picture)
        return {"tilesetUid": uid(self.name), "x": tile % COLUMNS * CELL, "y": tile // COLUMNS * CELL,
                "w": picture.width, "h": picture.height}

    def definition(self) -> Json:
        return {"__cWid": COLUMNS, "__cHei": self.picture.height // CELL, "identifier": self.name.capitalize(),
                "uid": uid(self.name), "relPath": f"{self.name}.png", "embedAtlas": None, "pxWid": self.picture.width,
                "pxHei": self.picture.height, "tileGridSize": CELL, "spacing": 0, "padding": 0, "tags": [],
                "tagsSourceEnumUid": None, "enumTags": [], "customData": [],
                "savedSelections": [{"ids": ids, "mode": "Stamp"} for ids in self.selections], "cachedPixelData": None}


@dataclass
class Layer:
    name: str
    kind: str  # Entities, Tiles, IntGrid or AutoLayer.
    doc: str
    values: dict[str, int] = field(default_factory=dict)
    rules: dict[str, list[Rule]] = field(default_factory=dict)  # By the title of their group.
    joined: tuple[str, ...] = ()  # The values that GROUPED stands for.
    source: str = ""  # The IntGrid that an AutoLayer's rules read.
    lift: int = 0  # Pixels that it is drawn above its cells.

    def all_rules(self) -> list[Rule]:
        return [rule for group in self.rules.values() for rule in group]


@dataclass
class Kind:
    """Of entity."""
    icon: Canvas | None = None  # What the editor shows.
    fields: dict[str, str] = field(default_factory=dict)  # To LDtk's names for their types.
    is_resizable: bool = False
    links_levels: bool = False


def enum_definition(name: str, members: list[str]) -> Json:
    return {"identifier": name, "uid": uid("enum", name), "iconTilesetUid": None, "externalRelPath": None,
            "values": [{"id": member, "tileRect": None, "color": 0xFCC74C} for member in members],
            "externalFileChecksum": None, "tags": []}


def field_definition(entity: str, name: str, kind: str, links_levels: bool) -> Json:
    inner, display = {"Int": ("F_Int", "NameAndValue"), "EntityRef": ("F_EntityRef", "RefLinkBetweenCenters"),
                      "Array<Point>": ("F_Point", "PointPath"),
                      }.get(kind, (f"F_Enum({uid('enum', kind.split('.')[-1])})", "ValueOnly"))
    return {"identifier": name, "doc": None, "__type": kind, "uid": uid(entity, name), "type": inner,
            "isArray": kind.startswith("Array"), "canBeNull": False, "arrayMinLength": None, "arrayMaxLength": None,
            "editorDisplayMode": display, "editorDisplayScale": 1, "editorDisplayPos": "Above",
            "editorLinkStyle": "CurvedArrow", "editorDisplayColor": None, "editorAlwaysShow": False,
            "editorShowInWorld": True, "editorCutLongValues": True, "editorTextSuffix": None, "editorTextPrefix": None,
            "useForSmartColor": False, "exportToToc": False, "searchable": False, "min": None, "max": None,
            "regex": None, "acceptFileTypes": None, "defaultOverride": None, "textLanguageMode": None,
            "symmetricalRef": False, "autoChainRef": False, "allowOutOfLevelRef": links_levels,
            "allowedRefs": "Any", "allowedRefsEntityUid": None, "allowedRefTags": [], "tilesetUid": None}


def entity_definition(name: str, kind: Kind, icon: Json | None) -> Json:
    return {"identifier": name, "uid": uid("entity", name), "tags": [], "exportToToc": False, "allowOutOfBounds": False,
            "doc": None, "width": CELL, "height": CELL, "resizableX": kind.is_resizable,
            "resizableY": kind.is_resizable,
            "minWidth": None, "maxWidth": None, "minHeight": None, "maxHeight": None, "keepAspectRatio": False,
            "tileOpacity": 1, "fillOpacity": 0.08, "lineOpacity": 0 if icon else 1, "hollow": icon is None,
            "color": "#FCC74C", "renderMode": "Tile" if icon else "Rectangle", "showName": icon is None,
            "tilesetId": icon["tilesetUid"] if icon else None, "tileRenderMode": "FullSizeUncropped", "tileRect": icon,
            "uiTileRect": None, "nineSliceBorders": [], "maxCount": 0, "limitScope": "PerLevel",
            "limitBehavior": "MoveLastOne", "pivotX": 0.5, "pivotY": 1,
            "fieldDefs": [field_definition(name, *each, kind.links_levels) for each in kind.fields.items()]}


def rule_definition(rule: Rule) -> Json:
    reach = range(-1, 2) if len(rule.pattern) > 1 else range(1)
    return {"uid": rule.uid, "active": True, "size": len(reach), "tileRectsIds": [[tile] for tile in rule.tiles],
            "alpha": 1, "chance": rule.chance, "breakOnMatch": rule.is_last,
            "pattern": [rule.pattern.get((x, y), 0) for y in reach for x in reach], "flipX": False, "flipY": False,
            "xModulo": 1 if rule.column is None else 2, "yModulo": 1, "xOffset": rule.column or 0, "yOffset": 0,
            "tileXOffset": 0, "tileYOffset": 0, "tileRandomXMin": 0, "tileRandomXMax": 0, "tileRandomYMin": 0,
            "tileRandomYMax": 0, "checker": "None", "tileMode": "Single", "pivotX": 0, "pivotY": 0,
            "outOfBoundsValue": rule.outside or None, "invalidated": False, "perlinActive": False, "perlinSeed": 1,
            "perlinScale": 0.2, "perlinOctaves": 2}


def layer_definition(layer: Layer) -> Json:
    name, kind, doc, values = layer.name, layer.kind, layer.doc, layer.values
    return {"__type": kind, "identifier": name, "type": kind, "uid": uid("layer", name), "doc": doc, "uiColor": None,
            "gridSize": CELL, "guideGridWid": 0, "guideGridHei": 0, "displayOpacity": 1, "inactiveOpacity": 1,
            "hideInList": False, "hideFieldsWhenInactive": True, "canSelectWhenInactive": True,
            "renderInWorldView": True, "pxOffsetX": 0, "pxOffsetY": -layer.lift,
            "parallaxFactorX": 0, "parallaxFactorY": 0,
            "parallaxScaling": True, "requiredTags": [], "excludedTags": [], "autoTilesKilledByOtherLayerUid": None,
            "uiFilterTags": [], "useAsyncRender": False,
            "intGridValues": [{"value": value, "identifier": each, "color": f"#{zlib.crc32(each.encode()) >> 8:06X}",
                               "tile": None, "groupUid": int(each in layer.joined)}
                              for each, value in values.items()],
            "intGridValuesGroups": [{"uid": 1, "identifier": "joined", "color": None}] if layer.joined else [],
            "autoRuleGroups": [{"uid": uid("rules", title), "name": title, "color": None, "icon": None, "active": True,
                                "isOptional": False, "rules": [rule_definition(rule) for rule in rules],
                                "usesWizard": False, "requiredBiomeValues": [], "biomeRequirementMode": 0}
                               for title, rules in layer.rules.items()],
            "autoSourceLayerDefUid": uid("layer", layer.source) if layer.source else None,
            "tilesetDefUid": None if kind == "Entities" else uid("tiles"),
            "tilePivotX": 0, "tilePivotY": 0, "biomeFieldUid": None}
