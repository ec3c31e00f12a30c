#include "cli/lsp/features.h"
#include "content/script/reference.h"
#include "content/script/syntax/lexer.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace tactus::cli::lsp {
namespace {

using content::script::Token;

std::string code_and_words(std::string_view code, std::string_view words) {
    return fmt::format("```tactus\n{}\n```{}{}", code, words.empty() ? "" : "\n\n", words);
}

std::string describe_occurrence(const Analysis& analysis, const Occurrence& occurrence) {
    if (occurrence.is_declaration) {
        const std::string comment = analysis.comment_of(occurrence.at);
        return code_and_words(analysis.declaration_at(occurrence.at)->heading,
                              comment.empty() ? analysis.comment_of(*occurrence.meaning) : comment);
    }
    const Index::Mention& mention = analysis.index().mentions.at(occurrence.at);
    if (const Index::Declaration* declaration = analysis.declaration_at(occurrence.meaning)) {
        return code_and_words(mention.heading.empty() ? declaration->heading : mention.heading,
                              analysis.comment_of(*occurrence.meaning));
    }
    for (const content::ReferenceEntry& entry : content::reference_entries()) {
        if ((mention.builtin != nullptr || mention.is_field) && entry.builtin == mention.builtin &&
            entry.name == mention.name) {
            return code_and_words(entry.usage, entry.summary);
        }
    }
    return mention.heading.empty() ? "" : code_and_words(mention.heading, "");
}

struct OpenCall {
    std::size_t callee = 0; ///< The offset after its name.
    std::size_t commas = 0; ///< Before the cursor; since `label`, if there is one.
    std::string_view label;
};

/// The innermost call whose brackets the cursor is in.
std::optional<OpenCall> find_open_call(std::string_view before, std::uint32_t start) {
    const std::vector<Token> tokens = content::script::tokenize(before, {0, start});
    if (const Token& last = tokens[tokens.size() - std::min<std::size_t>(tokens.size(), 2)];
        last.kind == Token::Kind::invalid && last.text.starts_with('"')) { // A string can have code in it.
        if (std::optional<OpenCall> inner = find_open_call(last.text.substr(1), last.at.offset + 1)) {
            return inner;
        }
    }
    OpenCall call;
    int depth = 0;
    for (std::size_t at = tokens.size() - 1; at > 0 && tokens[at].text != "{" && tokens[at].text != "}"; --at) {
        const std::string_view text = tokens[at].text;
        const Token& previous = tokens[at - 1];
        if (text == ")" || text == "]") {
            ++depth;
        } else if (depth > 0) {
            depth -= text == "(" || text == "[" ? 1 : 0;
        } else if (text == "(" && previous.kind == Token::Kind::word && previous.end() == tokens[at].at.offset) {
            call.callee = previous.end();
            return call;
        } else if (text == "(" || text == "[") {
            call = {};
        } else if (call.label.empty() && text == ",") {
            ++call.commas;
        } else if (call.label.empty() && text == ":") {
            call.label = previous.text;
        }
    }
    return std::nullopt;
}

std::size_t active_parameter(const OpenCall& call, const Index::Form& form) {
    if (call.label.empty()) {
        return call.commas;
    }
    const auto labelled = std::ranges::find_if(form.parameters, [&](std::string_view parameter) {
        return parameter.substr(0, parameter.find(':')) == call.label;
    });
    return static_cast<std::size_t>(labelled - form.parameters.begin()) + call.commas;
}

} // namespace

Json markdown(std::string_view text) {
    return Json::object().add("kind", "markdown").add("value", text);
}

Json hover(const Cursor& cursor) {
    const auto analysis = cursor.workspace.analyse(cursor.document);
    const Occurrence* occurrence = analysis->find(cursor.document.path(), cursor.offset);
    if (occurrence == nullptr) {
        return {};
    }
    const std::string text = describe_occurrence(*analysis, *occurrence);
    if (text.empty()) {
        return {};
    }
    return Json::object().add("contents", markdown(text)).add("range", cursor.document.range(occurrence->span));
}

Json signature_help(const Cursor& cursor) {
    const Document& document = cursor.document;
    const std::optional<OpenCall> call = find_open_call(document.text_of({0, cursor.offset}), 0);
    if (!call) {
        return {};
    }
    const auto analysis = cursor.workspace.analyse(document);
    const Occurrence* callee = analysis->find(document.path(), call->callee);
    if (callee == nullptr || !analysis->index().calls.contains(callee->at)) {
        return {};
    }
    const std::vector<Index::Form>& forms = analysis->index().calls.at(callee->at);
    Json signatures = Json::array();
    for (const Index::Form& form : forms) {
        Json parameters = Json::array();
        for (const std::string& parameter : form.parameters) {
            parameters.push(Json::object().add("label", parameter));
        }
        const std::string comment = callee->meaning ? analysis->comment_of(*callee->meaning) : "";
        signatures.push(Json::object()
                            .add("label", fmt::format("{}({}){}{}", document.text_of(callee->span),
                                                      fmt::join(form.parameters, ", "),
                                                      form.result.empty() ? "" : " -> ", form.result))
                            .add("documentation",
                                 markdown(form.builtin != nullptr ? form.builtin->summary : std::string_view(comment)))
                            .add("parameters", parameters)
                            .add("activeParameter", active_parameter(*call, form)));
    }
    const auto has_room = [&](const Index::Form& form) {
        return active_parameter(*call, form) < form.parameters.size();
    };
    const auto mention = analysis->index().mentions.find(callee->at);
    auto active = std::ranges::find_if(forms, [&](const Index::Form& form) {
        return has_room(form) && mention != analysis->index().mentions.end() && form.builtin == mention->second.builtin;
    });
    active = active == forms.end() ? std::ranges::find_if(forms, has_room) : active;
    active = active == forms.end() ? forms.begin() : active;
    return Json::object()
        .add("signatures", signatures)
        .add("activeSignature", active - forms.begin())
        .add("activeParameter", active_parameter(*call, *active));
}

} // namespace tactus::cli::lsp
