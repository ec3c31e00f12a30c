#include "content/game/wording/languages.h"

#include <gtest/gtest.h>

namespace tactus::content::ui {
namespace {

/// The forms of 0, 1, 2, 3, 5, 11, 12, 20, 21, 22, a million and -1.
std::string forms_of(std::string_view code, std::size_t given = 0) {
    std::string all;
    for (const int number : {0, 1, 2, 3, 5, 11, 12, 20, 21, 22, 1'000'000, -1}) {
        all += std::to_string(plural_form(code, number, given == 0 ? plural_forms(code).count : given));
    }
    return all;
}

std::string language_chosen(const std::vector<std::string>& offered, const std::vector<std::string>& wanted) {
    std::vector<Language> languages;
    languages.reserve(offered.size());
    for (const std::string& code : offered) {
        languages.push_back({code});
    }
    return offered[best_language(languages, wanted)];
}

TEST(Plurals, FollowEachLanguagesRule) {
    EXPECT_EQ(forms_of("en"), "101111111110");
    EXPECT_EQ(forms_of("fr"), "001111111110");
    EXPECT_EQ(forms_of("pt-BR"), forms_of("fr"));
    EXPECT_EQ(forms_of("pt-PT"), forms_of("en"));
    EXPECT_EQ(forms_of("pt_AO"), forms_of("en"));
    EXPECT_EQ(forms_of("zh-Hant"), "000000000000");
    EXPECT_EQ(forms_of("ru"), "201122220120");
    EXPECT_EQ(forms_of("sr-Latn"), forms_of("ru"));
    EXPECT_EQ(forms_of("pl"), "201122222120");
    EXPECT_EQ(forms_of("cs"), "201122222220");
    EXPECT_EQ(forms_of("ro"), "101111122220");
    EXPECT_EQ(forms_of("mo"), forms_of("ro"));
    EXPECT_EQ(forms_of("lt"), "201112220120");
    EXPECT_EQ(forms_of("sl"), "301233333330");
    EXPECT_EQ(forms_of("ar"), "012334444451");
    EXPECT_EQ(forms_of("qaa"), forms_of("en")) << "a code for private use";
    EXPECT_EQ(plural_form("sl", 101, 4), 0U);
    EXPECT_EQ(plural_form("en", INT64_MIN, 2), 1U);
}

TEST(Plurals, AFormForMillionsIsOptional) {
    EXPECT_EQ(plural_forms("fr").count, 2U);
    EXPECT_EQ(plural_forms("fr").most, 3U);
    EXPECT_EQ(forms_of("fr", 3), "001111111120");
    EXPECT_EQ(plural_forms("ro").description, "one (1)|few (2)|other (20)");
}

// The first release asked for two forms in each of these languages, and its packs hold them.
TEST(Plurals, ASingularAndAPluralServeInALanguageThatHasMore) {
    EXPECT_EQ(forms_of("ar", 2), forms_of("en"));
    EXPECT_EQ(forms_of("cy", 2), forms_of("en"));
    EXPECT_EQ(forms_of("he", 2), forms_of("en"));
    EXPECT_EQ(forms_of("ro", 2), forms_of("en"));
    EXPECT_EQ(forms_of("lv", 2), "101111110110");
    EXPECT_EQ(forms_of("ar", 1), forms_of("zh"));
}

TEST(ChoosingALanguage, TriesEachWishInTurn) {
    EXPECT_EQ(language_chosen({"en", "es", "fr"}, {"", "ca", "es", "fr"}), "es");
    EXPECT_EQ(language_chosen({"de", "en"}, {"C"}), "de");
    EXPECT_EQ(language_chosen({"de", "en"}, {}), "de");
    EXPECT_EQ(language_chosen({"de", "zh", "en"}, {"zh_TW", "en"}), "en");
    EXPECT_EQ(language_chosen({"de", "zh", "en"}, {"zh_TW"}), "zh");
}

TEST(ChoosingALanguage, KnowsScriptsRegionsAndOldCodes) {
    for (const char* locale : {"zh_TW.UTF-8", "zh_HK", "zh-MO"}) {
        EXPECT_EQ(language_chosen({"en", "zh-Hans", "zh-Hant"}, {locale}), "zh-Hant");
        EXPECT_EQ(language_chosen({"en", "zh", "zh-TW"}, {locale}), "zh-TW");
    }
    EXPECT_EQ(language_chosen({"en", "zh-Hant", "zh-Hans"}, {"zh_SG"}), "zh-Hans");
    EXPECT_EQ(language_chosen({"en", "zh-TW", "zh"}, {"zh_CN.UTF-8"}), "zh");
    EXPECT_EQ(language_chosen({"sr", "sr-Latn"}, {"sr_RS.UTF-8@latin"}), "sr-Latn");
    EXPECT_EQ(language_chosen({"en", "pt-BR"}, {"pt_PT@euro"}), "pt-BR");
    EXPECT_EQ(language_chosen({"pt", "pt-PT"}, {"pt_AO"}), "pt-PT");
    EXPECT_EQ(language_chosen({"pt-BR", "pt"}, {"pt"}), "pt");
    EXPECT_EQ(language_chosen({"es", "es-419"}, {"es_MX"}), "es-419");
    EXPECT_EQ(language_chosen({"es-419", "es"}, {"es_ES"}), "es");
    EXPECT_EQ(language_chosen({"en", "en-GB"}, {"en_AU"}), "en-GB");
    EXPECT_EQ(language_chosen({"de-CH", "de"}, {"de_AT"}), "de");
    EXPECT_EQ(language_chosen({"en", "no"}, {"nb_NO"}), "no");
    EXPECT_EQ(language_chosen({"en", "he"}, {"iw_IL"}), "he");
}

} // namespace
} // namespace tactus::content::ui
