# With no bot of its own, the game is played by the engine's, which changes its input about four times a second.
const RUN = 2.7
const JUMP = 7.7

object Hero {
    sheet "sprites/hero.json"
    body { gravity 0.5, max_fall 7 }

    state Moving {
        tick {
            vx = approach(vx, axis_x * RUN, if grounded then 0.6 else 0.35)
            facing = sign(axis_x)
            if pressed(jump, within: 5) and grounded {
                consume(jump)
                goto Jump
            }
        }
    }

    state Idle : Moving {
        tick {
            if not grounded { goto Fall }
            if vx != 0 { goto Run }
        }
    }

    state Run : Moving {
        tick {
            if not grounded { goto Fall }
            if vx == 0 { goto Idle }
        }
    }

    state Jump : Moving {
        enter { vy = -JUMP }
        tick { if vy >= 0 { goto Fall } }
    }

    state Fall : Moving {
        tick { if grounded { goto Idle } }
    }

    start Idle
}

match {
    on join(newcomer) { control(newcomer, spawn(Hero, (32 + newcomer.number * 37 % 400, 60))) }
}
