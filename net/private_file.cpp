#include "net/private_file.h"

#include "content/text/source_text.h"

#include <unistd.h>

#include <cerrno>
#include <cstdlib>

namespace tactus::net {
namespace {

constexpr std::size_t max_secret_bytes = content::mebibyte;

/// Writes a draft, and has `install` put it in place.
template <typename Install>
Result<void> write_private_file(const std::filesystem::path& file, std::string_view text, Install install) {
    std::error_code ignored;
    std::filesystem::create_directories(file.parent_path(), ignored);
    std::string draft = file.string() + ".XXXXXX";
    const int descriptor = mkstemp(draft.data());
    errno = descriptor >= 0 ? ENOSPC : errno; // What a short write means.
    const bool is_made = descriptor >= 0 &&
                         write(descriptor, text.data(), text.size()) == static_cast<ssize_t>(text.size()) &&
                         install(descriptor, draft.c_str());
    const int code = errno;
    if (descriptor >= 0) {
        close(descriptor);
        unlink(draft.c_str());
    }
    if (!is_made) {
        return Error{file.string() + ": cannot write it: " + std::generic_category().message(code)};
    }
    return {};
}

} // namespace

Result<void> create_private_file(const std::filesystem::path& file, std::string_view text) {
    return write_private_file(file, text, [&](int descriptor, const char* draft) {
        return fsync(descriptor) == 0 && (link(draft, file.c_str()) == 0 || errno == EEXIST);
    });
}

Result<void> replace_private_file(const std::filesystem::path& file, std::string_view text) {
    return write_private_file(file, text,
                              [&](int /*descriptor*/, const char* draft) { return rename(draft, file.c_str()) == 0; });
}

Result<std::string> read_secret_text(const std::filesystem::path& file) {
    content::Diagnostics diagnostics;
    const std::optional<content::SourceText> text = content::read_text(file, diagnostics, max_secret_bytes);
    if (!text) {
        content::Diagnostic problem = diagnostics.all().back();
        problem.source_line.clear();
        return Error{content::to_string(problem)};
    }
    return text->text();
}

} // namespace tactus::net
