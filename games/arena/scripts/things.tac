# Pickups and barrels, which come back a while after they are used.
object Pickup {
    sheet "sprites/pickups.json"
    body { ghost }

    fn look_of() -> Action { return "empty" }
    fn suits(soldier: Soldier) -> bool { return false }
    fn give(soldier: Soldier) { effect("sparkle", (0, -12)) }

    state Stocked {
        enter { play(look_of()) }
        on touch(soldier: Soldier) {
            if state == Stocked and soldier.health > 0 and suits(soldier) { give(soldier); goto Empty }
        }
    }
    state Empty { run { wait seconds(10); goto Stocked } }
}

object Medkit : Pickup {
    fn look_of() -> Action { return "medkit" }
    fn suits(soldier: Soldier) -> bool { return soldier.health < Soldier.FULL_HEALTH }
    fn give(soldier: Soldier) { super(); soldier.health = Soldier.FULL_HEALTH; sound "heal" }
}

object Armory : Pickup {
    var weapon = Weapon.scatter

    fn look_of() -> Action { return weapon.stocked }
    fn suits(soldier: Soldier) -> bool { return soldier.gun.weapon != weapon or soldier.gun.ammo < weapon.ammo }
    fn give(soldier: Soldier) { super(); soldier.gun.load(weapon); sound "arm" }
}

# It is on no team, so its blast hurts everyone.
object Barrel {
    sheet "sprites/barrel.json"
    body { kinematic, solid }
    var health = 0
    var lit_by: Player

    state Whole {
        enter { health = 30; passable = false }
        on hit(attacker) { if attacker is Harm { send Wound(hit_damage, attacker.shooter, attacker.weapon) } }
        on Wound(amount, by) {
            health -= amount
            lit_by = by
            flash()
            if health <= 0 { goto Lit }
        }
    }
    state Lit { run { wait 24; explode(lit_by, barrel); goto Gone } }
    state Gone {
        enter { passable = true }
        run {
            wait seconds(25)
            wait until not nearest(Soldier, 32)
            goto Whole
        }
    }
}
