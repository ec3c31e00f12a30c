import subprocess
import sys

from programs import ROOT, ProgramTest


class CheckStructure(ProgramTest):
    def check(self, name, text):
        path = self.scratch / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        done = subprocess.run([sys.executable, ROOT / "tools/check_structure.py", self.scratch],
                              capture_output=True, text=True)
        path.unlink()
        return done

    def test_planted_faults_are_found(self):
        for name, text, words in [
            ("sim/a.cpp", '#include "content/pack.h"', "may not use"),
            ("client/a.cpp", '#include "server/loop.h"', "may not use"),
            ("net/a.cpp", '#include "../server/loop.h"', "from the root"),
            ("server/a.cpp", "#include <SDL.h>", "headless"),
            ("net/a.cpp", "#include <sys/socket.h>", "belong in os/"),
            ("client/app/a.cpp", "#include <unistd.h>", "belong in os/"),
            ("net/a.cpp", '#include "content/game/load.h"', "playing a pack"),
            ("content/pack/a.cpp", '#include "content/import/map/map.h"', "playing a pack"),
            ("sim/a.cpp", "#include <chrono>", "may not include"),
            ("sim/a.h", "double speed;", "floating point"),
            ("sim/a.h", "auto speed = 0.5;", "floating point"),
            ("sim/a.cpp", "    static int calls = 0;", "mutable global"),
        ]:
            with self.subTest(text):
                done = self.check(name, "\n" + text)
                self.assertEqual(done.returncode, 1)
                self.assertRegex(done.stdout, f"{name}:2:1: .*{words}")

    def test_subfolders_that_lead_back_to_themselves_are_found(self):
        for name, text in [("net/b/b.h", '#include "net/c.h"'), ("net/c.h", '#include "net/a/a.h"'), ("net/a/a.h", "")]:
            (self.scratch / name).parent.mkdir(parents=True, exist_ok=True)
            (self.scratch / name).write_text(text)
        self.assertEqual(self.check("net/a/a.cpp", '#include "net/a/a.h"').returncode, 0)
        done = self.check("net/a/a.cpp", '#include "net/b/b.h"')
        self.assertEqual(done.returncode, 1)
        self.assertIn("net/a/a.cpp:1:1: net/a uses net/b uses net/c uses net/a again", done.stdout)

    def test_comments_strings_and_allowed_includes_pass(self):
        self.assertEqual(self.check("sim/a.cpp", '#include "base/result.h"\nf("1.5"); // No float.').returncode, 0)
        self.assertEqual(self.check("client/a.cpp", '#include "server/room/room.h"\nfloat x;').returncode, 0)
