#pragma once

#include "content/script/syntax/lexer.h"
#include "content/script/syntax/tree.h"

#include <map>

namespace tactus::content::script {

/// Where spaces go within a line. The tree tells a sign from a subtraction, and a bracketed value from a call.
class Spacing {
public:
    explicit Spacing(const syntax::File& file);
    explicit Spacing(const syntax::Expression& expression) { add(expression); }

    /// For two tokens in a row, of the text that was parsed.
    bool has_space(const Token& left, const Token& right, const Token& after_right) const;

    /// The kinds of the tree's nodes that start at a token. Two texts with equal tokens and roles mean the same.
    std::uint64_t roles_of(const Token& token) const;

private:
    void add(const syntax::Expression& expression);
    void add(const syntax::TypeName& type);
    void add(const syntax::Binding& binding);
    void add(const syntax::Statement& statement);
    void add(const syntax::Function& function);
    void add(const syntax::Option& option);
    void add(const syntax::Handler& handler) { add(handler.function); }
    void add(const syntax::Attack& attack) { add(attack.options); }
    void add(const syntax::State& state);
    void add(const syntax::Object& object);

    template <typename Node>
    void add(const std::vector<Node>& nodes) {
        for (const Node& node : nodes) {
            add(node);
        }
    }
    template <typename Node>
    void add(const std::optional<Node>& node) {
        if (node) {
            add(*node);
        }
    }

    std::map<std::uint32_t, std::uint64_t> roles_; ///< Sets of bits, by offset.
};

/// An expression that ends at the offset `end` of `source`, on one line: the same however it was laid out.
std::string quote_expression(const syntax::Expression& expression, std::string_view source, std::uint32_t end);

} // namespace tactus::content::script
