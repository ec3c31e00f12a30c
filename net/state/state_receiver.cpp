#include "net/state/state_receiver.h"

#include "sim/canonical/records.h"

namespace tactus::net {

using sim::Field;

StateReceiver::StateReceiver(const sim::Game& game, const std::vector<std::uint16_t>& seats)
    : game_(game), seats_(seats), layout_(game), drawing_history_(sim::max_lag(game) + std::uint64_t{32}),
      world_(sim::empty_world(game)), past_(world_) {
    world_.is_partial = true;
}

void StateReceiver::read_message(const Message& message, FeedNews& /*news*/) {
    if (const auto* start = std::get_if<message::Start>(&message)) {
        rows_.clear();
        hurt_boxes_.clear();
        view_hash_ = 0;
        receipts_ = {};
        is_started_ = true;
        has_changed_ = false;
        own_tick_ = whole_tick_ = 0; // A server that has recovered from a crash is at an earlier tick.
        oldest_welcome_tick_ = start->tick + 1;
    }
}

void StateReceiver::read_packet(std::uint64_t sequence, std::uint64_t tick, BitReader& in, FeedNews& news) {
    if (!is_started_ || tick < oldest_welcome_tick_) {
        return;
    }
    oldest_welcome_tick_ = tick;
    const bool leads_snapshot = in.flag();
    std::uint64_t check = 0;
    std::vector<Row> events;
    RowHeading last;
    while (const std::optional<RowHeading> heading = read_heading(in, last)) {
        if (!read_row(in, *heading, tick, check, events)) {
            in.fail();
        }
        last = *heading;
    }
    const bool is_whole = in.flag();
    const bool is_sound = in.bits(16) == low_bits(check + (is_whole ? view_hash_ * 2 : 0), 16) && in.ok();
    ++news.hash_checks;
    if (!is_sound) {
        report_desync("what was decoded at tick " + std::to_string(tick) + " does not match the server's hash", news);
        return;
    }

    receipts_.add(sequence);
    own_tick_ = leads_snapshot ? tick : own_tick_;
    whole_tick_ = is_whole ? tick : whole_tick_;
    has_changed_ = has_changed_ || own_tick_ == tick;
    for (const Row& row : events) {
        if (const std::optional<TimedEvent> event = to_event(row)) {
            news.events.push_back(*event);
        }
    }
}

bool StateReceiver::read_row(BitReader& in, const RowHeading& heading, std::uint64_t tick, std::uint64_t& check,
                             std::vector<Row>& events) {
    if (heading.mode == RowHeading::removed) {
        if (newest(heading.id) != nullptr) {
            store(heading.id, std::nullopt, tick, 0);
        }
        return true;
    }
    Baseline base{.age = heading.mode - RowHeading::fresh};
    std::uint32_t shape = 0;
    if (base.age == 0) {
        shape = in.count(sim::no_index * detail_count);
        const std::optional<std::span<const Cell>> initial = layout_.initial(heading.id, shape);
        if (!initial) {
            return false;
        }
        base.cells = *initial;
    } else {
        const auto history = rows_.find(heading.id);
        if (history == rows_.end()) {
            return false;
        }
        const auto later = std::ranges::upper_bound(history->second, tick - base.age, {}, &Version::tick);
        if (later == history->second.begin() || !(later - 1)->row) {
            return false;
        }
        base.cells = (later - 1)->row->cells;
        shape = (later - 1)->row->shape;
    }
    Row row = read_delta(in, game_, heading.id, shape, base, tick);
    check += row.hash;
    if (heading.id.kind == RowKind::event) {
        events.push_back(std::move(row));
    } else {
        store(heading.id, std::move(row), tick, base.age == 0 ? 0 : tick - base.age);
    }
    return true;
}

void StateReceiver::store(RowId id, std::optional<Row> row, std::uint64_t tick, std::uint64_t baseline_tick) {
    History& history = rows_[id];
    if (!history.empty()) {
        view_hash_ -= history.back().row ? history.back().row->hash : 0;
        history.back().held_until = std::max(history.back().tick, whole_tick_);
        if (history.back().tick == tick) {
            history.pop_back();
        }
    }
    view_hash_ += row ? row->hash : 0;
    history.push_back({tick, tick, std::move(row)});

    // The server never goes back to an earlier baseline.
    auto kept = history.begin();
    while (kept + 1 != history.end() && (kept + 1)->tick + drawing_history_ <= tick &&
           ((kept + 1)->tick <= baseline_tick || (kept + 1)->tick + max_baseline_age < tick)) {
        ++kept;
    }
    history.erase(history.begin(), kept);
}

const Row* StateReceiver::newest(RowId id) const {
    const auto history = rows_.find(id);
    return history != rows_.end() && history->second.back().row ? &*history->second.back().row : nullptr;
}

std::optional<TimedEvent> StateReceiver::to_event(const Row& row) const {
    const auto cell = [&](std::size_t index) { return static_cast<std::uint64_t>(row.cells[index]); };
    const auto coordinate = [&](std::size_t index) {
        return std::clamp(sim::Fixed::from_int(row.cells[index]), -sim::limits::coordinate, sim::limits::coordinate);
    };
    if (cell(event_cell::kind) > static_cast<std::uint64_t>(sim::ViewEvent::Kind::mark) ||
        cell(event_cell::name) >= game_.names.size() || cell(event_cell::level) >= game_.levels.size()) {
        return std::nullopt;
    }
    const Row* source = newest({0, RowKind::object, static_cast<std::uint32_t>(cell(event_cell::source_slot) - 1)});
    return TimedEvent{
        .event = {.id = cell(event_cell::id),
                  .kind = static_cast<sim::ViewEvent::Kind>(cell(event_cell::kind)),
                  .name = static_cast<std::uint32_t>(cell(event_cell::name)),
                  .strength = sim::Fixed::from_raw(row.cells[event_cell::strength]),
                  .position = {coordinate(event_cell::x), coordinate(event_cell::y)},
                  .facing = static_cast<std::int8_t>(cell(event_cell::faces_left) != 0 ? -1 : 1),
                  .level = static_cast<std::uint16_t>(cell(event_cell::level)),
                  .is_everywhere = cell(event_cell::is_everywhere) != 0,
                  .source = source == nullptr ? 0 : static_cast<std::uint64_t>(source->cells[at(Field::key)])},
        .tick = std::min(cell(event_cell::tick), oldest_welcome_tick_)};
}

void StateReceiver::report_desync(const std::string& cause, FeedNews& news) {
    is_started_ = false;
    has_changed_ = false;
    ++news.desyncs;
    news.replies.emplace_back(message::Resync{});
    news.warnings.push_back("Out of step with the server: " + cause + ". Fetching the world again.");
}

/// Fills `record_` with a row and its later pages. One that has yet to come keeps its initial values.
void StateReceiver::assemble(RowId id, const Row& first_page) {
    const std::span<const Cell> initial = layout_.initial_record(id.kind, first_page.shape);
    record_.assign(initial.begin(), initial.end());
    for (id.page = 0; id.page * cells_per_page < record_.size(); ++id.page) {
        const Row* page = id.page == 0 ? &first_page : newest(id);
        if (page != nullptr && page->shape == first_page.shape) {
            std::ranges::copy(page->cells, std::span(record_).subspan(id.page * cells_per_page).begin());
        }
    }
}

Result<void> StateReceiver::put_object(sim::State& world, std::uint32_t slot, const Row& row, std::uint64_t tick) {
    assemble({0, RowKind::object, slot}, row);
    const std::uint32_t generation = RowLayout::unpack_object(record_, row.shape, tick);
    Result<void> put = sim::put_object(world, game_, {slot, generation}, record_);
    if (put) {
        world.objects[slot].is_passive = detail_in(row.shape) < Detail::moving || seats_.empty();
        world.objects[slot].lacks_secrets = detail_in(row.shape) != Detail::own;
    }
    return put;
}

void StateReceiver::put_strikes(RowId id, const Row& first_page) {
    if (id.index >= world_.objects.size() || !world_.objects[id.index].exists()) {
        return;
    }
    assemble(id, first_page);
    const Cell swing = sim::extra(world_, world_.objects[id.index], Field::swing);
    for (std::size_t cell = 0; cell < record_.size() && record_[cell] != 0; cell += 2) {
        world_.strikes.push_back({sim::id_of(world_, id.index), sim::ObjectId::from_cell(record_[cell]), swing,
                                  static_cast<std::uint64_t>(record_[cell + 1])});
    }
}

/// Puts in all that it can, and returns the first refusal.
Result<void> StateReceiver::rebuild_world() {
    std::erase_if(rows_, [this](const auto& entry) {
        return !entry.second.back().row && entry.second.back().tick + max_baseline_age < own_tick_;
    });
    // Those from the last confirmed tick on were guesses.
    std::erase_if(hurt_boxes_, [this](const auto& entry) {
        return entry.first >= world_.tick || entry.first + sim::max_lag(game_) < own_tick_;
    });
    Result<void> outcome;
    const auto note = [&outcome](const Result<void>& put) { outcome = outcome ? put : outcome; };

    // Starting from nothing costs less than finding what has gone, and reuses the memory.
    sim::restore(world_, sim::empty_world(game_));
    world_.is_partial = true;
    world_.tick = own_tick_;
    std::vector<std::uint16_t> levels;
    std::vector<sim::TileChange> tiles;
    for (const auto& [id, history] : rows_) {
        if (id.kind == RowKind::level && history.back().row) {
            levels.push_back(static_cast<std::uint16_t>(id.index));
            world_.home = history.back().row->cells[0] != 0 ? levels.back() : world_.home;
        }
    }
    note(sim::put_levels(world_, game_, levels));
    note(generated_.put(world_, game_, [this](RowId id) { return newest(id); }));

    for (const auto& [id, history] : rows_) {
        const std::optional<Row>& row = history.back().row;
        if (id.page != 0 || !row) {
            continue;
        }
        if (id.kind == RowKind::globals) {
            assemble(id, *row);
            world_.world_cells = record_;
        } else if (id.kind == RowKind::player) {
            assemble(id, *row);
            note(sim::put_player(world_, game_, id.index, record_));
            world_.players[id.index].lacks_secrets = std::ranges::find(seats_, id.index) == seats_.end();
        } else if (id.kind == RowKind::object) {
            note(put_object(world_, id.index, *row, std::max(own_tick_, history.back().tick)));
        } else if (id.kind == RowKind::strikes) {
            put_strikes(id, *row);
        } else if (id.kind == RowKind::tile) {
            tiles.push_back({static_cast<std::uint16_t>(row->cells[tile_cell::level]),
                             static_cast<std::int32_t>(row->cells[tile_cell::y]),
                             static_cast<std::int32_t>(row->cells[tile_cell::x])});
            tiles.back().set_contents(static_cast<std::uint64_t>(row->cells[tile_cell::contents]));
        }
    }

    std::ranges::sort(world_.strikes);

    // While rows are waiting for the budget, a tile can be here twice, or outlive its level. A script can change one
    // just past an edge, though, before that level is live.
    std::erase_if(tiles, [&](const sim::TileChange& tile) {
        return !game_.has_seams && !std::ranges::binary_search(levels, tile.level);
    });
    std::ranges::sort(tiles);
    const auto repeats = std::ranges::unique(
        tiles, {}, [](const sim::TileChange& tile) { return std::tuple(tile.level, tile.y, tile.x); });
    tiles.erase(repeats.begin(), repeats.end());
    note(sim::put_tiles(world_, game_, tiles));
    return outcome;
}

void StateReceiver::finish_reading(FeedNews& news) {
    if (!std::exchange(has_changed_, false)) {
        return;
    }
    for (RowId id{0, RowKind::globals, 0}; id.page * cells_per_page < game_.world_cells.size(); ++id.page) {
        if (newest(id) == nullptr) {
            return;
        }
    }
    const Result<void> rebuilt = rebuild_world();
    has_world_ = true;
    news.needs_rollback = true;
    if (!rebuilt && whole_tick_ == oldest_welcome_tick_) {
        report_desync(rebuilt.error().message, news);
    }
}

} // namespace tactus::net
