"""`tactus new`."""
import tomllib

from programs import ROOT, ProgramTest


class New(ProgramTest):
    def test_the_default_template_runs_and_passes_its_test_under_any_name(self):
        for name in ("hop", 'my "first" game \\ 游戏'):
            game = self.scratch / "deep" / name
            self.run_program("tactus", "new", game)
            self.assertEqual(tomllib.loads((game / "game.toml").read_text())["name"], name)
            self.assertIn("1 passed", self.run_program("tactus", "test", game).stdout)
            self.assertFalse((game / "generator").exists())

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
