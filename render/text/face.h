#pragma once

#include "render/text/font.h"

#include <memory>
#include <string_view>
#include <vector>

struct FT_FaceRec_;
struct FT_LibraryRec_;
struct hb_font_t;

namespace tactus::render {

/// One typeface of a TrueType or OpenType file, which FreeType draws and HarfBuzz shapes.
class Face {
public:
    using Bytes = std::shared_ptr<const std::vector<std::uint8_t>>;

    /// From `bytes`, or if there are none from `path`. Null if it cannot be read, or has no outlines.
    static std::unique_ptr<Face> open(Bytes bytes, const char* path = nullptr, int index = 0);

    Face() = default;
    Face(const Face&) = delete;
    Face& operator=(const Face&) = delete;
    ~Face();

    FT_FaceRec_* get() const { return face_; }
    bool has(char32_t character) const;
    float in_ems(long font_units) const;

    /// As Font::shape(), for characters of one script, at `size` units to the em.
    void shape(const TextRun& run, float size, std::vector<ShapedGlyph>& glyphs) const;

private:
    Bytes bytes_;
    FT_LibraryRec_* library_ = nullptr;
    FT_FaceRec_* face_ = nullptr;
    hb_font_t* shaper_ = nullptr;
};

/// Where the script of a run's first letter ends. Digits, signs and marks belong to any script.
std::size_t end_of_script(const TextRun& run);

} // namespace tactus::render
