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
            ("sim/a.cpp", "#include <chrono>", "may not include"),
            ("sim/a.h", "double speed;", "floating point"),
            ("sim/a.h", "auto speed = 0.5;", "floating point"),
            ("sim/a.cpp", "    static int calls = 0;", "mutable global"),
        ]:
            with self.subTest(text):
                done = self.check(name, "\n" + text)
                self.assertEqual(done.returncode, 1)
                self.assertRegex(done.stdout, f"{name}:2:1: .*{words}")

    def test_comments_strings_and_allowed_includes_pass(self):
        self.assertEqual(self.check("sim/a.cpp", '#include "base/result.h"\nf("1.5"); // No float.').returncode, 0)
        self.assertEqual(self.check("client/a.cpp", '#include "server/room/room.h"\nfloat x;').returncode, 0)
