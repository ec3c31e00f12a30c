#pragma once

#include "base/result.h"
#include "os/handle.h"

#include <chrono>
#include <filesystem>
#include <optional>

namespace tactus::os {

struct LockOptions {
    std::chrono::milliseconds wait{};
    bool keeps_file = false; ///< After the lock is gone, as other programs that lock the same file expect.
};

/// Keeps out every other holder, in this process or another. The system lets go of it when its holder crashes.
class FileLock {
public:
    /// Makes the lock's file and its folder. Nothing if another holder has it. Errors give the reason alone.
    static Result<std::optional<FileLock>> take(const std::filesystem::path& lock_file,
                                                const LockOptions& options = {});

    FileLock(FileLock&& other) noexcept = default;
    FileLock& operator=(FileLock&& other) noexcept {
        std::swap(file_, other.file_);
        std::swap(path_, other.path_);
        return *this;
    }
    ~FileLock();

private:
    FileLock(Handle file, std::filesystem::path path) : file_(std::move(file)), path_(std::move(path)) {}

    Handle file_;
    std::filesystem::path path_; ///< To remove. Empty for a file that is kept.
};

/// The hidden file to lock on behalf of one that writes replace. It is the same by whichever link that is named.
std::filesystem::path lock_file_for(const std::filesystem::path& file);

} // namespace tactus::os
