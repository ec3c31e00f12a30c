#pragma once

#include "base/result.h"
#include "render/draw/texture.h"
#include "render/nodes/animation.h"

#include <memory>
#include <optional>
#include <string_view>
#include <unordered_map>

namespace tactus::render {

class Font;
class Renderer;
using FontPtr = std::shared_ptr<Font>;

/// Characters `begin` to `end` of a text, which go one way. Those round them decide how the outer letters join.
struct TextRun {
    std::u32string_view text;
    std::size_t begin = 0;
    std::size_t end = 0;
    bool is_right_to_left = false;
};

struct ShapedGlyph {
    std::uint32_t id = 0;        ///< The font's own.
    std::uint32_t character = 0; ///< Index in the text of the first character of its cluster.
    float advance = 0;
    Vec2 offset; ///< From the pen.
};

/// A source of glyphs. Sizes are in the units of the node that draws them.
class Font {
public:
    virtual ~Font() = default;

    float line_height() const { return line_height_; }
    /// From the top of a line down to its baseline.
    float ascent() const { return ascent_; }

    /// Fallbacks are asked, in the order added, for the characters that this font lacks.
    void add_fallback(FontPtr fallback) { fallbacks_.push_back(std::move(fallback)); }
    /// This font or the first fallback that has the character; null if none has.
    Font* font_for(char32_t character);

    virtual bool has(char32_t character) = 0;
    // These three take only characters that the font has.
    virtual float advance(char32_t character) = 0;
    virtual float kerning(char32_t /*left*/, char32_t /*right*/) { return 0; }
    /// `pen` is on the baseline. `seconds` picks the frame of an animated glyph.
    virtual void draw(Renderer& renderer, char32_t character, Vec2 pen, Color color, double seconds) = 0;

    /// Adds the glyphs of a run, in reading order. The font has all of its characters but the invisible ones. Unless
    /// this is overridden, each character is one glyph.
    virtual void shape(const TextRun& run, std::vector<ShapedGlyph>& glyphs);
    /// As draw(), for a glyph that shape() gave.
    virtual void draw_shaped(Renderer& renderer, std::uint32_t id, Vec2 pen, Color color, double seconds) {
        draw(renderer, id, pen, color, seconds);
    }

protected:
    Font(float line_height, float ascent) : line_height_(line_height), ascent_(ascent) {}

private:
    float line_height_;
    float ascent_;
    std::vector<FontPtr> fallbacks_;
};

/// Glyphs that are sprite frames, placed from the top left of their place in the line.
class BitmapFont : public Font {
public:
    BitmapFont(float line_height, float ascent) : Font(line_height, ascent) {}

    /// Equal cells that hold `characters` (UTF-8), row by row.
    static Result<std::shared_ptr<BitmapFont>> from_grid(const TexturePtr& texture, IVec2 cell,
                                                         std::string_view characters);

    /// With more than one frame, the glyph loops through them.
    void set_glyph(char32_t character, Animation frames, float advance);

    bool has(char32_t character) override { return glyphs_.contains(character); }
    float advance(char32_t character) override { return glyphs_.at(character).advance; }
    void draw(Renderer& renderer, char32_t character, Vec2 pen, Color color, double seconds) override;

private:
    struct Glyph {
        Animation animation;
        float advance = 0;
    };
    std::unordered_map<char32_t, Glyph> glyphs_;
};

/// The built-in font, which needs no file: ASCII, a few arrows and gamepad buttons. Capitals are 7 high on lines 10
/// apart.
std::shared_ptr<BitmapFont> pixel_font();

/// The pixel font, with the system's fonts behind it for every other script. Make one and share it.
FontPtr default_font();

/// TrueType or OpenType, `size` units to the em. Glyphs are rasterised at the scale that they reach the screen.
Result<FontPtr> truetype_font(std::vector<std::uint8_t> bytes, float size);

/// Takes each character from whichever installed font has it, preferring `family`. Nothing is read until a character
/// is asked for, and on a system without fonts it has none.
FontPtr system_font(float size, std::string_view family = "sans-serif");

/// For a program that must show its text on any system. From now on system_font() takes a character from the first of
/// these TrueType or OpenType files or collections that has it, then from the system, and then from the pixel font. A
/// file that cannot be read is left out.
void carry_fonts(std::vector<std::vector<std::uint8_t>> files);

} // namespace tactus::render
