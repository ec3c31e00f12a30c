enum Mood { calm, cross }
message Poke(strength: int)

command Buy(mood: Mood, count: int from 1 to 9)
option prize: int from 1 to 9 = 1

saved player var coins = 0
player var line: Text
private player var card = 0
saved world var moods: Mood[2]
saved world var camp: vec
saved world var last: Level

object Hero {
    sheet "sprites/hero.toml"
    body { gravity 0.3, separation 1 }
    var health = 3
    var rival: Hero

    state Walk {
        tick {
            vx = axis_x * 2
            rival = nearest(Hero)
            if state_time > 1 { goto Swing }
        }
    }

    state Swing {
        attack { damage 1, knockback (2, -1), pause 1, stun 2, compensated }
        allow hit(attacker) { return attacker is Hero }
        run {
            sound "coin"
            set_tile(position + (16, -16), ice)
            spawn(Coin, position + (0, -24))
            wait 3
            if rival { send Poke(2) to rival }
            goto Walk
        }
    }

    on Buy(buyer, mood, count) {
        buyer.line = text("paid", coins: count, mood: mood)
        palette = "blue"
        if count > 4 { travel(Level.second, (8, 8)) }
    }

    on Poke(strength) { log "poked by {strength}" }
    on hit(attacker: Hero) { health -= hit_damage; moods[health % 2] = Mood.cross }
    on touch(coin: Coin) {
        if player != none { player.coins += prize }
        destroy(coin)
    }
}

object Coin {
    body { size (8, 8), height 4, gravity 0.5, bounce 0.5, roams }
    saved var is_taken = false
    on spawn { vz = 1 }
    on destroy { is_taken = true; effect "dust" }
}

object Lift {
    body { kinematic, one_way }
    var route: Path
    state Sway {
        tick { vx = sin(state_time * 20) }
    }
}

match {
    on spawn { spawn(Miner, (0, 0)) }
    on Rename(who, name, slot) { who.title = name; best = [slot] }
    on join(newcomer) {
        newcomer.card = random(1, 9)
        control(newcomer, spawn(Hero, (24, 32)))
    }
}
