#pragma once

#include "content/game/wording/wording.h"

#include <span>

// What is known of languages, by their codes. The rules are those of Unicode's CLDR.

namespace tactus::content::ui {

/// Whether it is letters, then perhaps parts of letters and digits after '-' or '_'.
bool is_language_code(std::string_view code);

/// What a language calls itself, or else its code.
std::string own_name_of(std::string_view code);

/// The language that best suits someone who reads these codes or locales ("zh_CN.UTF-8"), of which they prefer the
/// earlier. It is the first if none does.
std::size_t best_language(std::span<const Language> languages, std::span<const std::string> wanted);

/// The plural forms that whole numbers have in a language.
struct PluralForms {
    std::size_t count = 0;
    std::size_t most = 0;         ///< One more, where millions may be given a form of their own, after the others.
    std::string_view description; ///< In order, with an example of each: "one (1)|other (2)".
};

PluralForms plural_forms(std::string_view code);

/// Which of the `given` forms goes with a number. If too few are given, the last stands in for the rest, and for zero.
std::size_t plural_form(std::string_view code, std::int64_t number, std::size_t given);

} // namespace tactus::content::ui
