#include "content/text/files.h"

#include "content/text/diagnostics.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace tactus::content {
namespace {

namespace fs = std::filesystem;

class Descriptor {
public:
    explicit Descriptor(int number) : number_(number) {}
    ~Descriptor() {
        if (number_ >= 0) {
            ::close(number_);
        }
    }
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;

    explicit operator bool() const { return number_ >= 0; }
    int number() const { return number_; }

private:
    int number_;
};

Error system_error(std::string_view verb) {
    const int code = errno;
    return {fmt::format("cannot {}: {}", verb, std::generic_category().message(code))};
}

Error with_path(const fs::path& path, const Error& error) {
    return {printable(path.string()) + ": " + error.message};
}

template <typename Bytes>
Result<Bytes> read_bytes(const fs::path& path, std::size_t max_bytes) {
    // Without O_NONBLOCK, opening a named pipe would wait for a writer.
    const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
    struct stat status = {};
    if (!file || ::fstat(file.number(), &status) != 0) {
        return system_error("read");
    }
    if (!S_ISREG(status.st_mode)) {
        return Error{S_ISDIR(status.st_mode) ? "is a folder; expected a file" : "is not an ordinary file"};
    }
    if (static_cast<std::uint64_t>(status.st_size) > max_bytes) {
        return Error{fmt::format("is {} bytes long; the limit is {}", status.st_size, max_bytes)};
    }
    Bytes bytes(static_cast<std::size_t>(status.st_size), 0);
    std::size_t filled = 0;
    while (filled < bytes.size()) {
        const ssize_t count = ::read(file.number(), bytes.data() + filled, bytes.size() - filled);
        if (count > 0) {
            filled += static_cast<std::size_t>(count);
        } else if (count == 0) {
            bytes.resize(filled);
        } else if (errno != EINTR) {
            return system_error("read");
        }
    }
    return bytes;
}

bool write_all(const Descriptor& file, std::span<const std::uint8_t> bytes) {
    while (!bytes.empty()) {
        const ssize_t count = ::write(file.number(), bytes.data(), bytes.size());
        if (count >= 0) {
            bytes = bytes.subspan(static_cast<std::size_t>(count));
        } else if (errno != EINTR) {
            return false;
        }
    }
    return true;
}

/// So that a new name outlasts a power cut. Not every file system can do it.
void sync_folder_of(const fs::path& file) {
    const Descriptor folder(::open((file.parent_path() / ".").c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    if (folder) {
        ::fsync(folder.number());
    }
}

Result<void> replace(const fs::path& path, std::span<const std::uint8_t> bytes) {
    struct stat old = {};
    const bool exists = ::stat(path.c_str(), &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) { // Such as /dev/null, which must be written to and not replaced.
        const Descriptor device(::open(path.c_str(), O_WRONLY | O_CLOEXEC));
        return device && write_all(device, bytes) ? Result<void>() : system_error("write");
    }
    std::error_code unresolved;
    const fs::path real = fs::canonical(path, unresolved); // A link stays a link.
    const fs::path& target = unresolved ? path : real;

    for (int attempt = 0;; ++attempt) {
        const fs::path draft = target.parent_path() / fmt::format(".tactus-{}-{}.tmp", ::getpid(), attempt);
        const Descriptor file(::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
        if (!file && errno == EEXIST) {
            continue;
        }
        if (!file) {
            return system_error("write");
        }
        if (exists) {
            ::fchmod(file.number(), old.st_mode & 0777); // Some file systems have no modes to keep.
        }
        if (write_all(file, bytes) && ::fsync(file.number()) == 0 && ::rename(draft.c_str(), target.c_str()) == 0) {
            sync_folder_of(target);
            return {};
        }
        const Error failure = system_error("write");
        ::unlink(draft.c_str());
        return failure;
    }
}

} // namespace

Result<std::vector<std::uint8_t>> read_file(const fs::path& path, std::size_t max_bytes) {
    Result<std::vector<std::uint8_t>> bytes = read_bytes<std::vector<std::uint8_t>>(path, max_bytes);
    if (!bytes) {
        return with_path(path, bytes.error());
    }
    return bytes;
}

Result<std::string> read_file_contents(const fs::path& path, std::size_t max_bytes) {
    return read_bytes<std::string>(path, max_bytes);
}

Result<void> write_file(const fs::path& path, std::span<const std::uint8_t> bytes) {
    const Result<void> written = replace(path, bytes);
    return written ? written : with_path(path, written.error());
}

Result<void> write_file(const fs::path& path, std::string_view text) {
    return write_file(path, std::span(reinterpret_cast<const std::uint8_t*>(text.data()), text.size()));
}

} // namespace tactus::content
