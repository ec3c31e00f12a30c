"""A server that is short of file descriptors, of memory, or of a reader."""
import contextlib
import os
import resource
import subprocess

from programs import BIN, command, last_json
from serving import ARENA, COUNTER, ServingTest


class ResourcesTest(ServingTest):
    def limited(self, kind, limits, *arguments):
        return subprocess.run(command("tactus-server", *arguments, "--port", 0, "--seconds", 0.1, "--json"), text=True,
                              capture_output=True, stdin=subprocess.DEVNULL, env=self.env, timeout=240,
                              preexec_fn=lambda: resource.setrlimit(kind, limits))

    def test_rooms_get_the_files_that_they_need_or_the_server_does_not_start(self):
        arguments = (COUNTER, "--bots", 1, "--threads", 2, "--record", self.scratch / "out",
                     *(f"--room=r{index}" for index in range(20)))
        done = self.limited(resource.RLIMIT_NOFILE, (30, 128), *arguments)
        self.assertEqual(done.returncode, 0, done.stderr)
        done = self.limited(resource.RLIMIT_NOFILE, (30, 127), *arguments)
        self.assertEqual(done.returncode, 2)
        self.assertIn("20 rooms may need 128 open files, but the system allows 127", done.stderr)

    def test_running_out_of_memory_is_an_error_in_json(self):
        if any(runtime in (BIN / "tactus-server").read_bytes() for runtime in (b"__asan_init", b"__tsan_init")):
            self.skipTest("a sanitizer does not start under a limit on memory")
        done = self.limited(resource.RLIMIT_DATA, (64 << 20,) * 2, ARENA, "--max-rooms", 256, "--threads", 256)
        self.assertEqual((done.returncode, last_json(done.stdout)["ok"]), (2, False), done.stderr)
        self.assertIn("out of memory", last_json(done.stdout)["error"])
        self.assertIn("out of memory", done.stderr)

    def full_pipe(self):
        reader, writer = os.pipe()
        self.addCleanup(os.close, reader)
        self.addCleanup(os.close, writer)
        os.set_blocking(writer, False)
        with contextlib.suppress(BlockingIOError):
            while True:
                os.write(writer, bytes(4096))
        os.set_blocking(writer, True)
        return writer

    def test_a_reader_that_has_stalled_does_not_stop_the_exit(self):
        runs = []  # Side by side, since each gives its reader a few seconds.
        for stream, game, status in (("stderr", COUNTER, 0), ("stdout", COUNTER, 1), ("stderr", "missing", 2)):
            streams = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, stream: self.full_pipe()}
            server = subprocess.Popen(command("tactus-server", game, "--port", 0, "--seconds", 0.1, "--bots", 1),
                                      stdin=subprocess.DEVNULL, env=self.env, **streams)
            self.addCleanup(server.wait)
            self.addCleanup(server.kill)
            runs.append((server, status))
        for server, status in runs:
            self.assertEqual(server.wait(timeout=120), status)
