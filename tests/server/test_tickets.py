"""Tickets from `tactus ticket`, and from a matchmaker that has only OpenSSL."""
import base64
import json
import signal
import stat
import subprocess
import time

from serving import ARENA, ServingTest


def encoded(data):
    return base64.urlsafe_b64encode(data).rstrip(b"=")


class TicketTest(ServingTest):
    def setUp(self):
        super().setUp()
        self.keys = self.scratch / "matchmaker"
        self.run_program("tactus", "ticket", "--make-keys", self.keys)
        self.arguments = (ARENA, "--name", "eu-1", "--max-rooms", 3, "--ticket-key", f"{self.keys}.pub")

    def flag_for(self, text):
        path = self.scratch / f"ticket-{time.monotonic_ns()}"
        path.write_text(text)
        return f"--ticket-file={path}"

    def ticket(self, *arguments, player="user-1", keys=None):
        return self.flag_for(self.run_program("tactus", "ticket", "--key", f"{keys or self.keys}.key", "--player",
                                              player, *arguments).stdout)

    def signed_by_openssl(self, **claims):
        body = encoded(b'{"alg":"EdDSA"}') + b"." + encoded(json.dumps(claims).encode())
        (self.scratch / "body").write_bytes(body)
        signature = subprocess.check_output(["openssl", "pkeyutl", "-sign", "-rawin", "-inkey", f"{self.keys}.key",
                                             "-in", self.scratch / "body"])
        return self.flag_for((body + b"." + encoded(signature)).decode())

    def test_a_ticket_names_the_player_and_the_room_and_works_once(self):
        server = self.serve(*self.arguments)
        ticket = self.ticket("--room", "match-7", "--name", "Ann")
        bots = self.join(server, ticket)
        first, = self.players(server)
        self.assertEqual((first["room"], first["names"]), ("match-7", ["Ann"]))
        self.leave(bots)
        self.assertEqual(self.refusal(server, ticket), "The ticket has been used already.")
        self.stop(server)

        server = self.serve(*self.arguments)
        self.assertEqual(self.refusal(server, ticket), "The ticket has been used already.")
        self.join(server, self.ticket("--server", "eu-1"))
        self.assertEqual(self.admin(server, "ban", "Guest 1")["banned"], [first["id"]])
        self.assertEqual(self.refusal(server, self.ticket("--server", "eu-1")), "You are banned from this server.")
        self.visit(server, self.ticket("--server", "eu-1", player="user-2"))

    def test_a_used_ticket_takes_back_its_own_seat_from_a_killed_client_and_nothing_else(self):
        server = self.serve(*self.arguments, "--max-players", 1, "--max-per-address", 2, "--drain-seconds", 200)
        ticket = self.ticket("--room", "match-7")
        bots = self.join(server, ticket)
        self.assertEqual(self.refusal(server, ticket), "The ticket has been used already.")  # The first still runs.
        server.process.send_signal(signal.SIGTERM)
        self.expect_in_log(server, "a signal has asked")
        bots.kill()
        bots.wait()
        own_machine, self.env = self.env, {**self.env, "XDG_STATE_HOME": str(self.scratch / "elsewhere")}
        self.assertEqual(self.refusal(server, ticket), "The ticket has been used already.")
        self.env = own_machine
        self.visit(server, ticket)
        self.result(server)
        self.assertEqual((server.log().count(" joined"), server.log().count(" is back")), (1, 1))

    def test_a_ticket_is_given_back_when_the_room_is_full(self):
        server = self.serve(*self.arguments, "--max-players", 1)
        self.join(server, self.ticket("--server", "eu-1", player="user-2"))
        ticket = self.ticket("--server", "eu-1")
        for _ in range(2):
            self.assertIn("The room is full", self.refusal(server, ticket))
        self.stop(server)
        self.visit(self.serve(*self.arguments), ticket)

    def test_a_banned_player_cannot_resume(self):
        arguments = (*self.arguments, "--record", self.scratch / "out", "--resume", "--ban-file", self.scratch / "bans")
        server = self.serve(*arguments)
        bots = self.join(server, self.ticket("--server", "eu-1"))
        (self.scratch / "bans").write_text(self.players(server)[0]["id"])
        server.process.kill()
        server.process.wait()
        server = self.serve(*arguments)
        self.until(lambda: "You are banned" in server.log() or "is back" in server.log())
        self.assertNotIn("is back", server.log())
        self.assertIn("You are banned", bots.stdout.read())

    def test_a_server_with_no_state_folder_warns_that_it_forgets_tickets(self):
        self.env = {name: value for name, value in self.env.items() if name not in ("HOME", "XDG_STATE_HOME")}
        self.expect_in_log(self.serve(*self.arguments), "would forget the used tickets")

    def test_each_wrong_ticket_is_refused_in_words(self):
        server = self.serve(*self.arguments)
        self.run_program("tactus", "ticket", "--make-keys", self.scratch / "other")
        now, claims = int(time.time()), {"jti": "1", "sub": "user-1", "aud": ["eu-1"]}
        for arguments, words in (
                ((), "The server needs a ticket"),
                ((self.ticket("--server", "eu-1", keys=self.scratch / "other"),), "not signed by"),
                ((self.ticket("--server", "eu-2"),), "for another server"),
                ((self.ticket("--room", "a"), "--room", "b"), "for another room"),
                ((self.ticket("--room", "a", "--seats", 0),), "too few seats"),
                ((self.signed_by_openssl(**claims, exp=now - 1),), "has expired"),
                ((self.signed_by_openssl(**claims, exp=now + 86400),), "more than an hour"),
                ((self.signed_by_openssl(**claims, nbf=now + 500, exp=now + 600),), "not valid yet"),
                ((self.signed_by_openssl(**claims, nbf="now", exp=now + 600),), "no valid 'nbf'"),
                ((self.signed_by_openssl(**claims),), "no valid 'exp'"),
                ((self.signed_by_openssl(jti="1", sub="user-1", exp=now + 600),), "no valid 'aud' or 'room'")):
            with self.subTest(words):
                self.assertIn(words, self.refusal(server, *arguments))
        self.visit(server, self.signed_by_openssl(**claims, nbf=now + 10, exp=now + 600))

    def test_no_ticket_is_signed_for_a_room_that_cannot_exist(self):
        done = self.run_program("tactus", "ticket", "--key", f"{self.keys}.key", "--player", "user-1", "--room",
                                "match 7", status=2)
        self.assertIn("letters, digits, '-' or '_', unlike 'match 7'", done.stderr)

    def test_the_secret_key_is_private_and_is_neither_replaced_nor_taken_for_the_public_one(self):
        secret = self.keys.with_suffix(".key")
        self.assertEqual(stat.S_IMODE(secret.stat().st_mode), 0o600)
        self.assertIn("never replaced", self.run_program("tactus", "ticket", "--make-keys", self.keys, status=2).stderr)
        done = self.run_program("tactus-server", ARENA, "--port", 0, "--seconds", 1, "--ticket-key", secret, status=2)
        self.assertIn("expected an Ed25519 PUBLIC KEY", done.stderr)
