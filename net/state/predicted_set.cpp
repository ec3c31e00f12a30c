#include "net/state/predicted_set.h"

#include "sim/game/rules.h"

#include <algorithm>

namespace tactus::net {

bool is_worth_predicting(const sim::Game& game, const sim::ObjectType& type) {
    if (sim::rules_1::compensates_only_on_request(game) && game.compensates_lag && type.can_be_hit) {
        return false; // The server meets it in the past, so that is where it must be drawn.
    }
    return type.can_touch || type.can_be_hit || type.can_attack || type.body.blocking != sim::Blocking::none ||
           type.handles(sim::Event::message) || !std::ranges::all_of(type.states, &sim::StateDef::is_self_contained);
}

void PredictedSet::choose(std::vector<std::uint32_t>& slots) {
    constexpr std::int64_t head_start = 24; // Pixels, so that two which are as near do not keep changing places.
    if (offers_.size() > most_) {
        std::ranges::sort(slots);
        for (Offer& offer : offers_) {
            offer.distance -= std::ranges::binary_search(slots, offer.slot) ? head_start : 0;
        }
        std::ranges::nth_element(offers_, offers_.begin() + static_cast<std::ptrdiff_t>(most_));
        offers_.resize(most_);
    }
    slots.resize(offers_.size());
    std::ranges::transform(offers_, slots.begin(), &Offer::slot);
    offers_.clear();
}

} // namespace tactus::net
