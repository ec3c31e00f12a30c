# Speeds are pixels per tick, and times are ticks.
const WALK = 1.6
const LEAP = 2.7  # With the body's gravity, half a second in the air: two cells and a bit.
const REACH = 24  # How near something must be to be used.

command Next
command Buy(item: Item)
command Drink
command Close

message Browse
message Found(item: Item)

object Hero : Creature {
    sheet "sprites/hero.json"
    body { height 14, gravity 0.18, mask [default], corner_correction 6 }
    attack { height 22, knockback (3.5, 0), pause 3 }

    var max_health = 1
    var firm_ground: vec  # Where a fall brings it back to.
    var target: Usable    # What `act` would use, in place of the sword.
    var page = 0
    var arrived_at = 0

    invariant health >= 0 and health <= max_health, "health is {health} of {max_health}"

    on spawn {
        team = HEROES
        let cloaks: Name[4] = ["red", "blue", "gold", "snow"]
        palette = cloaks[player.number - 1]
        max_health = full_health(player)
        health = max_health
        firm_ground = position
        arrived_at = now
        player.line = none
    }

    on arrive {
        player.room = level
        player.entrance = position
        firm_ground = position
        arrived_at = now
    }

    on Heal(amount) {
        max_health = full_health(player)
        if health > 0 { health = min(health + amount, max_health) }
        sound "heal"
    }

    on Rejoice { goto Cheer }

    fn move() {
        velocity = approach(velocity, stick * WALK, 0.5)
        turn_to(stick)
    }

    fn is_near_gap() -> bool {
        for corner in [(-9, -9), (9, -9), (-9, 9), (9, 9)] { if is_gap(center + corner) { return true } }
        return false
    }

    fn get_up() {
        if health == 0 { goto Faint }
        goto Walk
    }

    start Walk

    # Only in these states can it be hurt, so nobody is cut down while they read.
    allow hit { return in_state(Exposed) }

    state Exposed {
        tick {
            if not grounded { return }
            if is_gap(center) { goto Fall }
            if not is_near_gap() { firm_ground = position }
        }
        on hit {
            health = max(health - hit_damage, 0)
            goto Hurt
        }
    }

    state Walk : Exposed {
        tick {
            move()
            if stick == (0, 0) { show("idle_down", "idle_up", "idle_side") }
            else { show("walk_down", "walk_up", "walk_side") }
            target = nearest(Usable, REACH)
            if target and (target.verb == nothing or target.level != level) { target = none }

            if pressed(jump, within: 5) { consume(jump); goto Jump }
            if pressed(bag) { goto Rummage }
            if pressed(act, within: 5) {
                consume(act)
                if target { goto Use } else { goto Swing }
            }
        }
    }

    state Jump : Exposed {
        enter {
            vz = LEAP
            sound "jump"
        }
        tick {
            move()
            show("jump_down", "jump_up", "jump_side")
        }
        on land {
            if is_gap(center) { goto Fall }
            effect "dust"
            goto Walk
        }
    }

    state Swing : Exposed {
        tick { slow_down() }
        run {
            show("swing_down", "swing_up", "swing_side")
            sound "swing"
            wait until animation_done
            goto Walk
        }
    }

    state Hurt : Exposed {
        tick { slow_down() }
        run {
            show("hurt_down", "hurt_up", "hurt_side")
            invulnerable = 70
            flash(6)
            shake(3)
            sound "hurt"
            wait 14
            get_up()
        }
    }

    state Fall {
        run {
            velocity = (cell_center(center) - center) / 30
            if is_water(tile_at(center)) { sound "splash"; effect "splash" } else { sound "fall" }
            wait until animation_done
            player.tumbles += 1
            health = max(health - 1, 0)
            velocity = (0, 0)
            teleport(firm_ground)
            invulnerable = 70
            flash(6)
            get_up()
        }
    }

    # In these states it stands still, and a screen has the player's controls.
    state Busy {
        enter {
            velocity = (0, 0)
            show("idle_down", "idle_up", "idle_side")
        }
        exit { player.line = none }
    }

    state Faint : Busy {
        run {
            play "faint"
            wait seconds(1.5)
            health = max_health
            heading = down
            travel("Village", SQUARE)
            goto Wake
        }
    }

    state Wake : Busy {
        enter {
            play "idle_down"
            say(player, elder, "elder.wake")
        }
        on Next { goto Walk }
    }

    # The target answers each page with a line. When it has none, the conversation is over.
    state Use : Busy {
        enter {
            turn_to(target.center - center)
            show("idle_down", "idle_up", "idle_side")
            page = 0
            send Used(player, page) to target
        }
        tick { if not player.line { goto Walk } }
        on Next {
            player.line = none
            page += 1
            if target { send Used(player, page) to target }
        }
        on Found(item) {
            play "cheer"
            spawn(Trophy, position + (0, 1)).item = item
        }
        on Browse { goto Shop }
    }

    state Shop : Busy {
        enter { player.line = none; play "idle_up" }
        on Buy(p, item) {
            if not can_buy(p, item) { return }
            p.coins -= PRICE[item]
            give(p, item)
            sound "coin"
        }
        on Close { goto Walk }
    }

    state Rummage : Busy {
        on Drink(p) {
            if p.bag[Item.potion] == 0 or health == max_health { return }
            p.bag[Item.potion] -= 1
            send Heal(max_health)
            effect "sparkle"
        }
        on Close { goto Walk }
    }

    state Cheer : Busy {
        enter {
            player.line = none
            health = max_health
            play "cheer"
        }
        tick { if match.state != Ending { goto Walk } }
    }
}
