#include "render/text/face.h"

#include <freetype/freetype.h>
#include <freetype/tttables.h>
#include <hb.h>

#include <utility>

namespace tactus::render {
namespace {

/// HarfBuzz's own bridge to FreeType would tie its metrics to the size that was last drawn.
hb_blob_t* copy_font_table(hb_face_t* /*shaped*/, hb_tag_t tag, void* user) {
    auto* const face = static_cast<FT_Face>(user);
    FT_ULong size = 0;
    if (FT_Load_Sfnt_Table(face, tag, 0, nullptr, &size) != 0) {
        return nullptr;
    }
    auto table = std::make_unique<std::vector<FT_Byte>>(size);
    if (FT_Load_Sfnt_Table(face, tag, 0, table->data(), &size) != 0) {
        return nullptr;
    }
    const auto* const start = reinterpret_cast<const char*>(table->data());
    return hb_blob_create(start, static_cast<unsigned>(size), HB_MEMORY_MODE_WRITABLE, table.release(),
                          [](void* kept) { delete static_cast<std::vector<FT_Byte>*>(kept); });
}

} // namespace

std::unique_ptr<Face> Face::open(Bytes bytes, const char* path, int index) {
    auto opened = std::make_unique<Face>();
    opened->bytes_ = std::move(bytes);
    FT_Face& face = opened->face_;
    if (FT_Init_FreeType(&opened->library_) != 0 ||
        (opened->bytes_ ? FT_New_Memory_Face(opened->library_, opened->bytes_->data(),
                                             static_cast<FT_Long>(opened->bytes_->size()), index, &face)
                        : FT_New_Face(opened->library_, path, index, &face)) != 0 ||
        !FT_IS_SCALABLE(face) || !FT_IS_SFNT(face) || face->units_per_EM == 0) {
        return nullptr;
    }
    hb_face_t* const tables = hb_face_create_for_tables(copy_font_table, face, nullptr);
    opened->shaper_ = hb_font_create(tables);
    hb_face_destroy(tables);
    hb_font_set_scale(opened->shaper_, face->units_per_EM, face->units_per_EM);
    return opened;
}

Face::~Face() {
    hb_font_destroy(shaper_);
    FT_Done_FreeType(library_); // With its face.
}

bool Face::has(char32_t character) const {
    return FT_Get_Char_Index(face_, character) != 0;
}

float Face::in_ems(long font_units) const {
    return static_cast<float>(font_units) / face_->units_per_EM;
}

void Face::shape(const TextRun& run, float size, std::vector<ShapedGlyph>& glyphs) const {
    const std::unique_ptr<hb_buffer_t, void (*)(hb_buffer_t*)> owned(hb_buffer_create(), hb_buffer_destroy);
    hb_buffer_t* const buffer = owned.get();
    hb_buffer_add_utf32(buffer, reinterpret_cast<const std::uint32_t*>(run.text.data()),
                        static_cast<int>(run.text.size()), static_cast<unsigned>(run.begin),
                        static_cast<int>(run.end - run.begin));
    hb_buffer_set_direction(buffer, run.is_right_to_left ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_language(buffer, hb_language_from_string("und", -1)); // Not the locale's: all see the same.
    hb_buffer_set_flags(buffer, HB_BUFFER_FLAG_REMOVE_DEFAULT_IGNORABLES);
    hb_buffer_guess_segment_properties(buffer);
    hb_shape(shaper_, buffer, nullptr, 0);
    if (run.is_right_to_left) {
        hb_buffer_reverse(buffer);
    }
    unsigned count = 0;
    const hb_glyph_info_t* const infos = hb_buffer_get_glyph_infos(buffer, &count);
    const hb_glyph_position_t* const positions = hb_buffer_get_glyph_positions(buffer, nullptr);
    for (unsigned index = 0; index < count; ++index) {
        const hb_glyph_position_t& position = positions[index];
        if (infos[index].codepoint != 0) { // Only an invisible character can be missing.
            glyphs.push_back({infos[index].codepoint, infos[index].cluster, in_ems(position.x_advance) * size,
                              Vec2{in_ems(position.x_offset), -in_ems(position.y_offset)} * size});
        }
    }
}

std::size_t end_of_script(const TextRun& run) {
    hb_script_t first = HB_SCRIPT_COMMON;
    for (std::size_t index = run.begin; index < run.end; ++index) {
        const hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), run.text[index]);
        if (script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN) {
            continue;
        }
        if (first != HB_SCRIPT_COMMON && script != first) {
            return index;
        }
        first = script;
    }
    return run.end;
}

} // namespace tactus::render
