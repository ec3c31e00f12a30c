"""`tactus explore`, on games with planted faults."""
from yard_case import YardTest

# It takes a key from the far left, a lever at the far right, and then two presses in the middle.
VAULT = """
            if x < 40 and pressed(use) { has_key = true }
            if x > 880 and has_key and pressed(use) { is_open = true }
            if is_open and abs(x - 500) < 40 and pressed(use) { tries += 1 }
            if tries >= 2 { slots[tries] = 1 }
"""


class Explore(YardTest):
    def explore(self, ticks, status=1):
        return self.json("explore", self.game, "--ticks", ticks, "--out", self.scratch / "found", status=status)

    def plant(self, text):
        self.edit("vx = axis_x * 2\n", "vx = axis_x * 2\n" + text + "\n")

    def test_a_sound_game_has_no_findings(self):
        report = self.explore(3000, status=0)
        self.assertEqual(report["findings"], [])
        self.assertGreaterEqual(report["ticks"], 3000)
        self.assertGreater(self.json("explore", self.game, "--seconds", 0.2, "--players", 2)["ticks"], 0)

    def test_finds_and_shrinks_a_fault_behind_a_sequence(self):
        self.edit("var luck = 0", "var luck = 0\nvar has_key = false\nvar is_open = false\n"
                                  "var tries = 0\nvar slots: int[2]")
        self.plant(VAULT)
        finding, = self.explore(25000)["findings"]
        self.assertEqual(finding["kind"], "fault")
        self.assertLess(finding["tick"], finding["found_at_tick"])
        self.assertIn(finding["message"], self.tactus("replay", "verify", finding["replay"]).stderr)

    def test_finds_each_kind_of_problem_once(self):
        self.edit("var luck = 0", "var luck = 0\ninvariant jumps < 3")
        self.plant("if x < 100 and pressed(use) { x = -900 }\nif x > 400 and pressed(use) { teleport((x, 300)) }")
        self.edit('y="128" width="960" height="32"', 'y="128" width="960" height="320"', "levels/yard.tmx")
        findings = {each["kind"]: each for each in self.explore(6000)["findings"]}
        self.assertEqual(set(findings), {"invariant", "out_of_world", "in_wall"})
        self.assertLess(findings["invariant"]["tick"], 70)  # Little more than the jumps themselves.
        self.assertEqual(self.hero(self.json("replay", "dump", findings["out_of_world"]["replay"]))["y"], 128.5)

    def test_a_search_repeats_and_overwrites_nothing(self):
        self.edit("var luck = 0", "var luck = 0\ninvariant jumps < 3")
        (first,), (second,) = (self.explore(2000)["findings"] for _ in range(2))
        self.assertNotEqual(first["replay"], second["replay"])
        self.assertTrue(self.json("replay", "diff", first["replay"], second["replay"])["ok"])
