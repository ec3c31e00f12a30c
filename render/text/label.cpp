#include "render/text/label.h"

#include "render/draw/renderer.h"
#include "render/text/characters.h"
#include "render/text/utf8.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace tactus::render {
namespace {

/// Null where no font has the character. What is invisible stays with the font before it, and a mark takes its
/// letter to its own font, which then places it.
std::vector<Font*> choose_fonts(Font& preferred, std::u32string_view text) {
    std::vector<Font*> fonts(text.size());
    for (std::size_t index = 0; index < text.size(); ++index) {
        const char32_t character = text[index];
        Font* const before = index > 0 ? fonts[index - 1] : nullptr;
        const bool is_mark = is_combining_mark(character);
        if (is_invisible(character) || (is_mark && before != nullptr && before->has(character))) {
            fonts[index] = before != nullptr ? before : &preferred;
            continue;
        }
        fonts[index] = preferred.font_for(character);
        if (is_mark && index > 0 && fonts[index] != nullptr && fonts[index]->has(text[index - 1])) {
            fonts[index - 1] = fonts[index];
        }
    }
    return fonts;
}

} // namespace

Label::Label(FontPtr font, std::string_view text) : text_(text) {
    set_font(std::move(font));
}

void Label::set_text(std::string_view text) {
    if (text != text_) {
        text_ = text;
        shape();
    }
}

void Label::set_font(FontPtr font) {
    TACTUS_ASSERT(font != nullptr);
    font_ = std::move(font);
    shape();
}

void Label::set_align(Align align) {
    if (std::exchange(align_, align) != align) {
        lay_out();
    }
}

void Label::set_wrap_width(float width) {
    if (std::exchange(wrap_width_, width) != width) {
        lay_out();
    }
}

void Label::set_leading(float leading) {
    if (std::exchange(leading_, leading) != leading) {
        lay_out();
    }
}

void Label::set_style(TextStyle style) {
    style_ = style;
    shape();
}

float Label::shown_height() const {
    const auto last = std::find_if(glyphs_.rbegin(), glyphs_.rend(), [this](const Placed& glyph) {
        return glyph.kind == Placed::Kind::ink && glyph.clusters_before < shown_glyphs_;
    });
    return last == glyphs_.rend() ? 0 : last->pen.y - font_->ascent() + font_->line_height() + leading_ / 2;
}

Vec2 Label::caret_at(std::size_t character) const {
    const auto wanted = static_cast<std::uint32_t>(
        std::clamp<std::size_t>(character, glyphs_.front().character, glyphs_.back().character));
    const auto end = std::ranges::upper_bound(glyphs_, wanted, {}, &Placed::character);
    const Placed& last = *(end - 1);
    const auto begin = std::ranges::lower_bound(glyphs_, last.character, {}, &Placed::character);
    const bool is_reversed = last.level % 2 == 1;
    const float left = (is_reversed ? last : *begin).pen.x;
    const float right = is_reversed ? begin->pen.x + begin->advance : last.pen.x + last.advance;
    // A ligature's letters share its width.
    const float share = end == glyphs_.end() ? 0
                                             : static_cast<float>(wanted - last.character) /
                                                   static_cast<float>(end->character - last.character);
    return {std::lerp(left, right, is_reversed ? 1 - share : share), last.pen.y - font_->ascent()};
}

std::size_t Label::character_at(Vec2 point) const {
    const auto distance = [&](const Placed& glyph) {
        const Vec2 caret = caret_at(glyph.character);
        return std::pair(std::abs(caret.y + font_->line_height() / 2 - point.y), std::abs(caret.x - point.x));
    };
    return std::ranges::min_element(glyphs_, {}, distance)->character;
}

void Label::set_shadow(Color color, Vec2 offset) {
    shadow_ = color;
    shadow_offset_ = offset;
}

void Label::shape() {
    std::u32string text = decode_utf8(text_) + U'\n';
    std::ranges::replace(text, U'\t', U' ');
    const std::vector<CharacterPlace> places = place_characters(text);
    const std::vector<Font*> fonts = choose_fonts(*font_, text);

    std::vector<ShapedGlyph> shaped;
    for (std::size_t begin = 0, end = 1; begin < text.size(); begin = end++) {
        if (text[begin] == U'\n' || fonts[begin] == nullptr) {
            shaped.push_back(
                {0, static_cast<std::uint32_t>(begin), text[begin] == U'\n' ? 0 : std::ceil(font_->ascent() * 0.75F)});
            continue;
        }
        while (text[end] != U'\n' && fonts[end] == fonts[begin] && places[end].level == places[begin].level) {
            ++end;
        }
        fonts[begin]->shape({text, begin, end, places[begin].level % 2 == 1}, shaped);
    }

    glyphs_.clear();
    cluster_count_ = 0;
    for (const ShapedGlyph& each : shaped) {
        const std::size_t index = each.character;
        Placed glyph{each, fonts[index]};
        glyph.level = places[index].level;
        glyph.paragraph_level = places[index].paragraph_level;
        if (text[index] == U'\n') {
            glyph.kind = Placed::Kind::line_end;
        } else if (text[index] == U' ' && !is_combining_mark(text[index + 1])) {
            glyph.kind = Placed::Kind::space;
        }
        const bool starts_cluster = glyphs_.empty() || glyphs_.back().character != index;
        if (starts_cluster && places[index].may_start_line) {
            glyph.line_break = Placed::Break::allowed;
        } else if (starts_cluster && index > 0 && !is_within_syllable(text[index - 1], text[index])) {
            glyph.line_break = Placed::Break::within_word;
        }
        glyph.clusters_before = starts_cluster ? cluster_count_ : glyphs_.back().clusters_before;
        cluster_count_ += starts_cluster && glyph.kind == Placed::Kind::ink ? 1U : 0U;
        glyph.advance += style_.bold && glyph.advance > 0 ? stroke() : 0;
        glyphs_.push_back(glyph);
    }
    lay_out();
}

std::vector<Label::Line> Label::break_lines() const {
    std::vector<Line> lines;
    Line line;
    // The line as it would be if it ended at the last place where it may, and at the last where it could.
    Line to_break;
    Line to_split;
    float inked_width = 0;
    while (line.end < glyphs_.size()) {
        const Placed& glyph = glyphs_[line.end];
        const bool is_ink = glyph.kind == Placed::Kind::ink;
        if (is_ink && line.end > line.begin && glyph.line_break != Placed::Break::never) {
            to_split = {line.begin, line.end, inked_width, line.width - inked_width};
            to_break = glyph.line_break == Placed::Break::allowed ? to_split : to_break;
        }
        const bool overflows =
            wrap_width_ > 0 && is_ink && to_split.end > line.begin && line.width + glyph.advance > wrap_width_;
        if (overflows) {
            line = to_break.end > line.begin ? to_break : to_split;
        } else {
            line.width += glyph.advance;
            inked_width = is_ink ? line.width : inked_width;
            ++line.end;
        }
        if (overflows || glyph.kind == Placed::Kind::line_end) {
            lines.push_back(line);
            line = {line.end, line.end};
            to_break = to_split = {};
            inked_width = 0;
        }
    }
    return lines;
}

void Label::place_line(const Line& line, Vec2 pen) {
    const std::span<Placed> glyphs = std::span(glyphs_).subspan(line.begin, line.end - line.begin);
    // The spaces at a line's end go the way of its paragraph.
    std::vector<std::uint8_t> levels(glyphs.size());
    bool is_trailing = true;
    for (std::size_t index = glyphs.size(); index-- > 0;) {
        is_trailing = is_trailing && glyphs[index].kind != Placed::Kind::ink;
        levels[index] = is_trailing ? glyphs[index].paragraph_level : glyphs[index].level;
    }
    pen.x -= glyphs.front().paragraph_level % 2 == 1 ? line.hanging : 0;
    for (const std::int32_t index : visual_order(levels)) {
        Placed& glyph = glyphs[static_cast<std::size_t>(index)];
        glyph.pen = pen;
        pen.x += glyph.advance;
    }
}

void Label::lay_out() {
    const std::vector<Line> lines = break_lines();
    const float width = std::ranges::max(lines, {}, &Line::width).width;
    float top = 0;
    lines_.clear();
    for (const Line& line : lines) {
        const bool keeps_left = align_ == Align::left && glyphs_[line.begin].paragraph_level % 2 == 0;
        const float lean = keeps_left ? 0 : align_ == Align::center ? 0.5F : 1;
        lines_.push_back(
            {std::floor((width - line.width) * lean), top + leading_ / 2 + font_->ascent(), line.width, stroke()});
        place_line(line, lines_.back().origin());
        top += font_->line_height() + leading_;
    }
    set_content_size({width, top});
}

void Label::draw(Renderer& renderer) {
    if (shadow_.a != 0) {
        draw_glyphs(renderer, shadow_offset_, shadow_);
    }
    if (outline_.a != 0) {
        for (const Vec2 side : {Vec2{-1, 0}, Vec2{1, 0}, Vec2{0, -1}, Vec2{0, 1}, Vec2{1, 1}}) {
            draw_glyphs(renderer, side, outline_);
        }
    }
    draw_glyphs(renderer, {}, ink_);
}

void Label::draw_glyph(Renderer& renderer, const Placed& glyph, Vec2 pen, Color color) const {
    if (glyph.font == nullptr) {
        const float height = font_->ascent() - 1;
        renderer.stroke_rect({pen.x, pen.y - height, glyph.advance - 1, height}, color);
        return;
    }
    const Transform outer = renderer.state().transform;
    if (style_.italic) {
        constexpr float slant = 0.2F;
        renderer.state().transform = outer * Transform{.c = -slant, .tx = slant * pen.y};
    }
    const int thickenings = style_.bold ? 3 : 0;
    for (int copy = 0; copy <= thickenings; ++copy) {
        glyph.font->draw_shaped(renderer, glyph.id, pen + Vec2{stroke() * static_cast<float>(copy) / 3, 0}, color,
                                seconds_);
    }
    renderer.state().transform = outer;
}

void Label::draw_glyphs(Renderer& renderer, Vec2 offset, Color color) const {
    for (const Placed& glyph : glyphs_) {
        if (glyph.kind == Placed::Kind::ink && glyph.clusters_before < shown_glyphs_) {
            draw_glyph(renderer, glyph, glyph.pen + glyph.offset + offset, color);
        }
    }
    const Transform& transform = renderer.state().transform;
    for (const Rect& line : std::span(lines_).first(style_.underline || style_.strikeout ? lines_.size() : 0)) {
        const Vec2 size{line.width, std::max(line.height, 1 / length({transform.a, transform.b}))};
        if (style_.underline) {
            renderer.fill_rect(make_rect(line.origin() + offset + Vec2{0, line.height}, size), color);
        }
        if (style_.strikeout) {
            renderer.fill_rect(make_rect(line.origin() + offset - Vec2{0, font_->ascent() / 3}, size), color);
        }
    }
}

} // namespace tactus::render
