#include "render/text/font.h"

#include "render/nodes/sprite.h"
#include "render/text/characters.h"
#include "render/text/utf8.h"

namespace tactus::render {

Font* Font::font_for(char32_t character) {
    if (has(character)) {
        return this;
    }
    for (const FontPtr& fallback : fallbacks_) {
        if (Font* font = fallback->font_for(character)) {
            return font;
        }
    }
    return nullptr;
}

void Font::shape(const TextRun& run, std::vector<ShapedGlyph>& glyphs) {
    const std::size_t first = glyphs.size();
    for (std::size_t index = run.begin; index < run.end; ++index) {
        const char32_t given = run.text[index];
        if (is_invisible(given)) {
            continue;
        }
        const char32_t character = run.is_right_to_left && has(mirrored(given)) ? mirrored(given) : given;
        if (glyphs.size() > first && !run.is_right_to_left) {
            glyphs.back().advance += kerning(glyphs.back().id, character);
        }
        glyphs.push_back({character, static_cast<std::uint32_t>(index), advance(character)});
    }
}

Result<std::shared_ptr<BitmapFont>> BitmapFont::from_grid(const TexturePtr& texture, IVec2 cell,
                                                          std::string_view characters) {
    const std::u32string codes = decode_utf8(characters);
    const int columns = cell.x > 0 ? texture->size().x / cell.x : 0;
    const int cells = cell.y > 0 ? columns * (texture->size().y / cell.y) : 0;
    if (columns == 0 || std::ssize(codes) > cells) {
        return Error{"the font lists " + std::to_string(codes.size()) + " characters, but its image holds " +
                     std::to_string(cells) + " cells of " + std::to_string(cell.x) + "x" + std::to_string(cell.y)};
    }
    const Vec2 size = to_float(cell);
    auto font = std::make_shared<BitmapFont>(size.y, std::ceil(size.y * 0.8F));
    int index = 0;
    for (const char32_t code : codes) {
        const Vec2 origin = to_float(IVec2{index % columns, index / columns}) * size;
        font->set_glyph(code, {{SpriteFrame::of(texture, make_rect(origin, size))}}, size.x);
        ++index;
    }
    return font;
}

void BitmapFont::set_glyph(char32_t character, Animation frames, float advance) {
    glyphs_[character] = {std::move(frames), advance};
}

void BitmapFont::draw(Renderer& renderer, char32_t character, Vec2 pen, Color color, double seconds) {
    const Animation& animation = glyphs_.at(character).animation;
    if (!animation.frames.empty()) {
        draw_frame(renderer, animation.frames[animation.index_at(seconds, true)], {pen.x, pen.y - ascent()}, false,
                   false, color);
    }
}

FontPtr default_font() {
    FontPtr font = pixel_font();
    font->add_fallback(system_font(9));
    return font;
}

} // namespace tactus::render
