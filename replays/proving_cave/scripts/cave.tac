# A cave from a seed: random rock, rounds of smoothing, pools, and a shrine to start in.
const SIDE = 96  # Cells.
const MIDDLE = (8, 8) + (16, 16) * (SIDE / 2)
const MAP = 24  # Marks across the minimap.

enum Mark { floor, wall, foe, hero }

option seed: int from 0 to 999_999 = 0  # 0 picks one.
world var cave_seed = 0
world var rock: bool[SIDE][SIDE]
world var minimap: Mark[MAP][MAP]

fn smoothed(grid: bool[SIDE][SIDE]) -> bool[SIDE][SIDE] {
    var next = grid
    for row in 1..SIDE - 1 {
        var window = 0  # A bit for each of the 3x3 cells that end in this column.
        var walls = 0
        for column in 0..SIDE {
            for near in row - 1..row + 2 {
                let wall = int(grid[near][column])
                walls += wall - (window >> 8 & 1)
                window = window << 1 | wall
            }
            if column >= 2 { next[row][column - 1] = walls >= 5 }
        }
    }
    return next
}

fn dig_cave() {
    cave_seed = if seed == 0 then random(1, 999_999) else seed
    var dice = stream(cave_seed)
    for row in 0..SIDE {
        for column in 0..SIDE {
            rock[row][column] = min(row, column) == 0 or max(row, column) == SIDE - 1 or dice.chance(0.4)
        }
    }
    for _pass in 0..2 { rock = smoothed(rock) }

    resize_level(SIDE, SIDE)
    for row in 0..SIDE {
        for column in 0..SIDE {
            if rock[row][column] { set_cell(column, row, solid) }
            else if noise((column, row) / 6, hash(cave_seed)) > 0.8 { set_cell(column, row, water) }
        }
    }
    stamp("shrine", SIDE / 2 - 3, SIDE / 2 - 3)
}

fn put_mark(at: vec, what: Mark) {
    let place = at / (16 * SIDE / MAP)
    minimap[clamp(int(place.y), 0, MAP - 1)][clamp(int(place.x), 0, MAP - 1)] = what
}

fn draw_minimap() {
    const STEP = SIDE / MAP
    for row in 0..SIDE step STEP {
        for column in 0..SIDE step STEP { minimap[row / STEP][column / STEP] = Mark(int(rock[row][column])) }
    }
    for foe in all(Foe) { put_mark(foe.position, Mark.foe) }
    for hero in all(Hero) { put_mark(hero.position, Mark.hero) }
}
