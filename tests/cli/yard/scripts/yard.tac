# A small game for the tests, which change it by replacing text.
const JUMP = 5

player var coins = 0

match {
    on join(newcomer) { control(newcomer, spawn(Hero, nearest(Start).position)) }
    on level {
        for each in players { control(each, spawn(Hero, nearest(Start).position)) }
    }
}

object Start {}

object Coin {
    body { size (8, 8) }
    var worth = 1
}

object Hero {
    body { size (10, 14), gravity 0.5 }
    var jumps = 0
    var luck = 0

    state Walk {
        tick {
            vx = axis_x * 2
            if pressed(jump) and grounded { goto Crouch }
        }
    }

    state Crouch {
        enter { goto Jump }
    }

    state Jump {
        enter {
            vy = -JUMP
            jumps += 1
        }
        tick {
            if grounded { goto Walk }
        }
    }

    on touch(coin: Coin) {
        player.coins += coin.worth
        luck = random(1, 1000000)
        destroy(coin)
    }
}
