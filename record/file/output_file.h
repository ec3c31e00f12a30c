#pragma once

#include "base/result.h"

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <span>

namespace tactus::record {

/// A file that is written from start to end. Errors read `path: reason`.
class OutputFile {
public:
    /// A file that must not exist yet. Each write reaches the system at once, and so outlives the process.
    static Result<OutputFile> create(const std::filesystem::path& path);

    /// A file that takes the place of `path` at close(). Without that, it leaves no trace. A pipe or a device is
    /// written to as it is.
    static Result<OutputFile> replace(const std::filesystem::path& path);

    Result<void> write(std::span<const std::uint8_t> bytes);
    Result<void> close();

    const std::filesystem::path& path() const { return path_; }
    std::uint64_t size() const { return size_; }

private:
    struct Abandon {
        std::filesystem::path draft; ///< Empty for a file that is written in place.
        std::filesystem::path target;
        void operator()(std::FILE* file) const;
    };

    static Result<OutputFile> open(const std::filesystem::path& path, const char* mode, Abandon draft);

    std::filesystem::path path_;
    std::unique_ptr<std::FILE, Abandon> file_;
    std::uint64_t size_ = 0;
};

} // namespace tactus::record
