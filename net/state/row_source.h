#pragma once

#include "net/state/generated_rows.h"
#include "net/state/interest.h"
#include "net/state/predicted_set.h"
#include "net/state/row_pointer.h"

#include <deque>
#include <map>

namespace tactus::net {

/// A row that a client should have.
struct WantedRow {
    /// Prediction needs it, so it goes first whatever the budget.
    static constexpr std::uint32_t essential = 0xFFFF;

    RowId id;
    const RowPointer* row = nullptr; ///< Valid until the next RowSource::take().
    std::uint32_t weight = 1;        ///< How fast its priority grows while it waits.
};

/// A server's world as rows. Each is made when a client first needs it, and is shared by all.
class RowSource {
public:
    /// `budget_bytes` is what one client may be sent in a snapshot.
    RowSource(const content::LoadedGame& game, std::size_t budget_bytes);

    const RowLayout& layout() const { return layout_; }

    /// Call after every step.
    void note_events(const sim::World& world);

    /// Call before each round of gather(), during which `world` must not change.
    void take(const sim::State& world);

    /// Replaces `rows` with what the viewer may see, sorted by id.
    void gather(Viewer& viewer, std::vector<WantedRow>& rows);

private:
    /// The pages of one record, as of a tick.
    struct Record {
        std::uint64_t round = 0;
        std::vector<RowPointer> pages;
    };
    struct Forms {
        Record shared;
        Record own;
    };
    struct ObjectForms {
        Record shared;
        Record exact;
        Record own;
        Record strikes;
    };
    struct Tile {
        std::uint32_t index = 0;
        RowPointer row;
    };
    struct Event {
        sim::ViewEvent event;
        std::uint64_t tick = 0;
        std::uint32_t serial = 0;
        std::uint16_t player = 0; ///< Its source's seat plus 1, or 0.
        RowPointer row;
    };
    /// What decides whether a client sees an object.
    struct Sighting {
        sim::Box extent;
        sim::Vec2 position;
        std::uint32_t slot = 0;
        std::uint16_t level = 0;
        std::uint16_t player = 0;
        std::uint16_t steered_by = 0; ///< See sim::steering_player().
        bool is_worth_predicting = false;
        std::int32_t sweep = 0; ///< Pixels that it goes in half a second, by which it counts as nearer.
    };

    void sort_objects();
    void update_tiles();
    void describe_new_events();
    void gather_objects(Viewer& viewer, std::span<const Region> regions, std::vector<WantedRow>& rows);
    void gather_tiles(const Region& region, std::vector<WantedRow>& rows) const;
    void gather_players(const Viewer& viewer, std::vector<WantedRow>& rows);
    void gather_events(const Viewer& viewer, std::span<const Region> regions, std::vector<WantedRow>& rows) const;
    void pick(std::uint32_t slot, std::uint32_t weight);
    void pick_inside(const Viewer& viewer, const Region& region, std::span<const Sighting> sightings);
    void add_object(std::uint32_t slot, std::uint32_t weight, std::vector<WantedRow>& rows);
    void add_strikes(std::uint32_t slot);
    void add_pages(const Record& record, RowId id, std::uint32_t weight, std::vector<WantedRow>& rows);
    void refresh(Record& record, RowId id, std::uint32_t shape);

    const content::LoadedGame& game_;
    RowLayout layout_;
    Interest interest_;
    std::vector<bool> is_worth_predicting_; ///< By type.
    PredictedSet predicted_;
    const sim::State* world_ = nullptr;
    std::uint64_t round_ = 0;
    std::vector<Cell> scratch_;

    std::vector<RowPointer> levels_;
    RowPointer home_;
    std::uint16_t home_level_ = sim::no_index;
    Record globals_;
    std::vector<Forms> players_;
    std::vector<std::uint16_t> present_seats_;
    std::vector<ObjectForms> objects_;
    std::vector<sim::TileChange> tile_list_;
    std::map<sim::TileChange, Tile> tiles_;
    GeneratedRows generated_;
    std::deque<Event> events_;
    std::uint32_t next_serial_ = 0;

    // Slots, by where to find them.
    std::vector<std::vector<Sighting>> columns_; ///< Strips of the level, which wrap around.
    std::vector<std::size_t> used_columns_;
    std::vector<Sighting> large_;                   ///< Those that reach past the neighbouring strips.
    std::vector<std::vector<std::uint32_t>> owned_; ///< By seat.

    // For one gather(). A bit for each slot gives the objects in order, and once each, with no sorting.
    std::vector<std::uint64_t> picked_;
    std::vector<std::uint32_t> weights_; ///< By slot, or what marks it as predicted or as the client's own.
    std::vector<WantedRow> unsorted_;    ///< Strikes, tiles, events and later pages.
};

} // namespace tactus::net
