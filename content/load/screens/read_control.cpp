#include "base/trim.h"
#include "content/load/screens/client_names.h"
#include "content/load/screens/reading.h"
#include "content/load/toml_values.h"

#include <fmt/format.h>

#include <array>

// A slider, toggle, choice or field is a row: its label, and then the part that has the Control.

namespace tactus::content::ui {
namespace {

/// In the order of Control::Kind.
constexpr std::array<std::string_view, 4> control_keys{"slider", "toggle", "choice", "field"};
constexpr std::array<std::int64_t, 4> usual_lengths{70, 17, 84, 120};
constexpr std::string_view own_field_prefix = "field.";

class ControlReader {
public:
    ControlReader(Reading& reading, const TomlValue& table, Control::Kind kind)
        : reading_(reading), table_(table), bound_(table[control_keys[static_cast<std::size_t>(kind)]]),
          text_(trimmed(bound_.string().value_or("0"))), control_{.kind = kind} {}

    void read(Widget& row) {
        read_value();
        read_change();
        row.kind = Widget::Kind::row;
        row.look.push_back({Property::gap, none, 4});
        control_.title = read_words(reading_, table_["text"]);
        if (table_["text"]) {
            add(row, text_widget(control_.title, 0, fill));
        }
        std::int64_t length = usual_lengths[static_cast<std::size_t>(control_.kind)];
        length = table_["text"] || control_.kind == Control::Kind::toggle ? length : fill;
        assign(length, table_["length"].integer(1, limits::pixels));
        part_.look.push_back({Property::width, none, length});

        switch (control_.kind) {
        case Control::Kind::slider:
            read_slider(row);
            break;
        case Control::Kind::toggle:
            part_.kind = Widget::Kind::toggle;
            break;
        case Control::Kind::choice:
            read_choice();
            add(row, text_widget({{.text = "◀"}}, 0));
            break;
        case Control::Kind::field:
            read_field();
            break;
        }
        const bool is_choice = control_.kind == Control::Kind::choice;
        part_.control = std::move(control_);
        add(row, std::move(part_));
        if (is_choice) {
            add(row, text_widget({{.text = "▶"}}, 0));
        }
    }

private:
    static Widget text_widget(Words words, std::int64_t align, std::optional<std::int64_t> width = {}) {
        Widget widget{.kind = Widget::Kind::text, .look = {{Property::align, none, align}}, .text = std::move(words)};
        if (width) {
            widget.look.push_back({Property::width, none, *width});
        }
        return widget;
    }

    void add(Widget& row, Widget child) {
        reading_.interface.widgets.push_back(std::move(child));
        row.children.push_back(static_cast<Ref>(reading_.interface.widgets.size() - 1));
    }

    bool is_string() const { return type_ == client_string; }

    /// Empty if the control can change a value of its type.
    std::string_view type_expected() const {
        using enum sim::ValueKind;
        const sim::ValueKind kind = type_.kind;
        switch (control_.kind) {
        case Control::Kind::slider:
            return kind == integer || kind == fixed ? "" : "an int or a fixed";
        case Control::Kind::toggle:
            return kind == boolean ? "" : "a bool";
        case Control::Kind::choice:
            return kind == integer || kind == enumeration || kind == boolean ? "" : "an int, an enum or a bool";
        case Control::Kind::field:
            break;
        }
        const bool can_set = text_.starts_with(own_field_prefix) || find_settable(text_) != nullptr;
        return kind == integer || (is_string() && can_set)
                   ? ""
                   : "an int, a string of your own such as 'field.code', or one of the client's that can be set";
    }

    void read_value() {
        TermParser parser(reading_.scope, bound_, text_);
        const Term term = parser.value();
        type_ = term.type;
        if (parser.finish() && !type_expected().empty()) {
            bound_.error(fmt::format("'{}' must be {}", bound_.name(), type_expected()));
        }
        part_.value = reading_.scope.add(term);
    }

    void read_change() {
        TermScope& scope = reading_.scope;
        if (is_string()) {
            control_.variable = text_;
            control_.change = read_actions(reading_, table_["change"]);
            control_.submit = read_actions(reading_, table_["submit"]);
            return;
        }
        if (scope.locals.size() >= limits::locals) {
            bound_.error(fmt::format("this can be inside at most {} widgets that have 'each'", limits::locals / 2 - 1));
            return;
        }
        control_.slot = scope.add_local("value", type_);
        const bool sets_itself = find_settable(text_) != nullptr;
        control_.change = read_actions(reading_, sets_itself ? table_["change"] : table_["change"].required());
        if (sets_itself) {
            TermParser parser(scope, bound_, "value");
            control_.change.insert(
                control_.change.begin(),
                {.kind = Action::Kind::set, .arguments = {scope.add(parser.value())}, .name = text_});
        }
        if (control_.kind == Control::Kind::field) {
            control_.submit = read_actions(reading_, table_["submit"]);
        }
        scope.locals.pop_back();
    }

    void read_slider(Widget& row) {
        part_.kind = Widget::Kind::slider;
        control_.min = read_quantity(reading_.scope, table_["min"]);
        part_.max = read_quantity(reading_.scope, table_["max"].required());
        control_.step = read_quantity(reading_.scope, table_["step"]);
        if (table_["shown"]) {
            add(row, text_widget(read_words(reading_, table_["shown"]), 2));
        }
    }

    void show_value(std::int64_t align) {
        part_.kind = Widget::Kind::text;
        part_.look.push_back({Property::align, none, align});
        part_.text = {{.kind = Piece::Kind::value, .value = part_.value}};
    }

    void read_choice() {
        show_value(1);
        if (table_["shown"]) {
            part_.text = read_words(reading_, table_["shown"]);
        }
        for (const TomlValue& option : bounded_items(table_["options"])) {
            control_.options.push_back(read_words(reading_, option));
        }
        const std::size_t count = !control_.options.empty() ? control_.options.size()
                                  : type_.kind == sim::ValueKind::integer
                                      ? 0
                                      : cell_names(reading_.around.game, type_, sim::no_index).size();
        if (count > 0 || type_.kind == sim::ValueKind::boolean) {
            const auto last = static_cast<sim::Cell>(count > 0 ? count - 1 : 1);
            part_.max = reading_.scope.add({.type = {sim::ValueKind::integer}, .value = last});
        } else {
            control_.min = read_quantity(reading_.scope, table_["min"]);
            part_.max = read_quantity(reading_.scope, table_["max"].required());
        }
    }

    void read_field() {
        show_value(0);
        part_.look.insert(part_.look.end(), {{Property::background, none, 0x00000050},
                                             {Property::padding_left, none, 2},
                                             {Property::padding_right, none, 2}});
        control_.placeholder = read_words(reading_, table_["placeholder"]);
        assign(control_.max_length, table_["max_length"].integer(1, limits::field_length));
        assign(control_.is_secret, table_["secret"].boolean());
        assign(control_.starts_editing, table_["editing"].boolean());
        assign(control_.has_history, table_["history"].boolean());
        if (!is_string()) {
            control_.min = read_quantity(reading_.scope, table_["min"]);
            part_.max = read_quantity(reading_.scope, table_["max"]);
        }
    }

    Reading& reading_;
    const TomlValue& table_;
    TomlValue bound_;
    std::string text_; ///< Of `bound_`.
    sim::ValueType type_;
    Control control_;
    Widget part_;
};

} // namespace

bool read_control(Reading& reading, const TomlValue& table, Widget& row) {
    for (std::size_t kind = 0; kind < control_keys.size(); ++kind) {
        if (table[control_keys[kind]]) {
            ControlReader(reading, table, static_cast<Control::Kind>(kind)).read(row);
            return true;
        }
    }
    return false;
}

void declare_own_fields(Reading& reading, const TomlValue& table, std::size_t depth) {
    if (!table.is_table() || depth >= limits::depth) {
        return;
    }
    for (const char* key : {"row", "column", "grid", "stack"}) {
        if (table[key]) {
            for (const TomlValue& child : table[key].one_or_more()) {
                declare_own_fields(reading, child, depth + 1);
            }
            return;
        }
    }
    const std::string name(trimmed(table["field"].is_string() ? *table["field"].string() : ""));
    if (name.starts_with(own_field_prefix) && reading.own_fields.insert(name).second) {
        reading.scope.declare({name, ClientValue::Kind::string});
    }
}

} // namespace tactus::content::ui
