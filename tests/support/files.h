#pragma once

#include <filesystem>
#include <string_view>

namespace tactus::test {

/// The root of the checkout.
std::filesystem::path source_dir();

/// An empty folder that goes when this does.
class TempDir {
public:
    TempDir();
    ~TempDir();
    TempDir(const TempDir&) = delete;
    TempDir& operator=(const TempDir&) = delete;

    const std::filesystem::path& path() const { return path_; }

    /// Writes a file, with any folders above it, and returns its whole path.
    std::filesystem::path write(const std::filesystem::path& name, std::string_view contents) const;

private:
    std::filesystem::path path_;
};

} // namespace tactus::test
