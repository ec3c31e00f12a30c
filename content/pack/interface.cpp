#include "content/pack/interface.h"

#include "content/game/interface.h"
#include "content/pack/common_codec.h"
#include "content/pack/logic.h"

#include "pack_interface_generated.h"

namespace tactus::content {
namespace codec {

auto members(As<fb::ui::PieceArgument>, auto& it) {
    return std::tie(it.name, it.value);
}

auto members(As<fb::ui::Piece>, auto& it) {
    return std::tie(it.kind, it.text, it.value, it.format, it.digits, it.forms, it.arguments);
}

auto members(As<fb::ui::Entry>, auto& it) {
    return std::tie(it.key, it.words);
}

auto members(As<fb::ui::Language>, auto& it) {
    return std::tie(it.code, it.name, it.entries);
}

/// A program has its schema in the logic's.
struct NestedCode {
    std::vector<std::uint8_t> program;
    std::vector<std::string> strings;
};

template <>
struct Substitute<ui::Code> {
    static NestedCode from(const ui::Code& code) {
        return {encode_program(code.program, code.composites), code.strings};
    }

    static bool into(const NestedCode& nested, ui::Code& code) {
        code.strings = nested.strings;
        return decode_program(nested.program, code.program, code.composites);
    }
};

auto members(As<fb::ui::Code>, auto& it) {
    return std::tie(it.program, it.strings);
}

auto members(As<fb::ui::Term>, auto& it) {
    return std::tie(it.type, it.value, it.owner, it.function);
}

auto members(As<fb::ui::StoredTerm>, auto& it) {
    return std::tie(it.op, it.type, it.value, it.owner, it.left, it.right, it.length, it.stride);
}

auto members(As<fb::ui::Setting>, auto& it) {
    return std::tie(it.property, it.when, it.value);
}

auto members(As<fb::ui::Formula>, auto& it) {
    return std::tie(it.property, it.value, it.colors);
}

auto members(As<fb::ui::ThemeStyle>, auto& it) {
    return std::tie(it.part, it.look);
}

auto members(As<fb::ui::Picture>, auto& it) {
    return std::tie(it.sheet, it.actions, it.choice, it.image);
}

auto members(As<fb::ui::Skin>, auto& it) {
    return std::tie(it.picture, it.border);
}

auto members(As<fb::ui::Action>, auto& it) {
    return std::tie(it.kind, it.target, it.arguments, it.name);
}

auto members(As<fb::ui::Repeat>, auto& it) {
    return std::tie(it.from, it.to, it.slot, it.sort_by, it.lowest_first, it.limit);
}

auto members(As<fb::ui::Button>, auto& it) {
    return std::tie(it.press, it.on_focus, it.on_left, it.on_right, it.enabled, it.autofocus, it.hint);
}

auto members(As<fb::ui::Words>, auto& it) {
    return std::tie(it);
}

auto members(As<fb::ui::Control>, auto& it) {
    return std::tie(it.kind, it.change, it.slot, it.min, it.step, it.options, it.variable, it.submit, it.title,
                    it.placeholder, it.max_length, it.is_secret, it.starts_editing, it.has_history);
}

auto members(As<fb::ui::Widget>, auto& it) {
    return std::tie(it.kind, it.anchor, it.when, it.each, it.look, it.button, it.children, it.columns, it.text,
                    it.reveal, it.reveal_sound, it.picture, it.empty_picture, it.palettes, it.palette_choice, it.scale,
                    it.flip, it.value, it.max, it.direction, it.trail, it.control, it.follows_end);
}

auto members(As<fb::ui::Shortcut>, auto& it) {
    return std::tie(it.button, it.actions);
}

auto members(As<fb::ui::Screen>, auto& it) {
    return std::tie(it.name, it.widget, it.when, it.at_start, it.is_modal, it.confirm, it.back, it.shortcuts,
                    it.backdrop, it.entrance, it.layer, it.area, it.open_sound, it.close_sound);
}

auto members(As<fb::ui::HudItem>, auto& it) {
    return std::tie(it.widget, it.is_personal);
}

auto members(As<fb::ui::Nameplate>, auto& it) {
    return std::tie(it.type, it.show_own, it.widget);
}

auto members(As<fb::ui::Column>, auto& it) {
    return std::tie(it.title, it.text);
}

auto members(As<fb::ui::Scoreboard>, auto& it) {
    return std::tie(it.columns, it.sort_by, it.lowest_first, it.when, it.screen);
}

auto members(As<fb::ui::Font>, auto& it) {
    return std::tie(it.file, it.size, it.image, it.cell_width, it.cell_height, it.characters, it.is_monospace);
}

auto members(As<fb::ui::Interface>, auto& it) {
    return std::tie(it.languages, it.fonts, it.default_font, it.sounds, it.skins, it.stored_terms, it.widgets,
                    it.screens, it.hud, it.nameplates, it.scoreboard, it.menus, it.theme, it.formulas, it.terms,
                    it.code);
}

} // namespace codec

bool has_screen_code(const Art& art) {
    return art.interface && !art.interface->terms.empty();
}

std::vector<std::uint8_t> encode_interface(const ui::Interface& interface) {
    return codec::encode<fb::ui::Interface>(interface, codec::Vtables::repeated);
}

std::shared_ptr<const ui::Interface> decode_interface(std::span<const std::uint8_t> bytes) {
    auto interface = std::make_shared<ui::Interface>();
    return codec::decode<fb::ui::Interface>(bytes, *interface) ? interface : nullptr;
}

} // namespace tactus::content
