"""A server that is sent what no client would send."""
import contextlib
import random
import runpy
import socket
import struct
import subprocess
import time

from programs import BIN, ROOT, command, last_json
from serving import ARENA, ServingTest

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
        for costly in (fragment(2, 1 << 20, 1), fragment(3, 61, 32768), fragment(4, 2, 1),
                       fragment(5, 1 << 20, 1, kind=0x8C), struct.pack(">BBHHH", 0x87, 0, 6, 1, 0)):
            link.send(costly)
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
        done = subprocess.run([ROOT / "tools/soak.py", "--bin", BIN, "--game", ARENA, "--bots", "4", "--seconds", "4"],
                              capture_output=True, text=True, env=self.env)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        self.assertGreater(last_json(done.stdout)["inputs"], 0)
        self.assertFalse(last_json(done.stdout)["memory_judged"])

    def test_a_soak_tells_a_leak_from_warming_up_and_from_peaks(self):
        problems = runpy.run_path(ROOT / "tools/soak.py")["memory_problems"]
        self.assertEqual(problems([20 + sample / 20 for sample in range(100)], 2),
                         ["the server's memory grew from 21.9 to 24.4 MiB"])
        self.assertEqual(problems([min(sample, 20) + (50 if sample % 10 == 0 else 0) for sample in range(100)], 2), [])
