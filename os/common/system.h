#pragma once

#include "base/result.h"
#include "os/handle.h"

#include <array>
#include <chrono>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>

// What the code of this folder and that of each system's give each other.

namespace tactus::os {

/// A Linux program's file ends with its pack, the pack's length in 4 bytes, and this.
inline constexpr std::array<std::uint8_t, 8> attachment_mark{'G', 'A', 'M', 'E', 'P', 'A', 'C', 'K'};

Error file_error(const std::filesystem::path& path, std::string_view reason);
/// With last_error() as the reason.
Error write_error(const std::filesystem::path& path);

std::span<const std::uint8_t> bytes_of(std::string_view text);

/// A random one, which is_draft() knows.
std::string new_draft_name();
bool is_draft(const std::filesystem::path& file);
/// Listing a folder for every write would make filling one quadratic.
void remove_abandoned_drafts_once(const std::filesystem::path& folder);

// Each system has its own form of the rest.

/// Why this thread's last call on the system failed, in words.
std::string last_error();

/// These leave a last_error() when they fail.
bool write_all(const Handle& file, std::span<const std::uint8_t> bytes);
bool make_folder_of(const std::filesystem::path& file);

/// So that a new name outlasts a power cut. Not every file system can do it.
void sync_folder_of(const std::filesystem::path& file);

/// Where `path` leads, even if no file is there yet.
std::filesystem::path follow_links(std::filesystem::path path);

} // namespace tactus::os
