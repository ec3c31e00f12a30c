#pragma once

#include "base/result.h"
#include "os/handle.h"

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

// What the files of this folder share.

namespace tactus::os {

inline int descriptor(const Handle& handle) {
    return static_cast<int>(handle.native());
}

/// `errno`, in words.
std::string last_error();

Error file_error(const std::filesystem::path& path, std::string_view reason);
/// With `errno` as the reason.
Error write_error(const std::filesystem::path& path);

/// These set `errno` when they fail.
bool write_all(const Handle& file, std::span<const std::uint8_t> bytes);
bool make_folder_of(const std::filesystem::path& file);

/// So that a new name outlasts a power cut. Not every file system can do it.
void sync_folder_of(const std::filesystem::path& file);

/// Where `path` leads, even if no file is there yet.
std::filesystem::path follow_links(std::filesystem::path path);

/// For poll()'s `events`. A signal may end the wait early.
bool wait_until_ready(int file, short events, std::chrono::microseconds wait);

} // namespace tactus::os
