# The rules: two crews pump water from the wells that they hold, and the first to fill its tank wins.
import std

# The engine keeps a team from hitting itself.
enum Crew(team: int, palette: Name) { neutral(0, "neutral"), red(1, "red"), blue(2, "blue") }

option water_to_win: int from 1 to 9999 = 300  # A well gives one a second.
option minutes: int from 1 to 60 = 6
option countdown: int from 0 to 30 = 3  # Seconds, as is the next.
option respawn: int from 1 to 30 = 3

command Enlist(crew: Crew)  # With `neutral`, whichever crew is short of hands.

message Killed(killer: Player, victim: Player, weapon: Weapon)
message Respawn(p: Player)

player var crew: Crew  # Neutral until they enlist.
player var wish: Crew
player var score = 0
player var kills = 0
player var deaths = 0
player var captures = 0

# Every client has the world's variables, however far it is from what they describe. The HUD and the bots rely on that.
world var water: int[Crew]
world var hands: int[Crew]
world var winner: Crew
world var deadline = 0  # The tick at which the match's present state is due to end.

# The kill feed, oldest first.
const FEED_LINES = 4
world var feed_killer: Player[FEED_LINES]
world var feed_victim: Player[FEED_LINES]
world var feed_weapon: Weapon[FEED_LINES]
world var feed_until: int[FEED_LINES]

object Camp { var crew: Crew }

fn rival(crew: Crew) -> Crew { return if crew == red then Crew.blue else Crew.red }

match {
    on join(p) { hands[neutral] += 1 }
    on leave(p) { hands[p.crew] -= 1 }

    # One who is fighting already changes crew when they next spawn.
    on Enlist(p, crew) {
        p.wish = crew
        if not p.avatar { deploy(p) }
    }

    on Respawn(p) { deploy(p) }

    fn assign_crew(p: Player) {
        hands[p.crew] -= 1
        if p.wish != neutral {
            p.crew = p.wish
        } else if p.crew == neutral or hands[p.crew] > hands[rival(p.crew)] {
            p.crew = if hands[red] <= hands[blue] then Crew.red else Crew.blue
        }
        hands[p.crew] += 1
    }

    # The match does this, as a client may be too far from its camp to have been sent it.
    fn deploy(p: Player) {
        assign_crew(p)
        destroy(p.avatar)
        for camp in all(Camp) {
            if camp.crew != p.crew { continue }
            let place = direction(137.5 * p.number) * 8 * sqrt(p.number - 1)  # Like seeds in a sunflower.
            control(p, spawn(Soldier, camp.position + place))
            return
        }
    }

    on Killed(killer, victim, weapon) {
        victim.deaths += 1
        if killer.is_present and killer.crew != victim.crew {
            killer.kills += 1
            killer.score += 1
        }
        for line in 1..FEED_LINES {
            feed_killer[line - 1] = feed_killer[line]
            feed_victim[line - 1] = feed_victim[line]
            feed_weapon[line - 1] = feed_weapon[line]
            feed_until[line - 1] = feed_until[line]
        }
        feed_killer[FEED_LINES - 1] = killer
        feed_victim[FEED_LINES - 1] = victim
        feed_weapon[FEED_LINES - 1] = weapon
        feed_until[FEED_LINES - 1] = now + seconds(5)
    }

    state Muster {
        run {
            wait until hands[red] + hands[blue] > 0
            deadline = now + seconds(30)
            wait until hands[neutral] == 0 or now >= deadline
            goto Countdown
        }
    }

    state Countdown {
        enter {
            water = [0, 0, 0]
            winner = neutral
            deadline = now + seconds(countdown)
            for p in players {
                p.score = 0; p.kills = 0; p.deaths = 0; p.captures = 0
                if p.crew != neutral { deploy(p) }
            }
        }
        run {
            while now < deadline { sound "count"; wait seconds(1) }
            goto Battle
        }
    }

    state Battle {
        enter { deadline = now + seconds(60 * minutes); sound "go" }
        tick {
            if not every(seconds(1)) { return }
            for well in all(Well) {
                let crew = held_by[well.site]
                if crew != neutral { water[crew] = min(water[crew] + 1, water_to_win) }
            }
            if max(water[red], water[blue]) >= water_to_win or now >= deadline { goto Results }
        }
    }

    state Results {
        enter {
            if water[red] > water[blue] { winner = red }
            if water[blue] > water[red] { winner = blue }
            deadline = now + seconds(12)
            sound "finish"
        }
        run {
            wait until now >= deadline
            change_level(next_level)
            wait 1
            goto Countdown
        }
    }
}
