player var rank: int[Up]
player var bag: list[Slot, 4]
private player var offers: list[Up, 3]
saved player var title: string[12] = "Nobody"
saved player var gold = 0
saved player var perks: int[Perk]

command Use(index: int from 0 to 3)

fn power(p: Player, up: Up) -> int {
    return up.damage * (100 + 25 * max(p.rank[up] - 1, 0) + 10 * p.rank[might] + 10 * p.perks[Perk.power]) / 100
}

fn stow(p: Player, item: Drop) {
    for i in 0..p.bag.length { if p.bag[i].item == item { p.bag[i].count += 1; return } }
    p.bag.push(Slot(item))
    p.bag.sort(by: item)
}

object Hero {
    sheet "sprites/hero.toml"
    body { size (10, 10), top_down, corner_correction 4, mask [default] }
    var health = 100
    var max_health = 100
    var timers: int[Up]
    var heading = (1, 0)

    on spawn { team = 1; max_health = 100 + 20 * player.perks[vigour]; health = max_health }

    fn shoot(up: Up, way: vec) -> Shot {
        let shot = spawn(Shot, center)
        shot.up = up
        shot.damage = power(player, up)
        shot.velocity = way * up.speed
        return shot
    }

    fn strike_some(damage: int, most: int) {
        var targets: list[Foe, 32]
        for foe in nearby(Foe, 160) { if targets.length < targets.capacity { targets.push(foe) } }
        shuffle(targets)
        for _i in 0..min(most, targets.length) { send Hurt(damage) to targets.pop() }
    }

    fn fire(up: Up) {
        let foe = nearest(Foe, 220)
        let way = if foe then normalize(way_to(foe)) else heading
        let n = 1 + player.rank[up] / 2
        switch up {
            wand, bomb, boomerang { for i in 0..n { shoot(up, rotate(way, 12 * i)) } }
            knife { for i in 0..n { shoot(up, rotate(heading, 6 * i)) } }
            axe { for _i in 0..n { shoot(up, direction(-90 + random(-30, 30))) } }
            garlic { for near in nearby(Foe, 30 + 6 * player.rank[up]) { send Hurt(power(player, up)) to near } }
            orbit { for i in 0..n + 1 { shoot(up, way).phase = 360 * i / (n + 1) } }
            storm { strike_some(power(player, up), n) }
            might, haste, boots, heart { }
        }
    }

    fn wound(amount: int) {
        if invulnerable > 0 { return }
        health = max(0, health - amount)
        invulnerable = 20
        if health == 0 { goto Down }
    }

    state Play {
        tick {
            velocity = stick * (1.3 + 0.15 * player.rank[boots]) * if in_water then 0.5 else 1
            if stick != (0, 0) { heading = normalize(stick); facing = sign(vx) }
            for up in Up {
                if player.rank[up] == 0 or up.cooldown == 0 { continue }
                timers[up] -= 1
                if timers[up] <= 0 { timers[up] = up.cooldown * (100 - 8 * player.rank[haste]) / 100; fire(up) }
            }
            for loot in nearby(Loot, 48) { loot.magnet = self }
        }
        on touch(foe: Foe) { wound(foe.kind.bite) }
        on touch(spit: Spit) { destroy(spit); wound(6) }
        on touch(loot: Loot) {
            switch loot.what {
                gem { xp += loot.worth }
                coin { player.gold += 1 + player.perks[greed] }
                else { stow(player, loot.what) }
            }
            destroy(loot)
        }
        on Use(p, index) {
            if index >= p.bag.length { return }
            if p.bag[index].item == potion { health = min(max_health, health + 40) }
            else { for foe in nearby(Foe, 260) { send Hurt(200) to foe } }
            p.bag[index].count -= 1
            if p.bag[index].count == 0 { p.bag.remove(index) }
        }
    }

    state Down {
        enter { velocity = (0, 0) }
        on touch(friend: Hero) { if friend.state == Play { health = max_health / 2; invulnerable = 120; goto Play } }
    }
}

object Shot {
    sheet "sprites/shots.toml"
    body { size (10, 10), offset (0, 5), ghost }
    attack body { repeat 30 }
    var up: Up
    var damage = 0
    var hits = 0
    var phase = 0

    on spawn { play(up.art) }
    state Fly {
        tick {
            switch up {
                axe { vy += 0.12 }
                boomerang { if owner { velocity += normalize(way_to(owner), 0.1) } }
                orbit { if owner { velocity = owner.center + direction(phase + 4 * state_time) * 40 - position } }
                else { }
            }
        }
        run { wait up.life; destroy(self) }
        on strike { hits += 1; if hits >= up.pierce { destroy(self) } }
    }
    on destroy { if up == bomb { for foe in nearby(Foe, 40) { send Hurt(damage) to foe } } }
}
