#include "content/game/wording/wording.h"

#include <algorithm>
#include <array>
#include <utility>

namespace tactus::content::ui {
namespace {

/// "zh_CN.UTF-8" as "zh-cn".
std::string normal_form(std::string_view code) {
    std::string form(code.substr(0, code.find_first_of(".@")));
    for (char& c : form) {
        c = c == '_' ? '-' : c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    }
    return form;
}

std::string stem_of(std::string_view code) {
    const std::string form = normal_form(code);
    return form.substr(0, form.find('-'));
}

/// The families of Unicode's plural rules for whole numbers.
enum class Plural : std::uint8_t { invariant, one, zero_and_one, russian, polish, czech };

Plural plural_rule(std::string_view code) {
    constexpr auto families = std::to_array<std::pair<std::string_view, Plural>>({
        {" zh ja ko vi th id ms ", Plural::invariant},
        {" fr pt hi ", Plural::zero_and_one},
        {" ru uk be hr sr bs ", Plural::russian},
        {" pl ", Plural::polish},
        {" cs sk ", Plural::czech},
    });
    const std::string word = ' ' + stem_of(code) + ' ';
    for (const auto& [members, rule] : families) {
        if (members.find(word) != std::string_view::npos && normal_form(code) != "pt-pt") {
            return rule;
        }
    }
    return Plural::one;
}

} // namespace

const Words* Language::find(std::string_view key) const {
    const auto found = std::ranges::lower_bound(entries, key, {}, &Entry::key);
    return found != entries.end() && found->key == key ? &found->words : nullptr;
}

bool is_language_code(std::string_view code) {
    constexpr std::size_t longest = 35;
    const std::string form = normal_form(code);
    const std::string stem = stem_of(code);
    return form.size() == code.size() && code.size() <= longest && stem.size() >= 2 && stem.size() <= 3 &&
           !form.ends_with('-') && stem.find_first_of("0123456789") == std::string::npos &&
           form.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") == std::string::npos;
}

std::string own_name_of(std::string_view code) {
    constexpr auto names = std::to_array<std::pair<std::string_view, std::string_view>>({
        {"cs", "Čeština"},     {"da", "Dansk"},
        {"de", "Deutsch"},     {"en", "English"},
        {"es", "Español"},     {"fi", "Suomi"},
        {"fr", "Français"},    {"it", "Italiano"},
        {"ja", "日本語"},      {"ko", "한국어"},
        {"nl", "Nederlands"},  {"pl", "Polski"},
        {"pt", "Português"},   {"pt-br", "Português (Brasil)"},
        {"ru", "Русский"},     {"sv", "Svenska"},
        {"tr", "Türkçe"},      {"uk", "Українська"},
        {"vi", "Tiếng Việt"},  {"zh", "中文"},
        {"zh-cn", "简体中文"}, {"zh-tw", "繁體中文"},
    });
    const std::string form = normal_form(code);
    const auto* found = std::ranges::find_if(names, [&](const auto& name) { return name.first == form; });
    return std::string(found == names.end() ? code : found->second);
}

std::size_t best_language(const std::vector<Language>& languages, std::string_view wanted) {
    const auto closeness = [&](const Language& language) {
        const std::string form = normal_form(language.code);
        return form == normal_form(wanted) ? 3 : form == stem_of(wanted) ? 2 : stem_of(form) == stem_of(wanted) ? 1 : 0;
    };
    return static_cast<std::size_t>(std::ranges::max_element(languages, {}, closeness) - languages.begin());
}

std::size_t plural_forms(std::string_view code) {
    const Plural rule = plural_rule(code);
    return rule == Plural::invariant ? 1 : rule <= Plural::zero_and_one ? 2 : 3;
}

std::size_t plural_form(std::string_view code, std::int64_t number) {
    const std::uint64_t count =
        number < 0 ? 0 - static_cast<std::uint64_t>(number) : static_cast<std::uint64_t>(number);
    const bool is_teen = count % 100 / 10 == 1;
    const std::size_t few_or_many = count % 10 >= 2 && count % 10 <= 4 && !is_teen ? 1 : 2;
    switch (plural_rule(code)) {
    case Plural::invariant:
        return 0;
    case Plural::one:
        return count == 1 ? 0 : 1;
    case Plural::zero_and_one:
        return count <= 1 ? 0 : 1;
    case Plural::russian:
        return count % 10 == 1 && !is_teen ? 0 : few_or_many;
    case Plural::polish:
        return count == 1 ? 0 : few_or_many;
    case Plural::czech:
        return count == 1 ? 0 : count >= 2 && count <= 4 ? 1 : 2;
    }
    return 0;
}

} // namespace tactus::content::ui
