#pragma once

#include "render/scene/node.h"
#include "render/text/font.h"

#include <string>

namespace tactus::render {

enum class Align : std::uint8_t { left, center, right };

/// Bold and italic are made from the font's own glyphs, by thickening and slanting them.
struct TextStyle {
    bool bold = false;
    bool italic = false;
    bool underline = false;
    bool strikeout = false;
};

/// UTF-8 text in the Node's colour. Its content size is that of the text. A character that no font has shows as a box.
/// Letters are shaped, ordered and broken into lines as their script asks.
class Label : public Node {
public:
    explicit Label(FontPtr font, std::string_view text = {});

    const std::string& text() const { return text_; }
    void set_text(std::string_view text);
    const FontPtr& font() const { return font_; }
    void set_font(FontPtr font);
    /// How lines sit against the longest. The anchor places the label as a whole. In a paragraph that reads from right
    /// to left, `left` is the right too.
    void set_align(Align align);
    /// Longer lines break where Unicode allows, or else inside a word. 0 never breaks.
    void set_wrap_width(float width);
    /// A copy behind the text, which keeps it readable on any background.
    void set_shadow(Color color, Vec2 offset = {1, 1});
    /// Copies on every side. The Node's colour tints these and the shadow too, so give the letters their own `ink`.
    void set_outline(Color color) { outline_ = color; }
    void set_ink(Color color) { ink_ = color; }
    /// Makes each line this much taller, half above its letters and half below.
    void set_leading(float leading);
    void set_style(TextStyle style);

    int line_count() const { return static_cast<int>(lines_.size()); }
    /// Spaces and line ends are not glyphs, and a letter with its marks is one.
    std::size_t glyph_count() const { return cluster_count_; }
    /// Draws only the first so many, each where it will be in the whole text.
    void set_shown_glyphs(std::size_t count) { shown_glyphs_ = count; }
    /// Down to the bottom of the last line that shows any.
    float shown_height() const;

    /// Whether its first paragraph reads that way.
    bool is_right_to_left() const { return glyphs_.front().paragraph_level % 2 == 1; }
    /// The top of a caret before the nth code point.
    Vec2 caret_at(std::size_t character) const;
    /// The code point whose caret is nearest to a point.
    std::size_t character_at(Vec2 point) const;

protected:
    void update(float seconds) override { seconds_ += seconds; }
    void draw(Renderer& renderer) override;

private:
    struct Placed : ShapedGlyph {
        enum class Kind : std::uint8_t { ink, space, line_end };
        /// Whether a line may start with it.
        enum class Break : std::uint8_t { never, within_word, allowed };

        Font* font = nullptr; ///< Null for a box.
        Kind kind = Kind::ink;
        Break line_break = Break::never;
        std::uint8_t level = 0; ///< Odd is right to left.
        std::uint8_t paragraph_level = 0;
        std::size_t clusters_before = 0; ///< Of ink.
        Vec2 pen;
    };
    struct Line {
        std::size_t begin = 0; ///< In `glyphs_`.
        std::size_t end = 0;
        float width = 0;
        float hanging = 0; ///< The width of the spaces where it was broken, which take no room.
    };

    /// Makes the glyphs, and lays them out.
    void shape();
    std::vector<Line> break_lines() const;
    void place_line(const Line& line, Vec2 pen);
    void lay_out();
    /// What bold adds to a glyph's width, and the thickness of a line through or under it.
    float stroke() const { return font_->ascent() / 14; }
    void draw_glyph(Renderer& renderer, const Placed& glyph, Vec2 pen, Color color) const;
    void draw_glyphs(Renderer& renderer, Vec2 offset, Color color) const;

    FontPtr font_;
    std::string text_;
    std::vector<Placed> glyphs_; ///< In reading order. The last is a line end.
    std::vector<Rect> lines_;    ///< Each line's extent along its baseline.
    TextStyle style_;
    Align align_ = Align::left;
    float wrap_width_ = 0;
    float leading_ = 0;
    std::size_t shown_glyphs_ = SIZE_MAX;
    Color ink_;
    Color outline_ = transparent;
    Color shadow_ = transparent;
    Vec2 shadow_offset_;
    std::size_t cluster_count_ = 0;
    double seconds_ = 0;
};

} // namespace tactus::render
