"""The checker that `./run determinism` relies on must pass a true replay and fail a false one."""
import subprocess

from programs import BIN, ROOT, ProgramTest

TOOLS = BIN.parent / "tests/bin"


class FlatReplays(ProgramTest):
    def verify(self, data):
        path = self.scratch / "replay.flat"
        path.write_bytes(data)
        done = subprocess.run([TOOLS / "verify-flat", path], capture_output=True, text=True)
        return done.returncode, done.stdout

    def test_a_changed_hash_or_a_cut_fails(self):
        replay = ROOT / "replays/platformer/hits_and_visits.trp"
        flat = subprocess.run([TOOLS / "flatten-replay", replay], capture_output=True, check=True).stdout
        status, text = self.verify(flat)
        self.assertEqual(status, 0, text)
        self.assertRegex(text, r"1 replays, [1-9]\d+ ticks")

        status, text = self.verify(flat[:-2] + bytes([flat[-2] ^ 1]) + flat[-1:])
        self.assertEqual(status, 1)
        self.assertIn("differs at", text)
        self.assertEqual(self.verify(flat[:-3])[0], 1)
