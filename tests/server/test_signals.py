"""One request to stop that comes as two signals, and a second request."""
import os
import signal
import subprocess
import time
from pathlib import Path

from programs import command, last_json
from serving import MANOR, ServingTest


class SignalsTest(ServingTest):
    def finishes_its_recording(self, arguments, recording, number):
        process = self.start(arguments, stderr=subprocess.DEVNULL,
                             preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL))
        self.until(lambda: recording.parent.exists() and any(recording.parent.iterdir()))
        for _ in range(2):
            process.send_signal(number)
            time.sleep(0.002)
        self.assertGreaterEqual(process.wait(), 0, "a signal ended it")
        written, = recording.parent.iterdir()
        self.assertFalse(self.verify(written)["truncated"])

    def test_a_doubled_signal_lets_the_server_and_tactus_finish(self):
        for number in (signal.SIGTERM, signal.SIGHUP):
            with self.subTest(number):
                file = self.scratch / f"server-{number}" / "any"
                self.finishes_its_recording(command("tactus-server", MANOR, "--port", 0, "--bots", 1, "--record",
                                                    file.parent, "--seconds", 200), file, number)
                file = self.scratch / f"run-{number}" / "match.trp"
                self.finishes_its_recording(command("tactus", "run", MANOR, "--ticks", 10 ** 8, "--record", file),
                                            file, number)

    def test_a_later_signal_ends_process_1(self):
        if subprocess.run(["unshare", "-rpf", "true"]).returncode != 0:
            self.skipTest("this machine allows no process namespace")
        outer = self.start(["unshare", "-rpf", "--kill-child", *command(
            "tactus-server", MANOR, "--port", 0, "--drain-seconds", 200, "--seconds", 200)], stderr=subprocess.DEVNULL)
        address = outer.stdout.readline().split()[-1]
        self.start(command("tactus", "bots", address, "--seconds", 200), stderr=subprocess.DEVNULL)
        self.until(lambda: last_json(self.run_program("tactus", "status", address, "--json").stdout)["players"] == 1)
        server = int(Path(f"/proc/{outer.pid}/task/{outer.pid}/children").read_text())

        def has_ended_after_another():
            if outer.poll() is None:
                os.kill(server, signal.SIGTERM)
                time.sleep(0.6)
            return outer.poll() is not None
        self.until(has_ended_after_another)
        self.assertEqual(outer.returncode, 128 + signal.SIGTERM)
