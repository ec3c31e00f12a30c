layers foes
message Hurt(amount: int)

object Foe {
    sheet "sprites/foes.toml"
    body { size (10, 10), top_down, separation 0.5, layers [foes], mask [default, foes] }
    var kind: Kind
    var health = 1
    var target: Hero

    on spawn { team = 2; health = round(kind.health * exp(clock / 7200.0)); play(kind) }

    state Chase {
        tick {
            if not target or every(30) { target = nearest(Hero) }
            if not target { velocity = (0, 0); return }
            let way = way_to(target)
            velocity = normalize(way, kind.pace)
            facing = sign(way.x)
            if kind == spitter and every(150) and length(way) < 160 {
                spawn(Spit, center).velocity = normalize(way, 1.5)
            }
            if length(way) > 480 and kind != lich { destroy(self) }
        }
    }

    on hit(shot: Shot) { send Hurt(shot.damage) }
    on Hurt(amount) {
        if health <= 0 { return }
        health -= amount
        flash()
        if health > 0 { return }
        kills += 1
        let loot = spawn(Loot, position)
        loot.what = pick(Drop, weight: odds)
        loot.worth = 1 + kind.health / 20
        if kind == splitter { for _i in 0..3 { spawn(Foe, position).kind = bat } }
        destroy(self)
    }
}

object Spit {
    sheet "sprites/shots.toml"
    body { size (6, 6), ghost }
    state Spit { run { wait 180; destroy(self) } }
}

object Loot {
    sheet "sprites/loot.toml"
    body { size (8, 8), ghost }
    var what: Drop
    var worth = 1
    var magnet: Hero

    on spawn { play(what) }
    state Lie { tick { if magnet { velocity = normalize(way_to(magnet), 3) } } }
}
