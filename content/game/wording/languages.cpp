#include "content/game/wording/languages.h"

#include <cldr_generated.h>

#include <algorithm>
#include <array>
#include <sstream>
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

/// Null if one of the tables lacks the key.
template <typename Row, std::size_t Size>
const Row* cldr_row(const Row (&table)[Size], std::string_view key) {
    const Row* found = std::ranges::lower_bound(table, key, {}, &Row::key);
    return found != table + Size && found->key == key ? found : nullptr;
}

/// In lower case. Those that a code leaves out are empty.
struct Subtags {
    std::string language;
    std::string script;
    std::string region;

    void fill_from(const Subtags& other) {
        script = script.empty() ? other.script : script;
        region = region.empty() ? other.region : region;
    }
};

Subtags subtags_of(std::string_view code) {
    Subtags tags;
    std::istringstream parts(normal_form(code));
    std::getline(parts, tags.language, '-');
    for (std::string part; tags.region.empty() && std::getline(parts, part, '-');) {
        if (part.size() == 4) {
            tags.script = part;
        } else if (part.size() == 2 || part.size() == 3) {
            tags.region = part;
        }
    }
    // A POSIX locale gives its script so.
    if (code.ends_with("@latin")) {
        tags.script = "latn";
    } else if (code.ends_with("@cyrillic")) {
        tags.script = "cyrl";
    }
    return tags;
}

/// With today's code for the language, and the script and region that are likeliest where they are left out.
Subtags completed(std::string_view code) {
    Subtags tags = subtags_of(code);
    if (const cldr::Pair* alias = cldr_row(cldr::aliases, tags.language)) {
        const Subtags current = subtags_of(alias->value);
        tags.language = current.language;
        tags.fill_from(current);
    }
    for (const std::string& key :
         {tags.language + '-' + tags.script, tags.language + '-' + tags.region, tags.language}) {
        if (const cldr::Pair* likely = cldr_row(cldr::likely_subtags, key)) {
            tags.fill_from(subtags_of(likely->value));
        }
    }
    return tags;
}

/// A code, and then those whose usage it follows: "en-at", "en-150", "en-001".
std::vector<std::string> lineage_of(const std::string& code) {
    std::vector<std::string> lineage{code};
    while (const cldr::Pair* parent = cldr_row(cldr::parents, lineage.back())) {
        lineage.emplace_back(parent->value);
    }
    return lineage;
}

bool are_related(const std::string& a, const std::string& b) {
    return lineage_of(a).back() == lineage_of(b).back();
}

/// How well a language suits a reader. Earlier members weigh more.
struct LanguageFit {
    bool is_related = false; ///< As Norwegian is to Bokmål. Otherwise nothing else holds.
    bool has_same_script = false;
    bool has_same_code = false;
    bool has_same_language = false;
    bool has_same_region = false;
    bool has_related_region = false;
    bool has_usual_region = false;

    friend auto operator<=>(const LanguageFit&, const LanguageFit&) = default;
};

LanguageFit fit_of(std::string_view offered_code, std::string_view wanted_code) {
    const Subtags offered = completed(offered_code);
    const Subtags wanted = completed(wanted_code);
    if (!are_related(offered.language, wanted.language)) {
        return {};
    }
    return {.is_related = true,
            .has_same_script = offered.script == wanted.script,
            .has_same_code = normal_form(offered_code) == normal_form(wanted_code) && offered.script == wanted.script,
            .has_same_language = offered.language == wanted.language,
            .has_same_region = offered.region == wanted.region,
            .has_related_region =
                are_related(offered.language + '-' + offered.region, wanted.language + '-' + wanted.region),
            .has_usual_region = offered.region == completed(offered.language + '-' + offered.script).region};
}

/// A language that CLDR lacks has the rule of English.
const cldr::PluralRule& plural_rule(std::string_view code) {
    const Subtags tags = completed(code);
    std::vector<std::string> keys = lineage_of(tags.language + '-' + tags.region);
    keys.push_back(tags.language);
    for (const std::string& key : keys) {
        if (const cldr::PluralLanguage* found = cldr_row(cldr::plural_languages, key)) {
            return cldr::plural_rules[found->rule];
        }
    }
    return plural_rule("en");
}

} // namespace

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
        {"cs", "Čeština"},       {"da", "Dansk"},
        {"de", "Deutsch"},       {"en", "English"},
        {"es", "Español"},       {"fi", "Suomi"},
        {"fr", "Français"},      {"it", "Italiano"},
        {"ja", "日本語"},        {"ko", "한국어"},
        {"nl", "Nederlands"},    {"pl", "Polski"},
        {"pt", "Português"},     {"pt-br", "Português (Brasil)"},
        {"ru", "Русский"},       {"sv", "Svenska"},
        {"tr", "Türkçe"},        {"uk", "Українська"},
        {"vi", "Tiếng Việt"},    {"zh", "中文"},
        {"zh-cn", "简体中文"},   {"zh-tw", "繁體中文"},
        {"zh-hans", "简体中文"}, {"zh-hant", "繁體中文"},
        {"ar", "العربية"},       {"he", "עברית"},
        {"hi", "हिन्दी"},         {"th", "ไทย"},
    });
    const std::string form = normal_form(code);
    const auto found = std::ranges::find_if(names, [&](const auto& name) { return name.first == form; });
    return std::string(found == names.end() ? code : found->second);
}

std::size_t best_language(std::span<const Language> languages, std::span<const std::string> wanted) {
    // A later wish in its own script comes before an earlier one in another.
    for (const auto is_enough : {&LanguageFit::has_same_script, &LanguageFit::is_related}) {
        for (const std::string& code : wanted) {
            const auto fit = [&](const Language& language) { return fit_of(language.code, code); };
            const auto best = std::ranges::max_element(languages, {}, fit);
            if (best != languages.end() && fit(*best).*is_enough) {
                return static_cast<std::size_t>(best - languages.begin());
            }
        }
    }
    return 0;
}

PluralForms plural_forms(std::string_view code) {
    const cldr::PluralRule& rule = plural_rule(code);
    return {rule.usual_forms, rule.all_forms, rule.description};
}

std::size_t plural_form(std::string_view code, std::int64_t number, std::size_t given) {
    const cldr::PluralRule& rule = plural_rule(code);
    const std::uint64_t count =
        number < 0 ? 0 - static_cast<std::uint64_t>(number) : static_cast<std::uint64_t>(number);
    const std::size_t last = given - 1;
    const std::size_t form = rule.form_of_category[rule.category_of(count)];
    // Whoever gives too few starts with the singular, and not with the form for zero.
    if (rule.has_zero && given < rule.usual_forms) {
        return form == 0 ? last : std::min(form - 1, last);
    }
    return std::min(form, last);
}

} // namespace tactus::content::ui
