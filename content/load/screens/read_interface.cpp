#include "content/load/screens/read_interface.h"

#include "content/load/screens/client_names.h"
#include "content/load/screens/reading.h"
#include "content/load/toml_values.h"

#include <fmt/format.h>

#include <algorithm>

namespace tactus::content::ui {
namespace {

void check_count(const TomlValue& value, std::size_t count) {
    if (count > limits::entries) {
        value.error(fmt::format("'{}' has {} entries; the limit is {}", value.name(), count, limits::entries));
    }
}

void declare(const TomlValue& group, std::vector<Declaration>& declared) {
    for (const auto& [name, table] : group.entries()) {
        const auto earlier = std::ranges::find(declared, name, &Declaration::name);
        if (earlier == declared.end()) {
            declared.push_back({name, table});
        } else {
            table.error(fmt::format("'{}' is declared at {} too", table.name(), to_string(earlier->table.where())));
        }
    }
    if (group) {
        check_count(group, declared.size());
    }
}

void declare_client_values(Reading& reading) {
    for (const OfferedValue& value : offered_values()) {
        reading.scope.declare({value.name, value.kind});
    }
    for (const std::vector<Declaration>* screens : {&reading.screens, &reading.menus}) {
        for (const Declaration& screen : *screens) {
            declare_own_fields(reading, screen.table);
        }
    }
}

/// `close` can only undo `open`.
void refuse_close(const TomlValue& when, const Actions& actions) {
    if (std::ranges::any_of(actions,
                            [](const Action& it) { return it.kind == Action::Kind::close && it.target == none; })) {
        when.error("this screen is up for as long as this holds, so 'close' cannot close it; send a command instead");
    }
}

Screen read_screen(Reading& reading, const Declaration& declared) {
    const TomlValue& table = declared.table;
    const std::size_t first_widget = reading.interface.widgets.size();
    Screen screen{.name = declared.name, .widget = read_widget(reading, table)};
    const TomlValue when = table["when"];
    screen.when = read_condition(reading.scope, when);
    if (when && screen.when == none) {
        screen.when = reading.scope.add({.type = {sim::ValueKind::boolean}, .value = 1});
    }
    assign(screen.at_start, table["at_start"].boolean());
    screen.confirm = read_actions(reading, table["confirm"]);
    screen.back = read_actions(reading, table["back"]);
    for (const auto& [name, value] : table["buttons"].entries()) {
        const std::size_t button = find_key(value, name, names_of(reading.around.game.buttons), "button").value_or(0);
        screen.shortcuts.push_back({static_cast<std::uint32_t>(button), read_actions(reading, value)});
    }
    screen.is_modal = table["modal"].boolean().value_or(reading.has_buttons || table["confirm"] || table["back"]);
    assign(screen.backdrop, read_color(table["backdrop"]));
    assign(screen.entrance,
           table["enter"].choice({"none", "fade", "pop", "slide_up", "slide_down", "slide_left", "slide_right"}));
    assign(screen.layer, table["layer"].integer(-1000, 1000));
    assign(screen.area, table["area"].choice({"view", "window", "slice"}));
    screen.open_sound = read_sound(reading, table["open_sound"]);
    screen.close_sound = read_sound(reading, table["close_sound"]);

    if (when && screen.at_start) {
        when.error("a screen can have 'when' or 'at_start', but not both");
    }
    if (when && reading.around.scripts_compiled && !reading.around.diagnostics.has_errors()) {
        refuse_close(when, screen.confirm);
        refuse_close(when, screen.back);
        for (const Screen::Shortcut& shortcut : screen.shortcuts) {
            refuse_close(when, shortcut.actions);
        }
        for (const Widget& widget : std::span(reading.interface.widgets).subspan(first_widget)) {
            refuse_close(when, widget.button.value_or(Button{}).press);
        }
    }
    return screen;
}

void read_scoreboard(Reading& reading, const TomlValue& table) {
    Scoreboard& board = reading.interface.scoreboard;
    for (const TomlValue& column : bounded_items(table["columns"])) {
        board.columns.push_back({read_words(reading, column["title"]), read_words(reading, column["text"].required())});
    }
    for (const TomlValue& key : bounded_items(table["sort_by"])) {
        board.sort_by.push_back(read_quantity(reading.scope, key));
    }
    assign(board.lowest_first, table["lowest_first"].boolean());
    board.when = read_condition(reading.scope, table["when"]);
    assign(board.screen, read_name(table["screen"], names_of(reading.screens), "screen"));
}

void read_hud(Reading& reading, const TomlValue& root) {
    Interface& interface = reading.interface;
    for (const TomlValue& table : root["hud"].one_or_more()) {
        const Ref widget = read_widget(reading, table);
        const bool is_pointer = widget != none && interface.widgets[widget].anchor == Anchor::pointer;
        interface.hud.push_back({widget, reading.scope.has_used_viewer || is_pointer});
    }
    for (const TomlValue& table : root["nameplates"].one_or_more()) {
        Nameplate& plate = interface.nameplates.emplace_back();
        const TomlValue type = table["type"].required();
        if (const std::optional<std::string> name = type.string()) {
            assign(plate.type, find_type(type, *name, reading.around.game, reading.around.scripts_compiled));
        }
        assign(plate.show_own, table["show_own"].boolean());
        plate.widget = read_widget(reading, table);
    }
    check_count(root["hud"], interface.hud.size());
    check_count(root["nameplates"], interface.nameplates.size());
}

} // namespace

std::vector<TomlValue> bounded_items(const TomlValue& value) {
    std::vector<TomlValue> items = value.one_or_more();
    check_count(value, items.size());
    return items;
}

Interface read_interface(const TomlValue& manifest, const Surroundings& around) {
    std::vector<TomlFile> files;
    std::vector<TomlValue> roots{manifest};
    for (const std::filesystem::path& path : around.folder.list("screens", {".toml"})) {
        if (const std::optional<TomlFile> file = around.folder.read_toml(path, around.diagnostics)) {
            roots.push_back(files.emplace_back(*file).root());
        }
    }

    Interface interface;
    Reading reading{around, interface, {around.symbols, around.scripts_compiled, interface}};
    for (const TomlValue& root : roots) {
        declare(root["fonts"], reading.fonts);
        declare(root["styles"], reading.styles);
        declare(root["screens"], reading.screens);
        declare(root["menus"], reading.menus);
        declare(root["theme"], reading.theme);
    }
    declare_client_values(reading);
    for (const Declaration& font : reading.fonts) {
        if (font.name == "default") {
            interface.default_font = static_cast<Ref>(interface.fonts.size());
        }
        interface.fonts.push_back(read_font(reading, font.table));
    }
    for (const TomlValue& root : roots) {
        read_hud(reading, root);
        if (root["scoreboard"]) {
            read_scoreboard(reading, root["scoreboard"]);
        }
    }
    reading.takes_input = true;
    for (const Declaration& screen : reading.screens) {
        interface.screens.push_back(read_screen(reading, screen));
    }
    reading.is_menu = true;
    for (const Declaration& menu : reading.menus) {
        find_key(menu.table, menu.name, menu_names(), "menu");
        interface.menus.push_back(read_screen(reading, menu));
    }
    read_theme(reading);
    reading.scope.finish();
    check_unused_styles(reading); // Last, as their cases may name the locals of a widget that is yet to be written.
    for (const TomlFile& file : files) {
        file.report_unknown_keys();
    }
    return interface;
}

} // namespace tactus::content::ui
