"""Playing a pack needs no compiler and no importer."""
import subprocess

from programs import BIN, PLATFORMER, ProgramTest, last_json

PLAYER = BIN.parent / "tests/bin/play-pack"


def output_of(*arguments):
    return subprocess.run(arguments, capture_output=True, text=True, check=True).stdout


class Player(ProgramTest):
    def test_it_plays_a_pack_as_the_tools_do(self):
        pack = self.scratch / "game.tpk"
        self.run_program("tactus", "pack", PLATFORMER, "-o", pack)
        ran = self.run_program("tactus", "run", pack, "--ticks", 60, "--bots", 0, "--seed", 1, "--json")
        self.assertEqual(output_of(PLAYER, pack).strip(), last_json(ran.stdout)["hash"])

    def test_it_holds_the_room_but_nothing_that_loads_a_folder(self):
        player, tools = (output_of("nm", "--demangle", program) for program in (PLAYER, BIN / "tactus"))
        for name in ("server::Room::", "net::ClientSession::", "record::Writer::"):
            self.assertTrue(name in player, name)
        for name in ("content::load_game", "content::compile_scripts", "content::read_map", "pugi::", "stbi_"):
            self.assertTrue(name in tools, name)
            self.assertFalse(name in player, name)
