#include "content/script/syntax/packages.h"

#include "content/game/names.h"
#include "content/text/suggest.h"

#include <fmt/format.h>

#include <algorithm>
#include <span>

namespace tactus::content::script {
namespace {

bool is_any_of(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, word) != words.end();
}

bool is_part_of_name(char c) {
    return c == '_' || (c >= '0' && c <= '9') || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || (c & 0x80) != 0;
}

/// The index of the first token of each top-level declaration, and then of the end.
std::vector<std::size_t> declaration_starts(const std::vector<Token>& tokens) {
    std::vector<std::size_t> starts;
    int depth = 0;
    for (std::size_t index = 0; index + 1 < tokens.size(); ++index) {
        const std::string_view text = tokens[index].text;
        const std::string_view before = index == 0 ? ";" : tokens[index - 1].text;
        const bool follows_end = is_any_of(before, {";", "}"}) ||
                                 (tokens[index].starts_line &&
                                  (tokens[index - 1].kind != Token::Kind::symbol || is_any_of(before, {")", "]"})));
        if (depth == 0 && follows_end &&
            is_any_of(text, {"import", "layers", "const", "enum", "struct", "message", "command", "option", "fn",
                             "object", "bot", "match", "world", "player", "level", "saved", "private"})) {
            starts.push_back(index);
        }
        depth += (is_any_of(text, {"{", "(", "["}) ? 1 : 0) - (is_any_of(text, {"}", ")", "]"}) ? 1 : 0);
    }
    starts.push_back(tokens.size() - 1);
    return starts;
}

} // namespace

void Packages::load(Reporter& reporter) {
    std::set<std::string> wanted;
    std::vector<Token> uses;
    for (const std::string& text : sources_.other_texts) {
        add_mentions(text, "", wanted);
    }
    for (std::uint32_t file = 0; file < reporter.files().size(); ++file) {
        const std::vector<Token> tokens = tokenize(reporter.files()[file].text.text(), {file, 0});
        import_all(tokens, reporter);
        if (files_.contains(file)) {
            list_declarations(tokens, files_.at(file), reporter);
            continue;
        }
        std::vector<Token> joined = tokens;
        rewrite(joined);
        for (const Token& token : joined) {
            add_mentions(token.text, "", wanted);
            if (token.kind == Token::Kind::word && token.text.find('.') != std::string_view::npos) {
                uses.push_back(token);
            }
        }
    }
    check_uses(uses, reporter);
    drop_unused(wanted);
}

/// The checker could not suggest a name that has been dropped.
void Packages::check_uses(const std::vector<Token>& uses, Reporter& reporter) const {
    Names known = names_of(declarations_);
    std::ranges::sort(known);
    for (const Token& use : uses) {
        const std::string package(use.text.substr(0, use.text.find('.')));
        if (!imported_.contains(package)) {
            reporter.error(use.at, fmt::format("'{0}' is a package; add 'import {0}'", package));
        } else if (!std::ranges::binary_search(known, use.text)) {
            reporter.error(use.at, fmt::format("the package has no '{}'{}", use.text, did_you_mean(use.text, known)));
        }
    }
}

void Packages::import_all(const std::vector<Token>& tokens, Reporter& reporter) {
    for (const std::size_t start : declaration_starts(tokens)) {
        if (tokens[start].text != "import" || tokens[start + 1].kind != Token::Kind::word ||
            tokens[start + 1].text == "std") {
            continue;
        }
        const std::string name(tokens[start + 1].text);
        if (std::ranges::count(sources_.packages, name) == 0) {
            reporter.error(
                tokens[start + 1].at,
                fmt::format("no package '{}'{}", name,
                            sources_.packages.empty()
                                ? "; name its folder under [packages] in game.toml, or put a file's path in quotes"
                                : hint_for(names_of(sources_.packages), name)));
        } else if (imported_.insert(name).second) {
            for (ScriptFile& file : sources_.read_package(name)) {
                files_[reporter.add(std::move(file))] = name;
            }
        }
    }
}

void Packages::list_declarations(const std::vector<Token>& tokens, const std::string& package, Reporter& reporter) {
    const std::vector<std::size_t> starts = declaration_starts(tokens);
    for (std::size_t index = 0; index + 1 < starts.size(); ++index) {
        const auto own = std::span(tokens).subspan(starts[index], starts[index + 1] - starts[index]);
        Declaration& declared =
            declarations_.emplace_back(Declaration{"", own.front().at, tokens[starts[index + 1]].at.offset});
        const std::string_view keyword = own.front().text;
        if (keyword == "match") {
            reporter.error(own.front().at, "the match is the game's own, so a package cannot declare it");
        }
        const bool is_variable = is_any_of(keyword, {"world", "player", "level", "saved", "private"});
        const auto before_name = is_variable ? std::ranges::find(own, "var", &Token::text) : own.begin();
        if (!is_any_of(keyword, {"import", "layers", "match"}) && own.end() - before_name > 1 &&
            before_name[1].kind == Token::Kind::word) {
            declared.name = fmt::format("{}.{}", package, before_name[1].text);
            replacements_[before_name[1].at] = declared.name;
        }
        std::vector<Token> joined(own.begin(), own.end());
        rewrite(joined);
        for (std::size_t at = 0; at < joined.size(); ++at) {
            const Token& token = joined[at];
            add_mentions(token.text, package, declared.mentions);
            const bool is_path = token.kind == Token::Kind::string && at > 0 && joined[at - 1].text == "sheet";
            if (is_path && token.text.find(':') == std::string_view::npos) {
                replacements_[token.at] = fmt::format("\"{}:{}", package, token.text.substr(1));
            }
        }
    }
}

/// Adds every word that could name something of a package. `package` is the one whose text it is, if any.
void Packages::add_mentions(std::string_view text, std::string_view package, std::set<std::string>& names) const {
    std::string_view last;
    for (auto start = text.begin(); (start = std::find_if(start, text.end(), is_part_of_name)) != text.end();) {
        const auto end = std::find_if_not(start, text.end(), is_part_of_name);
        const std::string_view word(start, end);
        if (start != text.begin() && start[-1] == '.' && std::ranges::count(sources_.packages, last) != 0) {
            names.insert(fmt::format("{}.{}", last, word));
        } else if (!package.empty()) {
            names.insert(fmt::format("{}.{}", package, word));
        }
        last = word;
        start = end;
    }
}

void Packages::drop_unused(const std::set<std::string>& wanted) {
    std::multimap<std::string_view, const Declaration*> unused;
    for (const Declaration& declared : declarations_) {
        if (!declared.name.empty()) {
            unused.emplace(declared.name, &declared);
        }
    }
    std::vector<std::string_view> waiting(wanted.begin(), wanted.end());
    while (!waiting.empty()) {
        const auto [first, last] = unused.equal_range(waiting.back());
        waiting.pop_back();
        for (auto entry = first; entry != last; ++entry) {
            waiting.insert(waiting.end(), entry->second->mentions.begin(), entry->second->mentions.end());
        }
        unused.erase(first, last);
    }
    for (const auto& [name, declared] : unused) {
        dropped_[declared->begin] = declared->end;
    }
}

std::string_view Packages::package_of(std::uint32_t file) const {
    const auto found = files_.find(file);
    return found == files_.end() ? std::string_view() : found->second;
}

void Packages::rewrite(std::vector<Token>& tokens) const {
    if (sources_.packages.empty() && prefixes_ == Prefixes::declared) {
        return;
    }
    std::vector<Token> kept;
    std::uint32_t dropped_until = 0;
    for (std::size_t index = 0; index < tokens.size(); ++index) {
        Token token = tokens[index];
        if (const auto dropped = dropped_.find(token.at); dropped != dropped_.end()) {
            dropped_until = dropped->second;
        }
        if (token.at.offset < dropped_until) {
            continue;
        }
        if (const auto replaced = replacements_.find(token.at); replaced != replacements_.end()) {
            token.text = replaced->second;
        } else if (index + 2 < tokens.size() && tokens[index + 1].text == "." &&
                   tokens[index + 2].kind == Token::Kind::word && tokens[index + 2].at.offset == token.end() + 1 &&
                   (prefixes_ == Prefixes::any ? token.kind == Token::Kind::word
                                               : std::ranges::count(sources_.packages, token.text) != 0)) {
            index += 2;
            token.text = std::string_view(&token.text.front(), tokens[index].end() - token.at.offset);
        }
        kept.push_back(token);
    }
    tokens = std::move(kept);
}

std::string_view package_of(const Reporter& reporter, Position at) {
    return reporter.packages == nullptr ? std::string_view() : reporter.packages->package_of(at.file);
}

std::string full_name(const Reporter& reporter, std::string_view name, Position at) {
    const std::string_view package = package_of(reporter, at);
    if (package.empty() || name.find('.') != std::string_view::npos) {
        return std::string(name);
    }
    return fmt::format("{}.{}", package, name);
}

} // namespace tactus::content::script
