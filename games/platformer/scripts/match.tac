# The rules. Everyone is on one side: they share their flags and gems, and one hero at the star clears the level for all.
import std

const HEROES = 1  # Teams. Nothing hits its own.
const FOES = 2
const LAST_LEVEL = Level.roost

# One for each seat. Each is a palette in game.toml.
enum Coat { red, snow, slate, gold, rose, moss, plum, cocoa }
const PALETTES: Name[8] = ["red", "snow", "slate", "gold", "rose", "moss", "plum", "cocoa"]

player var coat: Coat
player var has_moved = false  # The title stays up until then.
player var coins = 0
player var foes = 0
player var falls = 0

world var checkpoint: vec
world var gems = 0
world var clock = 0  # Ticks of play since the first level began.

message Cleared
command PlayAgain

match {
    fn bring_in(p: Player) {
        let seat = p.number - 1
        let start = nearest(Start)
        let has_room = start and start.position == checkpoint  # A flag may stand at the edge of a drop.
        let hero = spawn(Hero, checkpoint + (if has_room then seat % 4 * -16 + seat / 4 * -8 else 0, 0))
        hero.palette = PALETTES[seat]
        p.coat = Coat(seat)
        control(p, hero)
    }

    fn start_again() {
        gems = 0
        clock = 0
        for p in players {
            p.coins = 0
            p.foes = 0
            p.falls = 0
        }
        change_level(next_level)
    }

    on join(p) { bring_in(p) }

    on level {
        let start = nearest(Start)
        checkpoint = if start then start.position else (level_min + level_max) / 2
        for p in players { bring_in(p) }
        goto Opening
    }

    # The level's name is shown.
    state Opening : Playing {
        run {
            wait seconds(2.5)
            goto Playing
        }
    }

    state Playing {
        tick { if player_count > 0 { clock += 1 } }
        on Cleared { goto Cheering }
    }

    state Cheering {
        run {
            sound "goal"
            wait seconds(3)
            if level == LAST_LEVEL { goto Results }
            change_level(next_level)
        }
    }

    state Results {
        run {
            wait seconds(30)
            start_again()
        }
        on PlayAgain { if state_time > seconds(1) { start_again() } }
    }
}
