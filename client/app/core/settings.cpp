#include "client/app/core/settings.h"

#include "content/text/toml.h"
#include "os/files.h"
#include "render/draw/image.h"
#include "render/text/utf8.h"

#include <toml++/toml.h>

#include <algorithm>
#include <sstream>

namespace tactus::client {
namespace {

namespace fs = std::filesystem;

const std::vector<std::string_view> scaling_names{"integer", "fit"};
const std::vector<std::string_view> touch_names{"auto", "on", "off"};

template <typename Enum>
void read_choice(const content::TomlValue& value, const std::vector<std::string_view>& names, Enum& choice) {
    choice = static_cast<Enum>(value.choice(names).value_or(static_cast<std::size_t>(choice)));
}

std::vector<std::string> read_strings(const content::TomlValue& list, bool (*is_known)(std::string_view) = nullptr) {
    std::vector<std::string> strings;
    for (const content::TomlValue& item : list.one_or_more()) {
        const std::optional<std::string> text = item.string();
        if (text && is_known != nullptr && !is_known(*text)) {
            item.error("no key or gamepad control is called '" + *text + "'");
        } else if (text) {
            strings.push_back(*text);
        }
    }
    return strings;
}

void read_binding(const content::TomlValue& entry, UserSettings& settings) {
    const auto game = entry["game"].required().string();
    const auto control = entry["control"].required().string();
    const auto player = entry["player"].integer(1, UserSettings::max_local_players).value_or(1);
    content::InputBinding binding{
        .keys = read_strings(entry["keys"], [](std::string_view name) { return render::key_named(name).has_value(); }),
        .pad = read_strings(entry["pad"], [](std::string_view name) { return pad_input_named(name).has_value(); }),
    };
    if (game && control) {
        settings.bindings[{*game, static_cast<std::size_t>(player - 1), *control}] = std::move(binding);
    }
}

/// A path may hold any bytes, but TOML only UTF-8.
std::string well_formed(const std::string& text) {
    return render::encode_utf8(render::decode_utf8(text));
}

toml::array to_array(const std::vector<std::string>& strings) {
    toml::array array;
    for (const std::string& text : strings) {
        array.push_back(well_formed(text));
    }
    return array;
}

/// All but the bindings.
toml::table to_table(const UserSettings& settings) {
    return toml::table{
        {"name", well_formed(settings.name)},
        {"asked_name", settings.asked_name},
        {"language", well_formed(settings.language)},
        {"sound_volume", settings.sound_volume},
        {"music_volume", settings.music_volume},
        {"input_delay", settings.input_delay},
        {"fullscreen", settings.fullscreen},
        {"window_width", settings.window_size.x},
        {"window_height", settings.window_size.y},
        {"vsync", settings.vsync},
        {"screen_shake", settings.screen_shake},
        {"scaling", scaling_names[static_cast<std::size_t>(settings.scaling)]},
        {"touch_controls", touch_names[static_cast<std::size_t>(settings.touch_controls)]},
        {"recent_games", to_array(settings.recent_games)},
        {"recent_replays", to_array(settings.recent_replays)},
        {"recent_servers", to_array(settings.recent_servers)},
    };
}

toml::table binding_table(const ControlKey& key, const content::InputBinding& binding) {
    return toml::table{
        {"game", well_formed(key.game)},       {"player", static_cast<std::int64_t>(key.player + 1)},
        {"control", well_formed(key.control)}, {"keys", to_array(binding.keys)},
        {"pad", to_array(binding.pad)},
    };
}

bool has_binding(const Rebindings& bindings, const ControlKey& key, const content::InputBinding& binding) {
    const auto found = bindings.find(key);
    return found != bindings.end() && found->second.keys == binding.keys && found->second.pad == binding.pad;
}

void erase_binding(toml::array& entries, const ControlKey& key) {
    for (std::size_t index = entries.size(); index-- > 0;) {
        const toml::node_view entry(entries[index]);
        if (entry["game"].value_or(std::string()) == key.game &&
            entry["control"].value_or(std::string()) == key.control &&
            entry["player"].value_or(std::int64_t{1}) == static_cast<std::int64_t>(key.player + 1)) {
            entries.erase(entries.cbegin() + static_cast<std::ptrdiff_t>(index));
        }
    }
}

void apply_changes(toml::table& file, const UserSettings& before, const UserSettings& after) {
    const toml::table old_values = to_table(before);
    const toml::table new_values = to_table(after);
    for (const auto& [key, value] : new_values) {
        value.visit([&, name = key.str()](const auto& typed) {
            if (const auto* old = old_values.get_as<std::remove_cvref_t<decltype(typed)>>(name); *old != typed) {
                file.insert_or_assign(name, typed);
            }
        });
    }

    const toml::array* stored = file["binding"].as_array();
    toml::array entries = stored != nullptr ? *stored : toml::array();
    for (const auto& [key, binding] : before.bindings) {
        if (!after.bindings.contains(key)) {
            erase_binding(entries, key);
        }
    }
    for (const auto& [key, binding] : after.bindings) {
        if (!has_binding(before.bindings, key, binding)) {
            erase_binding(entries, key);
            entries.push_back(binding_table(key, binding));
        }
    }
    if (!entries.empty()) {
        file.insert_or_assign("binding", std::move(entries));
    } else if (stored != nullptr) {
        file.erase("binding");
    }
}

/// Nothing if it is missing, or is not TOML.
std::optional<toml::table> parse_settings(const fs::path& path) {
    content::Diagnostics unused;
    const std::optional<content::SourceText> source = content::read_text(path, unused);
    try {
        return source ? std::optional<toml::table>(toml::parse(source->text())) : std::nullopt;
    } catch (const toml::parse_error&) {
        return std::nullopt;
    }
}

Result<void> set_aside(const fs::path& path) {
    std::error_code error;
    fs::path aside = fs::path(path) += ".old";
    for (int copy = 2; fs::exists(aside, error); ++copy) {
        aside.replace_extension(".old" + std::to_string(copy));
    }
    fs::copy_file(path, aside, error);
    return error ? Error{aside.string() + ": " + error.message()} : Result<void>();
}

} // namespace

void remember(std::vector<std::string>& recent, const std::string& item) {
    std::vector<std::string> list{item};
    std::copy_if(recent.begin(), recent.end(), std::back_inserter(list),
                 [&](const std::string& other) { return other != item; });
    list.resize(std::min(list.size(), UserSettings::max_recent));
    recent = std::move(list);
}

UserSettings read_settings(const fs::path& path, content::Diagnostics& diagnostics) {
    UserSettings settings;
    std::error_code error;
    const auto file = fs::exists(path, error) ? content::TomlFile::read(path, diagnostics) : std::nullopt;
    if (!file) {
        return settings;
    }
    const content::TomlValue root = file->root();
    settings.name = root["name"].string().value_or(settings.name);
    settings.asked_name = root["asked_name"].boolean().value_or(false);
    settings.language = root["language"].string().value_or("");
    settings.sound_volume = static_cast<int>(root["sound_volume"].integer(0, 100).value_or(settings.sound_volume));
    settings.music_volume = static_cast<int>(root["music_volume"].integer(0, 100).value_or(settings.music_volume));
    settings.input_delay = static_cast<int>(root["input_delay"].integer(-1, 10).value_or(settings.input_delay));
    settings.fullscreen = root["fullscreen"].boolean().value_or(settings.fullscreen);
    settings.window_size = {static_cast<int>(root["window_width"].integer(0, render::max_image_side).value_or(0)),
                            static_cast<int>(root["window_height"].integer(0, render::max_image_side).value_or(0))};
    settings.vsync = root["vsync"].boolean().value_or(settings.vsync);
    settings.screen_shake = root["screen_shake"].boolean().value_or(settings.screen_shake);
    read_choice(root["scaling"], scaling_names, settings.scaling);
    read_choice(root["touch_controls"], touch_names, settings.touch_controls);
    settings.recent_games = read_strings(root["recent_games"]);
    settings.recent_replays = read_strings(root["recent_replays"]);
    settings.recent_servers = read_strings(root["recent_servers"]);
    for (const content::TomlValue& entry : root["binding"].items()) {
        read_binding(entry, settings);
    }
    file->report_unknown_keys();
    return settings;
}

bool can_edit_settings(const fs::path& path) {
    std::error_code error;
    return !fs::exists(path, error) || parse_settings(path);
}

Result<void> write_settings(const fs::path& path, const UserSettings& before, const UserSettings& after) {
    const std::optional<toml::table> stored = parse_settings(path);
    if (const Result<void> kept = stored || can_edit_settings(path) ? Result<void>() : set_aside(path); !kept) {
        return kept.error();
    }
    toml::table file = stored.value_or(to_table({}));
    apply_changes(file, before, after);
    if (stored == file) {
        return {};
    }
    std::ostringstream text;
    text << toml::toml_formatter(file, toml::format_flags::allow_unicode_strings) << '\n';
    return os::write_file(path, text.str(), {.makes_folders = true});
}

} // namespace tactus::client
