# The debugger's tests find their lines by the text in them.
import std

enum Item { potion, key }
struct Slot { item: Item, count: int = 1 }

world var rounds = 0
world var rock: bool[4][70]
player var coins = 0
player var bag: list[Slot, 12]

fn total(slots: list[Slot, 12], bonus: int) -> int {
    var sum = bonus
    for slot in slots {
        sum += slot.count
    }
    return sum
}

fn blink(ticks: int) {
    hidden = true
    wait ticks
    hidden = false
}

object Start { }

object Coin {
    var worth = 1
    body { size (8, 8), ghost }

    fn polish(amount: int) {
        let doubled = amount * 2
        worth += doubled
    }

    state Idle {
        tick { rounds += 0 }
        run {
            let pause = 3
            for turn in 0..2 {
                blink(pause + turn)
                log "blinked {turn}"
            }
            wait 100
            goto Dull
        }
    }
    state Dull { }
}

object Hero {
    var health = 3
    var name: string[8] = "Zoë"
    body { size (12, 14), gravity 0.35, max_fall 6 }

    on spawn { health = 5 }

    state Walk {
        tick {
            walk(1, acceleration: 0.5)
            if state_time == 10 {
                player.bag.push(Slot(key, 2))
                let carried = total(player.bag, 40)
                player.coins = carried
                nearest(Coin).polish(3)
            }
            if state_time == 20 { health -= 1; rock[2][66] = true }
            if pressed(use) { health = 10 / (health - 4) }
        }
    }
}

bot Walker { state Go { tick { steer((1, 0)) } } }

match {
    on join(p) { control(p, spawn(Hero, nearest(Start).position)) }
}
