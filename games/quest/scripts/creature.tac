# What heroes and monsters share: health, and a sheet that shows them from three sides.
enum Heading { down, up, side }

object Creature {
    var health = 1
    var heading = Heading.down

    fn turn_to(way: vec) {
        if way == (0, 0) { return }
        heading = if abs(way.x) >= abs(way.y) then side else if way.y > 0 then down else up
        facing = if heading == side then sign(way.x) else 1
    }

    fn show(from_front: Action, from_behind: Action, from_side: Action) {
        play(if heading == down then from_front else if heading == up then from_behind else from_side)
    }

    fn slow_down() { velocity = approach(velocity, (0, 0), 0.25) }
}

fn is_gap(at: vec) -> bool { return is_hazard(tile_at(at)) }
