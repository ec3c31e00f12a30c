#include "client/present/widgets/widget_context.h"

#include "client/present/widgets/values.h"
#include "client/source/log.h"
#include "render/text/utf8.h"

namespace tactus::client {
namespace {

/// The first column of a cell that has ink, and the one after the last.
std::pair<int, int> inked_columns(const render::Image& image, const render::IRect& cell) {
    std::pair columns(cell.right(), cell.x);
    for (int y = cell.y; y < cell.bottom(); ++y) {
        for (int x = cell.x; x < cell.right(); ++x) {
            if (image.at(x, y).a != 0) {
                columns = {std::min(columns.first, x), std::max(columns.second, x + 1)};
            }
        }
    }
    return columns;
}

render::FontPtr cut_font(const ui::Font& declared, const render::TexturePtr& texture) {
    const auto width = static_cast<int>(declared.cell_width);
    const auto height = static_cast<int>(declared.cell_height);
    const auto font = std::make_shared<render::BitmapFont>(height, std::ceil(static_cast<float>(height) * 0.8F));
    const auto space = static_cast<float>(declared.is_monospace ? width : (width + 1) / 2);
    font->set_glyph(U' ', {}, space);

    const std::u32string characters = render::decode_utf8(declared.characters);
    const int columns = texture->size().x / width;
    const int cells = std::min(columns * (texture->size().y / height), static_cast<int>(characters.size()));
    for (int index = 0; index < cells; ++index) {
        const render::IRect cell{index % columns * width, index / columns * height, width, height};
        const auto [left, right] =
            declared.is_monospace ? std::pair(cell.x, cell.right()) : inked_columns(texture->image(), cell);
        if (left >= right) {
            continue;
        }
        const render::IRect source{left, cell.y, right - left, height};
        const render::Animation glyph{{render::SpriteFrame::of(texture, render::to_float(source))}};
        const auto advance = static_cast<float>(source.width + (declared.is_monospace ? 0 : 1));
        const char32_t character = characters[static_cast<std::size_t>(index)];
        font->set_glyph(character, glyph, advance);
        // Display fonts often have capitals alone.
        if (const char32_t small = character + (U'a' - U'A');
            character >= U'A' && character <= U'Z' && !font->has(small)) {
            font->set_glyph(small, glyph, advance);
        }
    }
    return font;
}

} // namespace

WidgetContext::WidgetContext(std::shared_ptr<const LoadedArt> loaded_art)
    : loaded_art_(std::move(loaded_art)),
      interface_(loaded_art_->art().interface ? loaded_art_->art().interface : std::make_shared<const ui::Interface>()),
      own_typeface_{render::pixel_font(), 2} {
    // The least at which Chinese can be read when a pixel of the game is one of the screen.
    constexpr float least_size = 10;
    own_typeface_.font->add_fallback(render::system_font(least_size));

    for (const ui::Font& declared : interface_->fonts) {
        const Result<render::FontPtr> font =
            declared.image == ui::none ? render::truetype_font(declared.file, static_cast<float>(declared.size))
                                       : cut_font(declared, loaded_art_->texture(declared.image));
        if (!font) {
            log_line("warning: " + font.error().message);
            typefaces_.push_back(own_typeface_);
            continue;
        }
        const float size = declared.image == ui::none ? static_cast<float>(declared.size) : (*font)->ascent();
        (*font)->add_fallback(size > least_size ? render::system_font(size) : own_typeface_.font);
        (*font)->add_fallback(own_typeface_.font); // For gamepads' buttons.
        typefaces_.push_back({*font, declared.image == ui::none ? 0.0F : 2.0F});
    }
}

const WidgetContext::Typeface& WidgetContext::typeface(ui::Ref font) const {
    if (game != nullptr) {
        return game->context->typeface(font);
    }
    const ui::Ref chosen = font == ui::none ? interface_->default_font : font;
    return chosen == ui::none ? own_typeface_ : typefaces_[chosen];
}

WidgetContext::Wording WidgetContext::wording_of(std::string_view key) const {
    const WidgetContext* first = game != nullptr ? game->context : this;
    const WidgetContext* second = menus != nullptr ? menus->context : nullptr;
    for (const bool is_default : {false, true}) {
        for (const WidgetContext* source : {first, second}) {
            if (source == nullptr || source->interface().languages.empty() ||
                (!is_default && !source->speaks_game_language)) {
                continue;
            }
            const ui::Language& table = source->interface().languages[is_default ? 0 : source->language];
            if (const ui::Words* words = table.find(key)) {
                return {words, table.code};
            }
        }
    }
    return {};
}

std::string WidgetContext::word(std::string_view key, Arguments arguments) const {
    const ui::Words* words = wording_of(key).words;
    std::string text;
    for (const ui::Piece& piece : words != nullptr ? std::span(*words) : std::span<const ui::Piece>()) {
        const auto* given = std::ranges::find(arguments, piece.text, &Arguments::value_type::first);
        text += piece.kind == ui::Piece::Kind::argument && given != arguments.end() ? given->second : piece.text;
    }
    return text;
}

} // namespace tactus::client
