# Every player has something new to save in every tick.
saved player var coins = 0
saved player var bag: int[19]

object Hero {
    state Earn { tick { player.coins += 1 } }
}

match {
    on join(p) { control(p, spawn(Hero, (50, 50))) }
}
