"""A server on 0.0.0.0, in a network namespace that has only loopback. All of 127.0.0.0/8 is its own there."""
import socket
import subprocess
import unittest

from network_namespace import enter_network_namespace
from programs import command, last_json
from serving import ARENA, ServingTest

STATUS = b"\xff\xffTactu?".ljust(1200, b"\0")


def setUpModule():
    if refusal := enter_network_namespace():
        raise unittest.SkipTest(refusal)


class AddressesTest(ServingTest):
    def serve_everywhere(self, *arguments, host="0.0.0.0"):
        server = self.start(command("tactus-server", ARENA, "--bind", host, "--port", 0, "--seconds", 200,
                                    *arguments), stderr=subprocess.DEVNULL)
        return int(server.stdout.readline().split(":")[-1])

    def answerer(self, datagram, address):
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as udp:
            udp.settimeout(0.02)

            def ask():
                udp.sendto(datagram, address)
                try:
                    return udp.recvfrom(2000)[1]
                except TimeoutError:
                    return None
            return self.until(ask)

    def test_it_answers_from_the_address_that_it_was_asked_on(self):
        for everywhere in ("0.0.0.0", "::"):
            port = self.serve_everywhere(host=everywhere)
            for host in ("127.0.0.2", "127.0.0.1"):
                self.assertEqual(self.answerer(STATUS, (host, port)), (host, port))
                played = last_json(self.run_program("tactus", "bots", f"{host}:{port}", "--count", 2, "--seconds", 0.1,
                                                    "--json").stdout)
                self.assertEqual(played["connected"], 2)
                self.assertEqual(self.answerer(STATUS, (host, port)), (host, port))

    def test_ipv6_clients_join_and_are_banned_by_prefix(self):
        bans = self.scratch / "bans"
        port = self.serve_everywhere("--ban-file", bans, host="[::]")
        self.run_program("tactus", "status", f"[::1]:{port}")
        self.run_program("tactus", "bots", f"[::1]:{port}", "--count", 1, "--seconds", 0.1)
        bans.write_text("::2 forever\n127.0.1.0/24 forever\n")
        refused = self.run_program("tactus", "bots", f"[::1]:{port}", "--count", 1, "--seconds", 0.1, status=1)
        self.assertIn("banned", refused.stderr)
        self.run_program("tactus", "bots", f"127.0.0.1:{port}", "--count", 1, "--seconds", 0.1)

    def test_a_second_server_is_refused_the_port(self):
        port = self.serve_everywhere()
        for host in ("0.0.0.0", "127.0.0.2"):
            refused = self.run_program("tactus-server", ARENA, "--bind", host, "--port", port, "--seconds", 1, status=2)
            self.assertIn("the port is already in use", refused.stderr)
