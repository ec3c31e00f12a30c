enum Mood { calm, cross }
message Poke(strength: int)

player var coins = 0
private player var card = 0
world var moods: Mood[2]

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
        attack { damage 1, knockback (2, -1), pause 1, stun 2 }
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

    on Poke(strength) { log "poked by {strength}" }
    on hit(attacker: Hero) { health -= hit_damage; moods[health % 2] = Mood.cross }
    on touch(coin: Coin) {
        if player != none { player.coins += 1 }
        destroy(coin)
    }
}

object Coin {
    body { size (8, 8), gravity 0.5, bounce 0.5 }
    on destroy { effect "dust" }
}

object Lift {
    body { kinematic, one_way }
    var route: Path
    state Sway {
        tick { vx = sin(state_time * 20) }
    }
}

match {
    on join(newcomer) {
        newcomer.card = random(1, 9)
        control(newcomer, spawn(Hero, (24, 32)))
    }
}
