#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace tactus::content {

/// Finds what may be written at an editor's cursor. The editor puts `cursor_word` there, which names nothing, and reads
/// the file. While this exists, it keeps all that its thread's searches for a "did you mean" compare that word with.
class Candidates {
public:
    static constexpr std::string_view cursor_word = "zq_cursor_qz";

    Candidates();
    ~Candidates();
    Candidates(const Candidates&) = delete;
    Candidates& operator=(const Candidates&) = delete;

    /// In the order found, with repeats. Where the word ends a longer name, as a key's last part does, only the rest.
    const std::vector<std::string>& found() const { return found_; }

    static bool is_cursor(std::string_view written) { return written.find(cursor_word) != std::string_view::npos; }
    /// Says that `written` could have been `candidate`. False unless it is the word of an editor that is asking.
    static bool offer(std::string_view written, std::string_view candidate);
    static void offer_all(std::string_view written, std::initializer_list<std::string_view> candidates) {
        for (const std::string_view candidate : candidates) {
            offer(written, candidate);
        }
    }

private:
    Candidates* outer_;
    std::vector<std::string> found_;
};

} // namespace tactus::content
