# The first hero to reach the goal wins, and then the level starts again.
const HEROES = 1
const PESTS = 2

player var coins = 0
player var wins = 0
world var winner: Player

message Stomped

match {
    fn bring_in(newcomer: Player) {
        var at = (level_min + level_max) / 2
        let start = nearest(Start)
        if start { at = start.position }
        control(newcomer, spawn(Hero, at + ((newcomer.number - 1) % 4 * -14, 0)))
    }

    on join(newcomer) { bring_in(newcomer) }

    on level {
        winner = none
        for each in players { bring_in(each) }
        goto Race
    }

    state Race {
        tick {
            if winner != none { goto Won }
        }
    }

    state Won {
        run {
            if is_present(winner) { winner.wins += 1 }
            sound "goal"
            wait 4 * tick_rate
            change_level(next_level)
        }
    }
}
