#pragma once

#include "net/prediction/feed_receiver.h"
#include "net/state/generated_rows.h"
#include "net/state/handover.h"
#include "net/state/rows.h"

#include <map>

namespace tactus::net {

/// Rebuilds a partial world from rows, and remembers enough of their past to draw between snapshots.
class StateReceiver final : public FeedReceiver {
public:
    /// `seats` are the local players', as they change.
    StateReceiver(const sim::Game& game, const std::vector<std::uint16_t>& seats);

    void read_message(const Message& message, FeedNews& news) override;
    void read_packet(std::uint64_t sequence, std::uint64_t tick, BitReader& in, FeedNews& news) override;
    void finish_reading(FeedNews& news) override;
    const sim::State* confirmed() const override { return has_world_ ? &world_ : nullptr; }
    Receipts receipts() const override { return receipts_; }
    void prepare_step(sim::State& predicted) override;
    void interpolate(sim::State& shown) override;
    double drawing_lag() const override { return lag_.value_or(0); }

private:
    struct Version {
        std::uint64_t tick = 0;
        std::uint64_t held_until = 0; ///< It is known not to have changed up to this tick.
        std::optional<Row> row;       ///< Empty once it is removed.
    };
    using History = std::vector<Version>; ///< Oldest first; never empty.

    bool read_row(BitReader& in, const RowHeading& heading, std::uint64_t tick, std::uint64_t& check,
                  std::vector<Row>& events);
    void store(RowId id, std::optional<Row> row, std::uint64_t tick, std::uint64_t baseline_tick);
    const Row* newest(RowId id) const;
    std::optional<TimedEvent> to_event(const Row& row) const;
    void assemble(RowId id, const Row& first_page);
    Result<void> put_object(sim::State& world, std::uint32_t slot, const Row& row, std::uint64_t tick);
    void put_strikes(RowId id, const Row& first_page);
    Result<void> rebuild_world();
    void report_desync(const std::string& cause, FeedNews& news);

    // interpolation.cpp

    /// The versions of an object on either side of a moment, and where it was between them.
    struct Moment {
        const Version* before = nullptr;
        sim::Vec2 position;
        sim::Fixed z;
        sim::Fixed rotation;
    };
    bool is_paused(std::uint32_t slot) const;
    std::optional<Moment> look_back(std::uint32_t slot, double tick) const;
    std::optional<Moment> put_as_it_was(sim::State& world, std::uint32_t slot, double tick);
    std::vector<sim::PastBox> hurt_boxes_of(std::uint64_t tick);
    double next_lag(std::uint64_t ticks_ahead);

    const sim::Game& game_;
    const std::vector<std::uint16_t>& seats_;
    RowLayout layout_;
    std::uint64_t drawing_history_; ///< Ticks of the past that are kept.
    GeneratedLevels generated_;
    std::map<RowId, History> rows_;
    std::uint64_t view_hash_ = 0;
    Receipts receipts_;
    bool is_started_ = false;
    std::uint64_t oldest_welcome_tick_ = 0; ///< Packets from before this are stale.
    std::uint64_t own_tick_ = 0;            ///< Of the newest packet that led its snapshot.
    std::uint64_t whole_tick_ = 0;          ///< Of the newest that brought the whole view up to date.
    bool has_changed_ = false;

    sim::World world_;
    bool has_world_ = false;
    std::vector<Cell> record_;
    std::optional<double> lag_; ///< Ticks by which what is not predicted is drawn behind what is.
    double wanted_lag_ = 0;
    Handover handover_;
    sim::World past_;                                               ///< Scratch, for hurt_boxes_of().
    std::map<std::uint64_t, std::vector<sim::PastBox>> hurt_boxes_; ///< By tick.
};

} // namespace tactus::net
