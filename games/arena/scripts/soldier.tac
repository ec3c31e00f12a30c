# A player's avatar. Its client predicts it, so it reads only what a client always has: its own objects, its controls,
# the tiles, and the variables of the match, the world and the players.
layers low

message Wound(amount: int, by: Player, weapon: Weapon)

player var last_hit_at = -99  # For the crosshair.

object Soldier {
    const SPEED = 1.6
    const FULL_HEALTH = 100
    const ROLL_REST = 70  # Ticks from one roll to the next.

    sheet "sprites/soldier.json"
    body { top_down, corner_correction 5 }

    var health = FULL_HEALTH
    var gun: Gun
    var can_roll_at = 0
    var killer: Player
    invariant health >= 0 and health <= FULL_HEALTH, "health is {health}"

    on spawn {
        team = player.crew.team
        palette = player.crew.palette
        gun = spawn(Gun, position)
    }
    on destroy { destroy(gun) }

    # Faces the aim point. The gun is a pixel up the screen when it points away, which draws it behind.
    fn pose(is_running: bool) {
        let way = aim - position
        let is_away = way.y < -abs(way.x) / 2
        facing = sign(way.x)
        grab(gun, (0, if is_away then -1 else 1))
        if is_running {
            play(if is_away then "run_away" else "run")
        } else {
            play(if is_away then "stand_away" else "stand")
        }
    }

    state Standby {
        tick {
            pose(false)
            if match.state == Battle {
                invulnerable = seconds(2)  # Or until it fires.
                goto Fight
            }
        }
    }

    state Alive {
        tick { if match.state == Results { goto Finished } }

        on hit(attacker) { if attacker is Harm { send Wound(hit_damage, attacker.shooter, attacker.weapon) } }

        on Wound(amount, by, weapon) {
            health = max(health - amount, 0)
            if by.is_present { by.last_hit_at = now }
            flash()
            if health > 0 { sound "hurt"; return }
            killer = by
            send Killed(by, player, weapon) to match
            goto Down
        }
    }

    state Fight : Alive {
        tick {
            velocity = approach(velocity, stick * SPEED, 0.4)
            pose(stick != (0, 0))
            if pressed(roll, within: 6) and stick != (0, 0) and now >= can_roll_at { goto Roll }
        }
    }

    state Roll : Alive {
        enter {
            velocity = normalize(stick, 3.8)
            facing = sign(vx)
            can_roll_at = now + ROLL_REST
            effect("dust", (0, 6))
            sound "roll"
        }
        run { wait 15; goto Fight }
    }

    state Down {
        enter {
            velocity = (0, 0)
            effect "scraps"
            sound "down"
        }
        run {
            wait seconds(respawn)
            send Respawn(player) to match
        }
    }

    state Finished {
        enter {
            velocity = (0, 0)
            play(if winner == player.crew then "cheer" else "stand")
        }
    }
}
