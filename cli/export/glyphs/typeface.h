#pragma once

#include "base/result.h"

#include <filesystem>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <vector>

namespace tactus::cli {

/// The first face of a TrueType or OpenType file, to take glyphs from.
class Typeface {
public:
    /// The error reads `path: reason`.
    static Result<Typeface> open(const std::filesystem::path& file);
    /// `bytes` must outlive it.
    static Result<Typeface> open(std::span<const std::uint8_t> bytes);

    bool has(std::int32_t character) const;
    /// A font of just these characters, with the glyphs and rules that shaping them needs. Empty if it is damaged, or
    /// is in colour, which a player does not draw.
    std::vector<std::uint8_t> cut(const std::set<std::int32_t>& characters) const;

    std::string family() const;
    /// Neither bold, slanted, narrow nor of fixed width.
    bool is_plain() const;
    /// By its embedding bits: whether some of its outlines may go into another file.
    bool allows_embedding() const;
    /// Whether the file names a licence that lets anyone ship it in a program.
    bool has_free_license() const;
    /// Its copyright and licence, as the file gives them.
    std::string notice() const;

private:
    struct Handles;
    static Result<Typeface> open(const std::string& path, std::span<const std::uint8_t> bytes);
    std::string name_entry(unsigned id) const;

    std::shared_ptr<Handles> handles_;
};

/// One TrueType collection of all these fonts.
std::vector<std::uint8_t> collect_fonts(std::span<const std::vector<std::uint8_t>> fonts);

/// The font files in the system's and the user's folders, by path.
std::vector<std::filesystem::path> installed_font_files();

} // namespace tactus::cli
