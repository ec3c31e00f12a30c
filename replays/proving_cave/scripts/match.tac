option horde: int from 0 to 5000 = 400
option run_seconds: int from 1 to 1800 = 300
option pace: int from 1 to 100 = 1  # Multiplies how many foes come, and how early.

command Begin
command Buy(perk: Perk)
command Choose(index: int from 0 to 2)
command Rename(title: string[12])
message Finished(record: Record)

const FIRST_WEAPONS: Up[4] = [wand, storm, axe, boomerang]  # By seat.
const RESERVED: string[12][2] = ["", "Nobody"]

world var clock = 0
world var xp = 0
world var tier = 1
world var kills = 0
world var banner: string[40]
saved world var records: list[Record, 3]

fn anyone_choosing() -> bool {
    for p in players { if p.offers.length > 0 { return true } }
    return false
}

fn announce(words: string[40], ticks: int) {
    banner = words
    wait ticks
    banner = ""
}

match {
    fn add_hero(p: Player) {
        for up in Up { p.rank[up] = int(up == FIRST_WEAPONS[p.number - 1]) }
        p.bag = [Slot(potion, count: 2)]
        control(p, spawn(Hero, MIDDLE + (12 * p.number - 30, 0)))
    }

    fn reinforce(hero: Hero) {
        let at = cell_center(hero.position + direction(random(0, 359)) * 200) + (0, 5)
        let is_inside = at.x > 0 and at.y > 0 and at.x < level_max.x and at.y < level_max.y
        if count(Foe) >= horde or not is_inside or is_solid(tile_at(at)) { return }
        spawn(Foe, at).kind = pick(Kind, weight: if seconds(it.from_second) <= clock * pace then it.odds else 0)
    }

    on generate "cave" { if state != Camp { dig_cave() } }

    on Finished(record) {
        if records.length == records.capacity {
            if records[records.length - 1].ticks >= record.ticks { return }
            records.pop()
        }
        records.push(record)
        records.sort(by: name)  # The next sort leaves those that lasted as long in this order.
        records.sort(by: ticks, descending: true)
    }

    state Camp {
        pauses
        on Buy(p, perk) { if p.gold >= price(p, perk) { p.gold -= price(p, perk); p.perks[perk] += 1 } }
        on Rename(p, title) { if not RESERVED.contains(title) { p.title = title } }
        on Begin { goto Digging }
    }

    state Digging {
        enter { clock = 0; xp = 0; tier = 1; kills = 0; change_level("cave") }
        on level { for p in players { add_hero(p) } goto Ready }
    }

    state Playing { on join(p) { add_hero(p) } }

    state Ready : Playing {
        pauses
        run {
            for n in 1..4 backwards { announce("Cave {cave_seed} in {n}", 10) }
            goto Run
        }
    }

    state Run : Playing {
        tick {
            clock += 1
            if clock % 20 == 1 { draw_minimap() }
            if clock % max(1, 12 - clock / 600) == 0 { for hero in all(Hero) { for _i in 0..pace { reinforce(hero) } } }
            if clock == seconds(run_seconds - 40) { spawn(Foe, MIDDLE).kind = lich }
            var standing = 0
            for hero in all(Hero) { standing += int(hero.state == Play) }
            if standing == 0 or clock >= seconds(run_seconds) { goto Over }
            if xp >= xp_for(tier) { goto LevelUp }
        }
    }

    state LevelUp : Playing {
        pauses
        enter {
            xp -= xp_for(tier)
            tier += 1
            for p in players { p.offers = sample(Up, 3, weight: p.rank[it] < MAX_RANK) }
        }
        tick { if not anyone_choosing() { goto Run } }
        on Choose(p, index) {
            if index >= p.offers.length { return }
            let up = p.offers[index]
            p.offers.clear()
            p.rank[up] += 1
            let hero = p.avatar as Hero
            if hero and up == heart { hero.max_health += 20; hero.health += 20 }
        }
    }

    state Over {
        pauses
        enter { for p in players { send Finished(Record(p.title, clock, kills)) } }
        run { announce("{kills} slain", 60); goto Camp }
    }
}
