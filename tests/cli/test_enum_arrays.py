"""Arrays that an enum indexes are compared by member, in today's replays and in those whose packs name no enum."""
from pathlib import Path

from yard_case import YardTest

FORMATS = Path(__file__).parent / "formats"


class EnumArrays(YardTest):
    def setUp(self):
        super().setUp()
        self.write("yard/scripts/bags.tac", (FORMATS / "arrays-1.tac").read_text())
        self.edit("on join(newcomer) { ", "on join(newcomer) { spawn(Chest, (0, 0)); ")
        self.replays = [FORMATS / "arrays-1.trp", self.record("before.trp", "wait 3")]

    def differences(self):
        """What verify and diff say of each replay."""
        today = self.record("today.trp", "wait 3")
        found = []
        for replay in self.replays:
            for arguments in (("verify", replay, "--game", self.game), ("diff", replay, today)):
                difference = self.json("replay", *arguments, status=1)["first_difference"]
                found.append((difference["field"], difference["expected"], difference["actual"]))
        return found

    def test_new_and_reordered_members_are_no_difference(self):
        for old, new in (("potion, bomb", "bomb, potion"), ("bomb, potion", "key, bomb, potion")):
            self.edit(old, new, "scripts/bags.tac")
            self.assertEqual(self.json("test", *self.replays, "--game", self.game)["passed"], 2)
            for replay in self.replays:
                self.tactus("replay", "diff", replay, self.record("today.trp", "wait 3"))

    def test_a_value_in_the_same_cell_under_another_member_differs(self):
        script = (self.game / "scripts/bags.tac").read_text().replace("potion, bomb", "bomb, potion")
        for array, value in (("held", "5"), ("stock", "6"), ("bag", "7")):
            self.write("yard/scripts/bags.tac", script.replace(f"{array}[Item.potion]", f"{array}[Item.bomb]"))
            self.assertEqual(self.differences(), [(f"{array}[potion]", value, "0")] * 4)

    def test_an_array_that_gains_an_enum_is_compared_by_position(self):
        self.write("yard/scripts/bags.tac", "object Chest { var held: int[2]; on spawn { held[1] = 5 } }")
        replay = self.record("plain.trp", "wait 3")
        self.write("yard/scripts/bags.tac",
                   "enum Slot { a, b }\nobject Chest { var held: int[Slot]; on spawn { held[Slot.b] = 5 } }")
        self.tactus("replay", "verify", replay, "--game", self.game)

    def test_a_dump_names_the_members(self):
        player, = self.json("replay", "dump", self.replays[1])["players"]
        self.assertEqual(player["variables"], {"bag[potion]": 7, "bag[bomb]": 0, "coins": 0})
