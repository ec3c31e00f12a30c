"""tactus-server and `tactus bots` as separate processes, over UDP on loopback."""
import collections
import random
import re
import select
import signal
import socket
import subprocess
import threading
import time
from pathlib import Path

from programs import BIN, PLATFORMER, ProgramTest, command, last_json

ARENA = Path(__file__).resolve().parent / "arena"


class Relay(threading.Thread):
    """Carries one client's datagrams to a server, late or not at all, and keeps a copy of each."""

    def __init__(self, server, delay=0.0, loss=0.0):
        super().__init__()
        self.server = ("127.0.0.1", int(server.split(":")[1]))
        self.sockets = [socket.socket(socket.AF_INET, socket.SOCK_DGRAM) for _ in range(3)]
        for each in self.sockets:
            each.bind(("127.0.0.1", 0))
        self.front, self.back, self.spare = self.sockets
        self.address = f"127.0.0.1:{self.front.getsockname()[1]}"
        self.delay, self.loss = delay, loss
        self.seen = []
        self.is_done = False

    def move(self):
        """The server sees the client at another address from now on."""
        self.back = self.spare

    def run(self):
        chance = random.Random(1)
        client, held = None, collections.deque()
        while not self.is_done:
            for ready in select.select([self.front, self.back], [], [], 0.002)[0]:
                data, sender = ready.recvfrom(65536)
                client = sender if ready is self.front else client
                self.seen.append(data)
                if chance.random() >= self.loss:
                    way = (self.back, self.server) if ready is self.front else (self.front, client)
                    held.append((time.monotonic() + self.delay / 2, data, *way))
            while held and held[0][0] <= time.monotonic():
                _, data, source, target = held.popleft()
                source.sendto(data, target)

    def stop(self):
        self.is_done = True
        self.join()
        for each in self.sockets:
            each.close()


class ServerTest(ProgramTest):
    def serve(self, *arguments):
        return self.start_server(*arguments, "--seconds", 120, stderr=subprocess.DEVNULL)

    def stop(self, server, how=signal.SIGTERM):
        server.send_signal(how)
        result = last_json(server.stdout.read())
        self.assertEqual(server.wait(), 0)
        return result

    def bots(self, address, *arguments, count=1, seconds=1, status=0):
        return self.run_program("tactus", "bots", address, "--count", count, "--seconds", seconds, "--json",
                                *arguments, status=status)

    def relay(self, *arguments, **options):
        relay = Relay(*arguments, **options)
        relay.start()
        self.addCleanup(relay.stop)
        return relay

    def test_bots_play_on_each_feed_and_the_recording_reaches_the_final_hash(self):
        for feed, how in (("state", signal.SIGTERM), ("inputs", signal.SIGINT)):
            with self.subTest(feed):
                server, address = self.serve(PLATFORMER, "--feed", feed, "--bots", 1,
                                             "--record", self.scratch / "out" / feed)
                played = last_json(self.bots(address, count=2).stdout)
                self.assertEqual([played[key] for key in ("connected", "disconnected", "desyncs")], [2, 0, 0])
                self.assertGreater(played["hash_checks"], 0)
                self.assertGreater(played["bytes_down_per_client_second"], 0)

                result = self.stop(server, how)
                self.assertEqual(result["players_peak"], 3)
                self.assertGreater(result["inputs"], result["inputs_late"])
                self.assertGreater(min(result["tick_us_p50"], result["tick_us_p99"]), 0)
                self.assertIn("late_ticks", result)
                recording, = (self.scratch / "out" / feed).iterdir()
                verified = last_json(self.run_program("tactus", "replay", "verify", recording, "--json").stdout)
                self.assertEqual((verified["ticks"], verified["hash"], verified["truncated"]),
                                 (result["ticks"], result["hash"], False))
        self.assertEqual(len(list((self.scratch / "cache/tactus/packs").iterdir())), 1)

    def test_on_a_lossy_wire_datagrams_are_small_and_give_nothing_away(self):
        password = self.scratch / "password"
        password.write_text("open sesame\n")
        _, address = self.serve(ARENA, "--level", "near_crowd", "--password-file", password)
        relay = self.relay(address, delay=0.1, loss=0.05)
        played = last_json(self.bots(relay.address, "--password-file", password, seconds=2).stdout)
        self.assertEqual((played["connected"], played["desyncs"]), (1, 0))
        self.assertIn(max(map(len, relay.seen)), range(1000, 1200))
        for secret in (b"open sesame", b"Guest 1", b"state-feed"):
            self.assertFalse(any(secret in datagram for datagram in relay.seen), secret)

    def test_the_network_flags_delay_both_programs(self):
        _, address = self.serve(ARENA, "--net-delay", 100, "--net-loss", 2)
        played = last_json(self.bots(address, "--net-delay", 100, "--net-jitter", 10).stdout)
        self.assertGreater(played["round_trip_ms"], 180)

    def test_refusals_come_in_words(self):
        password = self.scratch / "password"
        password.write_bytes("sesame\r\n".encode("utf-16"))
        _, address = self.serve(ARENA, "--max-players", 1, "--password-file", password)
        password.write_text("sesame")
        self.assertEqual(self.bots(address, status=1).stderr, "The server needs a password.\n")
        done = self.bots(address, "--password-file", password, count=2, seconds=0.2, status=1)
        self.assertEqual(done.stderr, "1 bot: The room is full: 1 of 1 seats are taken.\n")
        self.assertEqual(last_json(done.stdout)["connected"], 1)

    def test_a_busy_port_and_a_silent_one_are_each_one_message(self):
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as taken:
            taken.bind(("127.0.0.1", 0))
            port = taken.getsockname()[1]
            done = self.run_program("tactus-server", ARENA, "--port", port, "--record", self.scratch / "out", status=2)
            self.assertRegex(done.stderr, rf"\Acannot listen on 127.0.0.1:{port}: the port is already in use.*\n\Z")
            self.assertFalse((self.scratch / "out").exists())
            done = self.bots(f"127.0.0.1:{port}", count=3, status=1)
            self.assertRegex(done.stderr, rf"\ANo answer from 127.0.0.1:{port}.*\n\Z")

    def test_a_client_whose_address_changes_resumes_and_is_told_when_the_server_closes(self):
        server, address = self.start_server(ARENA, "--seconds", 120, stderr=subprocess.PIPE)
        self.addCleanup(server.stderr.close)
        relay = self.relay(address)
        bots = self.start(command("tactus", "bots", relay.address, "--seconds", 100), stderr=subprocess.STDOUT)
        self.assertTrue(any("Guest 1 (127.0.0.1) joined" in line for line in server.stderr))
        relay.move()
        self.assertTrue(any("Guest 1 (127.0.0.1) is back" in line for line in server.stderr))
        self.assertEqual(self.stop(server)["players_peak"], 1)
        self.assertIn("The server has closed.", bots.stdout.read())

    def test_junk_datagrams_do_not_disturb_a_match(self):
        _, address = self.serve(ARENA)
        bots = self.start(command("tactus", "bots", address, "--seconds", 1.5, "--json"))
        chance = random.Random(1)
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as junk:
            for _ in range(100):
                for size in (0, 1, 52, 1400, 5000):
                    junk.sendto(chance.randbytes(size), ("127.0.0.1", int(address.split(":")[1])))
                time.sleep(0.01)
        self.assertEqual(last_json(bots.stdout.read())["resumes"], 0)
        self.assertEqual(bots.wait(), 0)

    def test_settings_come_from_a_file_and_flags_win(self):
        config = self.scratch / "server.toml"
        config.write_text('bots = 2\nseconds = 0.3\nrecord = "kept"\nport = 0\njson = true\nlevel = "faulty"\n')
        done = self.run_program("tactus-server", ARENA, "--config", config, "--bots", 3)
        self.assertEqual(last_json(done.stdout)["players_peak"], 3)
        self.assertEqual(len(list((self.scratch / "kept").glob("*.trp"))), 1)
        self.assertRegex(done.stderr, r"error: .*arena\.tac:\d+")
        self.assertIn("--bind 0.0.0.0", done.stderr)

        config.write_text('max_player = 2\nnet_loss = 200\n')
        done = self.run_program("tactus-server", ARENA, "--config", config, status=2)
        self.assertRegex(done.stderr, r"server\.toml:1:\d+: .*max_players")
        self.assertRegex(done.stderr, r"server\.toml:2:\d+: .*0 to 100")

    def test_bad_usage_exits_with_2(self):
        for arguments, words in (((self.scratch / "missing",), "missing"), ((ARENA, "--port", 70000), "65535"),
                                 ((ARENA, "--seconds", "nan"), "nan"), ((ARENA, "--level", "attic"), "attic"),
                                 ((ARENA, "--port", 0, "--feed", "inputs"), "--reveal-private"),
                                 ((ARENA, "--password-file", self.scratch / "none"), "none")):
            with self.subTest(words):
                self.assertIn(words, self.run_program("tactus-server", *arguments, status=2).stderr)
        self.assertIn("HOST:PORT", self.bots("127.0.0.1:port", status=2).stderr)

    def test_it_links_no_graphics(self):
        libraries = subprocess.run(["ldd", BIN / "tactus-server"], capture_output=True, text=True, check=True).stdout
        self.assertIn("libenet", libraries)
        self.assertIsNone(re.search(r"libSDL|libGL|libEGL|libepoxy|libglfw", libraries))
