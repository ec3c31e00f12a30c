"""A test case with its own copy of the small game in yard/."""
import shutil
from pathlib import Path

from programs import ProgramTest, last_json

HOP = "hold right\nwait 20\npress jump\nwait 79\n"  # The jump starts in step 21, and it all takes 100.


class YardTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.game = self.scratch / "yard"
        shutil.copytree(Path(__file__).parent / "yard", self.game)

    def edit(self, old, new, file="scripts/yard.tac"):
        text = (self.game / file).read_text()
        self.assertIn(old, text)
        (self.game / file).write_text(text.replace(old, new))

    def write(self, name, text):
        path = self.scratch / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    def tactus(self, *arguments, status=0):
        return self.run_program("tactus", *arguments, status=status)

    def json(self, *arguments, status=0):
        return last_json(self.tactus(*arguments, "--json", status=status).stdout)

    def record(self, name="hop.trp", inputs=HOP, *options):
        path = self.scratch / name
        self.tactus("run", self.game, "--inputs", self.write("inputs.txt", inputs), "--record", path, *options)
        return path

    def hero(self, world):
        return next(thing for thing in world["objects"] if thing["type"] == "Hero")
