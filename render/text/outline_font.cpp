#include "render/text/font.h"

#include "render/draw/renderer.h"
#include "render/text/characters.h"
#include "render/text/face.h"
#include "render/text/font_files.h"

#ifndef TACTUS_PORT
#include <fontconfig/fontconfig.h>
#endif
#include <freetype/freetype.h>
#include <freetype/ftadvanc.h>

#include <algorithm>
#include <map>
#include <span>
#include <string>
#include <utility>

namespace tactus::render {
namespace {

constexpr std::uint32_t glyphs_per_face = 0x10000;

/// Packs rasterised glyphs into textures, shelf by shelf.
class GlyphAtlas {
public:
    static constexpr int max_em_pixels = 192;

    struct Picture {
        TexturePtr page; ///< None for a blank glyph.
        Rect source;
        Vec2 bearing; ///< Pixels from the pen to the top left.
    };

    /// `id` is as OutlineFont gives it.
    const Picture& picture(const Face& face, std::uint32_t id, int em_pixels) {
        if (pages_ > max_pages) {
            *this = {};
        }
        const auto [entry, is_new] = pictures_.try_emplace({id, em_pixels});
        if (is_new && FT_Set_Pixel_Sizes(face.get(), 0, static_cast<FT_UInt>(em_pixels)) == 0 &&
            FT_Load_Glyph(face.get(), id % glyphs_per_face,
                          FT_LOAD_RENDER | FT_LOAD_TARGET_LIGHT | FT_LOAD_NO_BITMAP) == 0) {
            entry->second = pack(*face.get()->glyph);
        }
        return entry->second;
    }

private:
    static constexpr int page_side = 512;
    static constexpr int max_pages = 16; ///< Past this, everything is dropped and what is still in use comes back.

    Picture pack(const FT_GlyphSlotRec& glyph) {
        // A clear border keeps filtering from cutting edges or reaching neighbours.
        const IVec2 size{static_cast<int>(glyph.bitmap.width) + 2, static_cast<int>(glyph.bitmap.rows) + 2};
        if (glyph.bitmap.buffer == nullptr || size.x > page_side || size.y > page_side) {
            return {};
        }
        Image image(size);
        for (int y = 0; y < size.y - 2; ++y) {
            for (int x = 0; x < size.x - 2; ++x) {
                image.at(x + 1, y + 1) = {.a = glyph.bitmap.buffer[y * glyph.bitmap.pitch + x]};
            }
        }
        if (shelf_.right() + size.x > page_side) {
            shelf_ = {.y = shelf_.bottom()};
        }
        if (!page_ || shelf_.y + size.y > page_side) {
            page_ = make_texture(Image({page_side, page_side}), Filter::linear);
            shelf_ = {};
            ++pages_;
        }
        const IVec2 origin{shelf_.right(), shelf_.y};
        page_->paste(image, origin);
        shelf_.width += size.x;
        shelf_.height = std::max(shelf_.height, size.y);
        return {page_, make_rect(to_float(origin), to_float(size)),
                to_float(IVec2{glyph.bitmap_left - 1, -glyph.bitmap_top - 1})};
    }

    std::map<std::pair<std::uint32_t, int>, Picture> pictures_;
    TexturePtr page_;
    IRect shelf_; ///< The used part of the shelf being filled.
    int pages_ = 0;
};

/// Metrics are unhinted, so that a layout holds at every scale. A glyph's id names its face too.
class OutlineFont : public Font {
public:
    bool has(char32_t character) override { return face_for(character) != nullptr; }

    float advance(char32_t character) override {
        const Face& face = *face_for(character);
        FT_Fixed units = 0;
        FT_Get_Advance(face.get(), FT_Get_Char_Index(face.get(), character), FT_LOAD_NO_SCALE, &units);
        return face.in_ems(units) * size_;
    }

    float kerning(char32_t left, char32_t right) override {
        const Face& face = *face_for(left);
        FT_Vector units{};
        FT_Get_Kerning(face.get(), FT_Get_Char_Index(face.get(), left), FT_Get_Char_Index(face.get(), right),
                       FT_KERNING_UNSCALED, &units);
        return face.in_ems(units.x) * size_;
    }

    void shape(const TextRun& run, std::vector<ShapedGlyph>& glyphs) override {
        for (TextRun script = run; script.begin < run.end; script.begin = std::exchange(script.end, run.end)) {
            script.end = end_of_script(script);
            shape_script(script, glyphs);
        }
    }

    void draw(Renderer& renderer, char32_t character, Vec2 pen, Color color, double seconds) override {
        const Face& face = *face_for(character);
        draw_shaped(renderer, first_id_of(face) + FT_Get_Char_Index(face.get(), character), pen, color, seconds);
    }

    void draw_shaped(Renderer& renderer, std::uint32_t id, Vec2 pen, Color color, double /*seconds*/) override {
        const Transform& transform = renderer.state().transform;
        const float em_on_screen = size_ * length({transform.a, transform.b});
        if (!(em_on_screen >= 1)) {
            return;
        }
        const float em_pixels = std::min<float>(std::round(em_on_screen), GlyphAtlas::max_em_pixels);
        const GlyphAtlas::Picture& picture =
            atlas_.picture(*used_faces_[id / glyphs_per_face], id, static_cast<int>(em_pixels));
        if (picture.page) {
            const float units_per_texel = size_ / em_pixels;
            const Vec2 on_a_pixel = transform.inverse().apply(rounded(transform.apply(pen)));
            renderer.draw({.texture = picture.page.get(),
                           .source = picture.source,
                           .destination = make_rect(on_a_pixel + picture.bearing * units_per_texel,
                                                    picture.source.size() * units_per_texel),
                           .color = color});
        }
    }

protected:
    OutlineFont(float size, float line_ems, float ascent_ems)
        : Font(std::ceil(size * line_ems), std::round(size * ascent_ems)), size_(size) {}

    /// Null if the character is missing.
    virtual const Face* face_for(char32_t character) = 0;

private:
    std::uint32_t first_id_of(const Face& face) {
        const auto place = static_cast<std::uint32_t>(std::ranges::find(used_faces_, &face) - used_faces_.begin());
        if (place == used_faces_.size()) {
            used_faces_.push_back(&face);
        }
        return place * glyphs_per_face;
    }

    /// Where the characters that `face` has end.
    static std::size_t end_of_cover(const Face& face, const TextRun& run) {
        std::size_t end = run.begin;
        while (end < run.end && (face.has(run.text[end]) || is_invisible(run.text[end]))) {
            ++end;
        }
        return end;
    }

    /// Letters join only within one face. So a face that lacks one gives way to that letter's, if it has more.
    void shape_script(TextRun run, std::vector<ShapedGlyph>& glyphs) {
        while (run.begin < run.end) {
            const Face* face = is_invisible(run.text[run.begin]) ? nullptr : face_for(run.text[run.begin]);
            if (face == nullptr) {
                ++run.begin;
                continue;
            }
            TextRun part = run;
            part.end = std::max(end_of_cover(*face, run), run.begin + 1);
            while (part.end < run.end) {
                const Face* const other = face_for(run.text[part.end]);
                const std::size_t other_end = other != nullptr ? end_of_cover(*other, run) : 0;
                if (other_end <= part.end) {
                    break;
                }
                face = other;
                part.end = other_end;
            }
            const std::size_t first = glyphs.size();
            face->shape(part, size_, glyphs);
            for (ShapedGlyph& glyph : std::span(glyphs).subspan(first)) {
                glyph.id = first_id_of(*face) + glyph.id % glyphs_per_face;
            }
            run.begin = part.end;
        }
    }

    float size_;
    std::vector<const Face*> used_faces_;
    GlyphAtlas atlas_;
};

class SingleFaceFont final : public OutlineFont {
public:
    SingleFaceFont(std::unique_ptr<Face> face, float size)
        : OutlineFont(size, face->in_ems(face->get()->height), face->in_ems(face->get()->ascender)),
          face_(std::move(face)) {}

private:
    const Face* face_for(char32_t character) override { return face_->has(character) ? face_.get() : nullptr; }

    std::unique_ptr<Face> face_;
};

using Faces = std::vector<std::unique_ptr<Face>>;

/// Null until carry_fonts().
std::shared_ptr<const Faces>& carried_faces() {
    static std::shared_ptr<const Faces> faces;
    return faces;
}

class CarriedFont final : public OutlineFont {
public:
    explicit CarriedFont(float size) : OutlineFont(size, 1.25F, 0.95F) {}

private:
    const Face* face_for(char32_t character) override {
        const auto found = std::ranges::find_if(*faces_, [&](const auto& face) { return face->has(character); });
        return found == faces_->end() ? nullptr : found->get();
    }

    std::shared_ptr<const Faces> faces_ = carried_faces();
};

#ifdef TACTUS_PORT
/// A port has no Fontconfig.
class SystemFont final : public OutlineFont {
public:
    SystemFont(float size, std::string_view family)
        : OutlineFont(size, 1.25F, 0.95F), files_(likely_font_files(family)) {}

private:
    const Face* face_for(char32_t character) override {
        for (std::size_t index = 0; index < files_.size(); ++index) {
            if (index == faces_.size()) {
                faces_.push_back(Face::open({}, files_[index].c_str()));
            }
            if (faces_[index] && faces_[index]->has(character)) {
                return faces_[index].get();
            }
        }
        return nullptr;
    }

    std::vector<std::string> files_;
    std::vector<std::unique_ptr<Face>> faces_; ///< Of the files that have been tried.
};
#else
template <auto Destroy>
struct Deleter {
    void operator()(auto* object) const { Destroy(object); }
};
template <typename T, auto Destroy>
using Owned = std::unique_ptr<T, Deleter<Destroy>>;

class SystemFont final : public OutlineFont {
public:
    SystemFont(float size, std::string_view family) : OutlineFont(size, 1.25F, 0.95F), family_(family) {}

private:
    const Face* face_for(char32_t character) override {
        const auto [entry, is_new] = chosen_.try_emplace(character);
        if (is_new) {
            entry->second = search(character);
        }
        return entry->second;
    }

    void list_installed_fonts() {
        config_.reset(FcInitLoadConfigAndFonts());
        const Owned<FcPattern, FcPatternDestroy> wanted(FcPatternCreate());
        FcPatternAddString(wanted.get(), FC_FAMILY, reinterpret_cast<const FcChar8*>(family_.c_str()));
        FcConfigSubstitute(config_.get(), wanted.get(), FcMatchPattern);
        FcDefaultSubstitute(wanted.get());
        FcResult result{};
        candidates_.reset(FcFontSort(config_.get(), wanted.get(), FcTrue, nullptr, &result));
    }

    const Face* search(char32_t character) {
        if (!config_) {
            list_installed_fonts();
        }
        for (int i = 0; candidates_ && i < candidates_->nfont; ++i) {
            const FcPattern* candidate = candidates_->fonts[i];
            FcCharSet* characters = nullptr;
            FcChar8* path = nullptr;
            int index = 0;
            if (FcPatternGetCharSet(candidate, FC_CHARSET, 0, &characters) != FcResultMatch ||
                FcCharSetHasChar(characters, character) == FcFalse ||
                FcPatternGetString(candidate, FC_FILE, 0, &path) != FcResultMatch) {
                continue;
            }
            FcPatternGetInteger(candidate, FC_INDEX, 0, &index);
            const auto [entry, is_new] = faces_.try_emplace(i);
            if (is_new) {
                entry->second = Face::open({}, reinterpret_cast<const char*>(path), index);
            }
            if (entry->second) {
                return entry->second.get();
            }
        }
        return nullptr;
    }

    std::string family_;
    Owned<FcConfig, FcConfigDestroy> config_;
    Owned<FcFontSet, FcFontSetDestroy> candidates_; ///< Best first.
    std::map<int, std::unique_ptr<Face>> faces_;    ///< By place among the candidates.
    std::unordered_map<char32_t, const Face*> chosen_;
};
#endif

} // namespace

Result<FontPtr> truetype_font(std::vector<std::uint8_t> bytes, float size) {
    if (!(size > 0)) {
        return Error{"a font's size must be more than 0"};
    }
    std::unique_ptr<Face> face = Face::open(std::make_shared<const std::vector<std::uint8_t>>(std::move(bytes)));
    if (!face) {
        return Error{"the font cannot be read; expected a TrueType or OpenType file with outlines"};
    }
    return FontPtr(std::make_shared<SingleFaceFont>(std::move(face), size));
}

FontPtr system_font(float size, std::string_view family) {
    FontPtr installed = std::make_shared<SystemFont>(size, family);
    if (!carried_faces()) {
        return installed;
    }
    FontPtr font = std::make_shared<CarriedFont>(size);
    font->add_fallback(std::move(installed));
    font->add_fallback(pixel_font());
    return font;
}

void carry_fonts(std::vector<std::vector<std::uint8_t>> files) {
    Faces faces;
    for (std::vector<std::uint8_t>& file : files) {
        const auto bytes = std::make_shared<const std::vector<std::uint8_t>>(std::move(file));
        for (int index = 0; std::unique_ptr<Face> face = Face::open(bytes, nullptr, index); ++index) {
            faces.push_back(std::move(face));
            if (index + 1 >= faces.back()->get()->num_faces) {
                break;
            }
        }
    }
    carried_faces() = std::make_shared<const Faces>(std::move(faces));
}

} // namespace tactus::render
