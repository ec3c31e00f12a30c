#include "net/state/interest.h"

#include "content/game/art.h"
#include "sim/world/storage.h"

#include <algorithm>

namespace tactus::net {
namespace {

using sim::Fixed;

/// For sprites that overhang, and for how far things move while a packet travels.
constexpr Fixed view_margin = Fixed::from_int(64);

/// A neighbour is sent from this near, so that its objects are there when the client predicts walking in.
constexpr Fixed threshold = Fixed::from_int(128);

/// And what lies behind a door from this near.
constexpr Fixed doorstep = Fixed::from_int(80);

} // namespace

// A camera at a level's edge shows a whole view to one side of its subject.
Interest::Interest(const content::LoadedGame& game)
    : game_(game.logic), reach_{Fixed::from_int(game.settings.view_width), Fixed::from_int(game.settings.view_height)} {
    if (game.art) {
        const content::CameraDef& camera = game.art->presentation.camera;
        const Fixed zoom = std::min(camera.min_zoom, Fixed::from_int(1));
        followed_type_ = camera.follow;
        reach_ = {reach_.x / zoom, reach_.y / zoom};
    }
    reach_ += {view_margin, view_margin};

    for (const sim::ObjectType& type : game_.types) {
        const auto first_of = [&type](sim::ValueKind kind) {
            const auto found = std::ranges::find_if(type.variables, [kind](const sim::Variable& variable) {
                return variable.type.kind == kind && variable.length == 0 && !variable.is_private;
            });
            return found == type.variables.end() ? std::nullopt : std::optional(found->cell);
        };
        destinations_.push_back({first_of(sim::ValueKind::level), first_of(sim::ValueKind::vector)});
    }
    if (std::ranges::none_of(destinations_, [](const Destination& each) { return each.level.has_value(); })) {
        destinations_.clear();
    }
}

void Interest::note_door(const sim::Object& object) {
    const Destination& destination = destinations_[object.type];
    if (!destination.level || object.player != 0 || object.type == game_.match_type) {
        return;
    }
    const std::span<const sim::Cell> cells = sim::cells_of(*world_, game_, object);
    if (!std::ranges::binary_search(world_->levels, cells[*destination.level], {},
                                    [](sim::Cell level) { return level; })) {
        return; // A client loads it for itself.
    }
    const auto level = static_cast<std::uint16_t>(cells[*destination.level]);
    const sim::Box bounds = sim::bounds_of(*world_, game_, level);
    sim::Vec2 position{(bounds.min.x + bounds.max.x) / 2, (bounds.min.y + bounds.max.y) / 2};
    if (destination.position) {
        position = {{cells[*destination.position]}, {cells[*destination.position + 1]}};
    }
    doors_.push_back({object.level,
                      sim::hull(object.body_box(), {object.position, object.position}).grown(doorstep),
                      {level, sim::clamp_either_way(position, sim::limits::coordinate)}});
}

void Interest::add_behind_doors(const Focus& focus, std::vector<Region>& regions) const {
    constexpr std::size_t most_doors = 4;
    std::size_t added = 0;
    for (const Door& door : doors_) {
        if (door.level == focus.level && sim::contains(door.approach, {focus.position, focus.position}) &&
            added++ < most_doors) {
            const auto [level, centre] = door.leads_to;
            regions.push_back({level, centre, {centre - reach_, centre + reach_}, false});
        }
    }
}

void Interest::take(const sim::State& world) {
    world_ = &world;
    doors_.clear();
    for (std::size_t slot = 0; !destinations_.empty() && slot < world.objects.size(); ++slot) {
        if (world.objects[slot].exists()) {
            note_door(world.objects[slot]);
        }
    }
    camera_targets_.clear();
    for (std::size_t slot = 0; followed_type_ != sim::no_index && slot < world.objects.size(); ++slot) {
        const sim::Object& object = world.objects[slot];
        if (object.exists() && sim::derives_from(game_, object.type, followed_type_)) {
            camera_targets_.try_emplace(object.level, object.position);
        }
    }
}

std::vector<std::uint16_t> Interest::seats_seen_by(const Viewer& viewer) const {
    const std::vector<sim::Player>& players = world_->players;
    if (!viewer.seats.empty()) {
        return viewer.seats;
    }
    if (viewer.followed < players.size() && players[viewer.followed].is_present) {
        return {viewer.followed};
    }
    const auto present = std::ranges::find(players, true, &sim::Player::is_present);
    if (present == players.end()) {
        return {};
    }
    return {static_cast<std::uint16_t>(present - players.begin())};
}

void Interest::add_around(const Focus& focus, std::vector<Region>& regions) const {
    const sim::Level& level = game_.levels[focus.level];
    const auto add = [&](std::uint16_t index, sim::Vec2 centre, bool is_shown) {
        regions.push_back({index, centre, {centre - reach_, centre + reach_}, is_shown});
    };
    // Past an edge that wraps lies the far side of the level.
    const sim::Vec2 size = level.bounds.size();
    const sim::Vec2 inside = focus.position - level.bounds.min;
    const Fixed lap_x = inside.x * 2 < size.x ? size.x : -size.x;
    const Fixed lap_y = inside.y * 2 < size.y ? size.y : -size.y;
    add(focus.level, focus.position, true);
    if (level.wraps_x) {
        add(focus.level, focus.position + sim::Vec2{lap_x, {}}, false);
    }
    if (level.wraps_y) {
        add(focus.level, focus.position + sim::Vec2{{}, lap_y}, false);
    }
    if (level.wraps_x && level.wraps_y) {
        add(focus.level, focus.position + sim::Vec2{lap_x, lap_y}, false);
    }
    for (const std::uint16_t next : level.neighbours) {
        const sim::Vec2 there = focus.position + level.origin - game_.levels[next].origin;
        if (sim::contains(game_.levels[next].bounds.grown(threshold), {there, there})) {
            add(next, there, false);
        } else if (std::ranges::binary_search(level.borders.adjoining, next)) {
            // A shot from next door stays an object of that level, but is seen, and hits, in this one.
            const sim::Box inside_level = level.bounds.moved(there - focus.position);
            if (const sim::Box box = intersection({there - reach_, there + reach_}, inside_level); !box.empty()) {
                regions.push_back({next, there, box, false});
            }
        }
    }
}

void Interest::add_level(std::uint16_t level, const Focus* focus, std::vector<Region>& regions) const {
    const auto target = camera_targets_.find(level);
    if (target != camera_targets_.end()) {
        add_around({level, target->second}, regions);
    }
    if (focus != nullptr) {
        add_around(*focus, regions);
    } else if (target == camera_targets_.end()) { // A game may have no avatars at all.
        const sim::Box bounds = sim::bounds_of(*world_, game_, level).grown(view_margin);
        regions.push_back({level, {(bounds.min.x + bounds.max.x) / 2, (bounds.min.y + bounds.max.y) / 2}, bounds});
    }
}

std::vector<Region> Interest::regions_of(Viewer& viewer) const {
    std::vector<Region> regions;
    const std::vector<std::uint16_t> seats = seats_seen_by(viewer);
    std::erase_if(viewer.focuses, [&](const auto& last) {
        return std::ranges::count(seats, last.first) == 0 || last.second.level != world_->players[last.first].level;
    });
    for (const std::uint16_t seat : seats) {
        const sim::Player& player = world_->players[seat];
        if (const sim::Object* avatar = sim::find(*world_, player.avatar)) {
            viewer.focuses[seat] = {avatar->level, avatar->position};
            if (!viewer.seats.empty()) {
                add_behind_doors({avatar->level, avatar->position}, regions);
            }
        }
        const auto focus = viewer.focuses.find(seat);
        add_level(player.is_present ? player.level : world_->home,
                  focus == viewer.focuses.end() ? nullptr : &focus->second, regions);
    }
    if (seats.empty()) {
        add_level(world_->home, nullptr, regions);
    }
    return regions;
}

} // namespace tactus::net
