#include "sim/game/composite.h"
#include "sim/math/checked.h"
#include "sim/math/random.h"
#include "sim/script/machine.h"
#include "sim/script/move_cells.h"

#include <algorithm>
#include <bit>
#include <numeric>

// The operations on whole lists, arrays and strings. Every count comes from a register, and so may be anything.

namespace tactus::sim {

/// One such operation. Its operands are `r`, and an element has `width` cells.
class Machine::CollectionOperation {
public:
    CollectionOperation(Machine& machine, Cell* operands, std::uint32_t width)
        : machine_(machine), work_(machine.view_.work), r_(operands), width_(width) {}

    void same() {
        const Cell* one = machine_.cells_at(r_[0], width_);
        const Cell* other = machine_.cells_at(r_[1], width_);
        r_[0] = Cell{one != nullptr && other != nullptr && std::equal(one, one + width_, other)};
    }

    /// At the end, if there is no `index`.
    void insert(std::optional<Cell> index, Cell element) {
        const Cell* source = machine_.cells_at(element, width_);
        const Cell* head = machine_.cells_to_change(r_[0], 1);
        if (source == nullptr || head == nullptr) {
            return;
        }
        const std::size_t length = count_of(*head);
        if (length >= count_of(r_[1])) {
            return machine_.fault("this list is full: it has room for " + std::to_string(r_[1]));
        }
        if (!machine_.need_index(index.value_or(*head), length + 1, "index")) {
            return;
        }
        const std::size_t at = count_of(index.value_or(*head));
        if (Cell* tail = elements_to_change(r_[0], at, length + 1)) {
            work_.spare_cells.assign(source, source + width_); // It may be one of those that move.
            move_cells(tail + width_, tail, (length - at) * width_);
            std::ranges::copy(work_.spare_cells, tail);
            set_length(r_[0], length + 1);
        }
    }

    /// From the end, if there is no `index`.
    void remove(std::optional<Cell> index) {
        Cell* removed = machine_.cells_to_change(r_[0], width_);
        const Cell* head = machine_.cells_to_change(r_[1], 1);
        if (removed == nullptr || head == nullptr) {
            return;
        }
        const std::size_t length = count_of(*head);
        if (!index && length == 0) {
            return machine_.fault("this list is empty, so there is nothing to pop");
        }
        if (index && !machine_.need_index(*index, length, "index")) {
            return;
        }
        const std::size_t at = index ? count_of(*index) : length - 1;
        if (Cell* tail = elements_to_change(r_[1], at, length)) {
            const std::size_t moved = (length - 1 - at) * width_;
            move_cells(removed, tail, width_);
            move_cells(tail, tail + width_, moved);
            std::fill_n(tail + moved, width_, 0);
            set_length(r_[1], length - 1);
        }
    }

    void find() {
        const std::size_t count = count_of(r_[1]);
        const Cell* elements = machine_.cells_at(r_[0], cells_for(count));
        const Cell* wanted = machine_.cells_at(r_[2], width_);
        r_[0] = -1;
        for (std::size_t at = 0; at < count && r_[0] < 0 && elements != nullptr && wanted != nullptr; ++at) {
            r_[0] = std::equal(wanted, wanted + width_, elements + at * width_) ? static_cast<Cell>(at) : -1;
        }
    }

    void sort() {
        const std::size_t count = count_of(r_[1]);
        const std::size_t string_cells = cells_in_string(static_cast<std::uint32_t>(count_of(r_[3])));
        const std::uint64_t key_cells = std::uint64_t{count} * std::max<std::size_t>(string_cells, 1);
        Cell* elements = machine_.cells_to_change(r_[0], cells_for(count));
        const Cell* keys = machine_.cells_at(r_[2], key_cells);
        if (elements == nullptr || keys == nullptr ||
            !machine_.exert(key_cells * static_cast<std::uint64_t>(std::bit_width(count)))) {
            return;
        }
        const bool is_descending = r_[4] != 0;
        std::vector<std::uint32_t>& order = in_order(count);
        std::sort(order.begin(), order.end(), [&](std::uint32_t a, std::uint32_t b) {
            const int sign = string_cells == 0
                                 ? int{keys[a] > keys[b]} - int{keys[a] < keys[b]}
                                 : compare_bytes(keys + a * string_cells, keys + b * string_cells, string_cells);
            return sign == 0 ? a < b : (sign > 0) == is_descending;
        });
        work_.spare_cells.assign(elements, elements + count * width_);
        for (std::size_t at = 0; at < count; ++at) {
            move_cells(elements + at * width_, work_.spare_cells.data() + order[at] * width_, width_);
        }
    }

    void shuffle() {
        const std::size_t count = count_of(r_[1]);
        auto stream = static_cast<std::uint64_t>(r_[2]);
        Cell* cells = machine_.cells_to_change(r_[0], width_ == 0 ? (count + 63) / 64 : cells_for(count));
        if (cells == nullptr || !machine_.exert(2 * std::uint64_t{count})) {
            return;
        }
        for (std::size_t at = 0; at + 1 < count; ++at) {
            const std::size_t other = draw_index(stream, at, count);
            if (width_ == 0) {
                const Cell differ = (cells[at / 64] >> at % 64 ^ cells[other / 64] >> other % 64) & 1;
                cells[at / 64] ^= differ << at % 64;
                cells[other / 64] ^= differ << other % 64;
            } else if (other != at) {
                std::swap_ranges(cells + at * width_, cells + (at + 1) * width_, cells + other * width_);
            }
        }
    }

    void pick() {
        const std::size_t count = count_of(r_[1]);
        auto stream = static_cast<std::uint64_t>(r_[2]);
        if (const Cell* weights = machine_.cells_at(r_[0], count)) {
            const std::optional<std::size_t> index = draw_weighted(stream, {weights, count});
            r_[0] = static_cast<Cell>(index.value_or(0));
            if (!index) {
                machine_.fault("there is nothing to pick: no weight is above 0");
            }
        }
    }

    /// Without weights, their reference is -1.
    void sample() {
        const std::size_t capacity = count_of(r_[1]);
        const std::size_t count = count_of(r_[3]);
        const std::size_t wanted = std::min({capacity, count, count_of(r_[5])});
        const bool is_weighted = r_[4] != -1;
        auto stream = static_cast<std::uint64_t>(r_[6]);
        Cell* list = machine_.cells_to_change(r_[0], 1 + cells_for(capacity));
        const Cell* elements = machine_.cells_at(r_[2], cells_for(count));
        const Cell* weights = is_weighted ? machine_.cells_at(r_[4], count) : elements;
        if (list == nullptr || elements == nullptr || weights == nullptr) {
            return;
        }
        work_.spare_cells.assign(weights, weights + (is_weighted ? count : 0));
        std::vector<std::uint32_t>& order = in_order(count);
        std::fill_n(list, 1 + capacity * width_, 0);
        std::size_t taken = 0;
        for (; taken < wanted; ++taken) {
            if (!is_weighted) {
                std::swap(order[taken], order[draw_index(stream, taken, count)]);
            } else if (const std::optional<std::size_t> index = draw_weighted(stream, work_.spare_cells)) {
                work_.spare_cells[*index] = 0;
                order[taken] = static_cast<std::uint32_t>(*index);
            } else {
                break;
            }
            move_cells(list + 1 + taken * width_, elements + order[taken] * width_, width_);
        }
        list[0] = static_cast<Cell>(taken);
    }

    void draw() {
        Cell* state = machine_.cells_to_change(r_[0], 1);
        auto stream = static_cast<std::uint64_t>(state == nullptr ? 0 : *state);
        const Cell number = draw_between(stream, r_[1], r_[2]);
        if (state != nullptr) {
            *state = static_cast<Cell>(stream);
        }
        r_[0] = number;
    }

    void string_length() {
        if (const Cell* cells = machine_.cells_at(r_[0], width_); cells != nullptr && machine_.exert(4 * width_)) {
            r_[0] = count_characters(read_string({cells, width_}));
        }
    }

    void string_compare() {
        const Cell* one = machine_.cells_at(r_[0], width_);
        const Cell* other = machine_.cells_at(r_[1], width_);
        r_[0] = one != nullptr && other != nullptr ? compare_bytes(one, other, width_) : 0;
    }

    void format(const Format& pattern) {
        const auto characters = static_cast<std::uint32_t>(count_of(r_[1]));
        const std::string text = machine_.fill(pattern, r_ + 2);
        if (Cell* cells = machine_.cells_to_change(r_[0], cells_in_string(characters))) {
            write_string(text, characters, {cells, cells_in_string(characters)});
        }
    }

private:
    /// More than any value holds, and small enough to multiply.
    static std::size_t count_of(Cell cell) { return static_cast<std::size_t>(std::clamp<Cell>(cell, 0, 1 << 24)); }
    std::uint64_t cells_for(std::size_t elements) const { return std::uint64_t{elements} * width_; }

    /// A list's elements from `first` up to `end`.
    Cell* elements_to_change(Cell list, std::size_t first, std::size_t end) {
        return machine_.cells_to_change(wrapping_add(list, static_cast<Cell>(1 + cells_for(first))),
                                        cells_for(end - first));
    }

    void set_length(Cell list, std::size_t length) {
        if (Cell* head = machine_.cells_to_change(list, 1)) {
            *head = static_cast<Cell>(length);
        }
    }

    std::vector<std::uint32_t>& in_order(std::size_t count) {
        work_.sort_order.resize(count);
        std::iota(work_.sort_order.begin(), work_.sort_order.end(), 0U);
        return work_.sort_order;
    }

    static int compare_bytes(const Cell* one, const Cell* other, std::size_t cells) {
        const auto [a, b] = std::mismatch(one, one + cells, other);
        if (a == one + cells) {
            return 0;
        }
        const int shift = std::countr_zero(static_cast<std::uint64_t>(*a ^ *b)) / 8 * 8;
        return (*a >> shift & 0xFF) < (*b >> shift & 0xFF) ? -1 : 1;
    }

    static std::size_t draw_index(std::uint64_t& stream, std::size_t first, std::size_t end) {
        return static_cast<std::size_t>(draw_between(stream, static_cast<Cell>(first), static_cast<Cell>(end) - 1));
    }

    /// Nothing if no weight is above 0, or after a fault.
    std::optional<std::size_t> draw_weighted(std::uint64_t& stream, std::span<const Cell> weights) {
        Cell total = 0;
        for (const Cell weight : weights) {
            if (!add_fits(total, std::max<Cell>(weight, 0), total)) {
                machine_.fault("overflow: the sum of these weights does not fit");
                return std::nullopt;
            }
        }
        if (total == 0 || !machine_.exert(1 + weights.size() / 2)) {
            return std::nullopt;
        }
        std::size_t index = 0;
        for (Cell rest = draw_between(stream, 0, total - 1); rest >= weights[index]; ++index) {
            rest -= std::max<Cell>(weights[index], 0);
        }
        return index;
    }

    Machine& machine_;
    Workspace& work_;
    Cell* r_;
    std::size_t width_;
};

void Machine::perform_on_collection(Instruction instruction, Cell* registers) {
    Cell* const r = registers + instruction.a;
    CollectionOperation operation(*this, r, static_cast<std::uint32_t>(instruction.k));
    switch (instruction.op) {
    case Op::same: return operation.same();
    case Op::insert: return operation.insert(r[2], r[3]);
    case Op::push: return operation.insert(std::nullopt, r[2]);
    case Op::remove: return operation.remove(r[2]);
    case Op::pop: return operation.remove(std::nullopt);
    case Op::find: return operation.find();
    case Op::sort: return operation.sort();
    case Op::shuffle: return operation.shuffle();
    case Op::pick: return operation.pick();
    case Op::sample: return operation.sample();
    case Op::draw: return operation.draw();
    case Op::string_length: return operation.string_length();
    case Op::string_compare: return operation.string_compare();
    case Op::format: return operation.format(program().formats[static_cast<std::size_t>(instruction.k)]);
    default: return fault("this operation is only for a client's code");
    }
}

} // namespace tactus::sim
