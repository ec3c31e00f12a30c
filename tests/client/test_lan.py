"""Finding games and asking the router. Each test has two network namespaces, joined by a cable and to nothing else."""
import contextlib
import ctypes
import os
import socket
import subprocess
import time
import unittest
from pathlib import Path

from mock_router import MockRouter
from network_namespace import CLONE_NEWNET, enter_network_namespace
from programs import BIN, ROOT, ProgramTest, command

MINIMAL = ROOT / "games/minimal"
LAN_PORT = 7459
QUERY = b"\xff\xffTactu?".ljust(1200, b"\0")
LIBC = ctypes.CDLL(None)


def setUpModule():
    if refusal := enter_network_namespace():
        raise unittest.SkipTest(refusal)


def ip(*lines):
    subprocess.run(["ip", "-batch", "-"], input="\n".join(lines), text=True, check=True,
                   env={"PATH": os.defpath + ":/usr/sbin:/sbin"})


class LanTest(ProgramTest):
    """This machine is 192.168.77.2. The neighbour is 192.168.77.1, and also has 10.9.9.9, as if from far away."""

    def setUp(self):
        super().setUp()
        self.there, self.here = self.new_network(), self.new_network()
        ip(f"link add name home type veth peer name away netns /proc/{os.getpid()}/fd/{self.there}",
           "address add 192.168.77.2/24 dev home", "address add 2001:db8::2/64 dev home", "link set home up",
           "route add default via 192.168.77.1")
        with self.at_neighbour():
            ip("address add 192.168.77.1/24 dev away", "address add 2001:db8::1/64 dev away", "link set away up",
               "address add 10.9.9.9/32 dev lo")
            self.router = MockRouter(self, "192.168.77.1")
        self.wait_for(lambda: Path("/proc/thread-self/net/if_inet6").read_text().count("fe80") == 1)

    def new_network(self):
        self.assertEqual(LIBC.unshare(CLONE_NEWNET), 0)
        Path("/proc/sys/net/ipv6/conf/default/accept_dad").write_text("0")  # So that addresses work at once.
        ip("link set lo up")
        network = os.open("/proc/thread-self/ns/net", os.O_RDONLY)
        self.addCleanup(os.close, network)
        return network

    @contextlib.contextmanager
    def at_neighbour(self):
        self.assertEqual(LIBC.setns(self.there, CLONE_NEWNET), 0)
        yield
        self.assertEqual(LIBC.setns(self.here, CLONE_NEWNET), 0)

    def wait_for(self, holds):
        deadline = time.monotonic() + 120
        while not holds():
            self.assertLess(time.monotonic(), deadline, self.router.calls)
            time.sleep(0.02)

    def run_client_test(self, name):
        done = subprocess.run([BIN / "../tests/client/client_tests", f"--gtest_filter=OwnNetwork.{name}*"], text=True,
                              env={**self.env, "TACTUS_IN_TEST_NETWORK": "1"}, capture_output=True, timeout=240)
        self.assertIn("[  PASSED  ] 1 test.", done.stdout, done.stderr)
        self.assertEqual(done.returncode, 0, done.stderr)

    def host(self, *arguments):
        client = self.start(command("tactus-client", MINIMAL, "--host", "0.0.0.0", "--name", "Ada", "--platform",
                                    "offscreen", "--size", "64x36", "--seconds", 200, *arguments),
                            stderr=subprocess.STDOUT)
        self.assertEqual(self.line_with(client, "Hosting on"), "Hosting on 192.168.77.2:7460")
        return client

    def line_with(self, client, *parts):
        return next(line.strip() for line in client.stdout if any(part in line for part in parts))

    def word_on_router(self):
        client = self.host("--ask-router")
        return client, self.line_with(client, "The router", "No router")

    def test_the_list_finds_servers_on_ipv4_and_ipv6_and_joins_one(self):
        (self.scratch / "password").write_text("sesame")
        with self.at_neighbour():
            for arguments in (("--name", "Both", "--bind", "::", "--password-file", self.scratch / "password"),
                              ("--name", "Six", "--bind", "2001:db8::1")):
                server = self.start(command("tactus-server", MINIMAL, "--port", 0, "--seconds", 200, *arguments),
                                    stderr=subprocess.DEVNULL)
                self.assertIn("listening", server.stdout.readline())
        self.run_client_test("TheList")
        self.assertEqual(self.router.calls, [])

    def test_a_host_answers_only_neighbours_and_with_no_more_than_it_was_sent(self):
        self.host()
        with self.at_neighbour():
            far, brief, near = (self.enterContext(socket.socket(type=socket.SOCK_DGRAM)) for _ in range(3))
        far.bind(("10.9.9.9", 0))
        for asker, query in ((far, QUERY), (brief, QUERY[:64]), (near, QUERY)):
            asker.setsockopt(socket.SOL_SOCKET, socket.SO_BROADCAST, 1)
            asker.sendto(query, ("192.168.77.255", LAN_PORT))
        near.settimeout(120)
        reply, source = near.recvfrom(4096)
        self.assertEqual(source, ("192.168.77.2", 7460))
        self.assertIn(b"Ada", reply)
        self.assertLessEqual(len(reply), len(QUERY))
        for unanswered in (far, brief):
            self.assertRaises(BlockingIOError, unanswered.recv, 4096, socket.MSG_DONTWAIT)
        self.assertEqual(self.router.calls, [], "nobody asked for the router")

    def test_the_menu_asks_the_router(self):
        self.run_client_test("AHostIsShown")
        self.assertEqual((self.router.count("DeletePortMapping"), self.router.mappings), (1, {}))

    def test_a_port_is_leased_renewed_and_given_back(self):
        self.router.refusals[7460] = 718  # Another machine has it.
        client, word = self.word_on_router()
        self.assertEqual(word, "The router has opened 203.0.113.7:7461")
        mapping = self.router.mappings[7461]
        self.assertEqual([mapping[name] for name in ("InternalClient", "InternalPort", "Protocol", "LeaseDuration")],
                         ["192.168.77.2", "7460", "UDP", "600"])
        self.wait_for(lambda: self.router.count("AddPortMapping") >= 3)
        client.terminate()
        self.assertEqual(client.wait(120), 0)
        self.assertEqual(self.router.mappings, {})

    def test_a_router_that_allows_no_lease_is_a_refusal(self):
        self.router.refusals[7460] = 725
        self.assertEqual(self.word_on_router()[1], "The router refused. Forward UDP port 7460 in its settings.")
        self.assertEqual(self.router.count("AddPortMapping"), 1)

    def test_a_carriers_address_is_not_given_out(self):
        self.router.outside = "100.72.3.4"
        self.assertIn("carrier-grade NAT", self.word_on_router()[1])
        self.assertEqual(self.router.mappings, {})

    def test_a_device_that_points_beyond_the_network_is_no_router(self):
        self.router.claimed_host = "10.9.9.9"
        self.assertIn("No router answered.", self.word_on_router()[1])
        self.assertEqual({name for name, _ in self.router.calls}, {"search"})
