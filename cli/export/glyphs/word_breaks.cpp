#include "cli/export/glyphs/word_breaks.h"

#ifdef TACTUS_HAS_DICTIONARIES
#include "content/game/art.h"
#include "content/game/interface.h"
#include "content/text/unicode.h"

#include <unicode/ubrk.h>
#include <unicode/uchar.h>
#include <unicode/utext.h>

#include <memory>
#include <string>

namespace tactus::cli {
namespace {

std::string with_word_breaks(const std::string& text, UBreakIterator& breaks) {
    UErrorCode error = U_ZERO_ERROR;
    const std::unique_ptr<UText, UText* (*)(UText*)> source(
        utext_openUTF8(nullptr, text.data(), std::ssize(text), &error), utext_close);
    ubrk_setUText(&breaks, source.get(), &error);
    std::string marked;
    bool was_unspaced = false;
    for (std::size_t at = 0; at < text.size();) {
        const auto [code, size] = content::first_character(std::string_view(text).substr(at));
        const bool is_unspaced = u_getIntPropertyValue(code, UCHAR_LINE_BREAK) == U_LB_COMPLEX_CONTEXT;
        if (was_unspaced && is_unspaced && ubrk_isBoundary(&breaks, static_cast<std::int32_t>(at)) != 0) {
            marked += "\u200B";
        }
        marked.append(text, at, size);
        was_unspaced = is_unspaced;
        at += size;
    }
    return marked;
}

void mark_words(content::ui::Words& words, UBreakIterator& breaks) {
    content::ui::Words marked = words;
    std::size_t bytes = 0;
    for (content::ui::Piece& piece : marked) {
        if (piece.kind == content::ui::Piece::Kind::words) {
            piece.text = with_word_breaks(piece.text, breaks);
        }
        bytes += piece.text.size();
    }
    if (bytes <= content::ui::max_text_bytes) {
        words = std::move(marked);
    }
}

} // namespace

void mark_word_breaks(content::LoadedGame& game) {
    UErrorCode error = U_ZERO_ERROR;
    const std::unique_ptr<UBreakIterator, void (*)(UBreakIterator*)> breaks(
        ubrk_open(UBRK_LINE, "", nullptr, 0, &error), ubrk_close);
    if (!breaks) {
        return;
    }
    auto interface = std::make_shared<content::ui::Interface>(*game.art->interface);
    for (content::ui::Language& language : interface->languages) {
        for (content::ui::Language::Entry& entry : language.entries) {
            mark_words(entry.words, *breaks);
        }
    }
    for (content::ui::Widget& widget : interface->widgets) {
        mark_words(widget.text, *breaks);
    }
    auto art = std::make_shared<content::Art>(*game.art);
    art->interface = std::move(interface);
    game.art = std::move(art);
}

} // namespace tactus::cli
#else
void tactus::cli::mark_word_breaks(content::LoadedGame& /*game*/) {}
#endif
