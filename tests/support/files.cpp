#include "tests/support/files.h"

#include "base/assert.h"

#include <cstdlib>
#include <fstream>
#include <string>

namespace tactus::test {

std::filesystem::path source_dir() {
    return TACTUS_SOURCE_DIR;
}

TempDir::TempDir() {
    std::string pattern = std::filesystem::temp_directory_path() / "tactus-test-XXXXXX";
    const char* made = mkdtemp(pattern.data());
    TACTUS_ASSERT(made != nullptr);
    path_ = made;
}

TempDir::~TempDir() {
    std::error_code ignored;
    if (const char* keep = std::getenv("TACTUS_KEEP_TEST_FILES")) { // As seeds for the fuzzers.
        copy(path_, keep / path_.filename(),
             std::filesystem::copy_options::recursive | std::filesystem::copy_options::skip_symlinks, ignored);
    }
    std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path TempDir::write(const std::filesystem::path& name, std::string_view contents) const {
    std::filesystem::path file = path_ / name;
    std::filesystem::create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary) << contents;
    return file;
}

} // namespace tactus::test
