"""`tactus check --format`."""
import json
import subprocess

from programs import command
from yard_case import YardTest

MESSAGE = "no level '100% {x} [a](b)\\x1b'"


class CheckFormatTest(YardTest):
    def check(self, form, status=1, game=None):
        done = subprocess.run(command("tactus", "check", game or self.game, "--format", form), cwd=self.scratch,
                              capture_output=True, text=True, timeout=240)
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stdout

    def spoil(self):
        self.write("yard/scripts/a, b:\n%.tac", '\nconst 门: Level = "100% {x} [a](b)\x1b"\n')

    def test_a_sound_game_has_nothing_to_annotate(self):
        self.assertEqual(self.check("gcc", 0) + self.check("github", 0), "")
        self.assertEqual(json.loads(self.check("sarif", 0))["runs"][0]["results"], [])

    def test_gcc_gives_one_line_from_the_working_directory(self):
        self.spoil()
        for game in (self.game, "./yard/"):
            [line] = self.check("gcc", game=game).splitlines()
            self.assertTrue(line.startswith(f"yard/scripts/a, b:\\x0a%.tac:2:18: error: {MESSAGE}"), line)

    def test_github_escapes_what_would_end_a_property(self):
        self.spoil()
        [line] = self.check("github").splitlines()
        self.assertTrue(line.startswith(
            "::error file=yard/scripts/a%2C b%3A\\x0a%25.tac,line=2,col=18::no level '100%25 {x}"), line)

    def test_sarif_gives_a_uri_and_no_placeholder_or_link(self):
        self.spoil()
        [result] = json.loads(self.check("sarif"))["runs"][0]["results"]
        self.assertEqual(result["level"], "error")
        self.assertIn("'100% {{x}} [a] (b)", result["message"]["text"])
        self.assertEqual(result["locations"][0]["physicalLocation"],
                         {"artifactLocation": {"uri": "yard/scripts/a%2C%20b%3A%0A%25.tac"},
                          "region": {"startLine": 2, "startColumn": 18}})

    def test_a_warning_is_annotated_and_passes(self):
        with open(self.game / "game.toml", "a") as manifest:
            manifest.write('\n[[physics]]\nlayer = "nowhere"\nkind = "solid"\n')
        self.assertRegex(self.check("gcc", 0), r"^yard/game.toml:\d+:\d+: warning: this rule matches nothing")
        self.assertRegex(self.check("github", 0), r"^::warning file=yard/game.toml,")

    def test_bad_usage_is_refused(self):
        self.assertIn("github", self.tactus("check", self.game, "--format", "xml", status=2).stderr)
        self.tactus("check", self.game, "--format", "gcc", "--json", status=2)


class PredictionStopsTest(YardTest):
    def test_lists_the_lines_that_need_the_server_and_the_handlers_that_reach_them(self):
        self.write("yard/scripts/odds.tac", """private world var vault = 0
fn roll() -> int { return random(1, 6) }
object Die {
    private var weight = 0
    var face = 0
    on touch(other: Die) { face = roll() }
    on hit { face = weight }
    on wall { face = vault + count(Die) }
    on strike(other: Die) { face = other.weight }
    on land { weight = face; if match { face = 1 } }
}
""")
        done = subprocess.run(command("tactus", "check", self.game, "--prediction", "--json"), cwd=self.scratch,
                              capture_output=True, text=True, timeout=240)
        self.assertEqual(done.returncode, 0, done.stderr)
        stops = [(stop["line"], stop["reason"], stop["handlers"])
                 for stop in json.loads(done.stdout)["prediction_stops"] if stop["path"] == "scripts/odds.tac"]
        self.assertEqual(stops, [
            (2, "draws a random number", ["Die.on touch"]),
            (7, "reads its own private 'weight'", ["Die.on hit"]),
            (8, "'count' needs objects that are out of view", ["Die.on wall"]),
            (8, "reads the world's private 'vault'", ["Die.on wall"]),
            (9, "reads another object's private 'weight'", ["Die.on strike"])])
