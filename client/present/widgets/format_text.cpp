#include "client/present/widgets/format_text.h"

#include "client/input/scheme.h"
#include "content/game/wording/languages.h"
#include "sim/canonical/describe.h"

#include <fmt/format.h>

namespace tactus::client {
namespace {

using sim::ValueKind;
using Format = ui::Piece::Format;

/// At most two decimals.
std::string number_text(sim::Cell raw) {
    std::string text = fmt::format("{:.2f}", static_cast<double>(raw) / sim::Fixed::one_raw);
    text.erase(text.find_last_not_of('0') + 1);
    if (text.ends_with('.')) {
        text.pop_back();
    }
    return text == "-0" ? "0" : text;
}

struct Argument {
    std::string_view name;
    sim::ValueType type;
    sim::Cell cell = 0;
    std::uint16_t owner = sim::no_index;
    std::optional<std::string> string;
};

/// Values are appended as they are, and never read as patterns.
class TextFormatter {
public:
    explicit TextFormatter(const Subject& subject)
        : subject_(subject), game_(*subject.view->game), languages_(subject.context->interface().languages) {}

    std::string text;

    bool add(const ui::Piece& piece) {
        if (piece.kind == ui::Piece::Kind::value) {
            return add_term(piece);
        }
        if (piece.kind == ui::Piece::Kind::key) {
            return add_key(piece);
        }
        if (piece.kind == ui::Piece::Kind::hint) {
            text += subject_.hint;
        } else if (piece.kind == ui::Piece::Kind::language && !languages_.empty()) {
            text += languages_[subject_.context->language].name;
        } else {
            add_tabular(piece, {}, code_of(subject_.context->language));
        }
        return true;
    }

private:
    std::string_view code_of(std::size_t language) const {
        return languages_.empty() ? std::string_view("en") : languages_[language].code;
    }

    std::optional<Argument> argument_of(std::string_view name, ui::Ref term) const {
        const ui::Term& declared = subject_.term(term);
        if (declared.type == ui::client_string) {
            std::optional<std::string> string = read_string(term, subject_);
            return string ? std::optional(Argument{.name = name, .string = std::move(string)}) : std::nullopt;
        }
        const std::optional<sim::Cell> cell = read(term, subject_);
        return cell ? std::optional(Argument{name, declared.type, *cell, declared.owner}) : std::nullopt;
    }

    std::string name_of(const Argument& value) const {
        return sim::describe_cell(*subject_.view->current, game_, value.type, value.cell, value.owner);
    }

    bool add_term(const ui::Piece& piece) {
        const std::optional<Argument> value = argument_of("", piece.value);
        if (value && value->type.kind != ValueKind::text) {
            add_value(piece, *value, code_of(subject_.context->language));
        } else if (const sim::TextDef* def = value ? sim::find_text(game_, value->cell) : nullptr) {
            std::vector<Argument> arguments;
            for (const sim::TextDef::Slot& slot : def->arguments) {
                const auto part = static_cast<std::uint32_t>(arguments.size() + 1);
                arguments.push_back({slot.name, slot.type, read(piece.value, subject_, part).value_or(0)});
            }
            add_wording(def->key, arguments, def->key);
        }
        return value.has_value();
    }

    bool add_key(const ui::Piece& piece) {
        std::string key = piece.text;
        if (piece.value != ui::none) {
            const std::optional<Argument> choice = argument_of("", piece.value);
            if (!choice) {
                return false;
            }
            key += '.' + name_of(*choice);
        }
        std::vector<Argument> arguments;
        for (const ui::Piece::Argument& given : piece.arguments) {
            const std::optional<Argument> argument = argument_of(given.name, given.value);
            if (!argument) {
                return false;
            }
            arguments.push_back(*argument);
        }
        add_wording(key, arguments, key);
        return true;
    }

    void add_wording(const std::string& key, std::span<const Argument> arguments, const std::string& otherwise) {
        if (const auto [words, code] = subject_.context->wording_of(key); words != nullptr) {
            for (const ui::Piece& piece : *words) {
                add_tabular(piece, arguments, code);
            }
            return;
        }
        text += otherwise;
    }

    void add_tabular(const ui::Piece& piece, std::span<const Argument> arguments, std::string_view code) {
        if (++pieces_ > max_work || text.size() > ui::max_text_bytes) {
            return;
        }
        if (piece.kind == ui::Piece::Kind::control) {
            add_control(piece.text);
        } else if (piece.kind != ui::Piece::Kind::argument) {
            text += piece.text;
        } else if (const auto found = std::ranges::find(arguments, piece.text, &Argument::name);
                   found != arguments.end()) {
            add_value(piece, *found, code);
        }
    }

    void add_control(const std::string& name) {
        const WidgetContext& context = *subject_.context;
        const auto button = static_cast<std::size_t>(std::ranges::find(game_.buttons, name) - game_.buttons.begin());
        const auto local = std::ranges::find(context.local_seats, subject_.seat.value_or(sim::no_index));
        if (button == game_.buttons.size()) {
            text += name;
        } else if (context.name_control && !context.local_seats.empty()) {
            text += context.name_control(
                local == context.local_seats.end() ? 0 : static_cast<std::size_t>(local - context.local_seats.begin()),
                button);
        } else {
            const std::vector<std::string>& keys =
                context.loaded_art().art().presentation.controls[0].buttons[button].keys;
            text += spelled(keys.empty() ? name : keys.front());
        }
    }

    void add_value(const ui::Piece& piece, const Argument& value, std::string_view code) {
        const sim::Cell cell = value.cell;
        if (value.string) {
            text += *value.string;
        } else if (piece.format == Format::plural) {
            text += piece.forms[ui::plural_form(code, cell, piece.forms.size())];
        } else if (piece.format != Format::plain) {
            const std::int64_t rate = game_.tick_rate;
            const std::int64_t seconds = cell / rate + (cell % rate > 0 ? 1 : 0);
            text += piece.format == Format::clock ? clock_text(seconds) : std::to_string(seconds);
        } else if (value.type.kind == ValueKind::integer) {
            text += fmt::format("{:0{}}", cell, std::max<int>(piece.digits, 1));
        } else if (value.type.kind == ValueKind::fixed) {
            text += number_text(cell);
        } else {
            add_name(value);
        }
    }

    void add_name(const Argument& value) {
        const ValueKind kind = value.type.kind;
        if (kind == ValueKind::player && value.cell == 0) {
            add_wording("nobody", {}, "nobody");
        } else if (kind == ValueKind::player) {
            text += subject_.view->name_of(static_cast<std::uint16_t>(value.cell - 1));
        } else if (kind == ValueKind::enumeration) {
            add_wording(game_.enums[value.type.detail].name + '.' + name_of(value), {}, name_of(value));
        } else if (kind == ValueKind::level || kind == ValueKind::type) {
            add_wording((kind == ValueKind::level ? "level." : "type.") + name_of(value), {}, name_of(value));
        } else {
            text += name_of(value);
        }
    }

    static constexpr std::size_t max_work = 1024; ///< Pieces, since wording can lead to more wording.

    const Subject& subject_;
    const sim::Game& game_;
    const std::vector<ui::Language>& languages_;
    std::size_t pieces_ = 0;
};

} // namespace

std::optional<std::string> format_text(const ui::Words& words, const Subject& subject) {
    TextFormatter formatter(subject);
    if (!std::ranges::all_of(words, [&](const ui::Piece& piece) { return formatter.add(piece); })) {
        return std::nullopt;
    }
    formatter.text.resize(std::min(formatter.text.size(), ui::max_text_bytes));
    return std::move(formatter.text);
}

} // namespace tactus::client
