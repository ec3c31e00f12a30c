"""`tactus tiled`, as a maker runs it again and again."""
import json
from xml.etree import ElementTree

from programs import ProgramTest, last_json

SCRIPT = """enum Loot { coin, key }
object Chest {
    var loot = Loot.key
    var health = 3
    var speed = (0.5, -2)
    var has: bool[Loot]
    var other: Chest
    var to: vec
    var to_level: Level
    on destroy { log "{loot} {health} {speed} {has[Loot.key]} {other} {to} {to_level}" }
}
object Crate { var mass = 1; on destroy { log "{mass}" } }
"""
MAP = """<map orientation="orthogonal" width="2" height="2" tilewidth="8" tileheight="8">
 <objectgroup><object id="1" type="Chest"><point/></object></objectgroup></map>"""


class TiledTypes(ProgramTest):
    def setUp(self):
        super().setUp()
        self.game = self.scratch / "game"
        self.project = self.game / "game.tiled-project"
        for name, text in {"game.toml": 'name = "T"', "scripts/a.tac": SCRIPT, "levels/a.tmx": MAP}.items():
            (self.game / name).parent.mkdir(parents=True, exist_ok=True)
            (self.game / name).write_text(text)

    def write(self):
        changed = last_json(self.run_program("tactus", "tiled", self.game, "--json").stdout)["changed"]
        types = json.loads(self.project.read_text())["propertyTypes"]
        self.assertEqual(len({each["id"] for each in types}), len(types))
        return changed, {each["name"]: each for each in types}

    def health(self):
        self.run_program("tactus", "run", self.game, "--ticks", "1", "--trace", self.scratch / "trace")
        return json.loads((self.scratch / "trace").read_text().splitlines()[0])["objects"][0]["variables"]["health"]

    def test_it_makes_a_project_that_offers_what_a_map_can_set(self):
        changed, types = self.write()
        self.assertTrue(changed)
        members = types["Chest"]["members"]
        self.assertEqual([(m["name"], m["type"], m.get("propertyType"), m["value"]) for m in members], [
            ("has_coin", "bool", None, False), ("has_key", "bool", None, False), ("health", "int", None, 3),
            ("loot", "string", "Loot", "key"), ("other", "object", None, 0), ("speed_x", "float", None, 0.5),
            ("speed_y", "float", None, -2), ("to", "string", None, ""), ("to_level", "string", "Level name", "a")])
        self.assertEqual((types["Loot"]["values"], types["Chest"]["useAs"]), (["coin", "key"], ["object", "tile"]))
        self.assertEqual(self.write(), (False, types))
        self.assertEqual(self.run_program("tactus", "check", self.game).stderr, "")

    def test_the_script_keeps_the_last_word_on_what_was_written(self):
        self.write()
        (self.game / "scripts/a.tac").write_text(SCRIPT.replace("health = 3", "health = 5").replace("Crate", "Box")
                                                 .replace("var other: Chest", "").replace("{other}", ""))
        self.assertEqual(self.health(), 5)
        self.assertIn("Tiled shows '3' as the default of Chest.health, but the game uses the script's '5'",
                      self.run_program("tactus", "check", self.game).stderr)
        _, types = self.write()
        self.assertNotIn("Crate", types)
        self.assertNotIn("other", [member["name"] for member in types["Chest"]["members"]])
        self.assertEqual(self.run_program("tactus", "check", self.game).stderr, "")

    def test_what_the_maker_wrote_stays(self):
        health = {"name": "health", "type": "int", "value": 9}
        own = {"id": 2, "name": "Sign", "type": "class", "members": [{"name": "ü", "type": "float", "value": 0.1}]}
        self.project.write_text(json.dumps({"commands": [{"name": "Play"}], "unknown": 1, "propertyTypes": [
            {"id": 7, "name": "Chest", "type": "class", "color": "#ff102030", "members": [health]}, own,
            {"id": 1, "name": "Loot", "type": "enum", "storageType": "int", "values": ["gem", "key"]}]}))
        for _ in range(2):
            _, types = self.write()
            self.assertIn(health, types["Chest"]["members"])
            self.assertEqual((types["Chest"]["color"], types["Sign"]), ("#ff102030", own))
            self.assertEqual(types["Loot"]["values"], ["gem", "key", "coin"])
        self.assertEqual(json.loads(self.project.read_text())["commands"], [{"name": "Play"}])
        self.assertEqual(self.health(), 9)

    def test_a_project_of_tiled_1_8_gets_object_types(self):
        self.project.write_text('{"objectTypesFile": "types.xml"}')
        (self.game / "types.xml").write_text('<objecttypes><objecttype name="Chest" color="#102030">'
                                             '<property name="health" type="int" default="7"/>'
                                             '</objecttype></objecttypes>')
        self.assertEqual((self.write()[0], self.write()[0]), (True, False))
        types = ElementTree.parse(self.game / "types.xml")
        self.assertEqual([each.get("default") for each in types.findall(".//*[@name='health']")], ["7"])
        self.assertEqual(types.find("*[@name='Crate']/property").attrib,
                         {"name": "mass", "type": "int", "default": "1"})
        self.assertEqual(self.health(), 7)

    def test_a_broken_project_is_left_alone(self):
        for text in ('{"propertyTypes": [', '{"propertyTypes": [1]}', '{"propertyTypes": {"a": 1}}', "<a/>"):
            self.project.write_text(text)
            self.assertIn("game.tiled-project", self.run_program("tactus", "tiled", self.game, status=2).stderr)
            self.assertEqual(self.project.read_text(), text)
