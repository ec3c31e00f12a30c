// The client's own values, in a screen: `client.volume`, `client.replays[0].title`.
#include "content/game/names.h"
#include "content/script/screen/screen_checker.h"

#include <fmt/format.h>

#include <algorithm>

namespace tactus::content::script {

using syntax::Expression;

void ScreenChecker::declare(const ui::ClientValue& value) {
    client_values_[std::string(value.name)] = value.kind;
    for (std::size_t dot = value.name.find('.'); dot != std::string_view::npos; dot = value.name.find('.', dot + 1)) {
        client_values_.try_emplace(std::string(value.name.substr(0, dot)));
    }
}

bool ScreenChecker::is_list(const ClientPath& path) const {
    const auto found = client_values_.find(path.name);
    return !path.is_item && found != client_values_.end() && found->second == ui::ClientValue::Kind::list;
}

std::optional<ClientPath> ScreenChecker::client_path(const Expression& source) const {
    const std::string& word = source.word.text;
    if (source.kind == Expression::Kind::name) {
        const auto local =
            std::find_if(locals_.rbegin(), locals_.rend(), [&](const auto& it) { return it->name == word; });
        if (local != locals_.rend()) {
            return (*local)->path;
        }
        return client_values_.contains(word) && core_.find_symbol(source.word) == nullptr
                   ? std::optional(ClientPath{word})
                   : std::nullopt;
    }
    const bool is_index = source.kind == Expression::Kind::index;
    std::optional<ClientPath> path =
        is_index || source.kind == Expression::Kind::member ? client_path(source.operands[0]) : std::nullopt;
    const auto found = path ? client_values_.find(path->name) : client_values_.end();
    if (!path || found == client_values_.end() || (is_index ? !is_list(*path) : !path->is_item && found->second)) {
        return std::nullopt;
    }
    if (is_index) {
        path->indices.push_back(&source.operands[1]);
    } else {
        path->name += '.' + word;
    }
    path->is_item = is_index;
    return path;
}

bool ScreenChecker::check_indices(ClientPath& path) {
    for (const Expression* given : std::exchange(path.indices, {})) {
        path.rows.push_back(require(*given, int_type, "an index"));
    }
    return std::ranges::none_of(path.rows, [](const Value& row) { return row.type.is_error(); });
}

/// An item of a list is its index, and a list is its length.
Value ScreenChecker::client_value(ClientPath path, Position at) {
    if (!check_indices(path)) {
        return {};
    }
    if (path.is_item) {
        return std::move(path.rows.back());
    }
    const auto found = client_values_.find(path.name);
    const std::optional<ui::ClientValue::Kind> kind = found == client_values_.end() ? std::nullopt : found->second;
    if (!kind) {
        const bool is_group = found != client_values_.end();
        const std::size_t dot = is_group ? path.name.size() : path.name.rfind('.');
        const std::string group = path.name.substr(0, dot) + '.';
        Names parts;
        for (const auto& entry : client_values_) {
            if (entry.first.starts_with(group) && entry.first.find('.', group.size()) == std::string::npos) {
                parts.push_back(std::string_view(entry.first).substr(group.size()));
            }
        }
        const std::string part = is_group ? "" : path.name.substr(group.size());
        return core_.fail(
            at, is_group
                    ? fmt::format("'{}' is a group of values; add one, as in '{}{}'", path.name, group, parts.front())
                    : fmt::format("'{}' has no '{}'{}", path.name.substr(0, dot), part, hint_for(parts, part)));
    }
    using enum ui::ClientValue::Kind;
    const Type type = kind == fixed ? fixed_type : kind == boolean ? bool_type : int_type;
    return code_.ask_for_client_value(path.name, kind == ui::ClientValue::Kind::string ? client_string_type : type,
                                      std::move(path.rows));
}

} // namespace tactus::content::script
