"""Commands, options, saves and bots, in scenarios, headless runs and replays."""
import json
import subprocess

from programs import command
from yard_case import YardTest

SHOP = """
enum Item { potion, bomb }
option price: int from 1 to 9 = 2
saved world var favourite = Item.potion
saved player var bought = 0
command Buy(item: Item, count: int from 1 to 5)

match {
    on Buy(p, item, count) { p.bought += count * price; favourite = item }
"""
SPREE = "option price=3\nload rich.json\nsend Buy(bomb, 2)\nlag 4\nwait 5\n"


class WholeGames(YardTest):
    def setUp(self):
        super().setUp()
        self.edit("match {\n", SHOP)
        self.save = self.scratch / "rich.json"

    def play(self, text, *options, status=0):
        return self.tactus("run", self.game, "--inputs", self.write("a.scenario", text), *options, status=status)

    def test_a_run_keeps_its_save_and_a_scenario_starts_from_it(self):
        self.play("send Buy(bomb, 5)\nwait 1", "--save", self.save, "--option", "price=4")
        self.play("send Buy(bomb, 1)\nwait 1\nexpect player.bought == 22", "--save", self.save)
        written = self.save.read_bytes()
        self.play("load rich.json\nwait 1\nexpect player.bought == 22 and favourite == bomb\n"
                  "send Buy(potion, 1)\nwait 1")
        self.assertEqual(self.save.read_bytes(), written)

    def test_a_damaged_save_stops_the_run_and_is_left_alone(self):
        self.save.write_text('{"format": 1, "wor')
        self.assertIn("rich.json", self.tactus("run", self.game, "--save", self.save, status=2).stderr)
        self.assertEqual(self.save.read_text(), '{"format": 1, "wor')

    def test_more_values_than_a_world_holds_are_saved_and_read_again(self):
        self.edit("saved player var bought = 0", "saved player var bought = 0\nsaved player var bag: int[4000]")
        visits = "".join(f"leave\njoin {identity}\nsend Buy(bomb, 1)\n" for identity in range(2, 70))
        self.play(visits + "wait 1", "--save", self.save)
        self.play("player 2 join 68\nwait 1\nplayer 2 expect player.bought == 2", "--save", self.save)
        self.assertEqual(self.save.read_text().count('"bought": 2'), 68)

    def test_mistakes_name_their_lines(self):
        for line, complaint in [("send Buy(bomb, 6)", "from 1 to 5"), ("send Bye(bomb, 1)", "Buy"),
                                ("option prize=1", "price"), ("load missing.json", "missing.json"),
                                ("load\n{}", "'end'"), ("player 2 send Buy(bomb, 1)", "not in the match"),
                                ("bots 4", "only 4 seats"), ("player 2 press jump\nbots 1", "is a bot")]:
            with self.subTest(line):
                self.assertRegex(self.play(f"wait 1\n{line}\n", status=2).stderr, f"a.scenario:2:.*{complaint}")
        self.assertIn("from 1 to 9", self.tactus("run", self.game, "--option", "price=0", status=2).stderr)

    def record_spree(self):
        self.play("send Buy(bomb, 5)\nwait 1", "--save", self.save)
        return self.record("spree.trp", SPREE)

    def test_a_replay_follows_names_into_a_game_that_numbers_everything_anew(self):
        replay = self.record_spree()
        self.edit("enum Item { potion, bomb }", """enum Item { rope, potion, key, bomb }
            option lives: int from 1 to 3 = 1
            saved world var visits = 0
            saved player var hats = 0
            command Wave()""")
        self.edit("match {\n", "match {\non Wave { }\n")
        self.assertTrue(self.json("replay", "verify", replay, "--game", self.game)["ok"])
        self.edit("from 1 to 5", "from 3 to 5")
        report = self.json("replay", "verify", replay, "--game", self.game, status=1)
        self.assertEqual(report["first_difference"]["field"], "bought")

    def test_an_exported_scenario_holds_the_save_and_plays_alike(self):
        replay = self.record_spree()
        self.save.unlink()
        exported = self.scratch / "spree.scenario"
        self.tactus("replay", "export", replay, "-o", exported)
        self.assertEqual(self.json("run", self.game, "--inputs", exported)["hash"],
                         self.json("replay", "verify", replay)["hash"])

    def test_bots_in_a_scenario_play_and_their_faults_fail_it(self):
        self.edit("object Start {}", "object Start {}\nbot Buyer { state Shop { run { wait 3; send Buy(bomb, 1) } } }")
        self.play("players 0\nbots 1\nwithin 6 expect player.bought == 2\nwait 9\nexpect player.bought == 2")
        self.edit("wait 3;", "wait 3; assert price == 0;")
        self.assertIn("yard.tac", self.play("bots 1\nwait 9", status=1).stderr)

    def test_exploring_sends_commands(self):
        self.edit("favourite = item }", "assert item != bomb or count != 5 }")
        finding, = self.json("explore", self.game, "--ticks", 3000, "--out", self.scratch, status=1)["findings"]
        self.assertIn(finding["message"], self.tactus("replay", "verify", finding["replay"]).stderr)

    def test_an_agent_sets_options_and_sends_commands(self):
        requests = [{"op": "reset", "options": ["price=7"]}, {"op": "step", "inputs": [{"send": ["Buy(bomb, 9)"]}]},
                    {"op": "step", "inputs": [{"send": ["Buy(bomb, 2)"]}]}, {"op": "observe"}]
        done = subprocess.run(command("tactus", "run", self.game, "--agent"), text=True, capture_output=True,
                              input="\n".join(map(json.dumps, requests)), timeout=60, check=True)
        answers = [json.loads(line) for line in done.stdout.splitlines()]
        self.assertEqual([answer["ok"] for answer in answers], [True, False, True, True])
        self.assertEqual(answers[3]["players"][0]["variables"]["bought"], 14)
