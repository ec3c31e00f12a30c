# Heads for the goal, fights what is in the way, and wanders when it is stuck.
bot Runner {
    var way = 1
    var furthest: fixed
    var stuck_for = 0

    fn pursue() {
        steer((way, if on_ladder then -1 else 0))
        let pest = nearest(Beetle, 30)
        if pest and sign(pest.x - x) == way and now % 8 == 0 { press(attack) }
    }

    fn should_jump() -> bool {
        let spikes = is_hazard(tile_at(position + (way * 18, -4)))
        return (grounded and (wall_side == way or ledge_ahead or spikes or chance(0.01))) or in_water
    }

    state Think {
        run {
            wait random(5, 40)
            goto Go
        }
    }

    state Go {
        tick {
            pursue()
            stuck_for += 1
            if x > furthest + 16 {
                furthest = x
                stuck_for = 0
            }
            if stuck_for > 120 {
                way = if way > 0 and chance(0.7) then -1 else 1
                furthest = x
                stuck_for = random(0, 90)
            }
            if should_jump() { goto Leap }
        }
    }

    state Leap {
        tick {
            pursue()
            press(jump)
        }
        run {
            wait random(14, 24)
            goto Go
        }
    }
}
