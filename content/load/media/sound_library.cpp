#include "content/load/media/sound_library.h"

#include "content/game/names.h"
#include "content/game/sound_file.h"
#include "content/text/paths.h"
#include "content/text/unicode.h"

#include <fmt/format.h>

#include <algorithm>

namespace tactus::content {

SoundLibrary::SoundLibrary(const GameFolder& folder, const TomlValue& table, Diagnostics& diagnostics)
    : diagnostics_(diagnostics) {
    for (const GameFolder& package : folder.packages()) {
        if (const std::optional<TomlFile> manifest =
                TomlFile::read(in_any_case(package.root(), "package.toml"), diagnostics)) {
            add_folder(package, manifest->root()["sounds"]);
            manifest->report_unknown_keys();
        }
    }
    add_folder(folder, table);
}

void SoundLibrary::add_folder(const GameFolder& folder, const TomlValue& table) {
    const std::string prefix = folder.package_name().empty() ? "" : folder.package_name() + ':';
    const auto name_of = [&](const std::filesystem::path& file) {
        const std::string name = folder.name_of(std::filesystem::path(file).replace_extension());
        return add_spelling(prefix + name.substr(name.find('/') + 1));
    };
    for (const std::filesystem::path& file : folder.list("sounds", {".ogg", ".wav"})) {
        if (const auto [entry, is_new] = entries_.emplace(name_of(file), Entry{file}); !is_new) {
            diagnostics_.warning({file.string()}, fmt::format("this file is ignored, as '{}' is the sound '{}'",
                                                              folder.name_of(entry->second.file), entry->first));
        }
    }

    // Packs of sounds often have each in several formats.
    for (const char* ending : {".flac", ".mp3"}) {
        for (const std::filesystem::path& file : folder.list("sounds", {ending})) {
            entries_.emplace(name_of(file), Entry{file});
        }
    }

    for (const auto& [key, value] : table.entries()) {
        const std::string name = add_spelling(prefix + key);
        const TomlValue file = value.is_string() ? value : value["file"];
        if (const std::optional<std::string> reference = file.string()) {
            entries_[name].file = folder.find(*reference, file.where()).value_or("");
        } else if (!file && !entries_.contains(name)) {
            value.error(fmt::format("sounds/ has no '{0}.wav', nor an Ogg, MP3 or FLAC file of that name{1}", name,
                                    hint_for(names_of(names()), name)));
        }
        if (value.is_table()) {
            entries_[name].volume = static_cast<std::uint32_t>(value["volume"].integer(0, 100).value_or(100));
        }
    }

    for (const std::filesystem::path& file :
         folder.list("sounds", {".aac", ".aif", ".aiff", ".it", ".m4a", ".mid", ".midi", ".mod", ".oga", ".opus",
                                ".s3m", ".wma", ".xm"})) {
        if (!entries_.contains(name_of(file))) {
            diagnostics_.warning({file.string()},
                                 "this file is ignored; save it as WAV, Ogg Vorbis, MP3 or FLAC to use it");
        }
    }
}

std::string SoundLibrary::add_spelling(const std::string& name) {
    std::string usual = composed(name);
    spellings_.insert({name, usual});
    return usual;
}

std::vector<std::string> SoundLibrary::names() const {
    std::vector<std::string> names;
    for (const std::string& name : spellings_) {
        if (entries_.contains(composed(name))) {
            names.push_back(name);
        }
    }
    return names;
}

std::optional<std::string> SoundLibrary::read_music(const TomlValue& value) const {
    std::optional<std::string> name = value.string();
    if (name && !name->empty() && !(spellings_.contains(*name) && entries_.contains(composed(*name)))) {
        value.error(fmt::format("no sound '{}'{}", *name, hint_for(names_of(names()), *name)));
        return std::nullopt;
    }
    return name;
}

std::vector<Sound> SoundLibrary::load(const sim::Game& game, const std::vector<std::string>& of_screens,
                                      const std::vector<std::string>& music) const {
    std::set<std::string_view> effects(game.names.begin(), game.names.end());
    effects.insert(of_screens.begin(), of_screens.end());
    const std::set<std::string_view> tunes(music.begin(), music.end());
    std::vector<Sound> sounds;
    for (const std::string& name : names()) {
        const Entry& entry = entries_.at(composed(name));
        const bool is_effect = effects.contains(name);
        if (entry.file.empty() || (!is_effect && !tunes.contains(name))) {
            continue;
        }
        const Result<std::string> file = os::read_file_contents(entry.file, max_sound_bytes);
        Result<std::vector<std::uint8_t>> bytes =
            file ? clean_sound(std::vector<std::uint8_t>(file->begin(), file->end())) : file.error();
        if (!bytes) {
            diagnostics_.error({entry.file.string()}, bytes.error().message);
            continue;
        }
        if (const Result<void> fits = is_effect ? check_fits_decoded(*bytes) : Result<void>{}; !fits) {
            diagnostics_.warning({entry.file.string()},
                                 "a script or a screen cannot play this: " + fits.error().message);
        }
        sounds.push_back({name, std::move(bytes).value(), entry.volume});
    }
    return sounds;
}

} // namespace tactus::content
