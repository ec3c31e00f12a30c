"""games/arena on a real server."""
import signal
import subprocess

from programs import ROOT, ProgramTest, last_json


class ArenaTest(ProgramTest):
    def test_late_clients_stay_in_step_among_the_bots_that_fill_the_match(self):
        server, address = self.start_server(ROOT / "games/arena", "--max-players", 6, "--option", "countdown=0",
                                            "--seconds", 120, stderr=subprocess.DEVNULL)
        played = last_json(self.run_program("tactus", "bots", address, "--count", 2, "--seconds", 2,
                                            "--net-delay", 100, "--json").stdout)
        self.assertEqual([played[key] for key in ("connected", "disconnected", "desyncs")], [2, 0, 0])
        self.assertGreater(played["hash_checks"], 0)
        server.send_signal(signal.SIGTERM)
        self.assertEqual(last_json(server.stdout.read())["players_peak"], 6)
        self.assertEqual(server.wait(), 0)
