#include "record/file/output_file.h"

#include <unistd.h>

#include <cerrno>
#include <random>
#include <string>
#include <system_error>

namespace tactus::record {
namespace {

Error cannot_write(const std::filesystem::path& path, const std::error_code& cause) {
    return {path.string() + ": cannot write: " + cause.message()};
}

std::error_code last_error() {
    return {errno, std::generic_category()};
}

} // namespace

void OutputFile::Abandon::operator()(std::FILE* file) const {
    std::fclose(file);
    if (!draft.empty()) {
        std::error_code ignored;
        std::filesystem::remove(draft, ignored);
    }
}

Result<OutputFile> OutputFile::open(const std::filesystem::path& path, const char* mode, Abandon draft) {
    std::error_code failure;
    if (path.has_parent_path() && !std::filesystem::create_directories(path.parent_path(), failure) && failure) {
        return cannot_write(path, failure);
    }
    std::FILE* stream = std::fopen((draft.draft.empty() ? path : draft.draft).string().c_str(), mode);
    if (stream == nullptr) {
        return cannot_write(path, last_error());
    }
    OutputFile file;
    file.path_ = path;
    file.file_ = {stream, std::move(draft)};
    return file;
}

Result<OutputFile> OutputFile::create(const std::filesystem::path& path) {
    return open(path, "wbx", {});
}

Result<OutputFile> OutputFile::replace(const std::filesystem::path& path) {
    std::error_code failure;
    const std::filesystem::file_status status = std::filesystem::status(path, failure);
    if (!path.has_filename() || is_directory(status)) {
        return Error{path.string() + ": cannot write: expected the name of an ordinary file"};
    }
    if (is_other(status)) {
        return open(path, "wb", {});
    }
    // Through any link, which stays.
    const std::filesystem::path target = weakly_canonical(path, failure);
    if (failure) {
        return cannot_write(path, failure);
    }
    return open(path, "wbx",
                {target.parent_path() / (".tactus-" + std::to_string(std::random_device()()) + ".part"), target});
}

Result<void> OutputFile::write(std::span<const std::uint8_t> bytes) {
    const bool is_in_place = file_.get_deleter().draft.empty();
    if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size() ||
        (is_in_place && std::fflush(file_.get()) != 0)) {
        return cannot_write(path_, last_error());
    }
    size_ += bytes.size();
    return {};
}

Result<void> OutputFile::close() {
    std::filesystem::path& draft = file_.get_deleter().draft;
    // A draft must be on the disk before it takes the old file's name. A server cannot wait for the disk.
    if (std::fflush(file_.get()) != 0 || (!draft.empty() && fsync(fileno(file_.get())) != 0)) {
        return cannot_write(path_, last_error());
    }
    if (!draft.empty()) {
        std::error_code failure;
        std::filesystem::rename(draft, file_.get_deleter().target, failure);
        if (failure) {
            return cannot_write(path_, failure);
        }
        draft.clear();
    }
    file_.reset();
    return {};
}

} // namespace tactus::record
