# The quest as a whole: what the party has done, who joins it, and how it ends.
import std

const HEROES = 1  # Teams.
const MONSTERS = 2

const SQUARE = (328, 208)  # Before the beacon, in the village.

layers gaps  # Pits and water. They stop monsters, but not heroes, who had better jump.

enum Goal { elder, key, gate, warden, ember, rest }

option hearts: int from 1 to 9 = 5  # tactus-server games/quest --option hearts=3

# `saved` variables outlast the match. The party shares the world's, and each player's come back when they do.
saved world var goal = Goal.elder
saved world var has_key = false
saved world var play_time = 0

saved player var room: Level = "Village"
saved player var entrance: vec
saved player var monsters_beaten = 0
saved player var tumbles = 0

player var has_begun = false
player var sees_results = false

# Commands come from the buttons in screens/, or from a bot. Anyone can send one at any time, so each handler checks.
command Continue
command NewGame
command Explore

message Reached(next: Goal)
message Rejoice

object Start { }

match {
    var counted_until = 0

    fn bring_in(p: Player) {
        let start = nearest(Start)
        control(p, spawn(Hero, if start then start.position + beside(p) else level_max / 2))
    }

    fn beside(p: Player) -> vec { return ([0, 16, -16, 32][p.number - 1], 0) }

    # Everyone arrives in the village, where the title screen cannot get them killed. This takes them back to their room.
    fn begin(p: Player) {
        if not p.has_begun and p.entrance != (0, 0) { p.avatar.travel(p.room, p.entrance) }
        p.has_begun = true
    }

    on join(p) {
        bring_in(p)
        for other in players {
            if other.has_begun and other.shares_machine(p) { begin(p) }  # Their title screen has gone already.
        }
    }

    on level {
        for p in players {
            p.sees_results = false
            bring_in(p)
        }
        goto Questing
    }

    # The players at one machine share a title screen.
    on Continue(p) {
        for other in players {
            if other.shares_machine(p) { begin(other) }
        }
    }

    # A guest erases only their own hero. The host's first player also starts the story again, with those beside them.
    on NewGame(p) {
        var restarts = p.is_host
        for other in players {
            if other.is_host and other.number < p.number { restarts = false }
        }
        for other in players {
            if other == p or (restarts and other.is_host) { erase_player(other) }
            if other.shares_machine(p) { begin(other) }
        }
        if restarts {
            erase_world()
            counted_until = now
            change_level("Village")
        } else {
            destroy(p.avatar)
            bring_in(p)
        }
    }

    on Explore(p) { p.sees_results = false }

    on Reached(next) {
        if next <= goal { return }
        goal = next
        play_time += now - counted_until  # Not every tick, or there would always be something new to save.
        counted_until = now
        save_game()
        if goal == rest { goto Ending }
    }

    state Questing { }

    state Ending {
        run {
            for p in players { send Rejoice to p.avatar }
            wait seconds(2)
            for p in players { p.avatar.travel("Village", SQUARE + beside(p)) }
            wait seconds(1)
            for beacon in all(Beacon) { send Rejoice to beacon }
            sound "victory"
            wait seconds(3)
            for p in players { p.sees_results = true }
            goto Questing
        }
    }
}
