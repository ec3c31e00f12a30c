#include "content/load/screens/reading.h"
#include "content/load/toml_values.h"

#include <fmt/format.h>

#include <algorithm>

namespace tactus::content::ui {
namespace {

using Kind = Widget::Kind;
using sim::ValueKind;

Ref read_tree(Reading& reading, const TomlValue& table, std::size_t depth);

/// Adds the repeat's two names to the scope.
Repeat read_repeat(Reading& reading, const TomlValue& table) {
    TermScope& scope = reading.scope;
    const TomlValue value = table["each"];
    const std::string text = value.string().value_or("i in 0..0");
    Repeat repeat = TermParser(scope, value, text).repeat();
    for (const TomlValue& key : bounded_items(table["sort_by"])) {
        repeat.sort_by.push_back(read_quantity(scope, key));
    }
    assign(repeat.lowest_first, table["lowest_first"].boolean());
    assign(repeat.limit, table["limit"].integer(1, limits::repeats));
    return repeat;
}

std::optional<Button> read_button(Reading& reading, const TomlValue& table, bool is_control) {
    if (!is_control && !table["press"] && !table["on_focus"] && !table["on_left"] && !table["on_right"] &&
        !table["hint"]) {
        if (table["button"]) {
            table["press"].required();
        }
        return std::nullopt;
    }
    if (!reading.takes_input) {
        table.error("only a screen can have buttons; declare one in [screens], with modal = false to keep playing");
    }
    reading.has_buttons = true;
    Button button{.press = read_actions(reading, table["press"]),
                  .on_focus = read_actions(reading, table["on_focus"]),
                  .on_left = read_actions(reading, table["on_left"]),
                  .on_right = read_actions(reading, table["on_right"]),
                  .enabled = read_condition(reading.scope, table["enabled"]),
                  .autofocus = read_condition(reading.scope, table["autofocus"]),
                  .hint = read_words(reading, table["hint"])};
    if (table["autofocus"] && button.autofocus == none) {
        button.autofocus = reading.scope.add({.type = {ValueKind::boolean}, .value = 1});
    }
    return button;
}

void read_text(Reading& reading, const TomlValue& table, Widget& widget) {
    widget.kind = Kind::text;
    widget.text = read_words(reading, table["button"] ? table["button"] : table["text"]);
    if (table["button"]) {
        widget.look.push_back({Property::align, none, 1});
    }
    assign(widget.reveal, read_number(table["reveal"], 0, limits::entries));
    widget.reveal_sound = read_sound(reading, table["reveal_sound"]);
}

void read_icons(Reading& reading, const TomlValue& table, Widget& widget) {
    widget.kind = Kind::icons;
    widget.value = read_quantity(reading.scope, table["icons"]);
    widget.picture = read_sheet_picture(reading, table["sheet"].required(), table["action"]);
    if (table["empty_action"]) {
        widget.empty_picture = read_sheet_picture(reading, table["sheet"], table["empty_action"]);
        table["max"].required();
    }
    widget.max = read_quantity(reading.scope, table["max"]);
    if (const auto spacing = read_number(table["spacing"], -limits::pixels, limits::pixels)) {
        widget.look.push_back({Property::gap, none, spacing->round()});
    }
}

/// Only the keys of the widget's kind are asked for, so that any other is reported as unknown.
void read_content(Reading& reading, const TomlValue& table, std::size_t depth, Widget& widget) {
    for (const auto& [key, kind] :
         {std::pair("row", Kind::row), {"column", Kind::column}, {"grid", Kind::grid}, {"stack", Kind::stack}}) {
        if (table[key]) {
            widget.kind = kind;
            for (const TomlValue& child : bounded_items(table[key])) {
                widget.children.push_back(read_tree(reading, child, depth + 1));
            }
            if (kind != Kind::stack) {
                assign(widget.follows_end, table["scroll"].choice({"start", "end"}));
            }
            if (kind == Kind::grid) {
                assign(widget.columns, table["columns"].required().integer(1, limits::entries));
            }
            return;
        }
    }
    if (read_control(reading, table, widget)) {
        return;
    }
    if (table["button"] || table["text"]) {
        read_text(reading, table, widget);
    } else if (table["picture"]) {
        widget.kind = Kind::client_picture;
        widget.value = read_quantity(reading.scope, table["picture"]);
        table["size"].required();
    } else if (table["bar"]) {
        widget.kind = Kind::bar;
        widget.value = read_quantity(reading.scope, table["bar"]);
        widget.max = read_quantity(reading.scope, table["max"].required());
        if (widget.value != none && widget.max != none) {
            const Term& max = reading.scope.terms[widget.max];
            const bool wants_fraction = max.type.kind == sim::ValueKind::fixed || (max.is_constant() && max.value == 1);
            if (wants_fraction && reading.scope.int_divisions.contains(widget.value)) {
                table["bar"].error(std::string(dropped_fraction_problem));
            }
        }
        assign(widget.direction, table["direction"].choice({"right", "left", "up", "down"}));
        assign(widget.trail, read_color(table["trail"]));
        widget.look.push_back({Property::background, none, 0x000000A0});
    } else if (table["icons"]) {
        read_icons(reading, table, widget);
    } else if (table["image"]) {
        widget.kind = Kind::picture;
        widget.picture.image = read_image(reading, table["image"]);
    } else if (table["sheet"]) {
        widget.kind = Kind::picture;
        widget.picture = read_sheet_picture(reading, table["sheet"], table["action"]);
        widget.value = read_quantity(reading.scope, table["frame"]);
    }
    if (widget.kind == Kind::icons || widget.kind == Kind::picture) {
        assign(widget.scale, table["scale"].integer(1, limits::scale));
        assign(widget.flip, table["flip"].boolean());
    }
    if (widget.picture.sheet != sim::no_index || table["sheet"]) {
        read_palette(reading, table["palette"], widget);
    }
}

Ref read_tree(Reading& reading, const TomlValue& table, std::size_t depth) {
    std::vector<Widget>& widgets = reading.interface.widgets;
    if (depth >= limits::depth || widgets.size() >= limits::widgets) {
        table.error(fmt::format("a game can have {} widgets, at most {} deep", limits::widgets, limits::depth));
        return none;
    }
    TermScope& scope = reading.scope;
    const std::size_t outer_locals = scope.locals.size();

    Widget widget;
    if (table["each"]) {
        widget.each = read_repeat(reading, table);
        if (depth == 0) {
            table["each"].error("only a widget inside a row, column, grid or stack can have 'each'");
        }
    }
    if (depth > 0 || !reading.takes_input) {
        widget.when = read_condition(scope, table["when"]);
    }
    read_content(reading, table, depth, widget);
    const bool is_control =
        std::ranges::any_of(widget.children, [&](Ref child) { return child != none && widgets[child].control; });
    widget.button = read_button(reading, table, is_control);
    const bool is_button = is_control || (widget.kind == Kind::text && table["button"]);
    const char* button_style = reading.is_menu ? "theme.button" : "button";
    read_look(reading, table, is_button ? button_style : "", widget);
    if (widget.anchor == Anchor::pointer && (depth > 0 || reading.takes_input)) {
        table["anchor"].error("only an outermost widget of the HUD can be at the pointer");
    }
    if (widget.kind == Kind::box && widget.look.empty() && table.is_table() && !(depth == 0 && reading.takes_input)) {
        table.error(fmt::format("'{}' shows nothing; give it 'text', 'button', 'sheet', 'image', 'bar', 'icons', "
                                "'row', 'column', 'grid', 'stack' or a size",
                                table.name()));
    }

    scope.locals.resize(outer_locals);
    widgets.push_back(std::move(widget));
    return static_cast<Ref>(widgets.size() - 1);
}

} // namespace

Ref read_widget(Reading& reading, const TomlValue& table) {
    reading.has_buttons = false;
    reading.scope.has_used_viewer = false;
    return read_tree(reading, table, 0);
}

} // namespace tactus::content::ui
