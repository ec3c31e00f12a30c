import std

const SPEED = 1.75  # Pixels per tick, at 60 ticks a second.
const JUMP = 6

player var coins = 0

object Hero {
    sheet "sprites/hero.json"
    body { gravity 0.3, max_fall 6 }

    state Play {
        tick {
            walk(SPEED, acceleration: 0.3)
            if try_jump(jump, JUMP) { sound "jump" }
            cut_jump(jump)
            if not grounded { play "air" } else if vx != 0 { play "walk" } else { play "idle" }
        }
    }

    on touch(coin: Coin) {
        player.coins += 1
        sound "coin"
        destroy(coin)
    }
}

# levels/garden.tmx places these, by their classes.
object Coin { sheet "sprites/coin.json" }
object Start { }

fn add_hero(p: Player) {
    let hero = spawn(Hero, nearest(Start).position)
    if p.number % 2 == 0 { hero.palette = "red" }
    control(p, hero)
}

match {
    on join(p) { add_hero(p) }
    on level { for p in players { add_hero(p) } }

    # Once the coins are gone, the level starts again.
    state Collect {
        run {
            wait seconds(1)
            wait until count(Coin) == 0
            wait seconds(1)
            change_level(next_level)
            goto Collect
        }
    }
}
