"""Files that look like parts of a game are used, or named."""
import shutil
import wave
from pathlib import Path

from yard_case import YardTest


class UnusedFiles(YardTest):
    def ignored(self):
        problems = self.json("check", self.game)["problems"]
        return sorted(str(Path(each["path"]).relative_to(self.game))
                      for each in problems if "ignored" in each["message"])

    def test_each_is_warned_of(self):
        strays = ["boss.tac", "levels/cave.json", "screens/menu.json", "script/a.tac", "scripts/b.tac.txt",
                  "sounds/song.mid", "text/de.CSV", "text/fr/game.po", "texts/en.toml"]
        for name in strays:
            self.write(f"yard/{name}", '{"infinite": false}')
        for name in ("text/README.txt", "scripts/yard.tac~", "levels/tiles.json", "tests/notes.txt", "text/.DS_Store"):
            self.write(f"yard/{name}", "{}")
        self.assertEqual(self.ignored(), strays)

    def test_a_map_that_the_list_of_levels_lacks(self):
        shutil.copy(self.game / "levels/yard.tmx", self.game / "levels/new.tmx")
        self.assertEqual(self.ignored(), [])
        self.edit("players = 4", 'levels = ["levels/yard.tmx"]', "game.toml")
        self.assertEqual(self.ignored(), ["levels/new.tmx"])

    def test_a_sound_that_macos_named_is_found_as_typed_or_pasted(self):
        (self.game / "sounds").mkdir()
        with wave.open(str(self.game / "sounds/pie\u0300ce.wav"), "wb") as sound:
            sound.setparams((1, 2, 22050, 0, "NONE", ""))
            sound.writeframes(bytes(200))
        silent = self.json("pack", self.game, "-o", self.scratch / "a.tpk")["bytes"]
        for name in ("pi\u00e8ce", "pie\u0300ce"):
            self.write("yard/scripts/bell.tac", f'object Bell {{ on spawn {{ sound "{name}" }} }}')
            self.assertGreater(self.json("pack", self.game, "-o", self.scratch / "a.tpk")["bytes"], silent + 50)
