"""`tactus new`."""
import json
import os
import subprocess
import tomllib

import yaml

from programs import BIN, ROOT, ProgramTest


class New(ProgramTest):
    def test_the_default_template_runs_and_passes_its_test_under_any_name(self):
        for name in ("hop", 'my "first" game \\ 游戏'):
            game = self.scratch / "deep" / name
            self.run_program("tactus", "new", game)
            self.assertEqual(tomllib.loads((game / "game.toml").read_text())["name"], name)
            self.assertIn("1 passed", self.run_program("tactus", "test", game).stdout)
            self.assertFalse((game / "generator").exists())

    def test_its_workflow_passes_and_its_launch_settings_are_the_extensions(self):
        game = self.scratch / "hop"
        self.run_program("tactus", "new", game)
        steps = yaml.safe_load((game / ".github/workflows/game.yml").read_text())["jobs"]["game"]["steps"]
        scripts = {step.get("name"): step.get("run") for step in steps}
        result = subprocess.run(["bash", "-ec", scripts["Check"] + scripts["Test"]], cwd=game, check=True, text=True,
                                capture_output=True, env={**os.environ, "PATH": f"{BIN}:{os.environ['PATH']}"})
        self.assertNotIn("::warning", result.stdout)
        self.assertIn("1 passed", result.stdout)

        settings = {path.stem: json.loads(path.read_text()) for path in (game / ".vscode").iterdir()}
        debugger = json.loads((ROOT / "editors/vscode/package.json").read_text())["contributes"]["debuggers"][0]
        for launch in settings["launch"]["configurations"]:
            known = debugger["configurationAttributes"][launch["request"]]["properties"]
            self.assertEqual(set(launch) - set(known), {"name", "type", "request"})

    def test_every_game_is_a_template(self):
        for manifest in ROOT.glob("games/*/game.toml"):
            game = self.scratch / manifest.parent.name.upper()
            self.run_program("tactus", "new", game, "--template", manifest.parent.name)
            self.assertEqual(tomllib.loads((game / "game.toml").read_text())["name"], game.name)
            self.assertIn(manifest.parent.name, self.run_program("tactus", "new", "--help").stdout)
        self.run_program("tactus", "test", self.scratch / "QUEST", "--filter", "gate")

    def test_it_takes_an_empty_folder_and_leaves_any_other_alone(self):
        game = self.scratch / "mine"
        game.mkdir()
        self.assertIn("did you mean 'platformer'",
                      self.run_program("tactus", "new", game, "--template", "platfomer", status=2).stderr)
        self.run_program("tactus", "new", f"{game}/")
        (game / "game.toml").write_text("mine")
        for taken in (game, game / "game.toml"):
            self.assertIn("is in use", self.run_program("tactus", "new", taken, status=2).stderr)
        self.run_program("tactus", "new", game / "game.toml/under", status=2)
        self.assertEqual((game / "game.toml").read_text(), "mine")
