#include "cli/export/glyphs/bundle.h"

#include "base/printable.h"
#include "cli/export/glyphs/typeface.h"
#include "cli/export/glyphs/used_characters.h"
#include "content/game/art.h"
#include "content/game/font_file.h"
#include "content/game/interface.h"
#include "content/text/paths.h"
#include "content/text/unicode.h"
#include "os/files.h"

#include <fmt/format.h>
#include <hb.h>

#include <algorithm>
#include <tuple>

namespace tactus::cli {
namespace {

namespace fs = std::filesystem;

std::string character_text(std::int32_t character) {
    std::string text;
    content::append_character(text, character);
    return text;
}

/// Those that anyone may ship, the most like a plain sans-serif first.
std::vector<fs::path> free_font_files() {
    std::vector<std::tuple<bool, bool, std::size_t, fs::path>> ranked;
    for (const fs::path& file : installed_font_files()) {
        const Result<Typeface> face = Typeface::open(file);
        if (face && face->allows_embedding() && face->has_free_license()) {
            const std::string family = face->family();
            ranked.emplace_back(!face->is_plain(), family.find("Sans") == std::string::npos, family.size(), file);
        }
    }
    std::ranges::sort(ranked);
    std::vector<fs::path> files;
    files.reserve(ranked.size());
    for (const auto& entry : ranked) {
        files.push_back(std::get<fs::path>(entry));
    }
    return files;
}

/// `path:line:column` of the first of a game's text files that has `text`, or empty.
std::string first_use(const fs::path& folder, const std::string& text) {
    constexpr std::string_view endings = ".toml .tac .tmx .tmj .json .ldtk ";
    for (const fs::path& entry : content::entries_of(folder)) {
        std::error_code ignored;
        const std::string ending = content::extension_of(entry);
        if (entry.filename().string().starts_with('.') || fs::is_symlink(entry, ignored)) {
            continue;
        }
        if (fs::is_directory(entry, ignored)) {
            if (std::string found = first_use(entry, text); !found.empty()) {
                return found;
            }
        } else if (!ending.empty() && endings.find(ending + ' ') != std::string_view::npos) {
            const Result<std::string> contents = os::read_file_contents(entry, 64 * os::mebibyte);
            if (const std::size_t at = contents ? contents->find(text) : std::string::npos; at != std::string::npos) {
                const std::string_view before = std::string_view(*contents).substr(0, at);
                return fmt::format("{}:{}:{}", entry.string(), std::ranges::count(before, '\n') + 1,
                                   content::character_count(before.substr(before.rfind('\n') + 1)) + 1);
            }
        }
    }
    return "";
}

Error missing_glyphs(const std::map<std::int32_t, std::string>& missing, const fs::path& game_path) {
    constexpr std::size_t most_listed = 10;
    std::string message;
    std::size_t listed = 0;
    for (auto entry = missing.begin(); entry != missing.end() && listed < most_listed; ++entry, ++listed) {
        const std::string text = character_text(entry->first);
        const std::string place = first_use(game_path, text);
        message +=
            printable(fmt::format("{}: no font that can be shipped has '{}' (U+{:04X}), in {}",
                                  place.empty() ? game_path.string() : place, text, entry->first, entry->second));
        message += '\n';
    }
    if (missing.size() > listed) {
        message += fmt::format("... nor {} more characters\n", missing.size() - listed);
    }
    return {message + "A player may have no fonts, and would see boxes. Give --font FILE with a font that has them and "
                      "that you may ship, or install a free one, such as Noto Sans for that script."};
}

class GlyphGatherer {
public:
    explicit GlyphGatherer(const UsedCharacters& used) : left_(used.wanted) {
        for (const auto& [character, place] : used.needed) {
            left_.insert(character);
        }
        all_ = left_;
    }

    bool is_done() const { return left_.empty(); }
    bool lacks(std::int32_t character) const { return left_.contains(character); }

    void leave_to(const Typeface& face) {
        std::erase_if(left_, [&](std::int32_t character) { return face.has(character); });
    }

    void take_from(const Typeface& face) {
        std::set<std::int32_t> taken;
        std::set<hb_script_t> scripts;
        for (const std::int32_t character : left_) {
            if (face.has(character)) {
                taken.insert(character);
                scripts.insert(script_of(character));
            }
        }
        if (taken.empty()) {
            return;
        }
        // Letters join, and marks find their places, only within one font. So it brings its own of those.
        std::erase_if(scripts,
                      [](hb_script_t script) { return script == HB_SCRIPT_HAN || script == HB_SCRIPT_COMMON; });
        scripts.insert(HB_SCRIPT_INHERITED);
        for (const std::int32_t character : all_) {
            if (scripts.contains(script_of(character)) && face.has(character)) {
                taken.insert(character);
            }
        }
        std::vector<std::uint8_t> font = face.cut(taken);
        if (font.empty()) {
            return;
        }
        fonts_.push_back(std::move(font));
        bundle_.count += std::erase_if(left_, [&](std::int32_t character) { return taken.contains(character); });
        const std::string title = "Glyphs from " + printable(face.family());
        bundle_.families.push_back(printable(face.family()));
        bundle_.licenses += fmt::format("\n{}\n{}\n\n{}", title, std::string(title.size(), '='), face.notice());
    }

    GlyphBundle finish() {
        if (!fonts_.empty()) {
            bundle_.font = collect_fonts(fonts_);
        }
        return std::move(bundle_);
    }

private:
    static hb_script_t script_of(std::int32_t character) {
        return hb_unicode_script(hb_unicode_funcs_get_default(), static_cast<hb_codepoint_t>(character));
    }

    std::set<std::int32_t> all_;
    std::set<std::int32_t> left_;
    std::vector<std::vector<std::uint8_t>> fonts_;
    GlyphBundle bundle_;
};

} // namespace

Result<GlyphBundle> bundle_glyphs(const content::LoadedGame& game, const fs::path& game_path,
                                  std::span<const std::string> fonts) {
    UsedCharacters used = used_characters(game);
    GlyphGatherer gatherer(used);
    for (const content::ui::Font& font : game.art->interface->fonts) {
        if (const Result<Typeface> face = Typeface::open(std::span<const std::uint8_t>(font.file))) {
            gatherer.leave_to(*face);
        }
    }
    for (const std::string& file : fonts) {
        const Result<Typeface> face = Typeface::open(fs::path(file));
        if (!face) {
            return Error{"--font " + face.error().message};
        }
        if (!face->allows_embedding()) {
            return Error{"--font " + file + ": its embedding bits forbid shipping a part of it; give another font"};
        }
        gatherer.take_from(*face);
    }
    for (const fs::path& file : gatherer.is_done() ? std::vector<fs::path>() : free_font_files()) {
        if (gatherer.is_done()) {
            break;
        }
        if (const Result<Typeface> face = Typeface::open(file)) {
            gatherer.take_from(*face);
        }
    }
    std::erase_if(used.needed, [&](const auto& entry) { return !gatherer.lacks(entry.first); });
    if (!used.needed.empty()) {
        return missing_glyphs(used.needed, game_path);
    }
    return gatherer.finish();
}

} // namespace tactus::cli
