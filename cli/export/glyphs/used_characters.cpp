#include "cli/export/glyphs/used_characters.h"

#include "content/game/art.h"
#include "content/game/identity.h"
#include "content/game/interface.h"
#include "content/menus/menus.h"
#include "content/text/unicode.h"

#include <hb.h>

#include <algorithm>

namespace tactus::cli {
namespace {

namespace ui = content::ui;

/// What the client's own font has besides ASCII: see render/text/pixel_font.cpp.
constexpr std::string_view pixel_font_symbols = "←↑→↓◀▶▲▼♥×·…ⒶⒷⓍⓎⓁⓇ✕○□△✚";

std::set<std::int32_t> characters_in(std::string_view text) {
    std::set<std::int32_t> found;
    while (!text.empty()) {
        const auto [code, size] = content::first_character(text);
        text.remove_prefix(size);
        const hb_unicode_general_category_t category =
            hb_unicode_general_category(hb_unicode_funcs_get_default(), static_cast<hb_codepoint_t>(code));
        // A label needs no glyph for the rest.
        if (code > ' ' && category != HB_UNICODE_GENERAL_CATEGORY_CONTROL &&
            category != HB_UNICODE_GENERAL_CATEGORY_FORMAT && (code < 0xFE00 || code > 0xFE0F)) {
            found.insert(code);
        }
    }
    return found;
}

class CharacterCollector {
public:
    explicit CharacterCollector(const ui::Interface& interface) {
        for (const ui::Font& font : interface.fonts) {
            in_grids_.merge(characters_in(font.characters));
            // Where the client's font would be too small, a font's gaps are filled from the system's.
            has_large_font_ = has_large_font_ || font.size > 10 || font.cell_height > 12;
        }
        if (has_large_font_) {
            used.wanted = characters_in("0123456789+-.:");
        }
    }

    UsedCharacters used;

    void add(std::string_view text, const std::string& place, bool is_large = false) {
        for (const std::int32_t code : characters_in(text)) {
            const bool is_built_in = code < 0x7F || symbols_.contains(code);
            if (!is_built_in && !in_grids_.contains(code) && !place.empty()) {
                used.needed.emplace(code, place);
            } else if (!is_built_in || is_large) {
                used.wanted.insert(code);
            }
        }
    }

    void add(const ui::Words& words, const std::string& place) {
        for (const ui::Piece& piece : words) {
            add(piece.kind == ui::Piece::Kind::words ? piece.text : "", place, has_large_font_);
            for (const std::string& form : piece.forms) {
                add(form, place, has_large_font_);
            }
        }
    }

    /// A name from the scripts or maps, which a screen may or may not show.
    void add_name(std::string_view name) { add(name, ""); }

private:
    std::set<std::int32_t> symbols_ = characters_in(pixel_font_symbols);
    std::set<std::int32_t> in_grids_;
    bool has_large_font_ = false;
};

void add_interface_text(CharacterCollector& collector, const ui::Interface& interface) {
    for (const ui::Language& language : interface.languages) {
        collector.add(language.name, "the name of the language " + language.code);
        for (const ui::Language::Entry& entry : language.entries) {
            collector.add(entry.words, "'" + entry.key + "' of the language " + language.code);
        }
    }
    for (const ui::Widget& widget : interface.widgets) {
        collector.add(widget.text, "a screen");
        if (widget.button) {
            collector.add(widget.button->hint, "a screen");
        }
        if (widget.control) {
            collector.add(widget.control->placeholder, "a screen");
            for (const ui::Words& option : widget.control->options) {
                collector.add(option, "a screen");
            }
        }
    }
    for (const ui::Scoreboard::Column& column : interface.scoreboard.columns) {
        collector.add(column.title, "the scoreboard");
        collector.add(column.text, "the scoreboard");
    }
}

/// What the client's menus say in the game's languages, where the game does not say it for them.
void add_menu_text(CharacterCollector& collector, const ui::Interface& interface) {
    const std::vector<ui::Language>& built_in = content::built_in_menus().art->interface->languages;
    for (const ui::Language::Entry& entry : built_in.front().entries) {
        collector.add(entry.words, "the menus");
    }
    for (const ui::Language& language : interface.languages) {
        for (const ui::Language::Entry& entry :
             built_in[content::menu_language_for(language.code).value_or(0)].entries) {
            if (language.find(entry.key) == nullptr) {
                collector.add(entry.words, "the client's '" + entry.key + "' in the language " + language.code);
            }
        }
    }
}

void add_logic_names(CharacterCollector& collector, const sim::Game& logic) {
    const auto add_name = [&](const std::string& name) { collector.add_name(name); };
    std::ranges::for_each(logic.names, add_name);
    std::ranges::for_each(logic.levels, add_name, &sim::Level::name);
    std::ranges::for_each(logic.texts, add_name, &sim::TextDef::key);
    for (const sim::EnumDef& enumeration : logic.enums) {
        std::ranges::for_each(enumeration.members, add_name);
    }
    for (const sim::ObjectType& type : logic.types) {
        add_name(type.name);
        std::ranges::for_each(type.states, add_name, &sim::StateDef::name);
    }
    // The client's own menus show these.
    for (const std::string& button : logic.buttons) {
        collector.add(button, "a button's name");
    }
    for (const sim::Option& option : logic.options) {
        collector.add(option.value.name, "an option's name");
    }
}

} // namespace

UsedCharacters used_characters(const content::LoadedGame& game) {
    const content::Art& art = *game.art;
    CharacterCollector collector(*art.interface);
    add_interface_text(collector, *art.interface);
    add_menu_text(collector, *art.interface);
    add_logic_names(collector, game.logic);
    collector.add(game.logic.name, "the game's name");
    collector.add(content::identity_of(game).author, "the author");
    collector.add(content::identity_of(game).version, "the version");
    for (const content::TouchControlDef& control : art.presentation.touch) {
        collector.add(control.label, "a touch button's label");
    }
    for (const content::LevelArt& level : art.levels) {
        for (const content::LayerArt& layer : level.layers) {
            for (const content::Decoration& decoration : layer.decorations) {
                if (decoration.text) {
                    collector.add(decoration.text->text, "a text in the level " + level.name, true);
                }
            }
        }
    }
    return std::move(collector.used);
}

} // namespace tactus::cli
