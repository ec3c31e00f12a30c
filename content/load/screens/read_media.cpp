#include "content/game/font_file.h"
#include "content/import/sheet/formats.h"
#include "content/load/screens/reading.h"
#include "content/load/toml_values.h"

#include <fmt/format.h>

#include <algorithm>

namespace tactus::content::ui {
namespace {

/// The names that a string such as "face_{player.speaker}" can come to.
struct Alternatives {
    std::vector<std::string> names;
    Ref choice = none;
};

Alternatives read_alternatives(Reading& reading, const TomlValue& value) {
    const std::optional<std::string> text = value.string();
    if (!text) {
        return {};
    }
    const std::size_t open = text->find('{');
    if (open == std::string::npos) {
        return {{*text}};
    }
    const std::size_t close = text->find('}', open);
    if (close == std::string::npos || text->find('{', open + 1) != std::string::npos) {
        value.error(fmt::format("'{}' can have one value in braces, as in \"face_{{player.hero}}\"", value.name()));
        return {};
    }
    TermParser parser(reading.scope, value, std::string_view(*text).substr(open + 1, close - open - 1));
    const Term term = parser.value();
    if (!parser.finish()) {
        return {};
    }
    Alternatives alternatives{.choice = reading.scope.add(term)};
    const auto add = [&](std::string_view middle) {
        alternatives.names.push_back(fmt::format("{}{}{}", text->substr(0, open), middle, text->substr(close + 1)));
    };
    std::ranges::for_each(cell_names(reading.around.game, term.type, term.owner), add);
    for (std::size_t number = 0; term.type.kind == sim::ValueKind::integer && number < limits::entries; ++number) {
        add(std::to_string(number));
    }
    return alternatives;
}

/// Reports an error unless some alternative is known.
void expect_one_of(const TomlValue& value, const Alternatives& given, const Names& known, std::string_view what) {
    if (given.choice == none && !given.names.empty()) {
        find_key(value, given.names[0], known, what);
    } else if (given.choice != none && std::ranges::find_first_of(given.names, known) == given.names.end()) {
        const std::string example = given.names.empty() ? "" : given.names.back();
        value.error(fmt::format("no {} has a name that this can give, such as '{}'{}", what, example,
                                hint_for(known, example)));
    }
}

void read_font_grid(Reading& reading, const TomlValue& table, Font& font) {
    const sim::Vec2 cell = read_vector(table["cell"].required(), 1, limits::font_size).value_or(sim::Vec2{});
    font.image = read_image(reading, table["image"]);
    font.cell_width = static_cast<std::uint32_t>(cell.x.floor());
    font.cell_height = static_cast<std::uint32_t>(cell.y.floor());
    assign(font.characters, table["characters"].required().string());
    assign(font.is_monospace, table["monospace"].boolean());

    const std::vector<ImageArt>& images = reading.around.art.art().images;
    if (font.image >= images.size() || font.cell_width == 0) {
        return;
    }
    const std::size_t cells = cells_of_font(font, images[font.image]);
    if (character_count(font.characters) > cells) {
        table["characters"].error(fmt::format("there are {} characters, but the image holds {} cells of {}x{}",
                                              character_count(font.characters), cells, font.cell_width,
                                              font.cell_height));
    }
}

} // namespace

Ref read_sound(Reading& reading, const TomlValue& value) {
    const std::vector<std::string>& known = reading.around.sounds;
    const std::optional<std::size_t> index = read_name(value, names_of(known), "sound");
    if (!index) {
        return none;
    }
    std::vector<std::string>& sounds = reading.interface.sounds;
    if (std::ranges::count(sounds, known[*index]) == 0) {
        sounds.push_back(known[*index]);
    }
    return static_cast<Ref>(std::ranges::find(sounds, known[*index]) - sounds.begin());
}

Ref read_image(Reading& reading, const TomlValue& value) {
    const Surroundings& around = reading.around;
    const std::optional<std::string> path = value.string();
    const Image image =
        path ? sheet::find_image(around.folder.root(), *path, value.where(), around.diagnostics, around.folder.root())
             : Image{};
    return image ? around.art.add_image(image, &around.folder) : none;
}

Picture read_sheet_picture(Reading& reading, const TomlValue& sheet, const TomlValue& action) {
    const Surroundings& around = reading.around;
    Picture picture;
    if (const std::optional<std::string> path = sheet.string()) {
        assign(picture.sheet, around.art.add_sheet(around.folder, *path, sheet.where(), around.game.tick_rate));
    }
    const Alternatives given = read_alternatives(reading, action);
    if (picture.sheet == sim::no_index) {
        return {};
    }
    const Names known = names_of(around.art.action_names(picture.sheet));
    expect_one_of(action, given, known, "action");
    picture.choice = given.choice;
    for (const std::string& name : given.names) {
        picture.actions.push_back(static_cast<std::uint16_t>(index_of(known, name).value_or(sim::no_index)));
    }
    if (picture.actions.empty()) {
        picture.actions.push_back(0);
    }
    return picture;
}

void read_palette(Reading& reading, const TomlValue& value, Widget& widget) {
    const std::vector<PaletteDef>& palettes = reading.around.art.art().presentation.palettes;
    const Names known = names_of(palettes);
    const Alternatives given = read_alternatives(reading, value);
    expect_one_of(value, given, known, "palette");
    widget.palette_choice = given.choice;
    for (const std::string& name : given.names) {
        widget.palettes.push_back(static_cast<Ref>(index_of(known, name).value_or(none)));
    }
}

Font read_font(Reading& reading, const TomlValue& table) {
    Font font;
    if (table["image"]) {
        read_font_grid(reading, table, font);
        return font;
    }
    const TomlValue file = table["file"].required();
    assign(font.size, table["size"].required().integer(1, limits::font_size));
    const std::optional<std::string> reference = file.string();
    if (const auto path = reference ? reading.around.folder.find(*reference, file.where()) : std::nullopt) {
        const Result<std::string> bytes = os::read_file_contents(*path, limits::font_bytes);
        if (!bytes) {
            file.error(fmt::format("'{}': {}", *reference, bytes.error().message));
            return font;
        }
        font.file.assign(bytes->begin(), bytes->end());
        if (!is_font_file(font.file)) {
            file.error(fmt::format("'{}' is not a whole TrueType or OpenType font", *reference));
        }
    }
    return font;
}

} // namespace tactus::content::ui
