#include "client/app/pages/online_form.h"

#include "client/input/scheme.h"
#include "client/source/online.h"
#include "net/session/game_servers.h"
#include "net/session/room_finder.h"

#include <qrcodegen.h>

#include <array>

namespace tactus::client {
namespace {

constexpr net::Time unread_list_limit = std::chrono::seconds(3);

/// A pixel for each module, with the margin that a camera needs.
std::optional<render::Image> draw_qr_code(const std::string& text) {
    constexpr int largest_version = 20;
    constexpr int margin = 4;
    std::array<std::uint8_t, qrcodegen_BUFFER_LEN_FOR_VERSION(largest_version)> scratch{};
    auto modules = scratch;
    if (!qrcodegen_encodeText(text.c_str(), scratch.data(), modules.data(), qrcodegen_Ecc_LOW, qrcodegen_VERSION_MIN,
                              largest_version, qrcodegen_Mask_AUTO, true)) {
        return std::nullopt;
    }
    const int side = qrcodegen_getSize(modules.data()) + 2 * margin;
    render::Image image({side, side});
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            image.at(x, y) =
                qrcodegen_getModule(modules.data(), x - margin, y - margin) ? render::black : render::white;
        }
    }
    return image;
}

} // namespace

OnlineForm::OnlineForm(Pages& pages, StartForm& form) : pages_(pages), form_(form) {
    constexpr ClientValues::Trust own_games = ClientValues::Trust::own_games;
    ClientValues& values = pages.values;
    const App& app = pages.app;
    const bool has_servers = !net::servers_of(online_of(app.own_game()), app.options().loader.home_server).empty();
    values.provide("has_servers", [has_servers] { return has_servers; });
    values.bind("code", typed_code_);
    values.bind("is_public", is_public_);
    values.handle(
        "host_online", [this] { start(is_public_ ? net::Opening::public_room : net::Opening::private_room); },
        own_games);
    values.handle("quick_match", [this] { start(net::Opening::quick_match); }, own_games);
    values.handle("join_code", [this] { form_.join_by_invitation(typed_code_); }, own_games);
    provide_rooms();
    provide_invitation();
}

void OnlineForm::start(net::Opening opening) {
    Request request{.kind = Request::Kind::join};
    request.opening = opening;
    request.uses_game_servers = true;
    form_.join(request);
}

void OnlineForm::list_rooms() {
    const GameLoader& loader = pages_.app.options().loader;
    const Result<GamePtr> game = loader.load({.path = form_.game_path()});
    Result<std::vector<net::GameServer>> servers =
        game ? net::servers_for(net::servers_of(online_of(*game), loader.home_server), "") : game.error();
    if (!servers) {
        pages_.tell("cannot_join", servers.error().message);
        return;
    }
    survey_ = std::make_shared<net::ServerSurvey>(std::move(servers).value());
    rooms_read_at_ = net::steady_now();
    pages_.open("rooms");
}

void OnlineForm::provide_rooms() {
    ClientValues& values = pages_.values;
    values.handle("list_rooms", [this] { list_rooms(); }, ClientValues::Trust::own_games);
    values.provide("rooms", [this] {
        rooms_read_at_ = net::steady_now();
        return rooms_.size();
    });
    values.provide("is_looking", [this] { return survey_ && !survey_->is_settled(net::steady_now()); });
    values.provide("servers_answering", [this] { return survey_ ? survey_->answers().size() : 0; });
    values.provide_column("rooms.name", [this](std::size_t row) { return rooms_[row].room.name; });
    values.provide_column("rooms.server", [this](std::size_t row) { return rooms_[row].server.address.host; });
    values.provide_column("rooms.level", [this](std::size_t row) { return spelled(rooms_[row].room.level); });
    values.provide_column("rooms.players", [this](std::size_t row) { return rooms_[row].room.players; });
    values.provide_column("rooms.seats", [this](std::size_t row) { return rooms_[row].room.seats; });
    values.provide_column("rooms.needs_password", [this](std::size_t row) { return rooms_[row].room.needs_password; });
    values.provide_column("rooms.ping",
                          [this](std::size_t row) { return rooms_[row].round_trip / std::chrono::milliseconds(1); });
    values.handle_row(
        "join_room", "rooms",
        [this](std::size_t row, std::int64_t /*value*/) {
            const net::FoundRoom& found = rooms_[row];
            form_.join({.kind = Request::Kind::join,
                        .path = form_.game_path(),
                        .address = found.server.address,
                        .room = found.room.name,
                        .server_key = found.server.key});
        },
        ClientValues::Trust::own_games);
}

void OnlineForm::provide_invitation() {
    ClientValues& values = pages_.values;
    const auto finder = [this] { return pages_.match != nullptr ? pages_.match->finder() : nullptr; };
    values.provide("room_code", [finder] { return finder() != nullptr ? finder()->code() : ""; });
    values.provide("room_link", [finder] { return finder() != nullptr ? finder()->link() : ""; });
    values.provide("room_qr", [this] { return qr_picture(); });
    values.provide("has_copied_link", [this] { return has_copied_; });
    values.handle(
        "copy_link",
        [this, finder] {
            if (finder() != nullptr && !finder()->link().empty()) {
                pages_.app.platform().set_clipboard(finder()->link());
                has_copied_ = true;
            }
        },
        ClientValues::Trust::own_games);
}

std::size_t OnlineForm::qr_picture() {
    const net::RoomFinder* finder = pages_.match != nullptr ? pages_.match->finder() : nullptr;
    if (!qr_picture_ && finder != nullptr && finder->link().starts_with("http")) { // A phone can open no other kind.
        std::optional<render::Image> image = draw_qr_code(finder->link());
        qr_picture_ = image ? pages_.values.add_picture(render::make_texture(std::move(*image))) : 0;
    }
    return qr_picture_.value_or(0);
}

void OnlineForm::update() {
    if (survey_) {
        const net::Time now = net::steady_now();
        survey_->update(now);
        rooms_ = survey_->rooms();
        if (pages_.depth() == 0 && now - rooms_read_at_ > unread_list_limit) {
            survey_.reset();
            rooms_.clear();
        }
    }
    const net::Opening opening = pages_.match != nullptr ? pages_.request->opening : net::Opening::none;
    if ((opening == net::Opening::private_room || opening == net::Opening::public_room) && !has_shown_code_ &&
        pages_.app.activity == Activity::running && pages_.match->status().phase == net::Phase::playing) {
        has_shown_code_ = true;
        if (!pages_.app.options().is_unattended) {
            pages_.open("invite");
        }
    }
}

} // namespace tactus::client
