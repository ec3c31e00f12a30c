# A saved variable of every kind.
enum Item { potion, key, sword }

saved world var visits = 0
saved world var camp: Level
saved world var spot: vec
saved world var prize = Item.potion
saved player var bag: int[Item]
saved player var luck = 0.5
saved player var pet: Name = "cat"
saved player var times: int[2]

command Earn
command Erase

object Chest {
    saved var is_open = false
    state Shut { tick { if visits > 1 { is_open = true; destroy(self) } } }
}

match {
    on join(p) {
        log "visit {visits} at {spot} for {prize}: {p.bag[Item.potion]} potions, {p.bag[Item.sword]} swords, luck {p.luck}, pet {p.pet}, times {p.times}"
        visits += 1
    }

    on Earn(p) {
        p.bag[Item.potion] += 5
        p.bag[Item.sword] += 1
        p.luck += 0.25
        p.pet = "hen"
        p.times[1] += 3
        spot = (1.5, -2)
        prize = Item.sword
    }

    on Erase(p) { erase_save() }
}
