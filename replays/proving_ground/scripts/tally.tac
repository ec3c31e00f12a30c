# Each feature notes that it has happened, so that tests/everything.scenario can tell that the recording covers it.
enum Feature {
    slope, one_way, ladder, back_wall, water, hazard, ice, belt, spring, brick, glass, ceiling, ride, crush, crate,
    cramped, path, ray, event, hit, tip, guard, veto, pause, stun, shot, grab, motion
}

world var seen: bool[28]

fn note(feature: Feature, happened: bool = true) {
    if happened and not seen[int(feature)] {
        seen[int(feature)] = true
        log "first {feature}"
    }
}

fn features_seen() -> int {
    var total = 0
    for one in seen { if one { total += 1 } }
    return total
}
