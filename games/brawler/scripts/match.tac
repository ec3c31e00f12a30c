# The rules: everyone chooses a fighter, and then the last one standing takes each round.
import std

enum Character { suzu, goro }
# Palettes in game.toml, for players who choose alike.
enum Coat(palette: Name) { first("first"), second("second"), third("third"), fourth("fourth") }

option rounds: int from 1 to 5 = 2  # How many a player must win.
option round_seconds: int from 5 to 99 = 60

command Pick(character: Character)
command Ready(character: Character)
command NextRounds
command NextSkill
command Rematch
command ChooseAgain
message KnockedOut

player var character: Character
player var coat: Coat
player var is_ready = false  # For the next match.
player var is_fighting = false  # In this one. Whoever joins during a match watches it.
player var wins = 0
player var corner = 0  # From 0, left to right.

world var round_number = 0
world var fighter_count = 0
world var clock = 0  # Ticks left in the round.
world var winner: Player  # Of the last round, unless it was a draw.
world var is_forfeit = false  # The winner's rivals all left.

fn starts_on_left(p: Player) -> bool { return p.corner * 2 < fighter_count }

match {
    # What the CPU had when it gave up its seat, for the newcomer who joins in that same tick.
    var handed_at = -1
    var handed_character: Character
    var handed_coat: Coat
    var handed_corner = 0
    var handed_wins = 0
    var handed_health = 0
    var handed_place: vec

    fn hand_out_coats() {
        var worn: int[Character]
        for p in players {
            p.coat = Coat(worn[p.character])
            worn[p.character] += 1
        }
    }

    fn clear_stage() {
        for fighter in all(Fighter) { destroy(fighter) }
        for shot in all(Shot) { destroy(shot) }
    }

    fn start_if_ready() {
        if player_count < 2 { return }
        for p in players { if not p.is_ready { return } }
        round_number = 0
        is_forfeit = false
        fighter_count = 0
        for p in players {
            p.is_ready = false
            p.is_fighting = true
            p.wins = 0
            p.best_combo = 0
            p.damage_dealt = 0
            p.corner = fighter_count
            fighter_count += 1
        }
        goto Announcing
    }

    fn bring_in(p: Player) {
        let from_middle = 48 * (2 * p.corner + 1 - fighter_count)
        let place = nearest(Ring).position + (from_middle, 0)
        let fighter = if p.character == suzu then spawn(Suzu, place) as Fighter else spawn(Goro, place) as Fighter
        fighter.facing = -from_middle
        fighter.palette = p.coat.palette
        control(p, fighter)
    }

    fn standing() -> int {
        var total = 0
        for fighter in all(Fighter) { if fighter.health > 0 { total += 1 } }
        return total
    }

    # None, if the best are level.
    fn healthiest() -> Player {
        var best: Player
        var most = 0
        for fighter in all(Fighter) {
            if fighter.health >= most { best = if fighter.health > most then fighter.player else none }
            most = max(most, fighter.health)
        }
        return best
    }

    fn have_all_settled() -> bool {
        for fighter in all(Fighter) {
            if fighter.state != Resting and not (fighter.health == 0 and fighter.state == Down) { return false }
        }
        return true
    }

    fn take_over_from_cpu(p: Player) {
        handed_at = -1
        p.is_fighting = true
        p.character = handed_character
        p.coat = handed_coat
        p.corner = handed_corner
        p.wins = handed_wins
        if handed_health == 0 { return }
        bring_in(p)
        let fighter = p.avatar as Fighter
        fighter.position = handed_place
        fighter.health = handed_health
    }

    on leave(p) {
        if not is_bot(p) or not p.is_fighting { return }
        let fighter = p.avatar as Fighter
        handed_at = now
        handed_character = p.character
        handed_coat = p.coat
        handed_corner = p.corner
        handed_wins = p.wins
        handed_health = if fighter then fighter.health else 0
        if fighter { handed_place = fighter.position }
    }

    on join(p) {
        p.character = if p.number % 2 == 1 then Character.suzu else Character.goro
        if state == Results { goto Choosing }
        if handed_at == now { take_over_from_cpu(p) }
    }

    state Choosing {
        enter {
            clear_stage()
            for p in players { p.is_ready = false; p.is_fighting = false }
        }
        tick { hand_out_coats(); start_if_ready() }
        on Pick(p, character) { if not p.is_ready { p.character = character } }
        on Ready(p, character) { p.character = character; p.is_ready = true }
        on ChooseAgain(p) { p.is_ready = false }
        on NextRounds { rounds = rounds % 5 + 1 }
        on NextSkill { cpu = Skill((int(cpu) + 1) % Skill.length) }
    }

    state Bout {
        tick {
            var present = 0
            var last: Player
            for p in players { if p.is_fighting { present += 1; last = p } }
            if present == 0 { goto Choosing }
            if present == 1 and state != Results {
                winner = last
                winner.wins = rounds
                is_forfeit = true
                sound "victory"
                mark("forfeit")
                goto Results
            }
            if state == Results and not (winner and winner.is_fighting) { goto Choosing }
            for fighter in all(Fighter) { if now >= fighter.combo_ends { fighter.player.combo = 0 } }
        }
    }

    state Announcing : Bout {
        run {
            clear_stage()
            for p in players { if p.is_fighting { bring_in(p) } }
            round_number += 1
            clock = seconds(round_seconds)
            sound "drum"
            wait seconds(1.2)
            goto Fighting
        }
    }

    state Fighting : Bout {
        enter { sound "fight"; mark("fight") }
        tick {
            clock -= 1
            if standing <= 1 { goto Knockout }
            if clock == 0 { goto TimeUp }
        }
        on KnockedOut { sound "knockout"; mark("knockout") }
    }

    # The last blow hangs in the air for a moment.
    state Knockout : Over {
        enter { for fighter in all(Fighter) { fighter.pause = 36; fighter.flash(6) } }
    }

    state TimeUp : Over { enter { sound "fight" } }

    state Verdict : Over {
        run {
            winner = healthiest
            if winner { winner.wins += 1; sound "victory" }
            for fighter in all(Fighter) { send RoundOver(fighter.player == winner) to fighter }
            wait seconds(2)
            if winner and winner.wins >= rounds { goto Results }
            goto Announcing
        }
    }

    state Over : Bout {
        tick { if state != Verdict and state_time > seconds(1.5) and have_all_settled { goto Verdict } }
    }

    state Results : Bout {
        tick {
            hand_out_coats()
            start_if_ready()
            if state_time > seconds(30) { goto Choosing }
        }
        on Rematch(p) { p.is_ready = true }
        on ChooseAgain { goto Choosing }
    }
}
