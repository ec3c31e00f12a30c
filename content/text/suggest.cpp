#include "content/text/suggest.h"

#include "content/text/candidates.h"
#include "content/text/unicode.h"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

namespace tactus::content {
namespace {

constexpr std::size_t max_name_length = 128; // Characters. Comparing costs the square of this.
constexpr std::size_t few_names = 32;
constexpr std::size_t max_long_searches = 100;

thread_local SuggestionBudget* current_budget = nullptr;

std::u32string letters_of(std::string_view name) {
    const std::string folded = fold_case(name);
    std::u32string letters;
    for (std::string_view rest = folded; !rest.empty();) {
        const Character next = first_character(rest);
        letters += static_cast<char32_t>(next.code);
        rest.remove_prefix(next.size);
    }
    return letters;
}

/// Insertions, deletions, replacements and swaps of neighbours that turn `a` into `b`.
std::size_t edit_distance(const std::u32string& a, const std::u32string& b) {
    std::vector<std::size_t> two_above(b.size() + 1);
    std::vector<std::size_t> above(b.size() + 1);
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), std::size_t{0});
    for (std::size_t i = 1; i <= a.size(); ++i) {
        std::swap(two_above, above);
        std::swap(above, row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = std::min(row[j], two_above[j - 2] + 1);
            }
        }
    }
    return row.back();
}

} // namespace

SuggestionBudget::SuggestionBudget() : outer_(std::exchange(current_budget, this)) {}

SuggestionBudget::~SuggestionBudget() {
    current_budget = outer_;
}

Suggester::Suggester(std::string_view name) : written_(name), name_(letters_of(name)) {}

bool Suggester::consider(std::string_view candidate) {
    if (Candidates::offer(written_, candidate)) {
        return true;
    }
    if (considered_++ == few_names && current_budget != nullptr && ++current_budget->searches_ > max_long_searches) {
        has_given_up_ = true;
        best_.clear();
    }
    if (has_given_up_) {
        return false;
    }
    const std::u32string letters = letters_of(candidate);
    const std::size_t longer = std::max(letters.size(), name_.size());
    if (longer > max_name_length) {
        return true;
    }
    const std::size_t distance = edit_distance(name_, letters);
    if (distance <= (longer + 1) / 3 && distance < best_distance_) {
        best_distance_ = distance;
        best_ = candidate;
    }
    return true;
}

std::string Suggester::hint() const {
    if (best_ != written_ && !best_.empty() && composed(best_) == composed(written_)) {
        return "; '" + best_ +
               "' looks the same, but one has its accents split from their letters, as macOS writes file "
               "names; copy the name from here";
    }
    return best_.empty() ? "" : "; did you mean '" + best_ + "'?";
}

} // namespace tactus::content
