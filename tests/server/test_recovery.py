"""A server that is killed, and started again with --resume."""
import json
import os
import re
import resource
import shutil
import stat
import subprocess
import time

from programs import command, last_json
from serving import ARENA, COUNTER, MANOR, ServingTest


def crash(server):
    server.process.kill()
    server.process.wait()


def limit_files_to(pid, size):
    resource.prlimit(pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


class RecoveryTest(ServingTest):
    def test_after_kill_9_the_rooms_go_on_and_players_rejoin_as_themselves(self):
        folder, config = self.scratch / "out", self.scratch / "server.toml"
        config.write_text('max_rooms = 3\nroom = "main"\nbots = 1\n'
                          '[rooms.duel]\nfeed = "inputs"\nreveal_private = true\n')
        arguments = (ARENA, "--config", config, "--record", folder, "--resume")
        server = self.serve(*arguments)
        groups = [self.join(server, "--room", room) for room in ("main", "duel", "opened")]
        self.until(lambda: self.rooms(server)["opened"]["tick"] > 130)
        before, ticks = self.players(server), self.rooms(server)
        crash(server)

        journal, = folder.glob(".resume-*")
        secrets = [each for each in journal.iterdir() if each.stat().st_size > 0]  # Its lock is empty.
        self.assertEqual({stat.S_IMODE(each.stat().st_mode) for each in (journal, *secrets)}, {0o700, 0o600})
        crashed = set(folder.glob("*.trp"))
        for entry in journal.glob("*.json"):
            token = bytes(json.loads(entry.read_text())["guests"][0]["token"])
            self.assertFalse(any(token in each.read_bytes() for each in crashed))

        server = self.serve(*arguments)
        self.until(lambda: len(self.players(server)) == 3)
        self.assertCountEqual(*([[each[key] for key in ("id", "room", "names", "seats")] for each in players]
                                for players in (before, self.players(server))))
        self.until(lambda: all(room["tick"] > ticks[name]["tick"] + 120 for name, room in self.rooms(server).items()))
        for bots in groups:
            played = self.leave(bots)
            self.assertEqual((played["disconnected"], played["desyncs"], played["resumes"]), (0, 0, 1))
        self.assertEqual(self.stop(server)["players_peak"], 6)
        self.assertFalse(journal.exists())

        ends = {(each["ticks"], each["hash"]) for each in map(self.verify, crashed)}
        for recording in set(folder.glob("*.trp")) - crashed:
            first_tick = self.verify(recording)["first_tick"]
            start, later = (last_json(self.run_program("tactus", "replay", "dump", recording, "--tick", tick,
                                                       "--json").stdout) for tick in (first_tick, first_tick + 100))
            ends.remove((first_tick, start["hash"]))
            heroes = [[each["id"] for each in world["objects"] if each["type"] == "Hero"] for world in (start, later)]
            self.assertEqual((len(heroes[0]), heroes[0]), (2, heroes[1]))
        self.assertEqual(ends, set())

    def test_a_player_in_the_seat_of_a_bot_that_the_operator_sent_away_resumes(self):
        arguments = (ARENA, "--bots", 1, "--record", self.scratch, "--resume")
        server = self.serve(*arguments)
        self.admin(server, "bots", 0)
        self.until(lambda: self.rooms(server)["main"]["players"] == 0)
        self.join(server)
        self.assertEqual([each["seats"] for each in self.players(server)], [[0]])
        joined_at = self.rooms(server)["main"]["tick"]
        self.until(lambda: self.rooms(server)["main"]["tick"] > joined_at + 70)
        crash(server)

        server = self.serve(*arguments)
        self.expect_in_log(server, r"resumed at tick [1-9]")
        self.until(lambda: [each["seats"] for each in self.players(server)] == [[0]])
        self.assertEqual(self.stop(server)["players_peak"], 1)

    def test_a_room_that_cannot_resume_says_why_and_starts_afresh(self):
        arguments = (ARENA, "--room", "a", "--room", "b", "--bots", 1, "--record", self.scratch, "--resume")
        server = self.serve(*arguments)
        self.until(lambda: self.rooms(server)["b"]["tick"] > 70)
        crash(server)
        next(self.scratch.glob("*-a.trp")).write_bytes(b"damaged")
        server = self.serve(*arguments, port=server.port)
        self.stop(server)
        self.expect_in_log(server, r"error: \[a\] cannot resume, and starts afresh: .*-a\.trp")
        self.expect_in_log(server, r"\[b\] resumed at tick [1-9]")

    def test_a_save_that_is_newer_than_the_crash_is_not_written_over(self):
        save = self.scratch / "counter.json"
        arguments = (COUNTER, "--save", save, "--record", self.scratch / "out", "--resume")
        server = self.serve(*arguments)
        self.visit(server)
        self.until(save.exists)
        for seconds_later, words in ((0, "resumed at tick"), (60, "counter.json has changed since the crash")):
            crash(server)
            if seconds_later:
                os.utime(save, (time.time(), time.time() + seconds_later))
            server = self.serve(*arguments)
            self.expect_in_log(server, re.escape(words))

    def test_those_who_may_yet_resume_count_against_their_address(self):
        arguments = (ARENA, "--room", "a", "--room", "b", "--max-per-address", 1, "--record", self.scratch, "--resume")
        server = self.serve(*arguments)
        for process in (self.join(server), server.process):
            process.kill()
            process.wait()
        self.assertIn("no more connections from your address", self.refusal(self.serve(*arguments), "--room", "b"))

    def test_a_stale_token_learns_nothing_of_a_room(self):
        arguments = (ARENA, "--key-file", self.scratch / "key")
        (self.scratch / "password").write_text("sesame")
        server = self.serve(*arguments)
        self.join(server)
        crash(server)
        server = self.serve(*arguments, "--password-file", self.scratch / "password", port=server.port)
        self.until(lambda: "refused" in server.log())
        self.assertNotIn("password", server.log().split("refused")[1])

    def test_a_room_whose_seats_or_save_no_longer_fit_leaves_the_others_to_resume(self):
        config = self.scratch / "server.toml"
        config.write_text('max_rooms = 4\nroom = ["main", "red"]\nsave = "a.json"\nrecord = "out"\nresume = true\n')
        server = self.serve(MANOR, "--config", config)
        for room in ("main", "red", "late", "opened"):
            self.join(server, "--room", room)
        self.until(lambda: self.rooms(server)["opened"]["tick"] > 70)
        crash(server)
        damaged = self.scratch / "a-rooms/opened.json"
        damaged.parent.mkdir(exist_ok=True)
        damaged.write_text("{")
        late = damaged.with_name("late.json")
        late.write_text("{")
        os.utime(late, (time.time(), time.time() + 60))
        config.write_text(config.read_text() + "[rooms.red]\nbots = 1\n")

        server = self.serve(MANOR, "--config", config)
        self.expect_in_log(server, r"\[main\] resumed at tick [1-9]")
        self.expect_in_log(server, r"\[red\] cannot resume, and starts afresh: the match had other --max-players")
        self.expect_in_log(server, r"\[opened\] cannot resume, and starts afresh: .*opened\.json")
        self.expect_in_log(server, r"\[late\] cannot resume, and starts afresh: .*late\.json has changed")
        self.until(lambda: list(self.rooms(server)) == ["main", "red"])
        self.assertEqual(damaged.read_text(), "{")

    def test_a_start_that_fails_leaves_the_match_to_be_resumed(self):
        arguments = (ARENA, "--bots", 1, "--record", self.scratch)
        server = self.serve(*arguments)
        self.until(lambda: self.rooms(server)["main"]["tick"] > 70)
        crash(server)
        (self.scratch / "key").write_text("not a key")
        self.run_program("tactus-server", *arguments, "--port", server.port, "--key-file", self.scratch / "key",
                         status=2)
        no_space = self.start(command("tactus-server", *arguments, "--port", server.port, "--seconds", 1),
                              stderr=subprocess.STDOUT, preexec_fn=lambda: limit_files_to(0, 100))
        self.assertEqual(no_space.wait(), 2)
        self.expect_in_log(self.serve(*arguments, "--resume"), "resumed at tick [1-9]")

    def test_a_damaged_save_costs_no_other_room_its_resume(self):
        arguments = (COUNTER, "--room", "a", "--room", "b", "--save", self.scratch / "s.json", "--record",
                     self.scratch / "out", "--resume")
        server = self.serve(*arguments, "--bots", 1)
        self.until(lambda: self.rooms(server)["a"]["tick"] > 70)
        crash(server)
        damaged = self.scratch / "s-b.json"
        damaged.write_text("{")
        # With another game's rules, neither room can resume, so the damaged save stops the start.
        changed = shutil.copytree(COUNTER, self.scratch / "changed")
        (changed / "scripts/more.tac").write_text("world var more = 1\n")
        self.assertIn("s-b.json", self.run_program("tactus-server", changed, *arguments[1:], "--port", server.port,
                                                   "--seconds", 1, status=2).stderr)

        server = self.serve(*arguments, "--bots", 1)
        self.expect_in_log(server, r"\[a\] resumed at tick [1-9]")
        self.assertEqual([each["room"] for each in self.admin(server, "status")["failing_saves"]], ["b"])
        self.assertEqual(self.refusal(server, "--room", "b"), "The server could not open that room.")
        self.assertEqual(damaged.read_text(), "{")
        damaged.unlink()
        self.visit(server, "--room", "b")
        self.until(lambda: not self.admin(server, "status")["failing_saves"])

    def test_a_live_servers_match_is_not_taken_for_a_crashed_ones(self):
        arguments = (ARENA, "--record", self.scratch, "--resume")
        server = self.serve(*arguments)
        second = self.run_program("tactus-server", *arguments, "--bind", "127.0.0.2", "--port", server.port,
                                  "--seconds", 1, status=2)
        self.assertIn("another server with this port records there", second.stderr)

    def test_the_match_outlasts_a_full_disk_and_is_recorded_again_after_it(self):
        folder = self.scratch / "out"
        arguments = (ARENA, "--bots", 1, "--record", folder, "--resume")
        server = self.serve(*arguments)
        first, = folder.glob("*.trp")
        full = first.stat().st_size - 1
        limit_files_to(server.process.pid, full)
        self.expect_in_log(server, "the recording has stopped")
        limit_files_to(server.process.pid, resource.RLIM_INFINITY)
        self.expect_in_log(server, r"(?s)has stopped.*recording to")
        crash(server)

        server = self.serve(*arguments, preexec_fn=lambda: limit_files_to(0, full // 2))
        self.expect_in_log(server, r"(?s)resumed at tick \d{3}.*cannot start a recording")
        self.assertEqual(self.rooms(server)["main"]["players"], 1)
        self.assertEqual(len(list(folder.glob("*.trp"))), 2)
