#include "net/state/delta_cache.h"

namespace tactus::net {

void DeltaCache::begin_round(std::uint64_t tick) {
    tick_ = tick;
    known_.clear();
    words_.clear();
}

DeltaCache::Delta DeltaCache::encode(RowId id, const Row& row, const Row* base, std::uint32_t age) {
    Delta delta{RowHeading::fresh, static_cast<std::uint32_t>(words_.size())};
    scratch_.truncate(0);
    if (base != nullptr && base->shape == row.shape) {
        delta.mode += age;
        write_delta(scratch_, layout_.game(), id, row, {base->cells, age}, tick_);
    } else {
        scratch_.count(row.shape);
        write_delta(scratch_, layout_.game(), id, row, {layout_.initial(id, row.shape).value()}, tick_);
    }
    delta.bits = static_cast<std::uint32_t>(scratch_.size());
    words_.insert(words_.end(), scratch_.words().begin(), scratch_.words().end());
    known_.push_back({&row, base, age, newest_of(row), delta});
    row.cached_at = static_cast<std::uint32_t>(known_.size() - 1);
    return delta;
}

} // namespace tactus::net
