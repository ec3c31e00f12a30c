#include "client/present/widgets/client_values.h"

#include <algorithm>

namespace tactus::client {
namespace {

constexpr std::string_view own_field_prefix = "field.";

std::string whole_name(const std::string& name) {
    return "client." + name;
}

} // namespace

void ClientValues::provide(const std::string& name, std::function<Datum()> get, std::function<void(std::int64_t)> set) {
    values_[whole_name(name)] = {.get = std::move(get), .set = std::move(set)};
}

void ClientValues::provide_column(const std::string& name, std::function<Datum(std::size_t)> get) {
    values_[whole_name(name)] = {.get_row = std::move(get)};
}

void ClientValues::bind(const std::string& name, int& number, int min, int max, const Changed& changed) {
    provide(
        name, [&number] { return number; },
        [&number, min, max, changed](std::int64_t given) {
            number = static_cast<int>(std::clamp<std::int64_t>(given, min, max));
            if (changed) {
                changed();
            }
        });
}

void ClientValues::bind(const std::string& name, bool& flag, const Changed& changed) {
    provide(
        name, [&flag] { return flag; },
        [&flag, changed](std::int64_t given) {
            flag = given != 0;
            if (changed) {
                changed();
            }
        });
}

void ClientValues::bind(const std::string& name, std::string& text, const Changed& changed) {
    provide(name, [&text] { return text; });
    values_[whole_name(name)].set_text = [&text, changed](const std::string& given) {
        text = given;
        if (changed) {
            changed();
        }
    };
}

void ClientValues::handle(const std::string& name, std::function<void()> action, Trust trust) {
    actions_[name] = {.plain = std::move(action), .trust = trust};
}

void ClientValues::handle_row(const std::string& name, const std::string& list,
                              std::function<void(std::size_t, std::int64_t)> action, Trust trust) {
    actions_[name] = {.on_row = std::move(action), .list = whole_name(list), .trust = trust};
}

bool ClientValues::has_row(std::string_view list, std::size_t row) const {
    const content::ui::ClientAnswer answer = get(list);
    const auto* length = std::get_if<std::int64_t>(&answer);
    return length != nullptr && row < static_cast<std::size_t>(*length);
}

content::ui::ClientAnswer ClientValues::get(std::string_view name, std::size_t row) const {
    if (name.starts_with(own_field_prefix)) {
        const auto field = own_fields_.find(name);
        return field == own_fields_.end() ? std::string() : field->second;
    }
    const auto found = values_.find(name);
    if (found == values_.end()) {
        return {};
    }
    if (found->second.get) {
        return found->second.get().answer;
    }
    return has_row(name.substr(0, name.rfind('.')), row) ? found->second.get_row(row).answer
                                                         : content::ui::ClientAnswer();
}

void ClientValues::set(std::string_view name, std::int64_t number) {
    if (const auto found = values_.find(name); found != values_.end() && found->second.set) {
        found->second.set(number);
    }
}

void ClientValues::set_text(const std::string& name, const std::string& text) {
    if (name.starts_with(own_field_prefix)) {
        own_fields_[name] = text;
    } else if (const auto found = values_.find(name); found != values_.end() && found->second.set_text) {
        found->second.set_text(text);
    }
}

void ClientValues::perform(std::string_view name, std::span<const sim::Cell> arguments, bool is_trusted) {
    const auto found = actions_.find(name);
    if (found == actions_.end() || (found->second.trust == Trust::own_games && !is_trusted)) {
        return;
    }
    const Action& action = found->second;
    if (action.plain) {
        action.plain();
    } else if (!arguments.empty() && arguments[0] >= 0 && arguments[0] <= INT32_MAX &&
               has_row(action.list, static_cast<std::size_t>(arguments[0]))) {
        action.on_row(static_cast<std::size_t>(arguments[0]), arguments.back());
    }
}

std::size_t ClientValues::add_picture(render::TexturePtr picture) {
    pictures_.push_back(std::move(picture));
    return pictures_.size();
}

render::TexturePtr ClientValues::picture(std::int64_t number) const {
    return number >= 1 && number <= std::ssize(pictures_) ? pictures_[static_cast<std::size_t>(number - 1)] : nullptr;
}

} // namespace tactus::client
