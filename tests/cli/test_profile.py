"""`tactus profile`. Times vary, so these check what is counted, and how the parts add up."""
from programs import ROOT
from yard_case import YardTest

MILL = """
fn grind(depth: int) -> fixed { return if depth == 0 then sqrt(now) else grind(depth - 1) }

object Mill {
    var noise = 0
    var still = 0
    private var secret = 0
    state Turning { tick { noise = random(0, 1_000_000_000); secret = int(grind(2)) } }
}
"""


def by_name(rows):
    return {row["name"]: row for row in rows}


class Profile(YardTest):
    def setUp(self):
        super().setUp()
        self.write("yard/scripts/mill.tac", MILL)
        self.edit("on join(newcomer) {", "on join(newcomer) { spawn(Mill, (32, 32));")

    def test_it_plays_a_game_and_its_replay_as_run_does_and_counts_every_call(self):
        replay = self.scratch / "mill.trp"
        played = self.json("run", self.game, "--bots", 1, "--ticks", 60, "--record", replay)
        for arguments in ((self.game, "--ticks", 60), (replay,)):
            profile = self.json("profile", *arguments)
            self.assertEqual((profile["hash"], profile["ticks"]), (played["hash"], 60))
            rows = by_name(profile["rows"])
            turns = by_name(profile["states"])["Mill.Turning"]["calls"]
            self.assertIn(turns, (59, 60))
            self.assertEqual([(rows[name]["kind"], rows[name]["calls"]) for name in ("grind", "sqrt")],
                             [("fn", 3 * turns), ("builtin", turns)])
            self.assertLessEqual(rows["grind"]["total_share"], by_name(profile["types"])["Mill"]["share"] + 1e-4)
            shares = [row["share"] for row in profile["rows"]]
            self.assertEqual(shares, sorted(shares, reverse=True))
            self.assertAlmostEqual(sum(row["share"] for row in profile["phases"]), 1, places=2)
            callers = [row for row in profile["rows"] if row["kind"] != "builtin"]
            self.assertAlmostEqual(sum(row["share"] for row in callers), 1, places=2)
        self.assertEqual(self.json("profile", replay, "--ticks", 7)["ticks"], 7)
        self.assertIn("its own players", self.tactus("profile", replay, "--bots", 2, status=2).stderr)

    def test_bandwidth_goes_to_the_variables_that_are_sent(self):
        bandwidth = self.json("profile", self.game, "--ticks", 120)["bandwidth"]
        variables = by_name(bandwidth["variables"])
        self.assertEqual(bandwidth["variables"][0]["name"], "Mill.noise")
        self.assertGreater(variables["Mill.noise"]["bytes_per_second"], 30 * 3)  # 30 bits, 30 times a second.
        self.assertFalse({"Mill.still", "Mill.secret"} & set(variables))
        self.assertGreater(by_name(bandwidth["types"])["Mill"]["share"], variables["Mill.noise"]["share"])
        self.assertAlmostEqual(sum(row["share"] for row in bandwidth["types"]), 1, places=2)

    def test_it_writes_folded_stacks_but_over_no_other_file(self):
        stacks = self.scratch / "mill.folded"
        for _ in range(2):
            self.assertIn("Mill.Turning", self.tactus("profile", self.game, "--ticks", 30, "-o", stacks).stdout)
        for line in stacks.read_text().splitlines():
            self.assertRegex(line, r"^tick(;[^;]+)+ [1-9]\d*$")
        self.assertRegex(stacks.read_text(), r"tick;states;Mill;Mill\.Turning;[^;]+;grind")
        self.tactus("profile", self.game, "-o", self.game / "scripts/mill.tac", status=2)
        self.assertEqual((self.game / "scripts/mill.tac").read_text(), MILL)

    def test_a_game_with_bots_and_a_generated_level_plays_the_same(self):
        arguments = (ROOT / "replays/proving_cave", "--bots", 2, "--ticks", 40)
        profile = self.json("profile", *arguments)
        self.assertEqual(profile["hash"], self.json("run", *arguments)["hash"])
        self.assertIn("bots", by_name(profile["phases"]))
