#include "content/text/candidates.h"

#include <utility>

namespace tactus::content {
namespace {

thread_local Candidates* current_candidates = nullptr;

} // namespace

Candidates::Candidates() : outer_(std::exchange(current_candidates, this)) {}

Candidates::~Candidates() {
    current_candidates = outer_;
}

bool Candidates::offer(std::string_view written, std::string_view candidate) {
    if (current_candidates == nullptr || !is_cursor(written)) {
        return false;
    }
    const std::string_view before = written.substr(0, written.find(cursor_word));
    if (candidate.starts_with(before) && !is_cursor(candidate)) {
        current_candidates->found_.emplace_back(candidate.substr(before.size()));
    }
    return true;
}

} // namespace tactus::content
