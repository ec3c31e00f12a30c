"""Settings, logs, the admin's commands, and recordings."""
import fcntl
import json
import signal
import socket
import stat
import subprocess

from programs import command, last_json
from serving import ARENA, MANOR, ServingTest


class SettingsTest(ServingTest):
    def test_a_flag_beats_the_environment_which_beats_the_file(self):
        (self.scratch / "server.toml").write_text('bots = 1\nmax_players = 3\nlevel = "lift"\n')
        self.env.update(TACTUS_CONFIG=str(self.scratch / "server.toml"), TACTUS_GAME=str(ARENA), TACTUS_BOTS="2",
                        TACTUS_MAX_PLAYERS="4", TACTUS_ROOM="a,b")
        server = self.serve("--max-players", 5)
        rooms = self.rooms(server)
        self.assertEqual(list(rooms), ["a", "b"])
        self.assertEqual([rooms["b"][key] for key in ("level", "players", "seats")], ["lift", 2, 5])

    def test_a_failure_to_start_is_json_too(self):
        config = self.scratch / "server.toml"
        config.write_text('[rooms.red]\nport = 1\n')
        (self.scratch / "bans").write_text("192.0.2.300 forever\n")
        for arguments, words in (((), "GAME is required"), ((ARENA, "--prot", 1), "did you mean '--port'"),
                                 ((self.scratch / 'a"b',), 'a"b'), ((ARENA, "--resume"), "needs --record"),
                                 ((ARENA, "--config", config), "server.toml:2:1"), ((ARENA, "--room", "a b"), "'a b'"),
                                 ((ARENA, "--password-file", ""), "would let anyone in"),
                                 ((ARENA, "--ticket-key", ""), "would let anyone in"),
                                 ((ARENA, "--config", ""), "would let anyone in"),
                                 ((ARENA, "--option", "speed=1"), "speed"),
                                 ((ARENA, "--ban-file", self.scratch / "bans"), "bans:1:1: expected an IP address"),
                                 ((ARENA, "--admin-socket", config), "another file"),
                                 ((ARENA, "--record", self.scratch, "--record-quota", 0.001), "at least 1 MiB")):
            with self.subTest(words):
                done = self.run_program("tactus-server", *arguments, "--port", 0, "--seconds", 1, "--json", status=2)
                self.assertEqual(last_json(done.stdout), {"ok": False, "error": done.stderr.strip()})
                self.assertIn(words, done.stderr)
        self.env["TACTUS_TICKET_KEY"] = ""
        done = self.run_program("tactus-server", ARENA, "--port", 0, "--seconds", 1, status=2)
        self.assertIn("TACTUS_TICKET_KEY: an empty name would let anyone in", done.stderr)
        self.env["TACTUS_PORT"] = "many"
        self.assertIn("TACTUS_PORT: expected a number", self.run_program("tactus-server", ARENA, status=2).stderr)

    def test_a_misspelt_variable_does_not_leave_the_server_open(self):
        self.env["TACTUS_PASWORD_FILE"] = "secret.txt"
        done = self.run_program("tactus-server", ARENA, "--port", 0, "--seconds", 1, status=2)
        self.assertRegex(done.stderr, r"^TACTUS_PASWORD_FILE: .*did you mean 'TACTUS_PASSWORD_FILE'")

    def test_a_map_is_found_from_the_file_and_spaces_after_a_secret_are_ignored(self):
        (self.scratch / "game").symlink_to(ARENA)
        (self.scratch / "server.toml").write_text(
            'game = "game"\nlevel = "game/levels/lift.tmx"\nkey_file = "key"\npassword_file = "spaced"\n'
            '[rooms.locked]\n[rooms.open]\npassword_file = ""\n')
        for name, text in (("key", "ab" * 32 + "  \r\n"), ("spaced", "open sesame \t\n"), ("plain", "open sesame")):
            (self.scratch / name).write_text(text)
            (self.scratch / name).chmod(0o600)
        server = self.serve("--config", self.scratch / "server.toml")
        self.assertEqual(self.rooms(server)["locked"]["level"], "lift")
        self.assertIn("needs a password", self.refusal(server))
        self.visit(server, "--password-file", self.scratch / "plain")
        self.visit(server, "--room", "open")

    def test_closed_standard_streams_leave_the_recording_whole(self):
        server = command("tactus-server", ARENA, "--port", 0, "--seconds", 1, "--bots", 1, "--record", self.scratch)
        subprocess.run(["sh", "-c", 'exec "$@" <&- >&- 2>&-', "sh", *server], env=self.env, check=True, timeout=240)
        recording, = self.scratch.glob("*.trp")
        self.assertTrue(self.verify(recording)["ok"])
        self.assertNotIn(b"info: ", recording.read_bytes())

    def test_a_hostile_name_stays_text_everywhere(self):
        server = self.serve(ARENA, "--log-format", "json", "--metrics-port", 0, "--record", self.scratch / "out")
        shown = '[2J"},\\{}%n/../<& 1'
        bots = self.join(server, "--name", '\x1b[2J"},\\\n{}%n/../<&\u202e')
        self.assertEqual(self.players(server)[0]["names"], [shown])
        table = self.run_program("tactus", "admin", "--port", server.port, "players").stdout
        self.assertTrue(table.splitlines()[1].endswith(shown), table)
        self.assertNotIn("2J", self.get(server, "/metrics")[1])
        self.admin(server, "ban", shown, "a\x1b[1m\nb")
        self.assertIn("You are banned from this server: a[1m b\n", bots.stdout.read())
        self.stop(server)
        lines = [json.loads(line) for line in server.log().splitlines()]
        self.assertIn({"level": "info", "room": "main", "message": shown + " (127.0.0.1) joined"},
                      [{key: line.get(key) for key in ("level", "room", "message")} for line in lines])
        self.assertTrue(all(line["message"].isprintable() and line["time"].endswith("Z") for line in lines))
        recording, = (self.scratch / "out").iterdir()
        self.assertRegex(recording.name, r"^match-[-\d]+\.trp$")
        self.assertTrue(self.verify(recording)["ok"])

    def test_a_roomy_quota_deletes_nothing(self):
        folder = self.scratch / "out"
        server = self.serve(ARENA, "--bots", 1, "--record", folder, "--record-quota", 1000, "--record-minutes", 0.02)
        self.until(lambda: server.log().count("recording to") >= 3)
        self.stop(server)
        self.assertEqual(len(list(folder.glob("*.trp"))), server.log().count("recording to"))

    def test_old_recordings_go_to_stay_within_the_quota(self):
        folder = self.scratch / "out"
        folder.mkdir()
        (folder / "favourite.trp").write_bytes(bytes(200_000))
        old = [folder / f"match-2020010{day}-000000-7460.trp" for day in range(1, 4)]
        for each in old:
            each.write_bytes(bytes(60_000))
        server = self.serve(ARENA, "--level", "near_crowd", "--bots", 2, "--record", folder, "--record-quota", 0.2,
                            "--record-minutes", 0.02)
        self.until(lambda: server.log().count("recording to") >= 4)
        self.stop(server)
        self.assertFalse(any(each.exists() for each in old))
        self.assertTrue((folder / "favourite.trp").exists())
        self.assertLessEqual(sum(each.stat().st_size for each in folder.glob("match-*")), 0.2 * 2**20)


class AdminTest(ServingTest):
    def test_commands_come_on_standard_input(self):
        server = self.serve(MANOR)
        server.process.stdin.write("\nrooms\r\nkik x\nlevel attic\noption nothing=1\n" + "x" * 9000 + "\nstop\n")
        server.process.stdin.flush()
        output = server.process.stdout.read()
        for words in ("ROOM", "did you mean 'kick'?", "no level 'attic'", "nothing", "too long", "stopping"):
            self.assertIn(words, output)
        self.assertTrue(last_json(output)["ok"])
        self.expect_in_log(server, "admin: stop")

    def test_answers_that_nobody_reads_do_not_keep_the_files_from_being_finished(self):
        server = self.serve(ARENA, "--record", self.scratch)
        fcntl.fcntl(server.process.stdout, fcntl.F_SETPIPE_SZ, 4096)
        server.process.stdin.write("help\n" * 100)
        server.process.stdin.flush()
        self.until(lambda: server.log().count("admin: help") > 10)
        server.process.send_signal(signal.SIGTERM)
        self.until(lambda: not any(self.scratch.glob(".resume-*")))
        recording, = self.scratch.glob("*.trp")
        self.assertFalse(self.verify(recording)["truncated"])

    def test_the_socket_is_its_owners_alone_and_replaces_only_a_dead_one(self):
        path = self.scratch / "admin.sock"
        with socket.socket(socket.AF_UNIX) as dead:
            dead.bind(str(path))
        server = self.serve(ARENA, "--admin-socket", path)
        self.assertEqual(stat.S_IMODE(path.stat().st_mode), 0o600)
        self.run_program("tactus-server", ARENA, "--port", 0, "--seconds", 1, "--admin-socket", path, status=2)
        self.assertIn("running on", self.run_program("tactus", "admin", "--socket", path, "status").stdout)
        self.stop(server)
        self.assertFalse(path.exists())
        self.assertIn("no server", self.run_program("tactus", "admin", "--socket", path, "status", status=2).stderr)

    def test_a_kick_is_for_now_and_a_ban_outlasts_the_server(self):
        server = self.serve(ARENA)
        stays, goes = self.join(server, "--name", "Ann"), self.join(server, "--name", "Bob")
        self.assertIn("did you mean 'Bob 1'", self.admin(server, "kick", "Bob1", status=1)["error"])
        self.admin(server, "kick", "Bob 1", "too", "loud")
        self.assertIn("You were kicked from the server: too loud\n", goes.stdout.read())
        self.assertEqual([each["names"] for each in self.players(server)], [["Ann 1"]])
        self.visit(server, "--name", "Bob")

        banned = self.admin(server, "ban", "Ann 1", "2h", "cheating")["banned"]
        self.assertIn("You are banned", stays.stdout.read())
        self.stop(server)
        server = self.serve(ARENA)
        self.assertRegex(self.refusal(server), r"^You are banned from this server until [-\d: ]+ UTC: cheating$")
        self.admin(server, "unban", *banned)
        self.visit(server)
        bans = self.scratch / "state/tactus/bans"
        bans.write_text("127.0.0.1 2001-01-01T00:00:00Z long ago\n")
        self.visit(server)
        bans.write_text("127.0.0.1\n")
        self.assertEqual(self.refusal(server), "You are banned from this server.")

    def test_changing_the_bans_keeps_comments_and_waits_for_other_servers(self):
        bans = self.scratch / "bans"
        bans.write_text("# Ask Ann first.\n192.0.2.1 forever\n\n  # Spam\n192.0.2.2   forever  spam\n")
        server = self.serve(ARENA, "--ban-file", bans)
        with (self.scratch / "bans.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            self.assertIn("has locked", self.admin(server, "ban", "192.0.2.4", status=1)["error"])
        self.admin(server, "ban", "192.0.2.3")
        self.admin(server, "unban", "192.0.2.1")
        self.assertEqual(bans.read_text(),
                         "# Ask Ann first.\n\n  # Spam\n192.0.2.2   forever  spam\n192.0.2.3 forever\n")

    def test_a_ban_that_is_not_made_or_lifted_says_why(self):
        bans = self.scratch / "bans"
        server = self.serve(ARENA, "--ban-file", bans)
        for address in ("192.0.2.1", "192.0.2.2", "192.0.2.3"):
            self.admin(server, "ban", address, "forever", "spam")
        self.assertIn("no player's id", self.admin(server, "ban", "0" * 16, status=1)["error"])
        error = self.admin(server, "unban", "192.0.2.1", "192.0.2.9", "192.0.2.2", status=1)["error"]
        self.assertRegex(error, r"^'192\.0\.2\.9' is not banned.*The rest are let in$")
        self.assertEqual(bans.read_text().splitlines()[1:], ["192.0.2.3 forever spam"])

        bans.write_text("192.0.2.300\n")
        self.assertRegex(self.admin(server, "ban", "192.0.2.4", status=1)["error"], r"bans:1:1: expected[^\\]*$")
        self.expect_in_log(server, "the bans stay as they were")

    def test_draining_takes_nobody_new_and_waits_for_the_players(self):
        for by_signal in (False, True):
            server = self.serve(ARENA, "--metrics-port", 0, "--drain-seconds", 100)
            bots = self.join(server)
            if by_signal:
                server.process.send_signal(signal.SIGTERM)
            else:
                self.admin(server, "drain")
            self.until(lambda: self.get(server, "/ready") == (503, "draining\n"))
            self.assertEqual(self.get(server, "/health")[0], 200)
            self.assertEqual(self.refusal(server), "The server is about to close, and takes nobody new.")
            self.assertEqual(self.leave(bots)["disconnected"], 0)
            self.assertEqual(self.result(server)["players_peak"], 1)
