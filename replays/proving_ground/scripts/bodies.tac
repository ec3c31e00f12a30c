object Wanderer {
    body { size (9, 13), gravity 0.3, max_fall 7, friction 0.1, step_up 6, corner_correction 3 }
    var home: vec

    on spawn { home = position }

    state Roam {
        tick {
            if wall_side == facing or chance(0.01) or (ledge_ahead and chance(0.3)) { facing = -facing }
            if chance(0.2) { vx = facing * random(0.3, 2.5) }
            if grounded(within: 4) and chance(0.03) { vy = -random(3.0, 6.0) }
            if chance(0.004) { velocity = direction(random(0, 359)) * random(20, 300) }
            if chance(0.01) { drop_through() }
            if chance(0.01) { ignored_layers = if chance(0.5) then [glass] else [] }
            gravity_scale = if on_ladder or in_water then -0.25 else 1
            note(slope, on_slope)
            note(one_way, ground_tile == one_way)
            note(ladder, on_ladder)
            note(back_wall, on_back_wall)
            note(water, in_water)
            note(ice, ground_tile == ice)
            note(belt, ground_tile == belt)
            note(glass, touching(glass))
            note(ride, ground_object is Cloud)
        }
    }

    on ceiling { note(ceiling) }
    on tile spring { note(spring) }
    on tile hazard { note(hazard); teleport(home) }
    on crush { note(crush); teleport(home) }

    on tile brick(kind, at) {
        note(brick)
        set_tile(at, empty)
        spawn(Mason, at).delay = int(kind.regrows_after)
    }
}

object Mason {
    var delay: int
    state Wait { run { wait delay; set_tile(position, brick); destroy(self) } }
}

object Crate {
    body { size (14, 14), gravity 0.3, friction 0.4, pushable }
    var home: vec
    on spawn { home = position }
    state Rest { tick { note(crate, x != home.x) } }
    on crush { teleport(home) }
}

object Piston {
    body { size (16, 40), kinematic, solid }
    state Pump { tick { vx = cos(state_time * 1.5) * 2.5 } }
}

object Cloud {
    body { size (40, 4), kinematic, one_way }
    state Drift { tick { velocity = rotate((0.8, 0), state_time * 2) } }
}

object Rover {
    body { size (7, 7), top_down, bounce 0.5, friction 0.02, separation 1, corner_correction 2 }
    state Roll { tick { if length(velocity) < 0.5 { velocity = direction(random(0, 359)) * sqrt(random(1, 20)) } } }
}

object Chaser : Rover {
    state Roll {
        tick {
            let prey = nearest(Rover)
            let next = if can_see(prey) then prey.position else path_step(prey.position, limit: 200)
            velocity = direction(angle(next - position))
            note(path, not can_see(prey) and path_length(prey.position, limit: 200) > 0)
        }
    }
}
