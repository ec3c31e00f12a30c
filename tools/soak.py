#!/usr/bin/python3
"""Has bots join and leave a server on loopback over a bad network, then checks its memory and its recordings."""
import argparse
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
BAD_NETWORK = ["--net-delay", "150", "--net-jitter", "30", "--net-loss", "5"]
GROUPS = 8
VANISHING_SHARE = 0.15  # Of groups, which are killed and so say no farewell.
SEAT_KEPT_SECONDS = 16  # After that: the server's patience with silence, and the time to resume.
SLACK_SECONDS = 120
LEAST_SECONDS_FOR_MEMORY = 120  # A shorter run is still warming up in its second quarter.


def last_json(text: str) -> dict[str, Any]:
    lines = text.strip().splitlines()
    return dict(json.loads(lines[-1])) if lines else {}


def resident_mib(pid: int) -> float:
    """Without the pages of programs and libraries: the system may take those back, which would hide growth."""
    _, resident, of_files, *_ = map(int, Path(f"/proc/{pid}/statm").read_text().split())
    return (resident - of_files) * int(os.sysconf("SC_PAGE_SIZE")) / 2**20


def early_and_late(samples: list[float]) -> tuple[float, float]:
    """The medians of the second quarter and the last. The first is for warming up."""
    quarter = max(len(samples) // 4, 1)
    return statistics.median(samples[quarter:2 * quarter] or samples), statistics.median(samples[-quarter:])


def memory_problems(samples_mib: list[float], allowed_growth_mib: float) -> list[str]:
    early, late = early_and_late(samples_mib)
    if late - early > allowed_growth_mib:
        return [f"the server's memory grew from {early:.1f} to {late:.1f} MiB"]
    return []


class Soak:
    def __init__(self, options: argparse.Namespace, folder: Path, cleanup: ExitStack) -> None:
        self.options, self.folder, self.cleanup = options, folder, cleanup
        self.env = {name: value for name, value in os.environ.items() if not name.startswith("TACTUS_")}
        self.env.update({f"XDG_{kind}_HOME": str(folder) for kind in ("CACHE", "DATA", "STATE")})
        self.chance = random.Random(options.seed)
        self.problems: list[str] = []
        self.memory: list[float] = []
        self.sessions = 0

    def start(self, program: str, *arguments: object, log: Any = subprocess.STDOUT) -> "subprocess.Popen[str]":
        process = subprocess.Popen([str(self.options.bin / program), *map(str, arguments), "--json"], text=True,
                                   stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=log, env=self.env)
        self.cleanup.callback(process.wait)
        self.cleanup.callback(process.kill)
        return process

    def finish(self, process: "subprocess.Popen[str]", what: str) -> dict[str, Any]:
        output = process.communicate(timeout=SLACK_SECONDS)[0]
        if process.returncode != 0:
            self.problems.append(f"{what} ended with status {process.returncode}: {output.strip()}")
            return {}
        return last_json(output)

    def churn(self, address: str, server_pid: int) -> None:
        """Each group plays for a while and is replaced."""
        options = self.options
        sizes = [size for group in range(GROUPS) if (size := (options.bots + group) // GROUPS)]
        playing: dict[int, subprocess.Popen[str]] = {}
        vanish_at: dict[int, float] = {}
        longest = min(40.0, options.seconds / 4)
        end = time.monotonic() + options.seconds
        while (now := time.monotonic()) < end:
            for group, size in enumerate(sizes):
                if group in playing and now >= vanish_at[group]:
                    playing[group].kill()
                    playing.pop(group).communicate()
                elif group in playing and playing[group].poll() is not None:
                    self.finish(playing.pop(group), "a group of bots")
                if group not in playing:
                    stay = self.chance.uniform(longest / 4, longest)
                    vanishes = self.chance.random() < VANISHING_SHARE and longest > SEAT_KEPT_SECONDS
                    vanish_at[group] = now + stay / 2 if vanishes else end
                    playing[group] = self.start("tactus", "bots", address, "--count", size, "--seconds", f"{stay:.2f}",
                                                "--seed", self.chance.randrange(10**6), *BAD_NETWORK)
                    self.sessions += size
            self.memory.append(resident_mib(server_pid))
            time.sleep(0.25)
        for bots in playing.values():
            self.finish(bots, "a group of bots")

    def run(self) -> dict[str, Any]:
        options = self.options
        server = self.start("tactus-server", options.game, "--port", 0, "--record", self.folder / "recordings",
                            "--seconds", options.seconds + SLACK_SECONDS, "--log-level", "warning", log=None,
                            *(["--feed", options.feed, "--reveal-private"] if options.feed else []))
        assert server.stdout is not None
        announcement = server.stdout.readline()
        if not announcement.startswith("listening on "):
            sys.exit(2)
        self.churn(announcement.split()[-1], server.pid)
        server.terminate()
        result = self.finish(server, "the server")

        parts = [self.finish(self.start("tactus", "replay", "verify", each), f"verifying {each.name}")
                 for each in (self.folder / "recordings").glob("*.trp")]
        if not any(part.get("hash") == result.get("hash") for part in parts):
            self.problems.append("no recording ends where the match did")
        if result.get("desyncs"):
            self.problems.append(f"{result['desyncs']} desyncs")

        is_judged = options.seconds >= LEAST_SECONDS_FOR_MEMORY
        if is_judged:
            self.problems += memory_problems(self.memory, options.allow_growth)
        early, late = early_and_late(self.memory)
        return {**result, "ok": not self.problems, "sessions": self.sessions, "memory_judged": is_judged,
                "memory_early_mib": round(early, 1), "memory_late_mib": round(late, 1),
                "memory_peak_mib": round(max(self.memory), 1)}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("--bin", type=Path, default=ROOT / "build/release/bin", help="where the programs are")
    parser.add_argument("--game", type=Path, default=ROOT / "bench/packed", help="it needs twice as many seats as bots")
    parser.add_argument("--feed", choices=["state", "inputs"], help="in place of the game's")
    parser.add_argument("--bots", type=int, default=64, help="at once")
    parser.add_argument("--seconds", type=float, default=600, help="of joining and leaving")
    parser.add_argument("--seed", type=int, default=1, help="for who stays how long")
    parser.add_argument("--allow-growth", type=float, default=2, metavar="MIB",
                        help="of resident memory, from the second quarter's median to the last's, in a run of "
                             f"{LEAST_SECONDS_FOR_MEMORY} seconds or more")
    options = parser.parse_args()
    if options.seconds < 4 or options.bots < 1:
        parser.error("it needs 4 seconds and 1 bot at least")
    if not (options.bin / "tactus-server").exists():
        parser.error(f"{options.bin} has no tactus-server; `./run build` makes one")
    with tempfile.TemporaryDirectory(prefix="tactus-soak-") as folder, ExitStack() as cleanup:
        soak = Soak(options, Path(folder), cleanup)
        result = soak.run()
    for problem in soak.problems:
        print(problem, file=sys.stderr)
    print(json.dumps(result))
    return 1 if soak.problems else 0


if __name__ == "__main__":
    sys.exit(main())
