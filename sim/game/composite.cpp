#include "sim/game/composite.h"

#include <algorithm>

namespace tactus::sim {
namespace {

/// The bytes of the character that `text` starts with; 0 if that is a zero, or is not UTF-8.
std::size_t character_size(std::string_view text) {
    const auto byte = [&](std::size_t at) { return at < text.size() ? static_cast<std::uint8_t>(text[at]) : 0U; };
    const unsigned first = byte(0);
    if (first < 0xC2 || first > 0xF4) {
        return first != 0 && first < 0x80 ? 1 : 0;
    }
    const std::size_t size = 2U + (first >= 0xE0 ? 1U : 0U) + (first >= 0xF0 ? 1U : 0U);
    for (std::size_t at = 1; at < size; ++at) {
        if ((byte(at) & 0xC0U) != 0x80) {
            return 0;
        }
    }
    const unsigned start = first << 8U | byte(1);
    const bool is_overlong = (start >= 0xE000 && start < 0xE0A0) || (start >= 0xF000 && start < 0xF090);
    const bool is_no_character = (start >= 0xEDA0 && start < 0xEE00) || start >= 0xF490;
    return is_overlong || is_no_character ? 0 : size;
}

std::string_view first_characters(std::string_view text, std::size_t count) {
    std::size_t end = 0;
    for (; count > 0 && character_size(text.substr(end)) != 0; --count) {
        end += character_size(text.substr(end));
    }
    return text.substr(0, end);
}

bool is_plain_string(std::span<const Cell> cells, std::uint32_t characters) {
    const std::string text = read_string(cells);
    for (std::size_t at = 0; at < text.size(); ++at) {
        const auto byte = static_cast<std::uint8_t>(text[at]);
        if (byte < ' ' || byte == 0x7F || (byte == 0xC2 && static_cast<std::uint8_t>(text[at + 1]) < 0xA0)) {
            return false;
        }
    }
    std::vector<Cell> again(cells.size());
    return write_string(text, characters, again) && std::ranges::equal(again, cells);
}

void walk_leaves(const Game& game, Part part, std::string& path, std::span<const Cell> cells,
                 const LeafVisitor& visit) {
    const std::span<const Cell> own = cells.subspan(part.cell, cells_in(game, part.type));
    if (!is_composite(part.type.kind) || part.type.kind == ValueKind::string) {
        const Cell bit = own[0] >> std::max(part.bit, 0) & 1;
        return visit({path, part, part.bit < 0 ? own : std::span(&bit, 1)});
    }
    const Composite& whole = game.composites[part.type.detail];
    const std::uint32_t count = count_parts(whole, own);
    if (whole.kind == ValueKind::list) {
        const Cell length = count;
        visit({path + ".length", {{ValueKind::integer}, part.cell}, {&length, 1}, true});
    }
    const std::size_t stem = path.size();
    for (std::uint32_t index = 0; index < count; ++index) {
        Part inner = part_at(game, whole, index);
        inner.cell += part.cell;
        path += part_name(game, whole, index);
        walk_leaves(game, inner, path, cells, visit);
        path.resize(stem);
    }
}

} // namespace

std::uint32_t count_parts(const Composite& whole, std::span<const Cell> cells) {
    switch (whole.kind) {
    case ValueKind::structure: return static_cast<std::uint32_t>(whole.fields.size());
    case ValueKind::array: return whole.length;
    case ValueKind::list: return static_cast<std::uint32_t>(std::clamp<Cell>(cells[0], 0, whole.length));
    default: return 0;
    }
}

Part part_at(const Game& game, const Composite& whole, std::uint32_t index) {
    if (whole.kind == ValueKind::structure) {
        return {whole.fields[index].type, whole.fields[index].cell};
    }
    if (whole.is_packed()) {
        return {whole.element, index / bits_in_cell, static_cast<int>(index % bits_in_cell)};
    }
    return {whole.element, (whole.kind == ValueKind::list ? 1U : 0U) + index * cells_in(game, whole.element)};
}

std::string part_name(const Game& game, const Composite& whole, std::uint32_t index) {
    if (whole.kind == ValueKind::structure) {
        return "." + whole.fields[index].name;
    }
    return "[" + (whole.index_enum == no_index ? std::to_string(index) : game.enums[whole.index_enum].members[index]) +
           "]";
}

void for_each_leaf(const Game& game, const Variable& variable, std::span<const Cell> cells, const LeafVisitor& visit) {
    const Composite array{.kind = ValueKind::array, .index_enum = variable.index_enum};
    for (std::uint32_t index = 0; index < std::max(variable.length, 1U); ++index) {
        std::string path = variable.name + (variable.length == 0 ? "" : part_name(game, array, index));
        walk_leaves(game, {variable.type, variable.cell + index * cells_in(game, variable.type)}, path, cells, visit);
    }
}

void for_each_leaf(const Game& game, ValueType type, std::string name, std::span<const Cell> cells,
                   const LeafVisitor& visit) {
    walk_leaves(game, {type}, name, cells, visit);
}

bool is_made_of(const Game& game, ValueType type, bool (*test)(ValueKind)) {
    if (!is_composite(type.kind)) {
        return test(type.kind);
    }
    const Composite& whole = game.composites[type.detail];
    if (whole.kind == ValueKind::array || whole.kind == ValueKind::list) {
        return is_made_of(game, whole.element, test);
    }
    return std::ranges::all_of(whole.fields,
                               [&](const Composite::Member& field) { return is_made_of(game, field.type, test); });
}

void set_default(const Game& game, ValueType type, std::span<Cell> cells) {
    const bool is_index =
        type.kind == ValueKind::type || type.kind == ValueKind::state || type.kind == ValueKind::action;
    std::fill_n(cells.begin(), cells_in(game, type), is_index ? no_index : 0);
    if (type.kind == ValueKind::structure) {
        std::ranges::copy(game.composites[type.detail].initial, cells.begin());
    } else if (type.kind == ValueKind::array && !game.composites[type.detail].is_packed()) {
        const Composite& array = game.composites[type.detail];
        for (std::uint32_t index = 0; index < array.length; ++index) {
            set_default(game, array.element, cells.subspan(part_at(game, array, index).cell));
        }
    }
}

bool is_well_formed(const Game& game, ValueType type, std::span<const Cell> cells) {
    if (!is_composite(type.kind)) {
        return true;
    }
    const Composite& whole = game.composites[type.detail];
    cells = cells.first(whole.cells);
    if (whole.kind == ValueKind::string) {
        return is_plain_string(cells, whole.length);
    }
    if (whole.is_packed()) {
        const std::uint32_t used = whole.length % bits_in_cell;
        return used == 0 || cells.back() >> used == 0;
    }
    const std::uint32_t count = count_parts(whole, cells);
    if (whole.kind == ValueKind::list &&
        (cells[0] != count ||
         std::ranges::any_of(cells.subspan(part_at(game, whole, count).cell), [](Cell cell) { return cell != 0; }))) {
        return false;
    }
    for (std::uint32_t index = 0; index < count; ++index) {
        if (const Part part = part_at(game, whole, index); !is_well_formed(game, part.type, cells.subspan(part.cell))) {
            return false;
        }
    }
    return true;
}

std::string read_string(std::span<const Cell> cells) {
    std::string text;
    for (std::size_t at = 0; at / 8 < cells.size(); ++at) {
        const auto byte = static_cast<char>(cells[at / 8] >> (at % 8 * 8));
        if (byte == 0) {
            break;
        }
        text += byte;
    }
    text.resize(first_characters(text, text.size()).size());
    return text;
}

bool write_string(std::string_view text, std::uint32_t characters, std::span<Cell> cells) {
    const std::string_view kept = first_characters(text, std::min<std::size_t>(characters, 2 * cells.size()));
    std::ranges::fill(cells, 0);
    for (std::size_t at = 0; at < kept.size(); ++at) {
        cells[at / 8] |= Cell{static_cast<std::uint8_t>(kept[at])} << (at % 8 * 8);
    }
    return kept.size() == text.size();
}

std::uint32_t count_characters(std::string_view text) {
    return static_cast<std::uint32_t>(
        std::ranges::count_if(text, [](char byte) { return (static_cast<std::uint8_t>(byte) & 0xC0U) != 0x80; }));
}

} // namespace tactus::sim
