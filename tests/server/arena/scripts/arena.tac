# A small game with one of each thing that the feeds must carry.
player var coins = 0
private player var card = 0
private world var deck = 0
world var joins = 0

object Hero {
    body { size (10, 14), gravity 0.35, max_fall 6 }
    private var secret = 0
    var jumps = 0

    on spawn { secret = random(1000, 2000) }

    state Play {
        tick {
            vx = approach(vx, axis_x * 2.25, 0.4)
            if pressed(jump) and grounded {
                vy = -5
                jumps += 1
                shake(1)
            }
            if pressed(fire) { spawn(Shot, position) }
        }
    }

    on touch(coin: Coin) {
        player.coins += 1
        destroy(coin)
    }
}

object Shot {
    state Fly {
        run {
            vx = random(2, 5)
            wait 20
            destroy(self)
        }
    }
}

object Coin {
    body { size (8, 8) }
    on destroy { shake(2) }
}

object Walker {
    body { size (12, 12), gravity 0.35 }
    state Walk {
        tick {
            if wall_side == facing or chance(0.01) { facing = -facing }
            vx = facing * 0.7
        }
    }
}

object Lift {
    body { size (64, 8), kinematic, one_way }
    state Sway {
        tick { vx = sin(state_time * 2) }
    }
}

# Changes tiles, and has more variables than fit in one packet.
object Digger {
    var diary: int[400]
    state Dig {
        tick {
            diary[random(0, 399)] = random(0, 1000000000)
            if now % 10 == 0 { set_tile(position + (random(0, 5) * 16, 0), if chance(0.5) then solid else empty) }
        }
    }
}

object Mote {
    state Drift {
        tick { velocity = (random(-1.0, 1.0), random(-1.0, 1.0)) }
    }
}

object Stone {}

object NearCrowd {
    on spawn {
        for each in 0..600 { spawn(Mote, position) }
    }
}

object FarCrowd {
    on spawn {
        for each in 0..10000 { spawn(Stone, position) }
    }
}

object Faulty {
    var slots: int[2]
    state Fail {
        tick { slots[now + 2] = 1 }
    }
}

match {
    on join(newcomer) {
        joins += 1
        deck = 777
        newcomer.card = 555
        control(newcomer, spawn(Hero, (64, 150)))
    }

    on level {
        for each in players { control(each, spawn(Hero, (64, 150))) }
    }
}
