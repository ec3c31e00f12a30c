"""A server that is killed, stopped, or sent what no client would send."""
import contextlib
import json
import os
import random
import re
import signal
import socket
import stat
import struct
import subprocess
import time

from programs import BIN, ROOT, command, last_json
from serving import ARENA, MANOR, ServingTest

THIRD_MESSAGE = struct.pack(">BBH", 0x86, 0, 3)  # How ENet begins it, on the reliable channel.


def connect_datagram(number):
    """What ENet's client sends first."""
    return struct.pack(">HHBBHHBB10I", 0x8FFF, 0, 0x82, 0xFF, 1, 0, 0xFF, 0xFF, 1200, 65536,
                       2, 0, 0, 5000, 2, 2, number, 0)


def fragment(number, count, total_bytes, kind=0x88):
    return struct.pack(">BBHHH4I", kind, 0, number, number, 1, count, 0, total_bytes, 0) + b"x"


class RawLink:
    """An ENet connection that can send what ENet's own client would not."""

    def __init__(self, udp, port):
        self.udp, self.time = udp, 0
        udp.settimeout(30)
        udp.connect(("127.0.0.1", port))
        udp.send(connect_datagram(1))
        sent_at, _, _, number, slot, _, session = struct.unpack(">2xHBBHHBB", udp.recv(2000)[:12])
        self.header = 0x8000 | session << 12 | slot
        self.send(struct.pack(">BBHHH", 1, 0xFF, number, number, sent_at))

    def send(self, commands):
        """Each datagram has a time of its own, which its acknowledgements repeat."""
        self.time += 1
        self.udp.send(struct.pack(">HH", self.header, self.time) + commands)

    def next_acknowledged(self):
        while True:
            reply = self.udp.recv(2000)
            command = reply[4 if reply[0] & 0x80 else 2:]
            if command[0] & 0x0F == 1:
                return struct.unpack(">H", command[6:8])[0]


class StandingUpTest(ServingTest):
    def raw_link(self, server):
        return RawLink(self.enterContext(socket.socket(socket.AF_INET, socket.SOCK_DGRAM)), server.port)

    def test_commands_that_cost_far_more_than_their_size_are_ignored(self):
        link = self.raw_link(self.serve(ARENA))
        for command in (fragment(2, 1 << 20, 1), fragment(3, 61, 32768), fragment(4, 2, 1),
                        fragment(5, 1 << 20, 1, kind=0x8C), struct.pack(">BBHHH", 0x87, 0, 6, 1, 0)):
            link.send(command)
        link.send(fragment(7, 60, 32768))
        self.assertEqual(link.next_acknowledged(), link.time)

    def test_empty_messages_cannot_pile_up_behind_a_missing_one(self):
        server = self.serve(ARENA)
        link = self.raw_link(server)
        link.send(b"".join(struct.pack(">BBHH", 0x06, 0, number, 0) for number in range(2, 513)))
        link.send(struct.pack(">BBHH", 0x86, 0, 513, 0))
        self.assertEqual(link.next_acknowledged(), link.time)
        link.send(struct.pack(">BBHH", 0x86, 0, 514, 0))
        self.visit(server)
        link.udp.setblocking(False)
        self.assertRaises(BlockingIOError, link.next_acknowledged)

    def test_a_save_that_is_newer_than_the_crash_is_not_written_over(self):
        save = self.scratch / "manor.json"
        arguments = (MANOR, "--save", save, "--record", self.scratch / "out", "--resume")
        server = self.serve(*arguments)
        self.visit(server)
        self.until(save.exists)
        for seconds_later, words in ((0, "resumed at tick"), (60, "manor.json has changed since the crash")):
            server.process.kill()
            server.process.wait()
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
        server.process.kill()
        server.process.wait()
        server = self.serve(*arguments, "--password-file", self.scratch / "password", port=server.port)
        self.until(lambda: "refused" in server.log())
        self.assertNotIn("password", server.log().split("refused")[1])

    def test_a_link_that_dies_just_before_ready_resumes(self):
        server = self.serve(ARENA)
        self.visit(server)  # With the pack in the cache, Ready is a client's third message.
        relay = self.enterContext(socket.socket(socket.AF_INET, socket.SOCK_DGRAM))
        relay.bind(("127.0.0.1", 0))
        relay.settimeout(0.1)
        bots = self.start(command("tactus", "bots", f"127.0.0.1:{relay.getsockname()[1]}", "--seconds", 200, "--json"),
                          stderr=subprocess.STDOUT)
        target, client, links, is_cut = ("127.0.0.1", server.port), None, set(), False
        end = time.monotonic() + 60
        while server.log().count(" joined") < 2:
            self.assertTrue(bots.poll() is None and time.monotonic() < end, server.log())
            with contextlib.suppress(TimeoutError):
                datagram, sender = relay.recvfrom(2000)
                if sender != target:
                    client = sender
                    if datagram.startswith(connect_datagram(0)[:1]) and len(datagram) == len(connect_datagram(0)):
                        links.add(datagram[-8:])
                    is_cut = len(links) == 1 and (is_cut or THIRD_MESSAGE in datagram)
                if not is_cut:
                    relay.sendto(datagram, client if sender == target else target)
        self.assertEqual(self.leave(bots)["resumes"], 1)

    def test_after_kill_9_the_rooms_go_on_and_players_rejoin_as_themselves(self):
        folder, config = self.scratch / "out", self.scratch / "server.toml"
        config.write_text('max_rooms = 3\nroom = "main"\nbots = 1\n'
                          '[rooms.duel]\nfeed = "inputs"\nreveal_private = true\n')
        arguments = (ARENA, "--config", config, "--record", folder, "--resume")
        server = self.serve(*arguments)
        groups = [self.join(server, "--room", room) for room in ("main", "duel", "opened")]
        self.until(lambda: self.rooms(server)["opened"]["tick"] > 130)
        before, ticks = self.players(server), self.rooms(server)
        server.process.kill()
        server.process.wait()

        journal, = folder.glob(".resume-*")
        self.assertEqual({stat.S_IMODE(each.stat().st_mode) for each in (journal, *journal.iterdir())}, {0o700, 0o600})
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

    def test_a_room_that_cannot_resume_says_why_and_starts_afresh(self):
        arguments = (ARENA, "--room", "a", "--room", "b", "--bots", 1, "--record", self.scratch, "--resume")
        server = self.serve(*arguments)
        self.until(lambda: self.rooms(server)["b"]["tick"] > 70)
        server.process.kill()
        server.process.wait()
        next(self.scratch.glob("*-a.trp")).write_bytes(b"damaged")
        server = self.serve(*arguments, port=server.port)
        self.stop(server)
        self.expect_in_log(server, r"error: \[a\] cannot resume, and starts afresh: .*-a\.trp")
        self.expect_in_log(server, r"\[b\] resumed at tick [1-9]")

    def test_a_server_that_is_stopped_for_two_seconds_goes_on_without_a_rush(self):
        server = self.serve(ARENA, "--room", "a", "--room", "b", "--bots", 1)
        bots = self.join(server, count=2)
        start, tick = time.monotonic(), self.rooms(server)["a"]["tick"]
        server.process.send_signal(signal.SIGSTOP)
        time.sleep(2)
        server.process.send_signal(signal.SIGCONT)
        later = self.until(lambda: (now := self.rooms(server)["a"]["tick"]) > tick + 100 and now)
        self.assertLess(later - tick, 60 * (time.monotonic() - start - 1))  # The ticks that it owed were dropped.
        played = self.leave(bots)
        self.assertEqual((played["disconnected"], played["desyncs"], played["resumes"]), (0, 0, 0))
        self.stop(server)
        self.assertEqual(len(re.findall(r"fell (?:19\d\d|[2-9]\d{3}) ms behind", server.log())), 2)

    def test_junk_and_half_open_connections_neither_disturb_a_match_nor_keep_players_out(self):
        server = self.serve(ARENA)
        bots = self.join(server)
        chance = random.Random(1)
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as junk:
            junk.settimeout(30)
            for number in range(600):  # Twice as many as it has slots.
                size = chance.choice((0, 1, 3, 52, 1400, 4096, 4097, 65507))
                start = chance.choice((b"", b"\x8f\xff", b"\x80\x00"))
                junk.sendto((start + chance.randbytes(size))[:size], ("127.0.0.1", server.port))
                junk.sendto(connect_datagram(number), ("127.0.0.1", server.port))
                if number % 10 == 9:  # ENet's answer has the number, so each was given a slot.
                    while junk.recv(2000)[-4:] != struct.pack(">I", number):
                        pass
            self.visit(server)
        played = self.leave(bots)
        self.assertEqual((played["disconnected"], played["resumes"]), (0, 0))

    def test_a_short_soak(self):
        done = subprocess.run([ROOT / "tools/soak.py", "--bin", BIN, "--game", ARENA, "--bots", "4", "--seconds", "5",
                               "--allow-growth", "1000"], capture_output=True, text=True, env=self.env)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        self.assertGreater(last_json(done.stdout)["sessions"], 4)
