#include "cli/export/export_game.h"

#include "base/ascii.h"
#include "cli/export/destination.h"
#include "cli/export/glyphs/bundle.h"
#include "cli/export/glyphs/word_breaks.h"
#include "cli/export/shipment.h"
#include "content/game/art.h"
#include "content/load/manifest/read_online.h"
#include "content/pack/pack.h"
#include "content/pack/private_values.h"
#include "net/protocol/keys.h"
#include "net/transport/udp.h"
#include "os/folders.h"
#include "os/process.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace tactus::cli {
namespace {

namespace fs = std::filesystem;

constexpr const char* licenses_file = "LICENSES.txt";
constexpr std::int32_t window_icon_side = 128;

Result<fs::path> find_player(const ExportGameOptions& options) {
    std::error_code ignored;
    const fs::path installed = os::program_path().parent_path() / "../share/tactus/players" / options.target;
    fs::path folder = options.player.empty() ? installed.lexically_normal() : fs::path(options.player);
    if (fs::is_regular_file(folder / licenses_file, ignored)) {
        return folder;
    }
    return Error{fmt::format("{0}: there is no {1} player here. Build it with `./run ports {1}` in Tactus's source, "
                             "or name a folder that has one with --player",
                             folder.string(), options.target)};
}

/// Without what Windows forbids in a name, or a shell would trip over.
std::string file_stem_for(std::string_view name) {
    std::string stem;
    for (const char character : name) {
        if (is_letter(character) || is_digit(character)) {
            stem += character;
        } else if (character != '\'' && !stem.empty() && !stem.ends_with('-')) {
            stem += '-';
        }
    }
    if (stem.ends_with('-')) {
        stem.pop_back();
    }
    if (os::is_device_name(stem)) {
        stem += "-game";
    }
    return stem.empty() ? "game" : stem;
}

/// A server on the state feed keeps them from its players, and a match on the player's own machine needs them.
Result<void> settle_private_values(content::LoadedGame& game, const ExportGameOptions& options) {
    if (options.private_values == "omit") {
        game.logic = content::without_private_values(std::move(game.logic));
    } else if (options.private_values.empty() && content::has_private_values(game.logic) &&
               game.settings.feed == content::Feed::state && game.logic.max_players > 1) {
        return Error{options.game + ": its maps give values to private variables, which anyone with the export could "
                                    "read. Give --private omit to keep them to your servers, or --private reveal if "
                                    "matches on a player's own machine need them"};
    }
    return {};
}

/// As a link names it: see client/web/page/invitation.js.
Result<Json> server_words(const ExportGameOptions& options) {
    Json words = Json::object();
    if (options.server.empty()) {
        return words;
    }
    if (options.target != "web") {
        return Error{"--server is for --target web; a native game takes --online"};
    }
    const Result<net::Address> address = net::parse_address(options.server);
    if (!address || !options.server.ends_with(":" + std::to_string(address->port))) {
        return Error{"--server: expected HOST:PORT, with the server's --web port, but found '" + options.server + "'"};
    }
    if (!net::parse_key(options.server_key)) {
        return Error{"--server-key: expected the 64 hex digits that the server logs after `key=`"};
    }
    words.add("server", net::to_string(*address)).add("key", options.server_key);
    if (options.socket.empty()) {
        return words;
    }
    if (!options.socket.starts_with("wss://") && !options.socket.starts_with("ws://")) {
        return Error{"--socket: expected a URL that begins with wss:// or ws://, but found '" + options.socket + "'"};
    }
    return words.add("socket", options.socket);
}

Result<content::Online> read_online_file(const std::string& path) {
    content::Diagnostics diagnostics;
    content::Online online;
    if (const std::optional<content::TomlFile> file = content::TomlFile::read(path, diagnostics)) {
        online = content::read_online(file->root()["online"].required());
        file->report_unknown_keys();
    }
    if (diagnostics.has_errors()) {
        std::string problems = diagnostics.text();
        problems.pop_back();
        return Error{problems};
    }
    return online;
}

Result<Shipment> prepare_shipment(const ExportGameOptions& options, const fs::path& player_folder) {
    const Result<Json> server = server_words(options);
    Result<content::LoadedGame> game = server ? open_game(options.game) : server.error();
    if (!game) {
        return game.error();
    }
    if (!game->art || !game->art->interface) {
        return Error{options.game + ": this pack has no art; export the game's folder, or pack it without --no-art"};
    }
    if (const Result<void> settled = settle_private_values(*game, options); !settled) {
        return settled.error();
    }
    Result<GlyphBundle> glyphs = bundle_glyphs(*game, options.game, options.fonts);
    if (!glyphs) {
        return glyphs.error();
    }
    if (glyphs->count > 0) {
        print_note(
            fmt::format("bundling {} from {}", counted(glyphs->count, "glyph"), fmt::join(glyphs->families, ", ")));
    }
    mark_word_breaks(*game);
    Shipment shipment{.game = std::move(*game), .player_folder = player_folder, .server = server->text()};
    shipment.identity = content::identity_of(shipment.game);
    if (!options.online.empty()) {
        Result<content::Online> online = read_online_file(options.online);
        if (!online) {
            return online.error();
        }
        shipment.identity.online = std::move(online).value();
    }
    shipment.file_stem = file_stem_for(shipment.game.logic.name);
    const Result<std::vector<std::uint8_t>> licenses = shipment.read_player_file(licenses_file);
    if (!licenses) {
        return licenses.error();
    }
    content::Identity shipped = shipment.identity;
    shipped.icon = shipment.icon_png(window_icon_side);
    shipped.licenses.assign(licenses->begin(), licenses->end());
    shipped.licenses += glyphs->licenses;
    shipped.glyphs = std::move(glyphs->font);
    shipment.game.identity = std::make_shared<const content::Identity>(std::move(shipped));

    Result<std::vector<std::uint8_t>> pack = content::encode_pack(shipment.game);
    if (!pack) {
        return Error{options.game + ": " + pack.error().message};
    }
    shipment.pack = std::move(*pack);
    return shipment;
}

Result<std::vector<ExportFile>> files_for(const std::string& target, const Shipment& shipment) {
    if (target == "web") {
        return web_files(shipment);
    }
    return target == "windows" ? windows_files(shipment) : linux_files(shipment);
}

} // namespace

Result<Outcome> export_game(const ExportGameOptions& options) {
    const Result<Destination> destination = Destination::choose(options.output, options.zip, options.game);
    if (!destination) {
        return destination.error();
    }
    const Result<fs::path> player = find_player(options);
    const Result<Shipment> shipment = player ? prepare_shipment(options, *player) : player.error();
    Result<std::vector<ExportFile>> files = shipment ? files_for(options.target, *shipment) : shipment.error();
    if (!files) {
        return files.error();
    }
    if (std::ranges::count(*files, licenses_file, &ExportFile::name) == 0) {
        files->push_back(text_file(licenses_file, shipment->game.identity->licenses));
    }
    std::ranges::sort(*files, {}, &ExportFile::name);
    const Result<std::uint64_t> zip_bytes = destination->write(*files);
    if (!zip_bytes) {
        return zip_bytes.error();
    }

    std::uint64_t bytes = 0;
    Json names = Json::array();
    for (const ExportFile& file : *files) {
        bytes += file.bytes.size();
        names.push(file.name);
    }
    Outcome outcome{.json = Json::object()
                                .add("ok", true)
                                .add("bytes", bytes)
                                .add("target", options.target)
                                .add("files", names)
                                .add("logic_digest", content::to_hex(content::logic_digest(shipment->game.logic)))};
    if (!destination->folder.empty()) {
        outcome.text += fmt::format("wrote {}: {}, {}\n", destination->folder.string(), counted(files->size(), "file"),
                                    counted(bytes, "byte"));
    }
    if (!destination->zip.empty()) {
        outcome.text += fmt::format("wrote {}: {}\n", destination->zip.string(), counted(*zip_bytes, "byte"));
        outcome.json.add("zip", destination->zip.string()).add("zip_bytes", *zip_bytes);
    }
    return outcome;
}

} // namespace tactus::cli
