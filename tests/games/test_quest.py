"""games/quest on a real server. tests/server/quest_test.cpp steers its players from room to room."""
import json
import shutil
import signal
import subprocess
import time
import uuid

from programs import ROOT, ProgramTest, last_json

QUEST = ROOT / "games/quest"


def add_room(project_file, name):
    """A copy of the woods, with ids of its own, to the south of them. It is listed early, so that later rooms move."""
    project = json.loads(project_file.read_text(encoding="utf-8"))
    room = json.loads(json.dumps(next(level for level in project["levels"] if level["identifier"] == "Woods")))
    room.update(identifier=name, iid=str(uuid.uuid4()), uid=project["nextUid"], worldY=room["worldY"] + room["pxHei"])
    for layer in room["layerInstances"]:
        for each in (layer, *layer["entityInstances"]):
            each["iid"] = str(uuid.uuid4())
    project["levels"].insert(1, room)
    project_file.write_text(json.dumps(project), encoding="utf-8")


class QuestTest(ProgramTest):
    def serve(self, *arguments):
        return self.start_server(*arguments, "--seconds", 120, stderr=subprocess.DEVNULL)

    def stop(self, server):
        server.send_signal(signal.SIGTERM)
        result = last_json(server.stdout.read())
        self.assertEqual(server.wait(), 0)
        return result

    def test_a_servers_save_still_loads_after_variables_and_a_room_are_added(self):
        save = self.scratch / "save.json"
        self.run_program("tactus", "run", QUEST, "--inputs", QUEST / "tests/rooms.scenario", "--save", save)
        self.assertEqual(json.loads(save.read_text())["world"]["goal"], "elder")

        server, _ = self.serve(QUEST, "--bots", 1, "--save", save)
        while json.loads(save.read_text())["world"]["goal"] == "elder":  # Until its bot has heard the elder out.
            self.assertIsNone(server.poll())
            time.sleep(0.1)
        self.stop(server)
        coins = json.loads(save.read_text())["players"]["1"]["coins"]
        self.assertGreaterEqual(coins, 15)

        patched = shutil.copytree(QUEST, self.scratch / "patched", ignore=shutil.ignore_patterns("generator", "tests"))
        (patched / "scripts/a_patch.tac").write_text("saved world var moons = 3\nsaved player var arrows = 7\n")
        things = patched / "scripts/things.tac"
        things.write_text(things.read_text().replace("object Chest : Usable {",
                                                     "object Chest : Usable {\n    saved var is_trapped = false"))
        add_room(patched / "levels/world.ldtk", "Marsh")
        scenario = patched / "patched.scenario"
        scenario.write_text(f"""
            load ../save.json
            wait 1
            expect goal == key and moons == 3 and player.coins == {coins} and player.arrows == 7
            send Continue
            within 2 expect level == "Woods" and nearest(Chest).is_open and not nearest(Chest).is_trapped
            enter Marsh
            within 2 expect level == "Marsh" and not nearest(Chest).is_open
            """)
        done = self.run_program("tactus", "run", patched, "--inputs", scenario)
        self.assertNotIn("warning", done.stderr)

    def test_two_clients_stay_in_step_on_each_feed(self):
        pack = self.scratch / "quest.tpk"
        self.run_program("tactus", "pack", QUEST, "-o", pack)
        for feed in ("state", "inputs"):
            with self.subTest(feed):
                server, address = self.serve(pack, "--feed", feed, "--level", "Woods", "--option", "hearts=9")
                played = last_json(self.run_program("tactus", "bots", address, "--game", pack, "--count", 2,
                                                    "--seconds", 2, "--json").stdout)
                self.assertEqual([played[key] for key in ("connected", "disconnected", "desyncs")], [2, 0, 0])
                self.assertGreater(played["hash_checks"], 0)
                self.assertEqual(self.stop(server)["players_peak"], 2)
