"""The laws of physics hold in a slice of the random worlds, and rules 1 shows that they can be broken."""
import re
import subprocess

from programs import BIN, ProgramTest


class Laws(ProgramTest):
    def check(self, *arguments):
        command = [BIN.parent / "tests/bin/tactus-laws", *map(str, arguments), "--out", self.scratch]
        return subprocess.run(command, capture_output=True, text=True, timeout=200)

    def test_every_law_holds(self):
        done = self.check(1000)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        self.assertIn("1000 worlds", done.stdout)

    def test_who_moves_jointly_depends_neither_on_ids_nor_on_seams(self):
        for seed in (464290, 640951):
            done = self.check(1, seed)
            self.assertEqual(done.returncode, 0, done.stdout + done.stderr)

    def test_a_skimming_shot_a_body_buried_in_hit_pause_and_a_stack_on_a_ramp(self):
        for seed in (95459, 813632, 985911):
            done = self.check(1, seed)
            self.assertEqual(done.returncode, 0, done.stdout + done.stderr)

    def test_rules_1_breaks_them_and_each_breach_is_a_scenario_that_fails(self):
        done = self.check(300, "--rules", 1, "--shrink", 1)
        self.assertEqual(done.returncode, 1, done.stdout + done.stderr)
        broken = set(re.findall(r"broke the law of (\w+)", done.stdout))
        self.assertLessEqual({"order", "shift", "speed", "solid", "rider", "energy"}, broken)
        for law in broken:
            folder, = self.scratch.glob(f"{law}-*")
            tested = subprocess.run([BIN / "tactus", "test", folder, "--out", self.scratch / "failures"],
                                    capture_output=True, text=True)
            self.assertRegex(tested.stdout, rf"after\.scenario\n.*(: expected .* at tick|invariant broken: {law})")
            self.assertRegex(tested.stdout, r"\b1 failed")
