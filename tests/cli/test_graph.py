"""`tactus graph`, read back by Graphviz itself."""
import json
import subprocess

from yard_case import YardTest

GUARD = r"""
message Alarm
object Guard {
    const CAN_FLY = false
    var word = ""
    fn flee() { if x > 5 { goto Hide } }
    start Walk
    state Calm { tick { if word == "\"a\" \\N &lt;" { goto Alert } } }
    state Walk : Calm { run { wait 2 * 30; goto Rest } }
    state Rest : Calm {
        tick {
            if (y > 1 and  # a comment
                y < 9) { goto Walk } else { goto Calm }
            if CAN_FLY { goto Hide }
        }
    }
    state Alert { run { wait until grounded; flee() } on Alarm { goto Rest } }
    state Hide { }
    on touch(other: Hero) { flee() }
}
object Bat : Guard { const CAN_FLY = true }
"""


class GraphTest(YardTest):
    def setUp(self):
        super().setUp()
        self.write("yard/scripts/guard.tac", GUARD)

    def arrows(self, name):
        return [(each["from"], each["to"], each["trigger"], *each["conditions"])
                for each in self.json("graph", self.game, name)["transitions"]]

    def test_transitions_say_what_leads_to_them(self):
        self.assertCountEqual(self.arrows("Guard"), [
            ("Calm", "Alert", "tick", r'word == "\"a\" \\N &lt;"'),
            ("Walk", "Rest", "run", "after 2 * 30"),
            ("Rest", "Walk", "tick", "(y > 1 and y < 9)"),
            ("Rest", "Calm", "tick", "not (y > 1 and y < 9)"),
            ("Alert", "Hide", "run", "grounded", "x > 5"),
            ("Alert", "Rest", "on Alarm"),
            (None, "Hide", "on touch Hero", "x > 5")])

    def test_a_child_shows_inherited_code_with_its_own_constants(self):
        self.assertEqual(set(self.arrows("Bat")) - set(self.arrows("Guard")), {("Rest", "Hide", "tick")})

    def test_graphviz_nests_the_states_and_shows_text_as_written(self):
        path = self.scratch / "guard.dot"
        self.assertIn("5 states, 7 transitions", self.tactus("graph", self.game, "Guard", "-o", path).stdout)
        self.assertEqual(path.read_text(), self.tactus("graph", self.game, "Guard").stdout)
        done = subprocess.run(["dot", "-Tjson", path], capture_output=True, text=True, check=True)
        self.assertEqual(done.stderr, "")
        drawn = json.loads(done.stdout)
        box = next(each for each in drawn["objects"] if each["name"] == "cluster_Calm")
        self.assertCountEqual([drawn["objects"][node]["name"] for node in box["nodes"]], ["Calm", "Walk", "Rest"])
        labels = [part.get("text") for edge in drawn["edges"] for part in edge.get("_ldraw_", [])]
        self.assertIn(r'[word == "\"a\" \\N &lt;"]', labels)

    def test_it_explains_what_it_cannot_draw(self):
        self.assertIn("did you mean 'Guard'?", self.tactus("graph", self.game, "Gaurd", status=2).stderr)
        self.assertIn("Coin has no states", self.tactus("graph", self.game, "Coin", status=2).stderr)
        self.assertIn("those with states are Guard, Bat, Hero", self.tactus("graph", self.game, status=2).stderr)
        pack = self.scratch / "yard.tpk"
        self.tactus("pack", self.game, "-o", pack)
        self.assertIn("give the game's folder", self.tactus("graph", pack, "Hero", status=2).stderr)
