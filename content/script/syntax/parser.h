#pragma once

#include "content/script/syntax/token_stream.h"

namespace tactus::content::script {

/// Parses one of the reporter's files. It goes on after an error, and leaves out what it could not read.
syntax::File parse_file(std::uint32_t file, Reporter& reporter);

// The parts of the grammar. After an error they abandon the item that the stream is reading.

syntax::Expression parse_expression(TokenStream& tokens);
/// Appends arguments, separated by commas, to a call.
void parse_arguments(TokenStream& tokens, syntax::Expression& call);
/// The same, up to a `)`. The `(` has been read.
void parse_bracketed_arguments(TokenStream& tokens, syntax::Expression& call);
/// A string with `{values}` in it.
syntax::Text parse_text(TokenStream& tokens);
bool starts_expression(const Token& token);

syntax::TypeName parse_type(TokenStream& tokens);
/// `name: type = value`, where the type and the value can be left out.
syntax::Binding parse_binding(TokenStream& tokens, bool may_have_range = false);
/// What follows `assert` or `invariant`. A failure's message starts with `failure`.
syntax::Statement parse_assertion(TokenStream& tokens, std::string_view failure);
void parse_body(TokenStream& tokens, syntax::Function& function);

} // namespace tactus::content::script
