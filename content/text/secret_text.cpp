#include "content/text/secret_text.h"

#include "content/text/source_text.h"
#include "os/files.h"

namespace tactus::content {

Result<std::string> read_secret_text(const std::filesystem::path& file) {
    Diagnostics diagnostics;
    const std::optional<SourceText> text = read_text(file, diagnostics, os::mebibyte);
    if (!text) {
        Diagnostic problem = diagnostics.all().back();
        problem.source_line.clear();
        return Error{to_string(problem)};
    }
    return text->text();
}

} // namespace tactus::content
