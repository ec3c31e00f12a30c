#include "cli/export/glyphs/typeface.h"

#include "base/endian.h"
#include "content/text/paths.h"
#include "content/text/unicode.h"
#include "os/files.h"
#include "os/process.h"

#include <freetype/freetype.h>
#include <freetype/ftsnames.h>
#include <freetype/ttnameid.h>
#include <freetype/tttables.h>
#include <hb-subset.h>

#include <algorithm>
#include <array>
#include <set>
#include <sstream>

namespace tactus::cli {
namespace {

void put_big_endian(std::vector<std::uint8_t>& bytes, std::size_t at, std::size_t value) {
    for (std::size_t byte = 0; byte < 4; ++byte) {
        bytes[at + byte] = static_cast<std::uint8_t>(value >> (24 - 8 * byte));
    }
}

std::vector<std::filesystem::path> font_folders() {
    const auto variable = [](const char* name, const std::string& otherwise = "") {
        const std::string value = os::environment_variable(name).value_or("");
        return value.empty() ? otherwise : value;
    };
    const std::string home = variable("HOME");
    std::vector<std::filesystem::path> folders;
    const auto add = [&](const std::string& base, const char* name) {
        if (!base.empty()) {
            folders.push_back(std::filesystem::path(base) / name);
        }
    };
    add(variable("XDG_DATA_HOME", home.empty() ? "" : home + "/.local/share"), "fonts");
    add(home, ".fonts");
    std::istringstream shared(variable("XDG_DATA_DIRS", "/usr/local/share:/usr/share"));
    for (std::string base; std::getline(shared, base, ':');) {
        add(base, "fonts");
    }
    add(variable("SystemRoot"), "Fonts");
    add(variable("LOCALAPPDATA"), "Microsoft/Windows/Fonts");
    return folders;
}

} // namespace

struct Typeface::Handles {
    FT_Library library = nullptr;
    FT_Face face = nullptr;
    std::string path; ///< Empty for one in memory.

    Handles() = default;
    Handles(const Handles&) = delete;
    Handles& operator=(const Handles&) = delete;
    ~Handles() { FT_Done_FreeType(library); } // With its face.
};

Result<Typeface> Typeface::open(const std::string& path, std::span<const std::uint8_t> bytes) {
    Typeface typeface;
    typeface.handles_ = std::make_shared<Handles>();
    auto& [library, face, kept_path] = *typeface.handles_;
    kept_path = path;
    if (FT_Init_FreeType(&library) != 0 ||
        (path.empty() ? FT_New_Memory_Face(library, bytes.data(), static_cast<FT_Long>(bytes.size()), 0, &face)
                      : FT_New_Face(library, path.c_str(), 0, &face)) != 0 ||
        !FT_IS_SCALABLE(face) || !FT_IS_SFNT(face) || face->units_per_EM == 0) {
        return Error{path + ": cannot be read as a font; expected a TrueType or OpenType file with outlines"};
    }
    return typeface;
}

Result<Typeface> Typeface::open(const std::filesystem::path& file) {
    return open(file.string(), {});
}

Result<Typeface> Typeface::open(std::span<const std::uint8_t> bytes) {
    return open("", bytes);
}

bool Typeface::has(std::int32_t character) const {
    return FT_Get_Char_Index(handles_->face, static_cast<FT_ULong>(character)) != 0;
}

std::vector<std::uint8_t> Typeface::cut(const std::set<std::int32_t>& characters) const {
    const Result<std::vector<std::uint8_t>> file = os::read_file(handles_->path, 256 * os::mebibyte);
    if (!file || FT_HAS_COLOR(handles_->face)) {
        return {};
    }
    using Blob = std::unique_ptr<hb_blob_t, void (*)(hb_blob_t*)>;
    using Face = std::unique_ptr<hb_face_t, void (*)(hb_face_t*)>;
    const Blob bytes(hb_blob_create(reinterpret_cast<const char*>(file->data()), static_cast<unsigned>(file->size()),
                                    HB_MEMORY_MODE_READONLY, nullptr, nullptr),
                     hb_blob_destroy);
    const Face whole(hb_face_create(bytes.get(), 0), hb_face_destroy);
    const std::unique_ptr<hb_subset_input_t, void (*)(hb_subset_input_t*)> wanted(hb_subset_input_create_or_fail(),
                                                                                  hb_subset_input_destroy);
    if (!wanted) {
        return {};
    }
    hb_subset_input_set_flags(wanted.get(), HB_SUBSET_FLAGS_NO_HINTING);
    hb_set_t* const codes = hb_subset_input_unicode_set(wanted.get());
    hb_unicode_funcs_t* const unicode = hb_unicode_funcs_get_default();
    // Shaping may also swap a character for its mirror image, or for its parts.
    std::vector<hb_codepoint_t> waiting(characters.begin(), characters.end());
    while (!waiting.empty()) {
        const hb_codepoint_t code = waiting.back();
        waiting.pop_back();
        hb_set_add(codes, code);
        hb_set_add(codes, hb_unicode_mirroring(unicode, code));
        const bool is_sara_am = code == 0xE33 || code == 0xEB3; // Of Thai and Lao, which Unicode leaves whole.
        hb_codepoint_t first = code + 0x1A;
        hb_codepoint_t second = code - 1;
        if (is_sara_am || hb_unicode_decompose(unicode, code, &first, &second) != 0) {
            waiting.insert(waiting.end(), {first, second});
        }
    }
    const Face part(hb_subset_or_fail(whole.get(), wanted.get()), hb_face_destroy);
    if (!part) {
        return {};
    }
    const Blob result(hb_face_reference_blob(part.get()), hb_blob_destroy);
    unsigned size = 0;
    const char* const start = hb_blob_get_data(result.get(), &size);
    return {start, start + size};
}

std::string Typeface::family() const {
    return handles_->face->family_name != nullptr ? handles_->face->family_name : "A font";
}

bool Typeface::is_plain() const {
    FT_Face face = handles_->face;
    const auto* metrics = static_cast<const TT_OS2*>(FT_Get_Sfnt_Table(face, FT_SFNT_OS2));
    return (face->style_flags & (FT_STYLE_FLAG_BOLD | FT_STYLE_FLAG_ITALIC)) == 0 && !FT_IS_FIXED_WIDTH(face) &&
           (metrics == nullptr || (metrics->usWeightClass == 400 && metrics->usWidthClass == 5));
}

bool Typeface::allows_embedding() const {
    const auto* metrics = static_cast<const TT_OS2*>(FT_Get_Sfnt_Table(handles_->face, FT_SFNT_OS2));
    const unsigned bits = metrics != nullptr ? metrics->fsType : 0U;
    // Of the first three, the most generous counts.
    const bool is_restricted = (bits & (FT_FSTYPE_RESTRICTED_LICENSE_EMBEDDING | FT_FSTYPE_PREVIEW_AND_PRINT_EMBEDDING |
                                        FT_FSTYPE_EDITABLE_EMBEDDING)) == FT_FSTYPE_RESTRICTED_LICENSE_EMBEDDING;
    return !is_restricted && (bits & (FT_FSTYPE_NO_SUBSETTING | FT_FSTYPE_BITMAP_EMBEDDING_ONLY)) == 0;
}

/// In American English, as nearly every font has it, or else in the last language that it has.
std::string Typeface::name_entry(unsigned id) const {
    std::string text;
    for (FT_UInt index = 0; index < FT_Get_Sfnt_Name_Count(handles_->face); ++index) {
        FT_SfntName entry{};
        if (FT_Get_Sfnt_Name(handles_->face, index, &entry) != 0 || entry.name_id != id ||
            entry.platform_id != TT_PLATFORM_MICROSOFT) {
            continue;
        }
        text.clear();
        for (std::size_t at = 0; at + 1 < entry.string_len; at += 2) {
            const std::uint32_t unit = big_endian({entry.string, entry.string_len}, at, 2);
            if (unit != '\r') {
                content::append_character(text, unit >> 11U == 0x1B ? 0xFFFD : static_cast<std::int32_t>(unit));
            }
        }
        if (entry.language_id == TT_MS_LANGID_ENGLISH_UNITED_STATES) {
            break;
        }
    }
    return text;
}

bool Typeface::has_free_license() const {
    // Not by the embedding bits, which are about documents. A commercial font may quote a free licence for a part of
    // itself, far down its own.
    constexpr std::size_t opening_bytes = 400;
    constexpr std::array<std::string_view, 6> free_licenses{"open font license", "sil.org/ofl",
                                                            "apache license",    "apache.org/licenses",
                                                            "bitstream vera",    "ubuntu font licence"};
    const std::string text = content::fold_case(name_entry(TT_NAME_ID_LICENSE).substr(0, opening_bytes) + ' ' +
                                                name_entry(TT_NAME_ID_LICENSE_URL));
    return std::ranges::any_of(free_licenses,
                               [&](std::string_view name) { return text.find(name) != std::string::npos; });
}

std::string Typeface::notice() const {
    std::string text;
    for (const int id : {TT_NAME_ID_COPYRIGHT, TT_NAME_ID_LICENSE, TT_NAME_ID_LICENSE_URL}) {
        if (const std::string entry = name_entry(static_cast<unsigned>(id)); !entry.empty()) {
            text += entry + '\n';
        }
    }
    return text;
}

// As the OpenType specification has it: a list of where the fonts start, whose tables count from the start of the file.
std::vector<std::uint8_t> collect_fonts(std::span<const std::vector<std::uint8_t>> fonts) {
    std::vector<std::uint8_t> file{'t', 't', 'c', 'f', 0, 1, 0, 0};
    file.resize(12 + 4 * fonts.size());
    put_big_endian(file, 8, fonts.size());
    for (std::size_t index = 0; index < fonts.size(); ++index) {
        const std::size_t start = file.size();
        put_big_endian(file, 12 + 4 * index, start);
        file.insert(file.end(), fonts[index].begin(), fonts[index].end());
        file.resize((file.size() + 3) / 4 * 4);
        for (std::size_t table = 0; table < big_endian(file, start + 4, 2); ++table) {
            const std::size_t offset_at = start + 12 + 16 * table + 8;
            put_big_endian(file, offset_at, start + big_endian(file, offset_at));
        }
    }
    return file;
}

std::vector<std::filesystem::path> installed_font_files() {
    namespace fs = std::filesystem;
    std::set<fs::path> files;
    for (const fs::path& folder : font_folders()) {
        std::error_code error;
        for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error), end;
             !error && entry != end; entry.increment(error)) {
            const std::string ending = content::extension_of(entry->path());
            std::error_code ignored;
            if ((ending == ".ttf" || ending == ".otf" || ending == ".ttc") && entry->is_regular_file(ignored)) {
                files.insert(entry->path());
            }
        }
    }
    return {files.begin(), files.end()};
}

} // namespace tactus::cli
