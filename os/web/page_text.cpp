#include "os/page_text.h"

#include <emscripten/em_js.h>

// clang-format off
EM_JS_DEPS(page_text_tables, "$stringToNewUTF8");
EM_JS(char*, text_compose, (const char* bytes, std::size_t size, bool folds_case), {
    try {
        const text = new TextDecoder('utf-8', {fatal: true, ignoreBOM: true}).decode(HEAPU8.slice(bytes, bytes + size));
        const fold = (character) => character.toLowerCase().toUpperCase().toLowerCase();
        return stringToNewUTF8((folds_case ? Array.from(text, fold).join("") : text).normalize());
    } catch {
        return 0;
    }
})
EM_JS(char32_t, text_capital, (char32_t character), {
    const capital = character <= 0x10FFFF ? Array.from(String.fromCodePoint(character).toUpperCase()) : [];
    return capital.length === 1 ? capital[0].codePointAt(0) : character;
})
// clang-format on

namespace tactus::os {

char* compose_in_page(std::string_view text, bool folds_case) {
    return text_compose(text.data(), text.size(), folds_case);
}

char32_t capital_in_page(char32_t character) {
    return text_capital(character);
}

} // namespace tactus::os
