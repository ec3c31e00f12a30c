"""Scenarios, and `tactus test`."""
import shutil
from xml.etree import ElementTree

from programs import PLATFORMER, ROOT
from yard_case import YardTest

LEDGE = """# The hero gets onto a ledge, with a coin.
key S Start
key ¢ Coin worth=5
map
    ............
    .........¢..
    .S.....#####
    ############
end
let hero = self as Hero
always hero.jumps <= 1
hold right for 30 ticks  # To the foot of the ledge.
hold right
press jump
expect hero.state == Jump
by tick 90 expect grounded and y == 32 and player.coins == 5
"""


class Scenarios(YardTest):
    def verdict(self, text, status=0):
        path = self.write("yard/tests/case.scenario", text)
        report = self.json("test", path, "--out", self.scratch / "failures", status=status)
        return report["failures"][0]["message"] if status else report

    def test_it_survives_tuning_but_not_a_broken_game(self):
        self.verdict(LEDGE)
        self.edit("JUMP = 5", "JUMP = 5.3")
        self.verdict(LEDGE)
        self.edit("JUMP = 5.3", "JUMP = 2")
        message = self.verdict(LEDGE, status=1)
        self.assertRegex(message, r"scenario:16:19: expected grounded and .* by tick 90\n.*coins=0\n.*Hero#.* y=48")
        self.assertEqual(self.json("replay", "verify", message.split("--replay ")[1])["ticks"], 90)

    def test_files_as_people_save_them(self):
        windows = LEDGE.replace("\n", "\r\n")
        for data in (b"\xef\xbb\xbf" + windows.encode(), windows.encode("utf-16"), LEDGE.replace("    ", "\t").strip()):
            self.verdict(data)

    def test_steps_take_the_ticks_that_they_say(self):
        self.verdict("""
            players 2
            wait 5
            hold right for 10
            at 15 expect now == 15 and x == 220
            player 2 expect x == 200
            press use
            press use
            expect now == 18 and pressed(use, within: 2)
            player 2 leave
            within 1 expect count(Hero) == 1 or player_count == 1
            stick -127 0
            wait 1 tick
            expect vx == -2""")

    def test_each_kind_of_expectation_can_fail(self):
        for text, message in [
                ("wait 3\nexpect x < 0", "2:8: expected x < 0 at tick 3"),
                ("wait 3\nwithin 4 expect x < 0", "2:17: expected x < 0 by tick 7"),
                ("always x < 210\nhold right for 50", "1:8: expected x < 210 at tick 6"),
                ("wait 9\nby 5 expect true", "2:1: this is about tick 5, but the steps before it took until tick 9"),
                ("wait 1\nexpect (self as Coin).worth == 1", "at tick 1, but "),
                ("hold right", "it tests nothing"),
                ("# Nothing.", "it has no steps")]:
            with self.subTest(text):
                self.assertIn(message, self.verdict(text, status=1))

    def test_a_script_fault_fails_it(self):
        self.edit("jumps += 1", "assert false")
        self.assertIn("scripts/yard.tac:39", self.verdict("wait 2\npress jump\nwait 5", status=1))

    def test_mistakes_are_placed_and_explained(self):
        for text, message in [
                ("wait 1\n  hodl right", "2:3: unexpected 'hodl'; did you mean 'hold'?"),
                ("hold right jmup", "1:12: no button or direction 'jmup'; did you mean 'jump'?"),
                ("wait soon", "1:6: expected a number of ticks"),
                ("wait 1 2", "1:8: expected the end of the line"),
                ("by 5 grounded", "1:6: expected 'expect'"),
                ("player 2 hold left", "1:1: player 2 is not in the match"),
                ("players 9\nwait 1", "1:1: the game has only 4 seats"),
                ("\n\nexpect player.cions == 1", "3:15: a Player has no 'cions'; did you mean 'coins'?"),
                ("let a = nothing\nexpect a", "1:9: unknown name 'nothing'"),
                ("expect (x", "1:8: "),
                ("map\n.Q\nend\nwait 1", "2:2: 'Q' stands for nothing"),
                ("map\n..", "1:1: expected the map's rows"),
                ("key S Strat\nmap\nS\nend\nwait 1", "1:7: no object type or tile kind 'Strat'; did you mean 'Start'?"),
                ("key c Coin worth=lots\nmap\nc\nend\nwait 1", "1:12: 'worth' is 'lots'; expected an int"),
                ("seed 1\nseed 2", "2:1: there is already a 'seed' line"),
                ("game ../moon\nwait 1", "1:6: there is no game at")]:
            with self.subTest(text):
                self.assertIn(f"case.scenario:{message}", self.verdict(text, status=1))

    def test_run_checks_expectations_too(self):
        path = self.write("a.scenario", "hold right for 10\nexpect x == 200")
        self.assertIn("expected x == 200 at tick 10", self.tactus("run", self.game, "--inputs", path, status=1).stderr)
        self.tactus("run", self.game, "--inputs", self.write("b.scenario", "hodl"), status=2)

    def test_the_examples_in_the_docs_pass(self):
        examples = (ROOT / "docs/testing.md").read_text().split("```scenario\n")[1:]
        for number, example in enumerate(examples):
            self.write(f"docs/{number}.scenario", example.split("```")[0])
        report = self.json("test", self.scratch / "docs", "--game", PLATFORMER, "--out", self.scratch / "failures")
        self.assertEqual(report["passed"], 2)


class Runner(YardTest):
    def setUp(self):
        super().setUp()
        self.tests = self.game / "tests"
        self.record("yard/tests/hop.trp")
        self.write("yard/tests/ledge.scenario", LEDGE)
        self.write("yard/tests/deep/stand.scenario", "wait 5\nexpect grounded")

    def counts(self, *arguments, status=0):
        report = self.json("test", *arguments, "--out", self.scratch / "failures", status=status)
        return report["passed"], report["failed"]

    def test_finds_filters_and_shards(self):
        self.assertEqual(self.counts(self.game, self.tests), (3, 0))
        self.assertEqual(self.counts(self.game, "--filter", "deep/"), (1, 0))
        self.assertEqual([self.counts(self.game, "--shard", f"{index}/2") for index in (1, 2)], [(2, 0), (1, 0)])
        self.assertIn("[3/3] ok", self.tactus("test", self.game).stderr)

    def test_finding_no_test_fails(self):
        self.assertEqual(self.counts(self.game / "levels", status=1), (0, 0))
        self.assertEqual(self.counts(self.game, "--filter", "nothing", status=1), (0, 0))

    def test_a_replay_tests_the_game_that_it_is_in(self):
        self.assertFalse(self.json("inspect", self.tests / "hop.trp")["has_art"])
        self.game = shutil.copytree(self.game, self.scratch / "copy")
        self.edit("gravity 0.5", "gravity 0.45")
        self.assertEqual(self.counts(self.game, status=1), (2, 1))

    def test_a_missing_game_fails(self):
        replay = self.record("elsewhere/hop.trp")
        self.assertEqual(self.counts(replay), (1, 0))
        shutil.rmtree(self.game)
        self.assertEqual(self.counts(replay, status=1), (0, 1))

    def test_junit_keeps_names_as_text(self):
        self.write("yard/tests/a<b>&\"\x01.scenario", "wait 1\nexpect x < 0 and y > 0")
        self.counts(self.game, "--junit", self.scratch / "junit.xml", status=1)
        suite = ElementTree.parse(self.scratch / "junit.xml").find("testsuite")
        self.assertEqual((suite.get("tests"), suite.get("failures")), ("4", "1"))
        failed = suite.find("testcase[failure]")
        self.assertTrue(failed.get("name").endswith('a<b>&"\\x01.scenario'))
        self.assertIn("expected x < 0 and y > 0", failed.find("failure").get("message"))

    def test_coverage_lists_what_no_test_entered(self):
        standing, = self.json("test", self.tests / "deep", "--coverage")["coverage"]
        self.assertEqual(standing["missed_states"], ["Hero.Crouch", "Hero.Jump"])
        self.assertEqual([(each["line"], each["target"]) for each in standing["missed_transitions"]],
                         [(28, "Crouch"), (33, "Jump"), (42, "Walk")])
        for tests in (self.tests / "hop.trp", self.tests):  # Crouch is left within the tick that enters it.
            self.assertIn("3 of 3 states, 3 of 3 transitions", self.tactus("test", tests, "--coverage").stdout)
