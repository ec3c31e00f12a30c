object Main {
    sheet "sprites/hero.toml"
    body { gravity 0.3 }
    var hits: int = 0

    state Swing {
        enter { play "swing" }
        tick { vx = 1 }
    }

    on touch(other: Main) { hits += 1 }
}

match {
    on join(p) { control(p, spawn(Main, (24, 32))) }
}
