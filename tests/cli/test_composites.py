"""Structs, lists, strings and grids in saves, maps, scenarios, dumps and comparisons."""
import json

from yard_case import YardTest

BAGS = """enum Item { potion, key, axe }
struct Slot { item: Item, count: int = 1 }
struct Stats { hits: int, best: fixed }
saved player var bag: list[Slot, 4]
saved player var name: string[8]
saved world var stats: Stats[Item]
saved world var seen: bool[Item]
saved world var rock: bool[70][70]
command Fill(slots: list[Slot, 3], name: string[8], seen: bool[Item])
command Drop
object Clerk { }
"""
HANDLERS = """match {
    on Fill(p, slots, name, flags) {
        for slot in slots { p.bag.push(slot); stats[slot.item].hits += slot.count }
        p.name = name
        seen = flags
        rock[3][66] = true
    }
    on Drop(p) { p.bag.remove(0); p.name = "Al" }
"""
FILL = 'send Fill([Slot(potion, 2), Slot(item: axe), Slot(key, count: 7)], "Zoë,\\" #", [axe: true])  # Fills.\n'


class Composites(YardTest):
    def setUp(self):
        super().setUp()
        self.write("yard/scripts/bags.tac", BAGS)
        self.edit("match {\n", HANDLERS)
        self.save = self.scratch / "save.json"

    def patch(self, *pairs):
        for old, new in pairs:
            self.edit(old, new, "scripts/bags.tac")

    def play(self, steps):
        """Gives what it warned of, and the save."""
        done = self.tactus("run", self.game, "--inputs", self.write("steps.txt", f"wait 1\n{steps}\nwait 1\n"),
                           "--save", self.save)
        return done.stderr, json.loads(self.save.read_text())

    def test_a_save_has_them_by_name(self):
        _, save = self.play(FILL)
        self.assertEqual(save["players"]["1"], {"name": 'Zoë," #', "bag": [
            {"item": "potion", "count": 2}, {"item": "axe", "count": 1}, {"item": "key", "count": 7}]})
        self.assertEqual(save["world"]["stats"]["key"], {"hits": 7, "best": 0})
        self.assertEqual(save["world"]["seen"], {"potion": False, "key": False, "axe": True})
        self.assertEqual(save["world"]["rock"][2:4], ["0" * 70, "0" * 66 + "1000"])

    def test_a_patch_that_reorders_renames_and_grows_loses_nothing(self):
        self.play(FILL)
        self.patch(("potion, key, axe", "bomb, axe, key, potion"), ("[Slot, 4]", "[Slot, 9]"),
                   ("[70][70]", "[80][130]"),
                   ("item: Item, count: int = 1", "count: int = 1, worn: fixed = 0.5, item: Item"),
                   ("hits: int, best: fixed", "best: fixed, uses: int"), ("var name: string[8]", "var name: string[9]"))
        self.edit(".hits", ".uses")
        self.edit("[buttons]", '[save.renamed]\nhits = "uses"\n[buttons]', "game.toml")
        warnings, _ = self.play("""expect player.bag == [Slot(2, item: potion), Slot(item: axe), Slot(7, 0.5, key)]
            expect player.name == "Zoë,\\" #" and stats[key].uses == 7 and seen[axe] and not seen[potion]
            expect rock[3][66] and not rock[4][2]""")
        self.assertEqual(warnings, "")

    def test_what_a_patch_has_no_room_for_is_warned_of_and_kept(self):
        _, first = self.play(FILL)
        self.patch(("[Slot, 4]", "[Slot, 1]"), ("var name: string[8]", "var name: string[3]"), ("potion, key", "key"),
                   ("[70][70]", "[4][65]"), (", best: fixed", ""))
        self.edit("rock[3][66] = true", "")
        self.edit('p.name = "Al"', 'p.name = "Al"; rock[3][0] = true; stats[key].hits = 8')
        warnings, save = self.play('expect player.bag.length == 1 and player.bag[0].item == axe\n'
                                   'expect player.name == "Zoë"')
        for words in ('player.bag.item has "potion"', "player.bag has 3 values, but room for 1",
                      "room for 3 characters", "world.stats has no field 'best'",
                      "world.stats has no element 'potion'", "room for 65"):
            self.assertIn(words, warnings)
        self.assertEqual(save, first)

        _, save = self.play("send Drop")
        old = first["players"]["1"]
        self.assertEqual(save["players"]["1"],
                         {"bag": [], "bag (replaced)": old["bag"], "name": "Al", "name (replaced)": old["name"]})
        self.assertEqual(save["world"]["stats"], first["world"]["stats"] | {"key": {"hits": 8, "best": 0}})
        self.assertEqual((len(save["world"]["rock"]), save["world"]["rock"][3]), (70, "1" + "0" * 65 + "1000"))

    def test_a_wrong_argument_is_named(self):
        for arguments, words in (
                ('[Slot(bomb)], "", []', "'slots[0].item' is 'bomb'; expected one of 'potion', 'key', 'axe'"),
                ('[Slot(), Slot(), Slot(), Slot()], "", []', "expected at most 3 values"),
                ('[Slot(cuont: 1)], "", []', "'slots[0]' has no 'cuont'; did you mean 'count'?"),
                ('[], "123456789", []', "expected a string of at most 8 printable characters")):
            steps = self.write("steps.txt", f"wait 1\nsend Fill({arguments})\n")
            self.assertIn(words, self.tactus("run", self.game, "--inputs", steps, status=2).stderr)

    def test_a_dump_and_a_difference_name_the_path(self):
        replay = self.record("full.trp", f"wait 1\n{FILL}wait 2")
        dump = self.json("replay", "dump", replay)
        variables = dump["players"][0]["variables"]
        self.assertEqual([variables[name] for name in ("bag.length", "bag[2].count", "name")], [3, 7, 'Zoë," #'])
        self.assertEqual(dump["world"]["variables"]["rock[3]"], [index == 66 for index in range(70)])

        self.patch(("potion, key, axe", "axe, key, bomb, potion"), ("[Slot, 4]", "[Slot, 9]"),
                   ("item: Item, count: int = 1", "count: int = 1, worn: fixed, item: Item"))
        self.tactus("replay", "verify", replay, "--game", self.game)
        for old, new, found in (("p.name = name", "p.name = name; p.bag[2].count = 6", ("bag[2].count", "7", "6")),
                                ("p.name = name", "p.name = name; p.bag.push(Slot())", ("bag.length", "3", "4")),
                                ("rock[3][66]", "rock[3][67]", ("rock[3][66]", "true", "false"))):
            self.edit(old, new)
            difference = self.json("replay", "verify", replay, "--game", self.game, status=1)["first_difference"]
            self.assertEqual((difference["field"], difference["expected"], difference["actual"]), found)
            self.edit(new, old)

    def test_an_exported_scenario_plays_the_same(self):
        self.patch(("Clerk { }", "Clerk { var stock: list[Slot, 2]; var sign: string[9] }"))
        scenario = self.write("yard/tests/shop.scenario", f"""key S Start
key C Clerk stock=[Slot(key, 2), Slot(axe)] sign="no # here"
map
    SC
    ##
end
wait 1
{FILL}wait 1
expect nearest(Clerk).stock[1] == Slot(axe) and nearest(Clerk).sign == "no # here"
""")
        first, second, exported = self.scratch / "1.trp", self.scratch / "2.trp", self.scratch / "again.scenario"
        self.tactus("run", self.game, "--inputs", scenario, "--record", first)
        self.tactus("replay", "export", first, "-o", exported)
        self.tactus("run", self.game, "--inputs", exported, "--record", second)
        self.tactus("replay", "diff", first, second)

    def test_bots_send_only_what_the_game_accepts(self):
        self.edit("for slot in slots { p.bag.push(slot); stats[slot.item].hits += slot.count }", "p.bag = slots")
        self.edit("p.bag.remove(0); ", "")
        self.tactus("run", self.game, "--bots", 4, "--ticks", 300, "--sync-test", "--record", self.scratch / "bots.trp")
        self.tactus("replay", "verify", self.scratch / "bots.trp")
        players = self.json("replay", "dump", self.scratch / "bots.trp")["players"]
        self.assertTrue(any(player["variables"]["bag.length"] for player in players))

    def place_clerk(self, properties):
        self.edit('<object id="6" type="Coin" x="300" y="128">',
                  f'<object id="6" type="Clerk"><properties>{properties}</properties>', "levels/yard.tmx")
        self.patch(("Clerk { }", """Clerk {
            var hand: Slot; var spare: Slot; var stock: list[Slot, 3] = [Slot(key), Slot(key), Slot(key)]
            var sells: list[Item, 3]; var has: bool[Item]; var sign: string[4]; var friends: list[Coin, 2]
            on spawn { log "{hand} {spare} {stock} {sells} {has} {sign} {friends[0].x}" }
        }"""))

    def test_tiled_classes_and_lists_set_them(self):
        self.place_clerk("""
            <property name="hand" type="class"><properties><property name="Item" value="axe"/></properties></property>
            <property name="spare_count" type="int" value="5"/>
            <property name="stock" type="list">
             <item type="class"><properties><property name="count" type="int" value="3"/></properties></item>
            </property>
            <property name="sells" value="axe, key"/><property name="has.key" type="bool" value="true"/>
            <property name="has_axe" type="bool" value="true"/><property name="sign" value="猫の店"/>
            <property name="friends" type="list"><item type="object" value="5"/></property>""")
        done = self.tactus("run", self.game, "--ticks", 1)
        self.assertIn("Slot(item: axe, count: 1) Slot(item: potion, count: 5) [Slot(item: potion, count: 3)] "
                      "[axe, key] [false, true, true] 猫の店 260", done.stdout + done.stderr)

    def test_strings_with_commas_set_lists_arrays_and_the_fields_of_a_list(self):
        self.place_clerk("""<property name="sells" value="[key, axe]"/><property name="stock_item" value="axe, key"/>
            <property name="stock.count" value="4"/><property name="hours" value="9, 17"/>
            <property name="friends" type="list"><item type="object" value="5"/></property>""")
        self.patch(("on spawn {", 'var hours: int[3]\non spawn { log "{stock} {sells} {hours}"\n'))
        done = self.tactus("run", self.game, "--ticks", 1)
        self.assertIn("[Slot(item: axe, count: 4), Slot(item: key, count: 1)] [key, axe] [9, 17, 0]",
                      done.stdout + done.stderr)

    def test_a_property_that_does_not_fit_is_an_error(self):
        self.place_clerk("""<property name="sign" value="closed"/><property name="hand.cuont" value="1"/>
            <property name="sells" value="axe,axe,axe,axe"/><property name="spare" value="axe"/>
            <property name="stock" value="axe"/>""")
        errors = self.tactus("check", self.game, status=1).stderr
        for words in ("a string of at most 4 characters", "no field of Slot; did you mean 'count'?",
                      "is a list of 4, but its variable is a list of at most 3", "such as 'spare_item'",
                      "such as 'stock_item'"):
            self.assertIn(words, errors)

    def test_ldtk_arrays_and_points_set_them(self):
        fields = [("waves_item", "Array<LocalEnum.Item>", ["Axe", "Key"]), ("waves_count", "Array<Int>", [4, None]),
                  ("stops", "Array<Point>", [{"cx": 1, "cy": 2}]), ("home", "Point", {"cx": 0, "cy": 1})]
        project = {"jsonVersion": "1.5.3", "defaultGridSize": 16, "defs": {}}
        self.write("yard/levels/z.ldtk", json.dumps(project | {"levels": [
            {"identifier": "Z", "pxWid": 64, "pxHei": 64, "layerInstances": [], "fieldInstances": [
                {"__identifier": name, "__type": kind, "__value": value} for name, kind, value in fields]}]}))
        self.patch(("object Clerk { }", "struct Spot { x: int, y: int }\nlevel var waves: list[Slot, 5]\n"
                    "level var stops: list[vec, 2]\nlevel var home: Spot"))
        self.edit("on level {", 'on level { log "{Level.Z.waves} {Level.Z.stops} {Level.Z.home}"')
        done = self.tactus("run", self.game, "--ticks", 1)
        self.assertIn("[Slot(item: axe, count: 4), Slot(item: key, count: 1)] [(24, 40)] Spot(x: 8, y: 24)",
                      done.stdout + done.stderr)

    def test_a_large_grid_hashes_the_same_from_a_keyframe(self):
        self.patch(("object Clerk { }", "world var heat: int[100][100]\nworld var flat: int[300]\noption warmth = 1"))
        self.edit("    on level {", "    state Run { tick { heat[now % 100][7] += warmth; flat[now % 300] = now\n"
                  "rock[now % 70][1] = true; if now == 50 { heat[9] = heat[8]; erase_world() } } }\n    on level {")
        replay = self.record("grid.trp", "wait 20\noption warmth=3\nwait 60", "--sync-test")
        self.tactus("replay", "trim", replay, "--from", 55, "--to", 70, "-o", self.scratch / "cut.trp")
        for file in (replay, self.scratch / "cut.trp"):
            self.tactus("replay", "verify", file)
        self.edit("heat[9] = heat[8]", "heat[98] = heat[8]")
        other = self.record("other.trp", "wait 20\noption warmth=3\nwait 60")
        self.assertNotEqual(*(self.json("replay", "dump", file)["hash"] for file in (replay, other)))
