import std

message Hurt(amount: int)

world var fallen = 0

object Creature {
    var health = 3
    on hit { send Hurt(hit_damage) }
    on Hurt(amount) { health -= amount; if health <= 0 { destroy(self) } }
    on destroy {
        fallen += 1
        spawn(Coin, center).velocity = (random(-1.5, 1.5), -3)
    }
}

object Soldier : Creature {
    sheet "sprites/soldier.toml"
    body { gravity 0.3, max_fall 6, step_up 4 }
    var purse = 0

    fn foe() -> Creature {
        for other in nearby(Creature, 28) {
            if other.team != team { return other }
        }
        return none
    }

    state March {
        tick {
            patrol(0.75, turns_at_ledges: purse > 2)
            if in_water { vy = min(vy, 1) }
            if every(10) {
                let target = foe()
                if target { face(target); goto Swing }
            }
        }
    }
    state Swing {
        attack { damage 1, knockback (2, -2), pause 3, invulnerable 20 }
        run { vx = 0; wait until animation_done; goto March }
    }
    state Stagger {
        tick { vx = approach(vx, 0, 0.1) }
        run { wait 20; goto March }
    }

    on hit { super(); goto Stagger }
    on touch(coin: Coin) { purse += 1; destroy(coin) }
}

object Archer : Soldier {
    state March {
        tick {
            patrol(0.5)
            if every(45) {
                let target = nearest(Creature, 160)
                if target and target.team != team and can_see(target) {
                    spawn(Arrow, center).velocity = normalize(target.center - center, 5)
                }
            }
        }
    }
}

object Slime : Creature {
    body { size (12, 8), gravity 0.25, friction 0.2, separation 0.5 }
    var health = 2
    attack body { damage 1, knockback (1, -1), invulnerable 30, repeat 60 }

    state Rest { run { wait random(20, 60); goto Hop } }
    state Hop {
        enter { velocity = (facing * random(0.5, 1.5), -4) }
        on wall { facing = -facing }
        on land { goto Rest }
    }
}

object Bat : Creature {
    body { size (8, 6), top_down, bounce 1 }
    var health = 1
    var heading: fixed

    state Fly {
        tick {
            heading += random(-12.0, 12.0)
            velocity = approach(velocity, direction(heading) * 1.5, 0.1)
        }
    }
}

object Arrow {
    body { size (4, 2), gravity 0.02 }
    attack body { damage 1, knockback (1, 0) }

    state Fly { run { wait 60; destroy(self) } }

    on strike { destroy(self) }
    on tile solid { destroy(self) }
    on tile brick(kind, at) { set_tile(at, empty); destroy(self) }
}

object Coin {
    body { size (6, 6), gravity 0.25, bounce 0.5, friction 0.05 }
    state Lie { run { wait 300; destroy(self) } }
}

object Crate { body { size (14, 14), gravity 0.3, friction 0.5, pushable } }

object Lift {
    body { size (32, 4), kinematic, one_way }
    state Move { tick { vy = wave(now + int(x), 180) * 0.5 } }
}

fn anywhere() -> vec {
    return (random(48, int(level_max.x) - 48), random(0, int(level_max.y) / 128 - 1) * 128 + 48)
}

fn enlist(creature: Creature) {
    creature.team = random(1, 2)
    creature.facing = random(0, 1) * 2 - 1
}

match {
    on level {
        for each in 0..40 { spawn(Crate, anywhere()); spawn(Lift, anywhere() + (0, 24)) }
    }

    state Reinforce {
        tick {
            for each in count(Soldier)..1000 {
                if each % 4 == 0 { enlist(spawn(Archer, anywhere())) } else { enlist(spawn(Soldier, anywhere())) }
            }
            for each in count(Slime)..400 { enlist(spawn(Slime, anywhere())) }
            for each in count(Bat)..300 { enlist(spawn(Bat, anywhere())) }
        }
    }
}
