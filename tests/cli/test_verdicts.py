"""A test passes only if it was run and checked, and a replay of any map is a test."""
import shutil
from xml.etree import ElementTree

from yard_case import YardTest

FAILING = "wait 1\nexpect 1 == 2\n"
OWN_MAP = r"""key S Start
key o Coin worth=5
map
    ..........o...
    .S..o../##\.H-
    ##############
end
hold right for 50
press jump
wait 20
"""


class VerdictTest(YardTest):
    def report(self, *paths, status=0):
        return self.json("test", *paths, "--out", self.scratch / "failures", status=status)

    def failure(self, *paths):
        failure, = self.report(*paths, status=1)["failures"]
        return failure["message"]


class Unchecked(VerdictTest):
    def test_an_always_that_no_tick_follows_fails(self):
        for text in ("wait 60\nalways 1 == 2\n", "wait 60\nalways true\nwithin 9 expect true\n"):
            path = self.write("yard/tests/a.scenario", text)
            self.assertIn("a.scenario:2:1: no tick passes after this 'always'", self.failure(path))
            self.tactus("run", self.game, "--inputs", path, status=1)
        self.tactus("run", self.game, "--inputs", path, "--ticks", 61)

    def test_ticks_cannot_cut_an_expectation_off(self):
        path = self.write("a.scenario", "wait 60\nexpect 1 == 2\n")
        failure = self.json("run", self.game, "--inputs", path, "--ticks", 30, status=1)["failure"]
        self.assertIn("a.scenario:2:1: the run ended at tick 30, before this was checked", failure)

    def test_tests_are_found_however_they_are_named_or_linked(self):
        self.write("yard/tests/B.SCENARIO", FAILING)
        self.write("yard/tests/notepad.scenario.txt", FAILING)
        self.record("yard/tests/HOP.TRP")
        shared = self.write("shared/c.scenario", "game ../yard\nwait 1\n").parent
        (self.game / "tests/shared").symlink_to(shared)
        (self.game / "tests/loop").symlink_to(self.game)
        (self.game / "game.toml").rename(self.game / "Game.TOML")
        report = self.report(self.game, status=1)
        self.assertEqual([each["message"].count("expected 1 == 2") for each in report["failures"]], [1, 1])
        self.assertEqual(report["passed"], 2)

    def test_a_misspelt_ending_and_a_replay_cut_short_are_named(self):
        self.write("yard/tests/a.senario", FAILING)
        replay = self.record("yard/tests/hop.trp")
        replay.write_bytes(replay.read_bytes()[:-10])
        notes = self.tactus("test", self.game).stderr
        self.assertIn("a.senario: warning: this file is ignored; did you mean '.scenario'?", notes)
        self.assertIn("hop.trp: warning: the recording was cut short", notes)

    def test_the_games_own_log_does_not_make_a_condition_hold(self):
        self.write("yard/scripts/a.tac", 'fn grip() -> bool { log "holds"; return false }')
        self.assertIn("expected grip()", self.failure(self.write("yard/a.scenario", "wait 1\nexpect grip()")))

    def test_a_key_without_a_map_is_a_mistake(self):
        self.assertIn("1:5: a key is for a map", self.failure(self.write("yard/a.scenario", "key S Start\nwait 1")))

    def test_a_replay_fails_while_todays_game_faults_in_it(self):
        replay = self.record("yard/tests/hop.trp")
        self.edit("jumps += 1", "jumps += 1; assert jumps == 0")
        self.assertIn("yard.tac:39", self.failure(replay))
        self.tactus("replay", "update", replay)
        self.assertIn("yard.tac:39", self.failure(replay))
        self.edit("jumps == 0", "jumps == 1")
        self.report(replay)

    def test_a_fault_before_the_first_step_counts(self):
        self.edit("object Start {}", "object Start { on spawn { assert x < 0 } }")
        replay = self.game / "tests/start.trp"
        self.tactus("run", self.game, "--ticks", 3, "--record", replay, status=1)
        self.assertIn("yard.tac:13", self.failure(replay))

    def test_junit_is_xml_whatever_names_and_messages_hold(self):
        for name in ("\uffff", "\ufffe", "\udcff\udced\udca0\udc80", "]]>\n\x7f"):
            self.write(f"yard/tests/{name}.scenario", "wait 1\n\uffff\x02]]>\n")
        self.assertEqual(self.report(self.game, "--junit", self.scratch / "junit.xml", status=1)["failed"], 4)
        failures = ElementTree.parse(self.scratch / "junit.xml").findall(".//failure")
        self.assertEqual([r"\xef\xbf\xbf\x02]]>" in each.text for each in failures], [True] * 4)


class OtherMaps(VerdictTest):
    def check_round_trip(self, replay):
        scenario = replay.with_suffix(".scenario")
        self.tactus("replay", "export", replay, "-o", scenario)
        self.report(replay, scenario)
        self.assertEqual(self.json("run", self.game, "--inputs", scenario)["hash"],
                         self.json("replay", "verify", replay, "--game", self.game)["hash"])

    def check_as_a_test(self, replay):
        self.check_round_trip(replay)
        self.edit("JUMP = 5", "JUMP = 4")
        self.assertIn("the game plays differently", self.failure(replay))
        self.assertEqual(self.json("replay", "update", replay)["changed"], 1)
        self.report(replay)

    def test_a_replay_of_a_scenarios_map(self):
        replay = self.record("yard/tests/own.trp", OWN_MAP)
        self.assertEqual(self.json("replay", "dump", replay)["players"][0]["variables"]["coins"], 5)
        self.edit("object Start {}", "object Newcomer {}\nobject Start {}")
        self.edit("var worth = 1", "var shine = 0; var worth = 1")
        self.report(replay)
        self.edit("object Newcomer {}\n", "")
        self.edit("var shine = 0; ", "")
        self.check_as_a_test(replay)

    def test_a_replay_of_a_map_file(self):
        shutil.copy(self.game / "levels/yard.tmx", self.scratch / "trial.tmx")
        self.check_as_a_test(self.record("yard/tests/own.trp", "level trial.tmx\nwait 20\npress jump\nwait 9\n"))

    def test_an_export_keeps_presses_within_a_tick(self):
        tap = "wait 20\nhold jump\nsample\nrelease jump\nwait 60\n"
        press_again = "hold jump for 0\nhold jump\nwait 60\nrelease jump\nsample\nhold jump\nwait 5\n"
        replay = self.record("taps.trp", tap + press_again)
        self.assertEqual(self.hero(self.json("replay", "dump", replay))["variables"]["jumps"], 3)
        self.check_round_trip(replay)

    def test_an_export_quotes_a_path_that_needs_it(self):
        self.game = self.game.rename(self.scratch / 'jam #3 "final"')
        self.check_round_trip(self.record())

    def test_paths_are_found_in_any_case(self):
        path = self.write("other/a.scenario", "game ..\\YARD\\\nlevel ../Yard/Levels/YARD.tmx\nwait 1\n")
        self.assertIn("a.scenario:2:7: warning: '../Yard/Levels/YARD.tmx' differs", self.tactus("test", path).stderr)
