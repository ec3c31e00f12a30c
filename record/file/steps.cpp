#include "record/file/steps.h"

#include "sim/game.h"

#include <algorithm>

namespace tactus::record {
namespace {

/// Bits of the byte that says which parts of an input follow.
namespace part {
constexpr unsigned buttons = 1;
constexpr unsigned first_axis = 2; ///< And the next three bits.
constexpr unsigned aim = 32;
constexpr unsigned value = 64;
constexpr unsigned cells = 128;
constexpr unsigned all = 255;
} // namespace part

/// Controls are stored as changes from the seat's last ones in the block.
class LastControls {
public:
    sim::Controls& of(std::uint16_t seat) { return controls_[seat % controls_.size()]; }

private:
    std::array<sim::Controls, sim::limits::players> controls_{};
};

void write_input(sim::ByteWriter& writer, const sim::Input& input, LastControls& all_last) {
    const sim::Controls& now = input.controls;
    sim::Controls& last = all_last.of(input.player);
    unsigned parts = now.buttons != last.buttons ? part::buttons : 0;
    for (std::size_t axis = 0; axis < now.axes.size(); ++axis) {
        parts |= now.axes[axis] != last.axes[axis] ? part::first_axis << axis : 0;
    }
    parts |= now.aim_x != last.aim_x || now.aim_y != last.aim_y ? part::aim : 0;
    parts |= input.value != 0 ? part::value : 0;
    parts |= input.cells.empty() ? 0 : part::cells;

    writer.u8(static_cast<std::uint8_t>(input.kind));
    writer.varint(input.player);
    writer.varint(parts);
    if ((parts & part::buttons) != 0) {
        writer.varint(now.buttons);
    }
    for (std::size_t axis = 0; axis < now.axes.size(); ++axis) {
        if ((parts & part::first_axis << axis) != 0) {
            writer.u8(static_cast<std::uint8_t>(now.axes[axis]));
        }
    }
    if ((parts & part::aim) != 0) {
        writer.signed_varint(std::int64_t{now.aim_x} - last.aim_x);
        writer.signed_varint(std::int64_t{now.aim_y} - last.aim_y);
    }
    if ((parts & part::value) != 0) {
        writer.varint(input.value);
    }
    if ((parts & part::cells) != 0) {
        writer.varint(input.cells.size());
        for (const sim::Cell cell : input.cells) {
            writer.signed_varint(cell);
        }
    }
    last = now;
}

sim::Input read_input(sim::ByteReader& reader, LastControls& all_last, std::size_t most_cells) {
    sim::Input input;
    input.kind = static_cast<sim::Input::Kind>(reader.varint(sim::Input::kind_count - 1));
    input.player = static_cast<std::uint16_t>(reader.varint(0xFFFF));
    const std::uint64_t parts = reader.varint(part::all);
    sim::Controls& controls = all_last.of(input.player);
    if ((parts & part::buttons) != 0) {
        controls.buttons = static_cast<std::uint16_t>(reader.varint(0xFFFF));
    }
    for (std::size_t axis = 0; axis < controls.axes.size(); ++axis) {
        if ((parts & part::first_axis << axis) != 0) {
            controls.axes[axis] = static_cast<std::int8_t>(reader.u8());
        }
    }
    if ((parts & part::aim) != 0) {
        controls.aim_x = static_cast<std::int32_t>(sim::wrapping_add(controls.aim_x, reader.signed_varint()));
        controls.aim_y = static_cast<std::int32_t>(sim::wrapping_add(controls.aim_y, reader.signed_varint()));
    }
    if ((parts & part::value) != 0) {
        input.value = reader.varint();
    }
    if ((parts & part::cells) != 0) {
        input.cells.resize(static_cast<std::size_t>(reader.varint(std::min(reader.remaining(), most_cells))));
        for (sim::Cell& cell : input.cells) {
            cell = reader.signed_varint();
        }
    }
    input.controls = controls;
    return input;
}

std::size_t cells_in(std::span<const sim::Input> inputs) {
    std::size_t count = 0;
    for (const sim::Input& input : inputs) {
        count += input.cells.size();
    }
    return count;
}

} // namespace

void StepBlock::add(std::span<const sim::Input> step_inputs, std::uint32_t step_hash) {
    if (!empty() && std::ranges::equal(step_inputs, inputs(size() - 1))) {
        steps_.push_back({steps_.back().first_input, step_inputs.size(), step_hash});
        return;
    }
    steps_.push_back({inputs_.size(), step_inputs.size(), step_hash});
    inputs_.insert(inputs_.end(), step_inputs.begin(), step_inputs.end());
    cells_ += cells_in(step_inputs);
}

bool StepBlock::has_room_for(std::span<const sim::Input> step_inputs) const {
    return size() < max_steps && inputs_.size() + step_inputs.size() <= max_inputs &&
           cells_ + cells_in(step_inputs) <= max_cells;
}

void StepBlock::clear() {
    steps_.clear();
    inputs_.clear();
    cells_ = 0;
}

bool StepBlock::repeats(std::size_t step) const {
    return steps_[step].first_input == steps_[step - 1].first_input &&
           steps_[step].input_count == steps_[step - 1].input_count;
}

Bytes StepBlock::encode(bool with_hashes) const {
    Bytes bytes;
    sim::ByteWriter writer(bytes);
    LastControls last;
    writer.varint(size());
    for (std::size_t step = 0; step < size();) {
        std::size_t run = 1;
        while (step + run < size() && repeats(step + run)) {
            ++run;
        }
        writer.varint(run - 1);
        writer.varint(steps_[step].input_count);
        for (const sim::Input& input : inputs(step)) {
            write_input(writer, input, last);
        }
        step += run;
    }
    if (with_hashes) {
        for (const Step& step : steps_) {
            writer.u32(step.hash);
        }
    }
    return bytes;
}

std::optional<StepBlock> StepBlock::decode(std::span<const std::uint8_t> bytes, bool has_hashes) {
    sim::ByteReader reader(bytes);
    LastControls last;
    StepBlock block;
    const auto count = static_cast<std::size_t>(reader.varint(max_steps));
    while (reader.ok() && block.size() < count) {
        const auto run = static_cast<std::size_t>(reader.varint(count - block.size() - 1) + 1);
        const Step step{block.inputs_.size(),
                        static_cast<std::size_t>(reader.varint(max_inputs - block.inputs_.size()))};
        for (std::size_t input = 0; input < step.input_count && reader.ok(); ++input) {
            block.inputs_.push_back(read_input(reader, last, max_cells - block.cells_));
            block.cells_ += block.inputs_.back().cells.size();
        }
        block.steps_.insert(block.steps_.end(), run, step);
    }
    if (has_hashes) {
        for (Step& step : block.steps_) {
            step.hash = reader.u32();
        }
    }
    if (!reader.ok() || reader.remaining() != 0) {
        return std::nullopt;
    }
    return block;
}

} // namespace tactus::record
