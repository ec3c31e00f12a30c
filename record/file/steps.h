#pragma once

#include "record/file/chunk.h"
#include "sim/input.h"

namespace tactus::record {

/// Consecutive steps: the contents of a STEP chunk, or without hashes, of a PAST one.
class StepBlock {
public:
    static constexpr std::size_t max_steps = 4096;
    static constexpr std::size_t max_inputs = std::size_t{1} << 20U;
    static constexpr std::size_t max_cells = std::size_t{1} << 21U; ///< Room for the largest save.
    /// Of a block within those limits, encoded.
    static constexpr std::size_t max_bytes = 32 * (max_steps + max_inputs) + 10 * max_cells;

    /// Nothing if the bytes are malformed.
    static std::optional<StepBlock> decode(std::span<const std::uint8_t> bytes, bool has_hashes);
    Bytes encode(bool with_hashes) const;

    void add(std::span<const sim::Input> inputs, std::uint32_t hash);
    void clear();

    std::size_t size() const { return steps_.size(); }
    bool empty() const { return steps_.empty(); }
    bool has_room_for(std::span<const sim::Input> inputs) const;

    std::span<const sim::Input> inputs(std::size_t step) const {
        return std::span(inputs_).subspan(steps_[step].first_input, steps_[step].input_count);
    }
    std::uint32_t hash(std::size_t step) const { return steps_[step].hash; }

private:
    /// Neighbours with equal inputs share them.
    struct Step {
        std::size_t first_input = 0;
        std::size_t input_count = 0;
        std::uint32_t hash = 0;
    };

    bool repeats(std::size_t step) const;

    std::vector<Step> steps_;
    std::vector<sim::Input> inputs_;
    std::size_t cells_ = 0;
};

} // namespace tactus::record
