#include "sim/physics/move_events.h"

#include "sim/game/rules.h"
#include "sim/physics/height.h"
#include "sim/physics/move_path.h"
#include "sim/physics/tile_grid.h"

#include <tuple>

namespace tactus::sim {
namespace {

Vec2 place_of_tile(const Pending& event) {
    return {{event.arguments[1]}, {event.arguments[2]}};
}

Pending tile_event(std::uint32_t slot, std::uint16_t kind, Vec2 at) {
    return {slot, Event::tile, kind, {kind, at.x.raw, at.y.raw}};
}

/// Of squares that are met together, the nearest counts. No part of the order depends on left and right.
auto nearness(const Object& object, Vec2 offset, Vec2 square) {
    const Vec2 away = square - (center_of(object) + offset);
    return std::tuple(abs(away.x) + abs(away.y), away.y, away.x * -object.facing);
}

/// Adds an event for the first square of each kind that a body is in, anywhere on its path.
class TileScan {
public:
    TileScan(const Tick& tick, std::uint32_t slot)
        : tick_(tick), object_(tick.world.objects[slot]), body_(object_.body_box()), tiles_(tick, object_.level),
          path_(tick.work, slot), slot_(slot), first_event_(tick.work.move_events.size()) {}

    void run() {
        for (std::int64_t begin = 0; begin < Segment::whole;) {
            const std::int64_t end = path_.next_bend(begin);
            const Vec2 from = path_.offset_at(begin);
            scan_stretch({from, clamp_either_way(path_.offset_at(end) - from, Segment::longest)}, begin, end);
            begin = end;
        }
    }

private:
    /// In pieces, so that a long slanted one does not look at the whole rectangle round it.
    void scan_stretch(const Segment& stretch, std::int64_t begin, std::int64_t end) {
        const Vec2 size = tiles_.tile_size();
        const std::int64_t pieces =
            1 + std::min(abs(stretch.delta.x).raw / size.x.raw, abs(stretch.delta.y).raw / size.y.raw);
        for (std::int64_t piece = 0; piece < pieces; ++piece) {
            const Box area = hull(body_.moved(stretch.at(Segment::whole * piece / pieces)),
                                  body_.moved(stretch.at(Segment::whole * (piece + 1) / pieces)));
            if (!tick_.work.effort.spend(8 + 4 * tiles_.effort_in(area))) {
                return;
            }
            const SquareRange range = tiles_.squares_in(area);
            for (std::int32_t y = range.top; y <= range.bottom; ++y) {
                for (std::int32_t x = range.left; x <= range.right; ++x) {
                    tiles_.for_each_part(x, y, [&](const Tile& tile, const Box& square) {
                        if (const auto time = entry(stretch, tile, square, area)) {
                            note(tile.kind, begin + *time * (end - begin) / Segment::whole, square);
                        }
                    });
                }
            }
        }
    }

    std::optional<std::int64_t> entry(const Segment& stretch, const Tile& tile, const Box& square,
                                      const Box& area) const {
        const TileKind& kind = tick_.game.tile_kinds[tile.kind];
        // A body is never in what blocks it, though its path may cut a corner. Its move tells what stopped it.
        const bool blocks =
            tick_.type_of(object_).body.motion == Motion::dynamic && is_solid_to(kind, mask_of(tick_, object_));
        std::optional<std::int64_t> first;
        if (tile.kind != 0 && !blocks && feels_tile(tick_.world, object_, kind)) {
            TileGrid::for_each_block(tile, square, area, [&](const Box& block) {
                const auto time = stretch.entry({block.min - body_.max, block.max - body_.min});
                first = time && (!first || *time < *first) ? time : first;
            });
        }
        return first;
    }

    void note(std::uint16_t kind, std::int64_t time, const Box& square) {
        const Vec2 at = square.min + square.size() * Fixed{Fixed::one_raw / 2};
        const std::span<TimedEvent> found = std::span(tick_.work.move_events).subspan(first_event_);
        tick_.work.effort.spend(found.size());
        const auto same =
            std::ranges::find_if(found, [kind](const TimedEvent& timed) { return timed.event.subject == kind; });
        if (same == found.end()) {
            tick_.work.effort.spend(Effort::record);
            tick_.work.move_events.push_back({time, tile_event(slot_, kind, at)});
        } else if (time < same->time || (time == same->time && is_nearer(at, place_of_tile(same->event), time))) {
            *same = {time, tile_event(slot_, kind, at)};
        }
    }

    bool is_nearer(Vec2 square, Vec2 other, std::int64_t time) const {
        const Vec2 offset = path_.offset_at(time);
        return nearness(object_, offset, square) < nearness(object_, offset, other);
    }

    const Tick& tick_;
    const Object& object_;
    Box body_;
    TileGrid tiles_;
    MovePath path_;
    std::uint32_t slot_;
    std::size_t first_event_;
};

bool needs_scan(const Tick& tick, std::uint32_t slot) {
    const Object& object = tick.world.objects[slot];
    const ObjectType& type = tick.type_of(object);
    if (!type.handles(Event::tile) || !is_awake(object) || object.body.empty() ||
        type.body.motion == Motion::kinematic) {
        return false;
    }
    // One that is held or in hit pause makes no move of its own, so nothing has looked.
    const bool is_moved = extra(tick.world, object, Field::holder) != 0 ||
                          (is_frozen(tick.world, object) && tick.work.travel[slot] != Vec2{});
    return is_moved || is_fast(tick, slot, object.body.box()) ||
           (type.body.motion == Motion::free && !is_frozen(tick.world, object) &&
            is_scanned_for_tiles(tick.work, object));
}

bool is_in_open_space(const Tick& tick, std::uint32_t slot) {
    const Object& object = tick.world.objects[slot];
    const StopMap& map = stop_map_of(tick, object.level);
    const std::optional<StopMap::Window> squares = map.window(MovePath(tick.work, slot).cover(object.body_box()));
    return squares && tick.work.changed_tiles.bits_in(map, object.level, *squares).is_empty();
}

/// One that skimmed a floor and then met a wall has two.
Stop stop_of(const Workspace& work, std::uint32_t slot) {
    Stop first = {slot, Segment::whole, Segment::whole};
    for (auto stop = std::ranges::lower_bound(work.stops, slot, {}, &Stop::slot);
         stop != work.stops.end() && stop->slot == slot; ++stop) {
        first = {slot, std::min(first.x, stop->x), std::min(first.y, stop->y)};
    }
    return first;
}

/// A tile that stopped a body was met at the first of its stops where it is against that kind, if any.
std::optional<TimedEvent> time_blocking_tile(const Tick& tick, const Pending& event) {
    const Object& object = tick.world.objects[event.slot];
    const TileGrid tiles(tick, object.level);
    const Stop stop = stop_of(tick.work, event.slot);
    for (const std::int64_t time : {std::min(stop.x, stop.y), std::max(stop.x, stop.y), Segment::whole}) {
        const Vec2 offset = MovePath(tick.work, event.slot).offset_at(time);
        const Box reach = object.body_box().moved(offset).grown(Fixed{Fixed::one_raw / 16});
        if (!tick.work.effort.spend(tiles.effort_in(reach))) {
            break;
        }
        std::optional<Vec2> at;
        tiles.for_each_overlap(reach, [&](std::uint16_t kind, std::int32_t x, std::int32_t y) {
            const Vec2 square = tiles.square_center(x, y);
            const Vec2 told = place_of_tile(event);
            if (kind == event.subject && at != told &&
                (!at || square == told || nearness(object, offset, square) < nearness(object, offset, *at))) {
                at = square;
            }
        });
        // One that rests on a floor is against it all the way, and hears of the square that its move chose.
        if (at && (time > 0 || at == place_of_tile(event))) {
            return TimedEvent{time, tile_event(event.slot, static_cast<std::uint16_t>(event.subject), *at)};
        }
    }
    return std::nullopt;
}

/// False if it stays in Workspace::pending.
bool take_move_event(const Tick& tick, const Pending& event) {
    const Object& object = tick.world.objects[event.slot];
    std::vector<TimedEvent>& events = tick.work.move_events;
    const BodyDef& def = tick.type_of(object).body;
    if (event.event == Event::wall) {
        events.push_back({stop_of(tick.work, event.slot).x, event});
    } else if (event.event == Event::ceiling || (event.event == Event::land && def.height.stance == Stance::none)) {
        events.push_back({stop_of(tick.work, event.slot).y, event});
    } else if (event.event != Event::tile) {
        return false;
    } else if (def.motion == Motion::dynamic) {
        const TileKind& kind = tick.game.tile_kinds[event.subject];
        if (can_stop(kind)) {
            events.push_back(time_blocking_tile(tick, event).value_or(TimedEvent{Segment::whole, event}));
        } else if (const auto timed = is_felt_from_outside(kind) ? time_blocking_tile(tick, event) : std::nullopt) {
            events.push_back(*timed);
        }
    }
    return true;
}

void sort_move_events(std::vector<TimedEvent>& events) {
    // The scan and the move may both have found a kind. The earlier counts.
    const auto subject = [](const TimedEvent& timed) {
        return std::tie(timed.event.slot, timed.event.event, timed.event.subject);
    };
    std::ranges::sort(events, {}, [&](const TimedEvent& timed) {
        return std::tuple_cat(subject(timed), std::tie(timed.time, timed.event.arguments));
    });
    events.erase(std::ranges::unique(events, {}, subject).begin(), events.end());
    std::ranges::sort(events, {},
                      [&](const TimedEvent& timed) { return std::tuple_cat(std::tie(timed.time), subject(timed)); });
}

/// Whether its body attacks, has no weight, and has moved too little for its meetings to have been timed.
bool is_slow_shot(const Tick& tick, std::uint32_t slot) {
    const Object& object = tick.world.objects[slot];
    const ObjectType& type = tick.type_of(object);
    return type.can_attack && type.body.gravity.raw == 0 && tick.work.travel[slot] != Vec2{} && !object.body.empty() &&
           !is_fast(tick, slot, object.body.box()) &&
           std::ranges::find(type.attacks, AttackDef::body_box, &AttackDef::box) != type.attacks.end();
}

/// False if it stays in Workspace::touches.
bool take_touch(const Tick& tick, Pair pair) {
    const Object& a = tick.world.objects[pair.first];
    const Object& b = tick.world.objects[pair.second];
    const Vec2 shift = shift_toward(tick.game, a.level, center_of(a), b.level, center_of(b)).value_or(Vec2{});
    const std::int64_t time =
        meeting_time(tick, {tick, pair.first, a.body_box()}, {tick, pair.second, b.body_box().moved(shift)})
            .value_or(Segment::whole);
    if (time < Segment::whole) {
        tick.work.timed_touches.push_back({time, pair});
    }
    return time < Segment::whole;
}

template <typename Move>
void move_tile_events(const Tick& tick, Move move) {
    if (!tick.game.has_seams) {
        return;
    }
    for (Pending& event : tick.work.pending) {
        if (event.event == Event::tile) {
            const Vec2 at = move(tick.world.objects[event.slot], place_of_tile(event));
            event = tile_event(event.slot, static_cast<std::uint16_t>(event.subject), at);
        }
    }
}

} // namespace

bool is_scanned_for_tiles(const Workspace& work, const Object& object) {
    return exceeds(object.velocity, {work.slow_move, work.slow_move});
}

void move_tile_events_to_world(const Tick& tick) {
    move_tile_events(tick, [&](const Object& object, Vec2 at) { return at + tick.game.levels[object.level].origin; });
}

void move_tile_events_to_levels(const Tick& tick) {
    move_tile_events(tick, [&](const Object& object, Vec2 at) {
        const Vec2 way = at - tick.game.levels[object.level].origin - object.position;
        return object.position + short_way(tick.game, object.level, way, object.facing);
    });
}

void list_move_events(const Tick& tick) {
    std::vector<TimedEvent>& events = tick.work.move_events;
    events.clear();
    if (rules_1::ignores_path_order(tick.game)) {
        return;
    }
    if (std::ranges::any_of(tick.game.types, [](const ObjectType& type) { return type.handles(Event::tile); })) {
        for (std::uint32_t slot = 0; const Object& object : tick.world.objects) {
            if (tick.type_of(object).handles(Event::tile) && needs_scan(tick, slot) && !is_in_open_space(tick, slot)) {
                TileScan(tick, slot).run();
            }
            ++slot;
        }
    }
    std::erase_if(tick.work.pending, [&](const Pending& event) {
        return (is_fast(tick, event.slot, tick.world.objects[event.slot].body.box()) ||
                (event.event == Event::tile && needs_scan(tick, event.slot))) &&
               take_move_event(tick, event);
    });
    sort_move_events(events);
}

void time_slow_shots(const Tick& tick) {
    Workspace& work = tick.work;
    if (rules_1::ignores_path_order(tick.game)) {
        return;
    }
    std::vector<std::uint32_t> shots;
    for (const Hit& hit : work.hits) {
        if (is_slow_shot(tick, hit.attacker)) {
            shots.push_back(hit.attacker);
        }
    }
    for (const Pending& event : work.pending) {
        const bool is_of_move = event.event == Event::tile || event.event == Event::wall ||
                                event.event == Event::ceiling || event.event == Event::land;
        if (is_of_move && is_slow_shot(tick, event.slot)) {
            shots.push_back(event.slot);
        }
    }
    if (shots.empty()) {
        return;
    }
    std::ranges::sort(shots);
    shots.erase(std::ranges::unique(shots).begin(), shots.end());
    const auto is_shot = [&](std::uint32_t slot) { return std::ranges::binary_search(shots, slot); };
    for (const std::uint32_t slot : shots) {
        if (const ObjectType& type = tick.type_of(tick.world.objects[slot]);
            type.handles(Event::tile) && type.body.motion != Motion::kinematic) {
            TileScan(tick, slot).run();
        }
    }
    std::erase_if(work.pending,
                  [&](const Pending& event) { return is_shot(event.slot) && take_move_event(tick, event); });
    sort_move_events(work.move_events);
    std::erase_if(work.touches,
                  [&](Pair pair) { return (is_shot(pair.first) || is_shot(pair.second)) && take_touch(tick, pair); });
    std::ranges::sort(work.timed_touches, {},
                      [](const TimedTouch& touch) { return std::tuple(touch.time, touch.pair); });
}

} // namespace tactus::sim
