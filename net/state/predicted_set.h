#pragma once

#include "sim/world.h"

namespace tactus::net {

/// Whether a client should predict objects of this type when they are in view, since its player could meet them.
bool is_worth_predicting(const sim::Game& game, const sim::ObjectType& type);

/// Chooses which of the objects in a client's view it predicts: all that are offered, or else the nearest.
class PredictedSet {
public:
    explicit PredictedSet(std::size_t most) : most_(most) {}

    /// `distance` is in pixels. A slot may be offered more than once.
    void offer(std::uint32_t slot, std::int64_t distance) { offers_.push_back({distance, slot}); }

    /// Takes the offers, and replaces `slots`, which holds the last choice for the same client.
    void choose(std::vector<std::uint32_t>& slots);

private:
    struct Offer {
        std::int64_t distance = 0;
        std::uint32_t slot = 0;

        friend auto operator<=>(const Offer&, const Offer&) = default;
    };

    std::size_t most_;
    std::vector<Offer> offers_;
};

} // namespace tactus::net
