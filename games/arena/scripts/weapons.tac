# The gun and what it fires. They belong to the player, so a shot leaves the barrel on the frame of the click. Whether
# it hits is the server's word, which it gives by where the shooter saw the target.
enum Weapon(reload_ticks: int, ammo: int, held: Action, stocked: Action) {
    carbine(9, 0, "carbine", "carbine")  # It never runs out.
    scatter(38, 10, "scatter", "scatter")
    rail(55, 6, "rail", "rail")
    launcher(50, 5, "launcher", "launcher")
    barrel(0, 0, "carbine", "empty")  # Nobody carries one, but the kill feed names it.
}

object Gun {
    const RAIL_RANGE = 320
    const RAIL_DAMAGE = 80

    sheet "sprites/gun.json"
    body { ghost, mask [default] }

    var weapon = Weapon.carbine
    var ammo = 0

    fn load(kind: Weapon) { weapon = kind; ammo = kind.ammo }

    # A sprite that faces left is mirrored first, so it has half a turn less to go.
    fn turn_to_aim() {
        facing = sign(aim.x - x)
        rotation = round(angle((aim - position) * facing))
    }

    fn muzzle() -> vec { return ray(position, position + normalize(aim - position, 10)) }
    fn heading() -> fixed { return angle(aim - position) }

    fn launch(shot: Shot, degrees: fixed, speed: fixed) {
        shot.velocity = direction(degrees) * speed
        shot.shooter = player
        shot.weapon = weapon
    }

    # The rail arrives at once, so it is a line and not an attack.
    fn fire_rail() {
        let way = direction(heading())
        var reach = distance(position, ray(position, position + way * RAIL_RANGE))
        let target = shot_hit(Object, position, position + way * RAIL_RANGE)
        if target {
            reach = distance(position, target.center)
            send Wound(RAIL_DAMAGE, player, rail) to target
        }
        for piece in 1..ceil(reach / 32) + 1 {
            spawn(Beam, position + way * min(piece * 32, reach - 16)).rotation = heading()
        }
    }

    state Held {
        tick {
            let soldier = owner as Soldier
            hidden = not soldier or not (soldier.state == Fight or soldier.state == Standby)
            turn_to_aim()
        }
    }

    state Ready : Held {
        tick {
            play(weapon.held)
            if not hidden and match.state == Battle and (held(fire) or pressed(fire, within: 6)) { goto Fire }
        }
    }

    state Fire : Held {
        enter {
            consume(fire)
            owner.invulnerable = 0
            if weapon == carbine {
                launch(spawn(Bullet, muzzle()), heading() + random(-2.5, 2.5), 6.5)
                play "carbine_fire"; sound "carbine"
            } else if weapon == scatter {
                for i in 0..6 { launch(spawn(Pellet, muzzle()), heading() + (i - 2.5) * 4.5, random(5.5, 7.0)) }
                play "scatter_fire"; sound "scatter"
            } else if weapon == rail {
                fire_rail()
                play "rail_fire"; sound "rail"
            } else {
                launch(spawn(Rocket, muzzle()), heading(), 4)
                play "launcher_fire"; sound "launcher"
            }
            if weapon != carbine { ammo -= 1 }
        }
        run {
            wait weapon.reload_ticks - 1
            if ammo == 0 { load(carbine) }
            goto Ready
        }
    }

    start Ready
}

# Anything that wounds, and who is to thank for it.
object Harm {
    var shooter: Player
    var weapon: Weapon
}

object Shot : Harm {
    const RANGE = 260
    const LOOK: Action = "bullet"
    sheet "sprites/shots.json"
    body { size (4, 4), offset (0, 2), ghost, mask [default] }

    fn burst() { effect "spark" }
    on strike { burst(); destroy(self) }

    # Walls never move, so one ray at the start tells how long it will fly.
    state Fly {
        enter {
            play(LOOK)
            palette = shooter.crew.palette
            rotation = round(angle(velocity))
        }
        run {
            let stop = ray(position, position + normalize(velocity, RANGE))
            let meets_wall = distance(position, stop) < RANGE - 1
            wait int(distance(position, stop) / length(velocity))
            position = stop - normalize(velocity, 2)
            if meets_wall or weapon == launcher { burst() }
            destroy(self)
        }
    }
}

object Bullet : Shot { attack body { damage 15, compensated } }

object Pellet : Shot {
    const RANGE = 120
    const LOOK: Action = "pellet"
    attack body { damage 14, compensated }
}

object Rocket : Shot {
    const LOOK: Action = "rocket"
    attack body { damage 30, compensated }

    fn burst() { explode(shooter, launcher) }
    state Fly { tick { if every(4) { effect "smoke" } } }
}

object Beam {
    sheet "sprites/shots.json"
    state Beam {
        enter { palette = player.crew.palette }
        run { wait until animation_done; destroy(self) }
    }
}

fn explode(shooter: Player, weapon: Weapon) {
    let blast = spawn(Blast, center)
    blast.shooter = shooter
    blast.weapon = weapon
}

object Blast : Harm {
    const RADIUS = 38
    sheet "sprites/blast.json"
    body { size (2 * RADIUS, 2 * RADIUS), offset (0, RADIUS), ghost, mask [default] }

    allow strike(target) { return distance(position, target.center) <= RADIUS and can_see(target) }

    state Burst {
        attack body { damage 70 }
        enter { effect "embers"; sound "blast"; shake(3) }
        run { wait 3; goto Smoke }
    }
    state Smoke { run { wait until animation_done; destroy(self) } }
}
