#include "sim/physics/tile_grid.h"
#include "sim/query/probes.h"

namespace tactus::sim {
namespace {

constexpr std::int32_t side = 255; ///< Of the window searched, in squares, with the asker in its middle.
constexpr std::uint32_t straight_cost = 10;
constexpr std::uint32_t diagonal_cost = 14;

class Search {
public:
    Search(const TickView& view, const Object& asker, Vec2 goal)
        : tiles_(view, asker.level), work_(view.work.path), effort_(view.work.effort), asker_(asker),
          mask_(mask_of(view, asker)), to_center_(center_of(asker) - asker.position), goal_(goal),
          left_(tiles_.column(center_of(asker).x, asker.facing) - side / 2),
          top_(tiles_.row(center_of(asker).y) - side / 2),
          goal_x_(tiles_.column(goal.x + to_center_.x, asker.facing) - left_),
          goal_y_(tiles_.row(goal.y + to_center_.y) - top_), may_share_(view.work.generation.level == no_index) {
        if (const Level& level = view.game.levels[asker.level]; view.game.has_seams) {
            const SquareRange all = tiles_.squares_in(level.bounds);
            lap_x_ = level.wraps_x ? std::int64_t{all.right} - all.left + 1 : 0;
            lap_y_ = level.wraps_y ? std::int64_t{all.bottom} - all.top + 1 : 0;
        }
    }

    Route run(std::uint32_t most_squares) {
        const LocalBox& body = asker_.body;
        const std::array<std::int64_t, 12> question = {left_,        top_,          goal_x_,    goal_y_,
                                                       asker_.level, asker_.facing, mask_,      most_squares,
                                                       body.left,    body.top,      body.right, body.bottom};
        if (!may_share_ || !effort_.spend(Effort::record)) {
            return with_goal(search(most_squares));
        }
        const auto [known, is_new] = work_.known.try_emplace(question);
        if (is_new) {
            known->second = search(most_squares);
        }
        return with_goal(known->second);
    }

private:
    /// Within the goal's own square, it heads for the goal itself.
    Route with_goal(Route route) const {
        route.waypoint = route.steps == 0 ? goal_ : route.waypoint;
        return route;
    }

    Route search(std::uint32_t most_squares) {
        work_.visits.resize(std::size_t{side} * side);
        for (const std::uint32_t square : work_.seen) {
            work_.visits[square] = {};
        }
        work_.seen.clear();
        work_.open.clear();
        const std::uint32_t start = square_at(side / 2, side / 2);
        work_.seen.push_back(start);
        work_.visits[start] = {0, 0, start, PathSearch::Visit::open};
        PathSearch::Node best = {0, to_go(side / 2, side / 2), 0, start};
        work_.open.push_back(best);

        Route route;
        while (!work_.open.empty() && route.squares_searched < most_squares && best.to_go != 0) {
            std::ranges::pop_heap(work_.open, later);
            const PathSearch::Node node = work_.open.back();
            work_.open.pop_back();
            if (work_.visits[node.square].state != PathSearch::Visit::closed) {
                ++route.squares_searched;
                best = node.to_go < best.to_go ? node : best;
                expand(node.square);
            }
        }
        const PathSearch::Visit& reached = work_.visits[best.square];
        route.steps = best.to_go == 0 ? std::int64_t{reached.steps} : -1;
        route.waypoint = origin_in(x_of(reached.first_square), y_of(reached.first_square));
        return route;
    }

    static bool later(const PathSearch::Node& a, const PathSearch::Node& b) { return b < a; }
    static std::uint32_t square_at(std::int32_t x, std::int32_t y) { return static_cast<std::uint32_t>(y * side + x); }
    static std::int32_t x_of(std::uint32_t square) { return static_cast<std::int32_t>(square) % side; }
    static std::int32_t y_of(std::uint32_t square) { return static_cast<std::int32_t>(square) / side; }

    Vec2 origin_in(std::int32_t x, std::int32_t y) const {
        return tiles_.square_center(left_ + x, top_ + y) - to_center_;
    }

    std::uint32_t to_go(std::int32_t x, std::int32_t y) const {
        const auto squares = [](std::int32_t from, std::int32_t to, std::int64_t lap) {
            std::int64_t count = std::max(std::int64_t{to} - from, std::int64_t{from} - to);
            if (lap != 0) { // The goal is on every lap, so a wall across the short way leaves the long one.
                count = std::min(count % lap, lap - count % lap);
            }
            return static_cast<std::uint32_t>(std::min<std::int64_t>(count, 1 << 24));
        };
        const std::uint32_t across = squares(x, goal_x_, lap_x_);
        const std::uint32_t down = squares(y, goal_y_, lap_y_);
        return std::max(across, down) * straight_cost + std::min(across, down) * (diagonal_cost - straight_cost);
    }

    bool fits(std::int32_t x, std::int32_t y) {
        if (x < 0 || y < 0 || x >= side || y >= side) {
            return false;
        }
        PathSearch::Visit& visit = work_.visits[square_at(x, y)];
        if (visit.state == PathSearch::Visit::unseen) {
            const Box body = asker_.body.empty() ? Box{}.grown(Fixed{1}) : asker_.body.box();
            const Box there = body.moved(origin_in(x, y));
            const bool is_wall = !effort_.spend(8 + tiles_.effort_in(there)) || tiles_.is_solid(there, mask_);
            visit.state = is_wall ? PathSearch::Visit::wall : PathSearch::Visit::clear;
            work_.seen.push_back(square_at(x, y));
        }
        return visit.state != PathSearch::Visit::wall;
    }

    void expand(std::uint32_t square) {
        PathSearch::Visit& here = work_.visits[square];
        here.state = PathSearch::Visit::closed;
        const std::int32_t x = x_of(square);
        const std::int32_t y = y_of(square);
        for (const std::int32_t dy : {0, -1, 1}) {
            // Ties fall the way that it faces, so that a mirrored level gives the mirrored route.
            for (const std::int32_t dx : {std::int32_t{asker_.facing}, -asker_.facing, 0}) {
                const bool is_diagonal = dx != 0 && dy != 0;
                if (!fits(x + dx, y + dy) || (is_diagonal && !(fits(x + dx, y) && fits(x, y + dy)))) {
                    continue;
                }
                const std::uint32_t next = square_at(x + dx, y + dy);
                const std::uint32_t cost = here.cost + (is_diagonal ? diagonal_cost : straight_cost);
                PathSearch::Visit& there = work_.visits[next];
                if (there.state == PathSearch::Visit::clear ||
                    (there.state == PathSearch::Visit::open && cost < there.cost)) {
                    there = {cost, here.steps + 1, here.steps == 0 ? next : here.first_square, PathSearch::Visit::open};
                    const std::uint32_t rest = to_go(x + dx, y + dy);
                    work_.open.push_back({cost + rest, rest, ++order_, next});
                    std::ranges::push_heap(work_.open, later);
                }
            }
        }
    }

    TileGrid tiles_;
    PathSearch& work_;
    Effort& effort_;
    const Object& asker_;
    std::uint32_t mask_;
    Vec2 to_center_;
    Vec2 goal_;
    std::int32_t left_;
    std::int32_t top_;
    std::int32_t goal_x_;
    std::int32_t goal_y_;
    bool may_share_;         ///< Not while a level is being made, and so changes.
    std::int64_t lap_x_ = 0; ///< Squares round a level that wraps, or 0.
    std::int64_t lap_y_ = 0;
    std::uint32_t order_ = 0;
};

} // namespace

Route find_route(const TickView& view, const Object& asker, Vec2 goal, std::uint32_t most_squares) {
    const Vec2 way = clamp_either_way(goal, limits::coordinate) - asker.position;
    goal = asker.position + short_way(view.game, asker.level, way, asker.facing);
    return Search(view, asker, clamp_either_way(goal, limits::coordinate)).run(most_squares);
}

} // namespace tactus::sim
