const FLOOR_SPACING = 128  # Pixels.

object Walker {
    sheet "sprites/walker.toml"
    body { size (12, 14), gravity 0.25, max_fall 6 }

    var until_jump: int
    var touches: int

    state Walk {
        tick {
            if wall_side != 0 { facing = -facing }
            vx = facing
            until_jump -= 1
            if until_jump < 0 {
                until_jump = 119
                if grounded { vy = -4.5 }
                # One that has fallen out of the bottom comes back in at the top, so the crowd stays even.
                if y > level_max.y { teleport((clamp(x, 32, level_max.x - 32), 16)) }
            }
        }
    }

    on touch(other: Walker) { touches += 1 }
}

# A level's one object, which says how many walkers it has.
object Crowd {
    var size: int
}

match {
    on level {
        let crowd = nearest(Crowd)
        let floors = int(level_max.y) / FLOOR_SPACING
        for index in 0..crowd.size {
            let walker = spawn(Walker, (random(32, int(level_max.x) - 32), (index % floors + 1) * FLOOR_SPACING - 56))
            walker.facing = random(0, 1) * 2 - 1
            walker.until_jump = random(0, 119)
        }
        destroy(crowd)
    }
}
