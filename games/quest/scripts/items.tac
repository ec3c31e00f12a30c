# What heroes carry, and what lies about for them to pick up.
enum Item { potion, charm, blade, key, ember, coin }

saved player var coins = 0
saved player var bag: int[Item]  # How many of each.

const PRICE: int[Item] = [10, 30, 40, 0, 0, 0]
const MOST: int[Item] = [5, 2, 1, 0, 0, 0]

message Heal(amount: int)

fn full_health(p: Player) -> int { return hearts + p.bag[charm] }

fn can_buy(p: Player, item: Item) -> bool {
    return PRICE[item] > 0 and p.coins >= PRICE[item] and p.bag[item] < MOST[item]
}

fn give(p: Player, item: Item, amount: int = 1) {
    if item == coin {
        p.coins += amount
    } else if item == key {
        has_key = true
        send Reached(Goal.gate) to match
    } else if item == ember {
        send Reached(Goal.rest) to match
    } else {
        p.bag[item] += amount
        if item == charm { send Heal(full_health(p)) to p.avatar }
    }
}

fn drop_loot(coin_count: int) {
    for i in 0..coin_count { spawn(Coin, position) }
    if chance(0.3) { spawn(Heart, position) }
}

# It springs out, bounces, and can be taken once it has been seen.
object Pickup {
    sheet "sprites/items.json"
    body { size (8, 6), height 10, gravity 0.2, bounce 0.55, friction 0.02 }

    fn reward(taker: Player) { }

    state Bounce {
        run {
            velocity = direction(random(0, 359)) * 0.7
            vz = 2.4
            wait 20
            if is_gap(center) { destroy(self) } else { goto Lie }  # A bat can drop it over a pit.
        }
    }

    state Lie {
        on touch(hero: Hero) {
            reward(hero.player)
            effect "sparkle"
            destroy(self)
        }
    }
}

object Coin : Pickup {
    on spawn { play "coin" }
    fn reward(taker: Player) { give(taker, coin); sound "coin" }
}

object Heart : Pickup {
    on spawn { play "heart" }
    fn reward(taker: Player) { send Heal(1) to taker.avatar }
}

object Ember : Pickup {
    on spawn { play "ember" }
    fn reward(taker: Player) { give(taker, ember); sound "treasure" }
}

# What a hero holds over their head.
object Trophy {
    sheet "sprites/items.json"
    body { ghost, height 1 }
    var item: Item

    state Shown {
        enter { play(item) }
        tick {
            z = approach(z, 22, 2)
            if not owner or not owner.player.line { destroy(self) }
        }
    }
}
