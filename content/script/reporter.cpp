#include "content/script/reporter.h"

namespace tactus::content::script {

Reporter::Silence::Silence(Reporter& reporter, bool is_silent) : reporter_(reporter), was_silent_(reporter.is_silent_) {
    reporter.is_silent_ = was_silent_ || is_silent;
}

Reporter::Silence::~Silence() {
    reporter_.is_silent_ = was_silent_;
}

std::uint32_t Reporter::add(ScriptFile file) {
    files_.push_back(std::move(file));
    return static_cast<std::uint32_t>(files_.size() - 1);
}

Location Reporter::locate(Position at) const {
    return files_[at.file].text.locate(at.offset);
}

std::string Reporter::cite(Position at) const {
    return files_[at.file].name + ":" + std::to_string(locate(at).line);
}

void Reporter::error(Position at, std::string message) {
    if (!is_silent_) {
        errors_.insert({at, std::move(message)});
        has_failed_ = true;
    }
}

void Reporter::report(Diagnostics& diagnostics) const {
    diagnostics.append(others_);
    for (const auto& [at, message] : errors_) {
        const Location where = locate(at);
        const bool is_shown = diagnostics.error_count() < Diagnostics::max_kept;
        diagnostics.error(where, message, std::string(is_shown ? files_[at.file].text.line(where.line) : ""));
    }
}

} // namespace tactus::content::script
