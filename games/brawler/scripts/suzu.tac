# Suzu is quick, jumps high, and wins with long combos.

object Suzu : Fighter {
    sheet "sprites/suzu.toml"
    const WALK_SPEED = 1.8
    const JUMP_SPEED = 6.8

    fn shoot() { spawn(Foxfire, position + (22 * facing, -22)).facing = facing }

    state Light { attack { damage 4, knockback (1.6, 0), pause 6, stun 15 } }
    state Follow { attack { damage 6, knockback (2, 0), pause 7, stun 19 } }
    state Heavy { attack { damage 11, knockback (2.4, 0), pause 10, stun 22 } }
    state Low { attack { damage 9, knockback (1.2, -3), pause 8 } }
    state Air { attack { damage 8, knockback (1.6, 0), pause 8, stun 22 } }

    # Rising Crane: a somersault kick that nothing can hit as it starts. It is wide open on the way down.
    state Special {
        attack { damage 15, guard_damage 3, knockback (1.8, -7), pause 12 }
        allow hit { return is_fair_game and state_time > 10 }
        on event "leap" { velocity = (1.6 * facing, -6.4); effect "dust" }
        on land { vx = 0; goto Land }
    }
}

object Foxfire : Shot {
    attack body { damage 10, guard_damage 2, knockback (2.6, 0), pause 7, stun 18 }
    on spawn { play "foxfire"; sound "foxfire"; vx = 3.8 * facing }
}
