bot Rookie {
    difficulty easy
    const CAUTION = 0  # Pixels that it keeps from foes.

    fn choice() -> int { return random(0, player.offers.length - 1) }

    state Go {
        tick {
            if match.state == Camp and every(120) and player.number == 1 { send Begin }
            if player.offers.length > 0 and every(20) { send Choose(choice()) }
            let me = self as Hero
            if not me { return }
            var way = normalize(MIDDLE - position, 0.2) + direction(state_time + hash(player.number) % 360) * 0.3
            let loot = nearest(Loot, 120)
            if loot { way += normalize(way_to(loot)) }
            for foe in nearby(Foe, CAUTION) { way -= normalize(way_to(foe), 1.2) }
            steer(normalize(way))
            if me.health < 40 and every(30) { send Use(0) }
        }
    }
}

bot Kiter : Rookie {
    difficulty hard
    const CAUTION = 36

    fn choice() -> int {
        var best = player.offers
        best.sort(by: damage, descending: true)
        return player.offers.index_of(best[0])
    }
}
