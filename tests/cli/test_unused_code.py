"""`tactus check` warns of code that nothing uses, and of nothing else."""
from yard_case import YardTest

SCRIPT = """import std
import "../library/tools.tac"
const IS_HARD = false
world var idle_world = 0
world var shown = 0
saved world var kept = 0
player var tested = 0
fn idle_loop(n: int) -> int { return idle_loop(n - 1) }
fn _later() { }
fn only_when_hard() { }
object Foe {
    var idle_speed = 1
    var health = 1
    var read_by_other = 1
    fn idle_member() { }
    fn reward() -> int { return 1 }
    state Walk : Alive {
        tick {
            let idle_local = 3
            let logged = reward()
            log "{logged}"
            if IS_HARD { only_when_hard(); goto Rage }
            if state == IdleNap or in_state(IdleDream) { vx = 1 }
            if vx > 0 { var idle_twin = 1 }
            if vx < 0 { var idle_twin = 1; vx = idle_twin }
        }
    }
    state Alive { }
    state Rage { }
    state Flee { }
    state IdleNap { tick { goto IdleDream } }
    state IdleDream { tick { goto IdleNap } }
}
object Bat : Foe {
    start Hang
    fn reward() -> int { return health }
    state Hang { on touch(other: Foe) { vx = other.read_by_other; goto Flee } }
}
object Cart { var idle_speed = 1; on spawn { vx = idle_speed } }
"""

COPIES = """struct Slot { count: int }
world var bag: list[Slot, 4]
fn _add(slots: list[Slot, 4]) { if slots.length < 4 { slots.push(Slot(1)) } }
fn _use(slot: Slot) { slot.count -= 1 }
fn _empty(slots: list[Slot, 4]) { for i in 0..slots.length { slots[i].count = 0 } }
fn _first() { var slot = bag[0]; slot.count = 2 }
fn _used(slot: Slot) -> Slot { slot.count -= 1; return slot }
fn _stored() { var slot = bag[0]; slot.count = 2; bag[0] = slot }
fn _drain(slots: list[Slot, 4]) { while slots.length > 0 { log "{slots[0].count}"; slots.remove(0) } }
fn _last(slots: list[Slot, 4]) -> Slot { return slots.pop() }
fn _found(slot: Slot) -> int { for i in 0..4 { if i == 2 { slot.count = i; break } }; return slot.count }
fn _counted(count: int) { count += 1 }
"""


class UnusedCode(YardTest):
    def test_only_what_nothing_uses_is_warned_of(self):
        self.write("yard/scripts/more.tac", SCRIPT)
        self.write("yard/library/tools.tac", "fn spare() { let unread = 1 }")
        self.write("yard/screens/hud.toml", '[screens.hud]\ntext = "{world.shown}"\n')
        self.write("yard/tests/one.scenario", "wait 1\nexpect player.tested == 0\n")
        self.edit("var worth = 1", "var worth = 1; var set_by_map = 0")
        self.edit('x="300" y="128">',
                  'x="300" y="128"><properties><property name="Set_By_Map" value="2"/></properties>',
                  "levels/yard.tmx")
        problems = self.json("check", self.game)["problems"]
        self.assertEqual([(each["line"], each["message"].split(";")[0]) for each in problems], [
            (4, "the variable 'idle_world' is never used"),
            (8, "the fn 'idle_loop' is never called"),
            (12, "the variable 'idle_speed' is never used"),
            (15, "the fn 'idle_member' is never called"),
            (19, "the variable 'idle_local' is never used"),
            (24, "the variable 'idle_twin' is never used"),
            (31, "the state 'IdleNap' is never reached"),
            (32, "the state 'IdleDream' is never reached")])

    def test_a_change_to_a_copy_is_warned_of_unless_something_reads_it(self):
        self.write("yard/scripts/more.tac", COPIES)
        problems = self.json("check", self.game)["problems"]
        self.assertEqual([(each["line"], each["message"].split(",")[0]) for each in problems], [
            (3, "the variable 'slots' is a copy"),
            (4, "the variable 'slot' is a copy"),
            (5, "the variable 'slots' is a copy"),
            (6, "the variable 'slot' is a copy")])
