#pragma once

#include "net/prediction/feed_receiver.h"
#include "net/prediction/predictor.h"

#include <functional>

namespace tactus::net {

/// Steps a whole world with the server's confirmed inputs, and checks it against the server's hashes.
class InputsReceiver final : public FeedReceiver {
public:
    using OnConfirmed = std::function<void(const sim::State&, const std::vector<sim::Input>*)>;

    /// With an empty `report_folder`, a desync is described but not saved.
    InputsReceiver(const sim::Game& game, const Predictor& predictor, std::filesystem::path report_folder,
                   OnConfirmed on_confirmed = {})
        : game_(game), predictor_(predictor), report_folder_(std::move(report_folder)),
          on_confirmed_(std::move(on_confirmed)) {}

    void read_message(const Message& message, FeedNews& news) override;
    void read_snapshot(ByteSpan bytes, FeedNews& news) override;
    void read_packet(std::uint64_t sequence, std::uint64_t tick, BitReader& in, FeedNews& news) override;
    const sim::State* confirmed() const override { return world_ ? &*world_ : nullptr; }

private:
    void read_ticks(BitReader& in, std::uint64_t first, std::uint32_t count, FeedNews& news);
    std::string report_desync(const sim::State& theirs) const;

    const sim::Game& game_;
    const Predictor& predictor_;
    std::filesystem::path report_folder_;
    OnConfirmed on_confirmed_; ///< See SessionOptions.
    std::optional<sim::World> world_;
    bool awaits_snapshot_ = false;
    std::optional<std::uint64_t> desync_tick_; ///< Until it is healed.
};

} // namespace tactus::net
