#include "content/game/font_file.h"
#include "content/game/interface.h"
#include "content/game/wording/languages.h"
#include "content/pack/interface.h"
#include "sim/observer.h"

#include <algorithm>
#include <array>
#include <functional>

namespace tactus::content {
namespace {

using namespace ui;
using sim::ValueKind;
using std::ranges::all_of;

bool is_between(std::int64_t value, std::int64_t min, std::int64_t max) {
    return value >= min && value <= max;
}

bool is_among(std::int64_t index, const auto& items) {
    return index >= 0 && index < std::ssize(items);
}

bool is_none_or_among(Ref index, const auto& items) {
    return index == none || index < items.size();
}

/// Each `fits` says whether one part of an interface agrees with the rest, with the art and with the logic.
class InterfaceChecker {
public:
    InterfaceChecker(const Interface& interface, const Art& art, const sim::Game& logic)
        : it_(interface), art_(art), logic_(logic) {}

    bool all_fit(const auto& items, std::size_t most = limits::entries) const {
        return items.size() <= most && all_of(items, [this](const auto& item) { return this->fits(item); });
    }

    Result<void> check_terms() const {
        const Error lacking{"a screen or the HUD shows a value that the game lacks"};
        const auto is_short = [](const std::string& text) { return text.size() <= max_text_bytes; };
        if (!all_fit(it_.terms, it_.terms.size()) || !all_of(it_.code.strings, is_short)) {
            return lacking;
        }
        if (all_of(it_.terms, &Term::is_constant)) {
            return {};
        }
        const Result<sim::Observer> observer = sim::Observer::link(logic_, it_.code.program, it_.code.composites);
        if (!observer) {
            return Error{"in the code of its screens, " + observer.error().message};
        }
        const auto can_run = [&](const Term& term) { return term.is_constant() || observer->can_run(term.function); };
        return all_of(it_.terms, can_run) ? Result<void>() : lacking;
    }

    bool widgets_fit() const {
        std::vector<std::size_t> depths;
        std::vector<bool> has_parent(it_.widgets.size());
        for (const Widget& widget : it_.widgets) {
            std::size_t depth = 1;
            for (const Ref child : widget.children) {
                if (child >= depths.size() || has_parent[child]) {
                    return false;
                }
                has_parent[child] = true;
                depth = std::max(depth, depths[child] + 1);
            }
            if (depth > limits::depth || !fits(widget)) {
                return false;
            }
            depths.push_back(depth);
        }
        return depths.size() <= limits::widgets + limits::depth && all_fit(it_.skins, it_.skins.size()) &&
               all_fit(it_.formulas, it_.formulas.size()) && all_fit(it_.theme);
    }

    bool fits(const Language& language) const {
        const auto is_tabular = [](const Piece& piece) { return piece.kind <= Piece::Kind::control; };
        const auto& entries = language.entries;
        return is_language_code(language.code) && language.name.size() <= max_text_bytes &&
               std::ranges::adjacent_find(entries, std::greater_equal<>(), &Language::Entry::key) == entries.end() &&
               all_of(entries, [&](const auto& entry) { return fits(entry.words) && all_of(entry.words, is_tabular); });
    }

    bool fits(const Font& font) const {
        if (font.image == none) {
            return font.file.size() <= limits::font_bytes && is_font_file(font.file) &&
                   is_between(font.size, 1, limits::font_size);
        }
        return font.image < art_.images.size() && is_between(font.cell_width, 1, limits::font_size) &&
               is_between(font.cell_height, 1, limits::font_size) &&
               character_count(font.characters) <= cells_of_font(font, art_.images[font.image]);
    }

    bool fits(const Screen& screen) const {
        return is_among(screen.widget, it_.widgets) && may_be_term(screen.when) && all_fit(screen.confirm) &&
               all_fit(screen.back) && all_fit(screen.shortcuts) && is_none_or_among(screen.open_sound, it_.sounds) &&
               is_none_or_among(screen.close_sound, it_.sounds);
    }

    bool fits(const HudItem& item) const { return is_among(item.widget, it_.widgets); }

    bool fits(const Nameplate& plate) const {
        return is_among(plate.type, logic_.types) && is_among(plate.widget, it_.widgets);
    }

    bool fits(const Scoreboard& board) const {
        return all_fit(board.columns) && are_terms(board.sort_by) && may_be_term(board.when) &&
               is_none_or_among(board.screen, it_.screens);
    }

private:
    bool is_term(Ref term) const { return term < it_.terms.size(); }
    bool may_be_term(Ref term) const { return is_none_or_among(term, it_.terms); }

    bool are_terms(const std::vector<Ref>& terms) const {
        return terms.size() <= limits::entries && all_of(terms, [this](Ref term) { return is_term(term); });
    }

    bool fits(const Term& term) const {
        const ValueKind kind = term.type.kind;
        return kind != ValueKind::nothing && kind != ValueKind::vector && kind <= ValueKind::text &&
               (kind != ValueKind::enumeration || term.type.detail < logic_.enums.size()) &&
               (term.owner == sim::no_index || term.owner < logic_.types.size());
    }

    bool fits(const Piece::Argument& argument) const { return is_term(argument.value); }

    bool fits(const Piece& piece) const {
        return piece.text.size() <= max_text_bytes && piece.digits <= Piece::max_digits &&
               (piece.kind == Piece::Kind::value ? is_term(piece.value) : may_be_term(piece.value)) &&
               (piece.format != Piece::Format::plural || !piece.forms.empty()) && piece.forms.size() <= max_pieces &&
               all_of(piece.forms, [](const std::string& form) { return form.size() <= max_text_bytes; }) &&
               all_fit(piece.arguments, max_pieces);
    }

    bool fits(const Words& words) const { return all_fit(words, max_pieces); }
    bool fits(const Scoreboard::Column& column) const { return fits(column.title) && fits(column.text); }

    bool fits(const Screen::Shortcut& shortcut) const {
        return is_among(shortcut.button, logic_.buttons) && all_fit(shortcut.actions);
    }

    bool fits(const Action& action) const {
        if (!are_terms(action.arguments) || action.name.size() > max_text_bytes) {
            return false;
        }
        switch (action.kind) {
        case Action::Kind::send:
            return is_among(action.target, logic_.commands);
        case Action::Kind::open:
            return is_among(action.target, it_.screens);
        case Action::Kind::close:
            return is_none_or_among(action.target, it_.screens);
        case Action::Kind::language:
            return is_among(action.target, it_.languages);
        case Action::Kind::set:
            return action.arguments.size() == 1;
        default:
            return true;
        }
    }

    bool fits(const Picture& picture) const {
        if (picture.sheet == sim::no_index) {
            return picture.actions.empty() && picture.choice == none && is_none_or_among(picture.image, art_.images);
        }
        return is_among(picture.sheet, art_.sheets) && picture.image == none && may_be_term(picture.choice) &&
               all_of(picture.actions, [&](std::uint16_t action) {
                   return action == sim::no_index || is_among(action, art_.sheets[picture.sheet].actions);
               });
    }

    bool fits(const Skin& skin) const { return fits(skin.picture) && is_between(skin.border, 0, limits::pixels); }

    bool is_in_range(Property property, std::int64_t value) const {
        using enum Property;
        switch (property) {
        case color:
        case outline:
        case shadow:
        case background:
        case border:
            return is_between(value, 0, 0xFFFFFFFF);
        case font:
            return is_among(value, it_.fonts);
        case text_scale:
            return is_between(value, 1, limits::scale);
        case align:
            return is_between(value, 0, 2);
        case focus_sound:
        case press_sound:
        case denied_sound:
            return is_among(value, it_.sounds);
        case skin:
            return is_among(value, it_.skins);
        case opacity:
            return is_between(value, 0, 255);
        case width:
        case height:
            return is_between(value, fill, limits::pixels);
        case gap:
        case offset_x:
        case offset_y:
            return is_between(value, -limits::pixels, limits::pixels);
        case blink:
        case bob:
            return is_between(value, 0, limits::ticks);
        case theme:
            return is_between(value, 0, static_cast<std::int64_t>(ThemeStyle::Part::message));
        case formula:
            return is_among(value, it_.formulas);
        default:
            return is_between(value, 0, limits::pixels);
        }
    }

    bool fits(const Setting& setting) const {
        return may_be_term(setting.when) && is_in_range(setting.property, setting.value);
    }

    bool fits(const Formula& it) const {
        using enum Property;
        constexpr std::array computable{color,   text_scale, outline, shadow,   background, border,
                                        opacity, width,      height,  offset_x, offset_y,   max_height};
        return std::ranges::count(computable, it.property) > 0 && is_term(it.value) &&
               it.colors.size() <= limits::entries;
    }

    bool fits(const ThemeStyle& style) const {
        return all_fit(style.look, 2 * limits::settings) &&
               std::ranges::count(style.look, Property::theme, &Setting::property) == 0;
    }

    bool fits(const Control& control) const {
        return all_fit(control.change) && control.slot < limits::locals && may_be_term(control.min) &&
               may_be_term(control.step) && all_fit(control.options) && control.variable.size() <= max_text_bytes &&
               all_fit(control.submit) && fits(control.title) && fits(control.placeholder) &&
               is_between(control.max_length, 1, limits::field_length);
    }

    bool fits(const Repeat& repeat) const {
        const bool is_over_players = repeat.from == none && repeat.to == none;
        return (is_over_players || (is_term(repeat.from) && is_term(repeat.to))) && repeat.slot < limits::locals - 1 &&
               are_terms(repeat.sort_by) && is_between(repeat.limit, 1, limits::repeats);
    }

    bool fits(const Button& button) const {
        return all_fit(button.press) && all_fit(button.on_focus) && all_fit(button.on_left) &&
               all_fit(button.on_right) && may_be_term(button.enabled) && may_be_term(button.autofocus) &&
               fits(button.hint);
    }

    bool fits(const Widget& widget) const {
        const auto is_palette = [&](Ref palette) { return is_none_or_among(palette, art_.presentation.palettes); };
        return may_be_term(widget.when) && (!widget.each || fits(*widget.each)) &&
               all_fit(widget.look, 2 * limits::settings) && (!widget.button || fits(*widget.button)) &&
               widget.children.size() <= limits::entries && is_between(widget.columns, 1, limits::entries) &&
               fits(widget.text) && widget.reveal.raw >= 0 && is_none_or_among(widget.reveal_sound, it_.sounds) &&
               fits(widget.picture) && fits(widget.empty_picture) && all_of(widget.palettes, is_palette) &&
               may_be_term(widget.palette_choice) && is_between(widget.scale, 1, limits::scale) &&
               may_be_term(widget.value) && may_be_term(widget.max) &&
               (!widget.control || (fits(*widget.control) && is_term(widget.value)));
    }

    const Interface& it_;
    const Art& art_;
    const sim::Game& logic_;
};

} // namespace

Result<void> check_interface(const Interface& interface, const Art& art, const sim::Game& logic) {
    const InterfaceChecker checker(interface, art, logic);
    if (!checker.all_fit(interface.languages)) {
        return Error{"a language has a wrong code, keys out of order, or wording that is too long"};
    }
    if (!checker.all_fit(interface.fonts) || !is_none_or_among(interface.default_font, interface.fonts)) {
        return Error{"a font is neither a TrueType or OpenType file nor a grid that fits its image"};
    }
    if (const Result<void> terms = checker.check_terms(); !terms) {
        return terms.error();
    }
    if (!checker.widgets_fit() || !checker.all_fit(interface.screens) || !checker.all_fit(interface.menus) ||
        !checker.all_fit(interface.hud) || !checker.all_fit(interface.nameplates) ||
        !checker.fits(interface.scoreboard)) {
        return Error{"a screen or the HUD names what the game lacks, is too deep, or has a number out of range"};
    }
    return {};
}

} // namespace tactus::content
