# Goro is slow, but he reaches further and hits harder, and his throw is his best move.

object Goro : Fighter {
    sheet "sprites/goro.toml"
    const WALK_SPEED = 1.15
    const JUMP_SPEED = 6.1
    const SPECIAL_MOTION = 214  # Down, down and back, back.
    const GRAB_RANGE = 50
    const THROW_DAMAGE = 22
    const THROW_LAUNCH = (1.5, -3.5)
    const CHARGE_BEGINS = 2  # Frames of the action "special".
    const CHARGE_ENDS = 5

    body { size (36, 44) }

    fn shoot() { spawn(Quake, position + (26 * facing, -1)).facing = facing }

    state Light { attack { damage 6, knockback (1.8, 0), pause 7, stun 18 } }
    state Follow { attack { damage 8, knockback (2.2, 0), pause 9, stun 24 } }
    state Heavy { attack { damage 16, knockback (2.6, 0), pause 12, stun 24 } }
    state Low { attack { damage 13, knockback (1, -6.5), pause 10 } }
    state Air { attack { damage 11, knockback (2, 0), pause 10, stun 22 } }

    # Bull Rush: a charge that shrugs off the first hit.
    state Special {
        attack { damage 15, guard_damage 3, knockback (4.5, -4), pause 12 }
        tick {
            if frame >= CHARGE_BEGINS and frame <= CHARGE_ENDS and not has_connected {
                vx = 4.6 * facing
                if every(5) { effect("dust", (-12, 0)) }
            }
        }
        on strike { has_connected = true; vx = facing }
        on hit(attacker) {
            take_hit(fighter_behind(attacker))
            if hits_taken > 1 or frame > CHARGE_ENDS or health == 0 { stagger() }
            velocity = (0, 0)
            stun = 0
        }
    }
}

# It runs along the floor, and trips whoever does not jump or guard.
object Quake : Shot {
    attack body { damage 11, guard_damage 2, knockback (1.5, -4.5), pause 7 }
    on spawn { play "quake"; sound "quake"; shake(3); vx = 2.6 * facing }
}
