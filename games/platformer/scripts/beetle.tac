const BEETLE_WALK = 0.5

# It lands on a beetle if its feet were above the beetle's middle a tick ago.
fn is_stomping(hero: Hero) -> bool {
    return hero.vy > 0 and hero.y - hero.vy <= center.y
}

object Beetle {
    sheet "sprites/beetle.json"
    body { gravity 0.35, max_fall 6 }

    var health = 2

    on spawn { team = PESTS }

    state Walk {
        attack body { damage 1, knockback (2.5, -3), pause 3, invulnerable 75, repeat 1 }
        tick {
            if wall_side == facing or ledge_ahead { facing = -facing }
            vx = facing * BEETLE_WALK
        }

        allow strike(hero: Hero) { return not is_stomping(hero) }

        on touch(hero: Hero) {
            if is_stomping(hero) {
                send Stomped to hero
                sound "stomp"
                goto Die
            }
        }
    }

    state Hurt {
        tick { vx = approach(vx, 0, 0.08) }
        run {
            wait 24
            goto Walk
        }
    }

    state Die {
        allow hit(attacker: Object) { return false }
        run {
            vx = 0
            wait until animation_done
            effect "burst"
            destroy(self)
        }
    }

    on hit(attacker: Hero) {
        health -= hit_damage
        sound "hit"
        if health > 0 { goto Hurt }
        goto Die
    }

    on tile water { destroy(self) }
}
