#include "net/state/row_source.h"

#include "sim/canonical/records.h"
#include "sim/tick/hurt_boxes.h"

namespace tactus::net {
namespace {

using sim::Fixed;

constexpr std::int64_t column_pixels = 256;
constexpr std::int64_t column_count = 1024;

constexpr std::size_t max_recent_events = 8192;

constexpr std::uint32_t far_weight = 1;
constexpr std::uint32_t near_weight = 4;
constexpr std::uint32_t high_weight = 16;
constexpr std::uint32_t picked_to_predict = WantedRow::essential - 1;
constexpr std::uint32_t picked_as_own = WantedRow::essential;

/// The objects that a client predicts always go, so their number follows from its budget.
std::size_t most_predicted(std::size_t budget_bytes) {
    constexpr std::size_t bytes_for_each = 24;
    return std::clamp<std::size_t>(budget_bytes / bytes_for_each, 8, 128);
}

std::int64_t column_of(Fixed x) {
    return (x / column_pixels).floor();
}

std::size_t bucket_of(std::int64_t column) {
    return static_cast<std::size_t>(column & (column_count - 1));
}

/// Its body with its origin, and never empty.
sim::Box extent_of(const sim::Object& object) {
    return sim::hull(object.body_box(), {object.position, object.position}).grown(Fixed::from_int(1));
}

Detail shared_detail(const sim::BodyDef& body) {
    if (body.blocking == sim::Blocking::none) {
        return Detail::coarse;
    }
    return sim::is_platform(body) ? Detail::moving : Detail::solid;
}

bool is_among(std::span<const std::uint16_t> seats, int seat) {
    return std::ranges::find(seats, seat) != seats.end();
}

RowPointer make_row(RowId id, std::uint32_t shape, std::span<const Cell> cells) {
    return RowPointer(Row{shape, {cells.begin(), cells.end()}, hash_row(id, shape, cells)});
}

} // namespace

RowSource::RowSource(const content::LoadedGame& game, std::size_t budget_bytes)
    : game_(game), layout_(game.logic), interest_(game), predicted_(most_predicted(budget_bytes)),
      players_(game.logic.max_players), columns_(column_count), owned_(game.logic.max_players) {
    for (const sim::ObjectType& type : game.logic.types) {
        // A platform is predicted however many there are.
        is_worth_predicting_.push_back(is_worth_predicting(game.logic, type) && !sim::is_platform(type.body));
    }
    for (std::uint32_t level = 0; level < game.logic.levels.size(); ++level) {
        levels_.push_back(make_row({0, RowKind::level, level}, 0, std::array<Cell, 1>{0}));
    }
}

void RowSource::note_events(const sim::World& world) {
    const std::uint64_t lifetime = game_.logic.tick_rate / 2 + game_.logic.tick_rate / game_.settings.snapshot_rate;
    for (const sim::ViewEvent& event : world.report.events) {
        events_.push_back({.event = event, .tick = world.tick - 1, .serial = next_serial_++ % event_serials});
    }
    while (events_.size() > max_recent_events || (!events_.empty() && events_.front().tick + lifetime < world.tick)) {
        events_.pop_front();
    }
}

void RowSource::take(const sim::State& world) {
    world_ = &world;
    ++round_;
    objects_.resize(world.objects.size());
    weights_.resize(world.objects.size());
    picked_.resize((world.objects.size() + 63) / 64);
    if (std::exchange(home_level_, world.home) != world.home) {
        home_ = make_row({0, RowKind::level, world.home}, 0, std::array<Cell, 1>{1});
    }
    present_seats_.clear();
    for (std::size_t seat = 0; seat < world.players.size(); ++seat) {
        if (world.players[seat].is_present) {
            present_seats_.push_back(static_cast<std::uint16_t>(seat));
        }
    }
    interest_.take(world);
    sort_objects();
    update_tiles();
    generated_.take(world);
    describe_new_events();
}

void RowSource::sort_objects() {
    for (const std::size_t column : used_columns_) {
        columns_[column].clear();
    }
    used_columns_.clear();
    for (std::vector<std::uint32_t>& slots : owned_) {
        slots.clear();
    }
    large_.clear();
    constexpr Fixed column_width = Fixed::from_int(column_pixels);

    for (std::uint32_t slot = 0; slot < world_->objects.size(); ++slot) {
        const sim::Object& object = world_->objects[slot];
        if (!object.exists() || object.type == game_.logic.match_type) {
            continue;
        }
        const sim::Box body = object.body.box();
        const bool is_large = body.min.x < -column_width || body.max.x > column_width;
        const std::size_t column = bucket_of(column_of(object.position.x));
        if (columns_[column].empty()) {
            used_columns_.push_back(column);
        }
        Sighting seen{extent_of(object), object.position, slot, object.level, object.player};
        if (is_worth_predicting_[object.type]) {
            const sim::Vec2 velocity = sim::clamp_either_way(object.velocity, sim::limits::speed);
            const Fixed speed = std::max(sim::abs(velocity.x), sim::abs(velocity.y));
            seen.steered_by = sim::steering_player(*world_, game_.logic, object);
            seen.is_worth_predicting = true;
            seen.sweep = static_cast<std::int32_t>((speed * std::int64_t{game_.logic.tick_rate / 2}).floor());
        }
        (is_large ? large_ : columns_[column]).push_back(seen);
        if (object.player != 0) { // What a player's object spawns is that player's too.
            owned_[object.player - 1U].push_back(slot);
        }
    }
}

void RowSource::update_tiles() {
    if (world_->tiles == tile_list_) {
        return;
    }
    tile_list_ = world_->tiles;
    std::erase_if(tiles_, [this](const auto& tile) { return !std::ranges::binary_search(tile_list_, tile.first); });
    std::vector<bool> is_taken(sim::limits::changed_tiles);
    for (const auto& [change, tile] : tiles_) {
        is_taken[tile.index] = true;
    }
    std::uint32_t index = 0;
    for (const sim::TileChange& change : tile_list_) {
        if (!tiles_.contains(change)) {
            while (is_taken[index]) {
                ++index;
            }
            const std::array<Cell, tile_cell::count> cells{change.level, change.y, change.x,
                                                           static_cast<Cell>(change.contents())};
            tiles_[change] = {index, make_row({0, RowKind::tile, index}, 0, cells)};
            ++index;
        }
    }
}

void RowSource::describe_new_events() {
    std::map<std::uint64_t, std::optional<std::uint32_t>> slots_by_key;
    const auto first_new = std::ranges::find_if(events_, [](const Event& recent) { return !recent.row; });
    for (auto recent = first_new; recent != events_.end(); ++recent) {
        slots_by_key[recent->event.source] = std::nullopt;
    }
    for (std::uint32_t slot = 0; !slots_by_key.empty() && slot < world_->objects.size(); ++slot) {
        const sim::Object& object = world_->objects[slot];
        if (const auto source = slots_by_key.find(object.key); object.exists() && source != slots_by_key.end()) {
            source->second = slot;
        }
    }
    for (auto recent = first_new; recent != events_.end(); ++recent) {
        const sim::ViewEvent& event = recent->event;
        const std::optional<std::uint32_t> source = slots_by_key[event.source];
        std::array<Cell, event_cell::count> cells{};
        cells[event_cell::tick] = static_cast<Cell>(recent->tick);
        cells[event_cell::id] = static_cast<std::int32_t>(event.id);
        cells[event_cell::kind] = static_cast<Cell>(event.kind);
        cells[event_cell::name] = event.name;
        cells[event_cell::x] = event.position.x.round();
        cells[event_cell::y] = event.position.y.round();
        cells[event_cell::source_slot] = source ? Cell{*source} + 1 : 0;
        cells[event_cell::faces_left] = event.facing < 0 ? 1 : 0;
        cells[event_cell::level] = event.level;
        cells[event_cell::is_everywhere] = event.is_everywhere ? 1 : 0;
        cells[event_cell::strength] = event.strength.raw;
        recent->player = source ? world_->objects[*source].player : 0;
        recent->row = make_row({0, RowKind::event, recent->serial}, 0, cells);
    }
}

void RowSource::refresh(Record& record, RowId id, std::uint32_t shape) {
    record.round = round_;
    record.pages.resize((scratch_.size() + cells_per_page - 1) / cells_per_page);
    std::span<const Cell> rest = scratch_;
    for (RowPointer& page : record.pages) {
        const std::span<const Cell> cells = rest.first(std::min(cells_per_page, rest.size()));
        if (!page || page->shape != shape || !std::ranges::equal(page->cells, cells)) {
            page = make_row(id, shape, cells);
        }
        rest = rest.subspan(cells.size());
        ++id.page;
    }
}

[[gnu::always_inline]] inline void RowSource::add_pages(const Record& record, RowId id, std::uint32_t weight,
                                                        std::vector<WantedRow>& rows) {
    for (const RowPointer& page : record.pages) {
        // In place: building it first and then copying it stalls on each small member.
        WantedRow& wanted = (id.page == 0 ? rows : unsorted_).emplace_back();
        wanted.id = id;
        wanted.row = &page;
        wanted.weight = weight;
        ++id.page;
    }
}

void RowSource::add_strikes(std::uint32_t slot) {
    const auto strikes =
        std::ranges::equal_range(world_->strikes, sim::id_of(*world_, slot), {}, &sim::Strike::attacker);
    if (strikes.empty()) {
        return;
    }
    Record& record = objects_[slot].strikes;
    if (record.round != round_) {
        scratch_.clear();
        for (const sim::Strike& strike : std::span(strikes).first(std::min(strikes.size(), max_strikes_sent))) {
            scratch_.insert(scratch_.end(), {strike.target.cell(), static_cast<Cell>(strike.until)});
        }
        scratch_.resize((scratch_.size() + cells_per_page - 1) / cells_per_page * cells_per_page);
        refresh(record, {0, RowKind::strikes, slot}, 0);
    }
    add_pages(record, {0, RowKind::strikes, slot}, WantedRow::essential, unsorted_);
}

void RowSource::add_object(std::uint32_t slot, std::uint32_t weight, std::vector<WantedRow>& rows) {
    const RowId id{0, RowKind::object, slot};
    ObjectForms& forms = objects_[slot];
    Record* record = &forms.shared;
    if (weight >= picked_to_predict) {
        record = weight == picked_as_own ? &forms.own : &forms.exact;
    }
    if (record->round != round_) {
        const sim::Object& object = world_->objects[slot];
        Detail detail = shared_detail(game_.logic.types[object.type].body);
        if (weight >= picked_to_predict) {
            detail = weight == picked_as_own ? Detail::own : Detail::moving;
        }
        sim::object_record(*world_, game_.logic, object, scratch_);
        layout_.pack_object(scratch_, object.generation, detail, world_->tick);
        refresh(*record, id, shape_of(object.type, detail));
    }
    if (detail_in(record->pages.front()->shape) < Detail::moving) {
        add_pages(*record, id, weight, rows);
        return;
    }
    // Large variables of what is not the client's own keep to the budget.
    add_pages(*record, id, weight == picked_as_own ? WantedRow::essential : high_weight, rows);
    rows.back().weight = WantedRow::essential;
    add_strikes(slot);
}

void RowSource::pick(std::uint32_t slot, std::uint32_t weight) {
    picked_[slot / 64] |= std::uint64_t{1} << (slot % 64);
    weights_[slot] = std::max(weights_[slot], weight);
}

void RowSource::pick_inside(const Viewer& viewer, const Region& region, std::span<const Sighting> sightings) {
    const Fixed half_width = Fixed::from_int(game_.settings.view_width) / 2;
    const Fixed half_height = Fixed::from_int(game_.settings.view_height) / 2;
    for (const Sighting& seen : sightings) {
        if (seen.level == region.level && sim::overlap(seen.extent, region.box)) {
            const sim::Vec2 away = seen.position - region.centre;
            const bool is_on_screen =
                region.is_shown && sim::abs(away.x) <= half_width && sim::abs(away.y) <= half_height;
            pick(seen.slot, (is_on_screen ? near_weight : far_weight) * (seen.player != 0 ? 4 : 1));
            if (seen.is_worth_predicting && weights_[seen.slot] != picked_as_own &&
                (seen.steered_by == 0 ? !viewer.seats.empty() : is_among(viewer.seats, seen.steered_by - 1))) {
                const sim::Box& extent = seen.extent;
                const Fixed gap = std::max({extent.min.x - region.centre.x, region.centre.x - extent.max.x,
                                            extent.min.y - region.centre.y, region.centre.y - extent.max.y});
                predicted_.offer(seen.slot, gap.floor() - seen.sweep);
            }
        }
    }
}

void RowSource::gather_objects(Viewer& viewer, std::span<const Region> regions, std::vector<WantedRow>& rows) {
    if (!world_->objects.empty() && world_->objects[0].exists() && world_->objects[0].type == game_.logic.match_type) {
        pick(0, viewer.seats.empty() ? high_weight : picked_to_predict);
    }
    for (const std::uint16_t seat : viewer.seats) {
        for (const std::uint32_t slot : owned_[seat]) {
            pick(slot, picked_as_own);
        }
    }
    for (const Region& region : regions) {
        pick_inside(viewer, region, large_);
        const std::int64_t first = column_of(region.box.min.x) - 2;
        const std::int64_t last = std::min(column_of(region.box.max.x) + 2, first + column_count - 1);
        for (std::int64_t column = first; column <= last; ++column) {
            pick_inside(viewer, region, columns_[bucket_of(column)]);
        }
    }
    predicted_.choose(viewer.predicted);
    for (const std::uint32_t slot : viewer.predicted) {
        pick(slot, picked_to_predict);
    }
    for (std::uint32_t word = 0; word < picked_.size(); ++word) {
        for (std::uint64_t& bits = picked_[word]; bits != 0; bits &= bits - 1) {
            const std::uint32_t slot = word * 64 + static_cast<std::uint32_t>(std::countr_zero(bits));
            add_object(slot, std::exchange(weights_[slot], 0), rows);
        }
    }
}

void RowSource::gather_tiles(const Region& region, std::vector<WantedRow>& rows) const {
    constexpr std::uint32_t urgent_rows = 8; // Most levels have no more, and nothing moves in one until all have come.
    for (std::uint32_t place = 0; const RowPointer& row : generated_.rows_of(region.level)) {
        rows.push_back({{0, RowKind::generated, region.level * generated_rows_per_level + place},
                        &row,
                        place < urgent_rows ? WantedRow::essential : high_weight});
        ++place;
    }
    const sim::Level& level = game_.logic.levels[region.level];
    const auto cell = [](Fixed pixels, std::int32_t side) {
        return static_cast<std::int32_t>((pixels / side).floor());
    };
    const std::int32_t left = cell(region.box.min.x, level.tile_width);
    const std::int32_t right = cell(region.box.max.x, level.tile_width);
    const auto end = tiles_.lower_bound({region.level, cell(region.box.max.y, level.tile_height), right + 1});
    for (auto tile = tiles_.lower_bound({region.level, cell(region.box.min.y, level.tile_height), left}); tile != end;
         ++tile) {
        if (tile->first.x >= left && tile->first.x <= right) {
            rows.push_back({{0, RowKind::tile, tile->second.index}, &tile->second.row, high_weight});
        }
    }
}

void RowSource::gather_players(const Viewer& viewer, std::vector<WantedRow>& rows) {
    for (const std::uint16_t seat : present_seats_) {
        const bool is_own = is_among(viewer.seats, seat);
        Record& record = is_own ? players_[seat].own : players_[seat].shared;
        if (record.round != round_) {
            sim::player_record(*world_, game_.logic, seat, scratch_);
            layout_.pack_player(scratch_, is_own);
            refresh(record, {0, RowKind::player, seat}, 0);
        }
        add_pages(record, {0, RowKind::player, seat}, is_own ? WantedRow::essential : near_weight, rows);
    }
}

void RowSource::gather_events(const Viewer& viewer, std::span<const Region> regions,
                              std::vector<WantedRow>& rows) const {
    for (const Event& recent : events_) {
        const bool is_own = is_among(viewer.seats, recent.player - 1);
        const auto is_inside = [&event = recent.event](const Region& region) {
            return event.level == region.level && sim::contains(region.box, {event.position, event.position});
        };
        if (is_own || recent.event.is_everywhere || std::ranges::any_of(regions, is_inside)) {
            rows.push_back(
                {{0, RowKind::event, recent.serial}, &recent.row, is_own ? WantedRow::essential : near_weight});
        }
    }
}

void RowSource::gather(Viewer& viewer, std::vector<WantedRow>& rows) {
    rows.clear();
    for (const std::uint16_t level : world_->levels) {
        rows.push_back(
            {{0, RowKind::level, level}, level == world_->home ? &home_ : &levels_[level], WantedRow::essential});
    }
    if (globals_.round != round_) {
        scratch_ = world_->world_cells;
        layout_.pack_globals(scratch_);
        refresh(globals_, {0, RowKind::globals, 0}, 0);
    }
    add_pages(globals_, {0, RowKind::globals, 0}, high_weight, rows);
    if (!globals_.pages.empty() && !viewer.seats.empty()) {
        rows.back().weight = WantedRow::essential; // What is predicted reads them.
    }

    gather_players(viewer, rows);

    const std::vector<Region> regions = interest_.regions_of(viewer);
    gather_objects(viewer, regions, rows);
    for (const Region& region : regions) {
        gather_tiles(region, unsorted_);
    }
    gather_events(viewer, regions, unsorted_);
    std::ranges::sort(unsorted_, {}, &WantedRow::id);
    std::ranges::unique_copy(unsorted_, std::back_inserter(rows), {}, &WantedRow::id);
    unsorted_.clear();
}

} // namespace tactus::net
