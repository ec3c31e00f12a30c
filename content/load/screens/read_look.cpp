#include "content/load/screens/client_names.h"
#include "content/load/screens/reading.h"
#include "content/load/toml_values.h"
#include "content/text/suggest.h"

#include <fmt/format.h>

#include <algorithm>

namespace tactus::content::ui {
namespace {

using enum Property;

constexpr std::string_view theme_prefix = "theme.";
constexpr std::size_t max_nesting = 8; ///< Of styles that are `like` others, and cases within cases.

/// Flattens styles into settings.
class LookReader {
public:
    LookReader(Reading& reading, Widget& widget) : reading_(reading), anchor_(widget.anchor), look_(widget.look) {}

    bool is_theme = false;     ///< The look is one of the theme's, and so cannot stand for another.
    bool skips_values = false; ///< Leaves out cases and formulas, which may name the locals of some widget.

    void apply_style(const TomlValue& where, std::string_view name, Ref when, std::size_t depth) {
        const auto declared = std::ranges::find(reading_.styles, name, &Declaration::name);
        if (declared != reading_.styles.end()) {
            declared->is_used = declared->is_used || !skips_values;
            apply(declared->table, "like", when, depth + 1);
        } else if (name.starts_with(theme_prefix)) {
            apply_theme(where, name.substr(theme_prefix.size()), when, depth);
        } else if (name == "button") {
            add_button(when);
        } else if (name == "panel") {
            add_all(when, {{background, 0x181425F0}, {border, 0x5A6988FF}, {gap, 3}});
            add_padding(when, {8, 6, 8, 6});
        } else {
            Names names = names_of(reading_.styles);
            names.insert(names.end(), {"button", "panel"});
            find_key(where, name, names, "style");
        }
    }

    /// `parents` is the key that names the styles to start from.
    void apply(const TomlValue& table, std::string_view parents, Ref when, std::size_t depth) {
        if (!table || has_overflowed_) {
            return;
        }
        if (depth > max_nesting || ++tables_ > limits::settings || look_.size() > limits::settings) {
            has_overflowed_ = true;
            table.error(fmt::format("'{}' is like itself, or has too many styles and cases", table.name()));
            return;
        }
        for (const TomlValue& parent : bounded_items(table[parents])) {
            if (const std::optional<std::string> name = parent.string()) {
                apply_style(parent, *name, when, depth);
            }
        }
        if (when == none) {
            assign(anchor_, table["anchor"].choice({"top_left", "top", "top_right", "left", "center", "right",
                                                    "bottom_left", "bottom", "bottom_right", "pointer"}));
        }
        read_paint(table, when);
        read_box(table, when);
        for (const TomlValue& item : skips_values ? std::vector<TomlValue>() : bounded_items(table["cases"])) {
            apply(item, "style", both(when, read_condition(reading_.scope, item["when"].required())), depth + 1);
        }
        if (table["focus"]) {
            apply(table["focus"], "style", both(when, reading_.scope.focused()), depth + 1);
        }
        if (table["disabled"]) {
            apply(table["disabled"], "style", both(when, reading_.scope.disabled()), depth + 1);
        }
    }

private:
    Ref both(Ref first, Ref second) { return reading_.scope.both(first, second); }

    void apply_theme(const TomlValue& where, std::string_view name, Ref when, std::size_t depth) {
        if (!is_theme) {
            add(when, theme, find_key(where, name, theme_names(), "part of the theme"));
        } else if (const auto part = find_key(where, name, names_of(reading_.theme), "declared part of the theme")) {
            apply(reading_.theme[*part].table, "like", when, depth + 1);
        }
    }

    void add_formula(Ref when, Formula made) {
        if (made.value != none) {
            add_all(when, {{formula, std::ssize(reading_.interface.formulas)}});
            reading_.interface.formulas.push_back(std::move(made));
        }
    }

    /// False unless it is written as a value.
    bool read_formula(const TomlValue& value, Ref when, Property property) {
        if (value.is_string() && !skips_values) {
            add_formula(when, {property, read_quantity(reading_.scope, value)});
        }
        return value.is_string();
    }

    void read_color_formula(const TomlValue& table, Ref when, Property property) {
        const TomlValue by = table["by"].required();
        const std::optional<std::string> text = by.string();
        if (skips_values) {
            return;
        }
        TermParser parser(reading_.scope, by, text.value_or("0"));
        Formula made{property, reading_.scope.add(parser.value())};
        parser.finish();
        for (const TomlValue& item : bounded_items(table["colors"])) {
            made.colors.push_back(read_color(item).value_or(0));
        }
        add_formula(when, std::move(made));
    }

    template <typename Value>
    void add(Ref when, Property property, const std::optional<Value>& value) {
        if (value) {
            look_.push_back({property, when, static_cast<std::int64_t>(*value)});
        }
    }

    void add_all(Ref when, std::initializer_list<std::pair<Property, std::int64_t>> settings) {
        for (const auto& [property, value] : settings) {
            look_.push_back({property, when, value});
        }
    }

    void add_padding(Ref when, const std::array<std::int64_t, 4>& sides) {
        add_all(
            when,
            {{padding_left, sides[0]}, {padding_top, sides[1]}, {padding_right, sides[2]}, {padding_bottom, sides[3]}});
    }

    void add_button(Ref when) {
        add_all(when, {{background, 0x262B44FF}, {border, 0x3A4466FF}, {color, 0xC0CBDCFF}, {gap, 4}});
        add_padding(when, {8, 2, 8, 2});
        add_all(both(when, reading_.scope.focused()),
                {{background, 0x3A4466FF}, {border, 0xFEAE34FF}, {color, 0xFFFFFFFF}});
        add_all(both(when, reading_.scope.disabled()), {{color, 0x5A6988FF}});
    }

    void read_paint(const TomlValue& table, Ref when) {
        for (const auto& [key, property] : {std::pair("color", color),
                                            {"outline", outline},
                                            {"shadow", shadow},
                                            {"background", background},
                                            {"border", border}}) {
            const TomlValue value = table[key];
            const bool is_off = value.is_boolean() && !*value.boolean();
            if (value.is_table()) {
                read_color_formula(value, when, property);
            } else {
                add(when, property, is_off ? std::optional(0U) : read_color(value));
            }
        }
        add(when, font, read_name(table["font"], names_of(reading_.fonts), "font"));
        if (!read_formula(table["text_scale"], when, text_scale)) {
            add(when, text_scale, table["text_scale"].integer(1, limits::scale));
        }
        add(when, align, table["align"].choice({"left", "center", "right"}));
        if (!read_formula(table["opacity"], when, opacity)) {
            const std::optional<sim::Fixed> share = read_number(table["opacity"], 0, 1);
            add(when, opacity, share ? std::optional((*share * 255).round()) : std::nullopt);
        }
        if (table["skin"]) {
            add_all(when, {{skin, read_skin(table["skin"])}});
        }
        add(when, blink, table["blink"].integer(0, limits::ticks));
        add(when, bob, table["bob"].integer(0, limits::ticks));
        for (const auto& [key, property] :
             {std::pair("focus_sound", focus_sound), {"press_sound", press_sound}, {"denied_sound", denied_sound}}) {
            if (const Ref sound = read_sound(reading_, table[key]); sound != none) {
                add_all(when, {{property, sound}});
            }
        }
    }

    Ref read_skin(const TomlValue& table) {
        Skin made;
        made.picture = table["image"] ? Picture{.image = read_image(reading_, table["image"])}
                                      : read_sheet_picture(reading_, table["sheet"].required(), table["action"]);
        assign(made.border, table["border"].required().integer(0, limits::pixels));
        reading_.interface.skins.push_back(std::move(made));
        return static_cast<Ref>(reading_.interface.skins.size() - 1);
    }

    static std::optional<std::int64_t> read_pixels(const TomlValue& value, std::int64_t least = 0) {
        const std::optional<sim::Fixed> number = read_number(value, least, limits::pixels);
        return number ? std::optional(number->round()) : std::nullopt;
    }

    void read_length(const TomlValue& value, Ref when, Property property) {
        const std::string text = value.is_string() ? *value.string() : "";
        if (text == "fill" || !did_you_mean(text, Names{"fill"}).empty()) {
            add(when, property, value.choice({"fill"}) ? std::optional(fill) : std::nullopt);
        } else if (!read_formula(value, when, property)) {
            add(when, property, read_pixels(value, 1));
        }
    }

    void read_offset(const TomlValue& value, Ref when) {
        const std::vector<TomlValue> axes = value.is_array() ? value.items() : std::vector<TomlValue>();
        if (axes.size() == 2) {
            for (const auto& [axis, property] : {std::pair(axes[0], offset_x), {axes[1], offset_y}}) {
                if (!read_formula(axis, when, property)) {
                    add(when, property, read_pixels(axis, -limits::pixels));
                }
            }
        } else if (const std::optional<sim::Vec2> offset = read_vector(value, -limits::pixels, limits::pixels)) {
            add_all(when, {{offset_x, offset->x.round()}, {offset_y, offset->y.round()}});
        }
    }

    void read_box(const TomlValue& table, Ref when) {
        const auto [across, down] = read_pair(table["size"]);
        read_length(across, when, width);
        read_length(down, when, height);
        read_length(table["width"], when, width);
        read_length(table["height"], when, height);
        if (!read_formula(table["max_height"], when, max_height)) {
            add(when, max_height, read_pixels(table["max_height"], 1));
        }
        add(when, gap, read_pixels(table["gap"], -limits::pixels));
        read_offset(table["offset"], when);
        const std::vector<TomlValue> given = table["padding"].one_or_more();
        if (given.size() == 3 || given.size() > 4) {
            table["padding"].error("expected one number, [x, y] or [left, top, right, bottom]");
        } else if (!given.empty()) {
            const auto side = [&](std::size_t index) { return read_pixels(given[index % given.size()]).value_or(0); };
            add_padding(when, {side(0), side(1), side(2), side(3)});
        }
    }

    Reading& reading_;
    Anchor& anchor_;
    std::vector<Setting>& look_;
    std::size_t tables_ = 0;
    bool has_overflowed_ = false;
};

/// Otherwise a widget's own colour would hide its style's sign of focus.
void put_cases_last(std::vector<Setting>& look) {
    std::ranges::stable_sort(look, {}, [](const Setting& setting) { return setting.when != none; });
}

} // namespace

void read_look(Reading& reading, const TomlValue& table, std::string_view first, Widget& widget) {
    LookReader reader(reading, widget);
    if (!first.empty()) {
        reader.apply_style(table, first, none, 0);
    }
    reader.apply(table, "style", none, 0);
    put_cases_last(widget.look);
}

void read_theme(Reading& reading) {
    using Part = ThemeStyle::Part;
    const auto says = [](const std::vector<Setting>& look, Property property) {
        return std::ranges::count(look, property, &Setting::property) > 0;
    };
    for (const Declaration& declared : reading.theme) {
        find_key(declared.table, declared.name, theme_names(), "part of the theme");
    }
    bool has_own_ink = false;
    for (std::size_t index = 0; index < theme_names().size(); ++index) {
        const std::string_view name = theme_names()[index];
        const auto part = static_cast<Part>(index);
        Widget holder;
        LookReader reader(reading, holder);
        reader.is_theme = true;
        bool is_given = false;
        if (const std::optional<std::size_t> declared = index_of(names_of(reading.theme), name)) {
            reader.apply(reading.theme[*declared].table, "like", none, 0);
            is_given = true;
        } else if (const auto style = index_of(names_of(reading.styles), name); style && part <= Part::button) {
            // Its size is for the game's own screens, and a menu must stay usable.
            reader.skips_values = true;
            reader.apply(reading.styles[*style].table, "like", none, 0);
            std::erase_if(holder.look, [](const Setting& setting) {
                return setting.property == width || setting.property == height || setting.property >= offset_x;
            });
            is_given = part == Part::button ? static_cast<bool>(reading.styles[*style].table["focus"])
                                            : says(holder.look, background) || says(holder.look, skin);
        } else {
            is_given = has_own_ink && (part == Part::title || part == Part::error); // Ours may not read on its panel.
        }
        if (is_given) {
            has_own_ink = has_own_ink || (part == Part::panel && says(holder.look, color));
            put_cases_last(holder.look);
            reading.interface.theme.push_back({part, std::move(holder.look)});
        }
    }
}

void check_unused_styles(Reading& reading) {
    for (const Declaration& style : reading.styles) {
        if (!style.is_used) {
            Widget unused;
            LookReader(reading, unused).apply(style.table, "like", none, 0);
        }
    }
}

} // namespace tactus::content::ui
