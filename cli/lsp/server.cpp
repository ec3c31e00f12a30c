#include "cli/lsp/server.h"

#include "cli/common/message_stream.h"
#include "cli/lsp/features.h"
#include "content/script/syntax/format.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <chrono>
#include <map>
#include <set>
#include <utility>

namespace tactus::cli::lsp {
namespace {

namespace fs = std::filesystem;
using Message = nlohmann::json;

enum class Failure : int {
    parse_error = -32700,
    invalid_request = -32600,
    method_not_found = -32601,
    invalid_params = -32602,
    internal_error = -32603,
    not_initialized = -32002,
    request_failed = -32803,
};

constexpr std::string_view capabilities =
    R"({"textDocumentSync":{"openClose":true,"change":1,"save":true},)"
    R"("completionProvider":{"triggerCharacters":[".","\"","@"]},"signatureHelpProvider":{"triggerCharacters":["(",","]},)"
    R"("hoverProvider":true,"definitionProvider":true,"referencesProvider":true,"documentHighlightProvider":true,)"
    R"("documentSymbolProvider":true,"workspaceSymbolProvider":true,"renameProvider":{"prepareProvider":true},)"
    R"("codeActionProvider":{"codeActionKinds":["quickfix"]},"documentFormattingProvider":true,)"
    R"("workspace":{"workspaceFolders":{"supported":true,"changeNotifications":true}}})";

const std::string& string_at(const Message& object, const char* key) {
    return object.at(key).get_ref<const std::string&>();
}

/// Null if it is not there.
const Message& optional_at(const Message& object, const char* key) {
    static const Message absent;
    const auto found = object.find(key);
    return found == object.end() ? absent : *found;
}

std::size_t offset_in(const Document& document, const Message& position) {
    return document.offset_of({position.at("line").get<int>(), position.at("character").get<int>()});
}

/// One edit, of the lines from the first that changes to the last, so that a cursor outside them stays.
Json format_document(const Document& document) {
    if (!document.is_script()) {
        return {};
    }
    const Result<std::string> formatted = content::script::format_script(document.path(), document.text());
    if (!formatted) {
        return {}; // The error is marked already, and an editor that formats on saving would raise it each time.
    }
    const std::string& text = document.text();
    if (*formatted == text) {
        return Json::array();
    }
    const auto same = static_cast<std::size_t>(std::ranges::mismatch(text, *formatted).in1 - text.begin());
    const std::size_t start = document.line_around(same).start;
    std::size_t kept = 0;
    while (start + kept < std::min(text.size(), formatted->size()) &&
           text[text.size() - 1 - kept] == (*formatted)[formatted->size() - 1 - kept]) {
        ++kept;
    }
    const std::size_t end = document.line_around(text.size() - kept).end;
    const std::string_view lines =
        std::string_view(*formatted).substr(start, formatted->size() - (text.size() - end) - start);
    return Json::array().push(document.edit({start, end}, lines));
}

} // namespace

class Server::Session {
public:
    explicit Session(std::function<void(std::string_view)> send) : send_(std::move(send)) {}

    void receive(const std::string& body) {
        const Message message = Message::parse(body, nullptr, false);
        if (message.is_discarded()) {
            refuse({}, Failure::parse_error, "this message is not JSON");
            return;
        }
        const Message& id = optional_at(message, "id");
        const Message& method = optional_at(message, "method");
        const bool is_request = id.is_string() || id.is_number();
        const Json own_id = is_request ? Json::verbatim(id.dump()) : Json();
        if (!method.is_string() || (!is_request && !id.is_null())) {
            if (!message.contains("result") && !message.contains("error")) {
                refuse(own_id, Failure::invalid_request, "a message is an object with a 'method'");
            }
            return;
        }
        const auto& name = method.get_ref<const std::string&>();
        const auto fail = [&](Failure failure, const std::exception& cause) {
            if (is_request) {
                refuse(own_id, failure, cause.what());
            } else {
                print_note(content::printable("tactus lsp: ignored " + name + ": " + cause.what()));
            }
        };
        try {
            if (is_request) {
                request(own_id, name, optional_at(message, "params"));
            } else {
                notification(name, optional_at(message, "params"));
            }
        } catch (const Message::exception& cause) {
            fail(Failure::invalid_params, cause);
        } catch (const std::exception& cause) {
            fail(Failure::internal_error, cause);
        }
    }

    void publish_problems() {
        problems_ = workspace.problems();
        std::map<std::string, std::string> published;
        const auto publish = [&](const std::string& uri, const Json& diagnostics, std::optional<std::int64_t> version) {
            Json params = Json::object().add("uri", uri).add("diagnostics", diagnostics);
            if (version) {
                params.add("version", *version);
            }
            send(Json::object().add("method", "textDocument/publishDiagnostics").add("params", params));
        };
        for (const auto& [file, version] : edited_) {
            problems_.try_emplace(file); // Each edit is answered, even if nothing is wrong.
        }
        for (const auto& [file, problems] : problems_) {
            const Document* open = workspace.find(file);
            const std::string uri = open != nullptr ? open->uri() : uri_of_path(file);
            const Json diagnostics = diagnostics_of(open, problems);
            if (const auto edit = edited_.find(file); edit != edited_.end()) {
                publish(uri, diagnostics, edit->second);
            } else if (published_[uri] != diagnostics.text()) {
                publish(uri, diagnostics, std::nullopt);
            }
            published_.erase(uri);
            if (!problems.empty()) {
                published[uri] = diagnostics.text();
            }
        }
        for (const auto& [uri, mended] : std::exchange(published_, std::move(published))) {
            publish(uri, Json::array(), std::nullopt);
        }
        edited_.clear();
    }

    Workspace workspace;
    bool was_shut_down = false;
    bool has_exited = false;
    unsigned rests = 0;

private:
    void send(Json message) const { send_(message.add("jsonrpc", "2.0").text()); }

    void refuse(const Json& id, Failure failure, std::string_view reason) const {
        const Json error = Json::object().add("code", static_cast<int>(failure)).add("message", reason);
        send(Json::object().add("id", id).add("error", error));
    }

    void request(const Json& id, const std::string& method, const Message& params) {
        if (was_shut_down || (is_initialized_ && method == "initialize")) {
            refuse(id, Failure::invalid_request, was_shut_down ? "the server is shut down" : "the server has started");
        } else if (!is_initialized_ && method != "initialize") {
            refuse(id, Failure::not_initialized, "the first request is 'initialize'");
        } else if (const std::optional<Result<Json>> result = answer(method, params); !result) {
            refuse(id, Failure::method_not_found, "no method '" + method + "'");
        } else if (!*result) {
            refuse(id, Failure::request_failed, result->error().message);
        } else {
            send(Json::object().add("id", id).add("result", **result));
        }
    }

    void add_folders(const Message& folders) {
        for (const Message& folder : folders) {
            workspace.add_folder(path_of_uri(string_at(folder, "uri")));
        }
    }

    /// Nothing for an unknown method.
    std::optional<Result<Json>> answer(const std::string& method, const Message& params) {
        if (method == "initialize") {
            add_folders(optional_at(params, "workspaceFolders"));
            if (optional_at(params, "rootUri").is_string()) {
                workspace.add_folder(path_of_uri(string_at(params, "rootUri")));
            }
            is_initialized_ = true;
            return Json::object()
                .add("capabilities", Json::verbatim(std::string(capabilities)))
                .add("serverInfo", Json::object().add("name", "tactus"));
        }
        if (method == "shutdown") {
            was_shut_down = true;
            return Json();
        }
        if (method == "workspace/symbol") {
            return find_symbols(workspace, string_at(params, "query"));
        }
        using Feature = std::function<Result<Json>(const Cursor&)>;
        const std::map<std::string_view, Feature> features{
            {"textDocument/completion", complete},
            {"textDocument/hover", hover},
            {"textDocument/signatureHelp", signature_help},
            {"textDocument/definition", definition},
            {"textDocument/documentHighlight", highlights},
            {"textDocument/prepareRename", prepare_rename},
            {"textDocument/rename", [&](const Cursor& at) { return rename(at, string_at(params, "newName")); }},
            {"textDocument/references",
             [&](const Cursor& at) {
                 return references(at, params.at("context").at("includeDeclaration").get<bool>());
             }},
            {"textDocument/documentSymbol", [](const Cursor& at) { return outline(at.workspace, at.document); }},
            {"textDocument/formatting", [](const Cursor& at) { return format_document(at.document); }},
            {"textDocument/codeAction", [&](const Cursor& at) { return fixes(at.document, params.at("range")); }},
        };
        const auto feature = features.find(method);
        if (feature == features.end()) {
            return std::nullopt;
        }
        const Document* document = workspace.find(path_of_uri(string_at(params.at("textDocument"), "uri")));
        if (document == nullptr) {
            return Json();
        }
        const Message& position = optional_at(params, "position");
        return feature->second({workspace, *document, position.is_null() ? 0 : offset_in(*document, position)});
    }

    Json fixes(const Document& document, const Message& range) {
        if (workspace.has_changed()) {
            publish_problems();
        }
        const auto problems = problems_.find(document.path());
        if (problems == problems_.end()) {
            return Json::array();
        }
        return quick_fixes(document, problems->second,
                           {offset_in(document, range.at("start")), offset_in(document, range.at("end"))});
    }

    void set_text(const Message& document, const std::string& text) {
        const std::string& uri = string_at(document, "uri");
        const fs::path file = path_of_uri(uri);
        const Message& version = optional_at(document, "version");
        edited_[file] = version.is_number_integer() ? std::optional(version.get<std::int64_t>()) : std::nullopt;
        workspace.set({uri, file, text});
    }

    void notification(const std::string& method, const Message& params) {
        has_exited = has_exited || method == "exit";
        if (!is_initialized_ || was_shut_down) {
            return;
        }
        if (method == "textDocument/didOpen") {
            set_text(params.at("textDocument"), string_at(params.at("textDocument"), "text"));
        } else if (method == "textDocument/didChange") {
            for (const Message& change : params.at("contentChanges")) { // Each is the whole text, as was asked for.
                set_text(params.at("textDocument"), string_at(change, "text"));
            }
        } else if (method == "textDocument/didClose") {
            const fs::path file = path_of_uri(string_at(params.at("textDocument"), "uri"));
            edited_.erase(file);
            workspace.close(file);
        } else if (method == "textDocument/didSave" || method == "workspace/didChangeWatchedFiles") {
            workspace.look_at_disk();
        } else if (method == "workspace/didChangeWorkspaceFolders") {
            add_folders(params.at("event").at("added"));
        }
    }

    std::function<void(std::string_view)> send_;
    bool is_initialized_ = false;
    std::map<fs::path, std::optional<std::int64_t>> edited_; ///< With its version, since problems were last published.
    Workspace::Problems problems_;
    std::map<std::string, std::string> published_; ///< By URI, what the editor shows.
};

Server::Server(std::function<void(std::string_view)> send) : session_(std::make_unique<Session>(std::move(send))) {}

Server::~Server() = default;

void Server::receive(const std::string& body) {
    session_->receive(body);
}

bool Server::has_unchecked_edits() const {
    return session_->workspace.has_changed() && !session_->was_shut_down;
}

void Server::publish_problems() {
    session_->publish_problems();
}

void Server::rest() {
    constexpr unsigned rests_between_looks = 4;
    if (++session_->rests % rests_between_looks == 0) {
        session_->workspace.look_at_disk();
    }
    session_->workspace.check_in_background();
}

bool Server::has_exited() const {
    return session_->has_exited;
}

bool Server::was_shut_down() const {
    return session_->was_shut_down;
}

Result<Outcome> serve() {
    Server server(write_message);
    MessageInput input;
    while (!server.has_exited() && !input.has_ended()) {
        const std::chrono::milliseconds wait(server.has_unchecked_edits() ? 0 : 250);
        if (const std::optional<std::string> body = input.read(wait)) {
            server.receive(*body);
        } else if (server.has_unchecked_edits()) {
            server.publish_problems();
        } else if (!input.has_ended()) {
            server.rest();
        }
    }
    if (input.failure()) {
        return Error{"tactus lsp: " + input.failure()->message};
    }
    return Outcome{.passed = server.was_shut_down()};
}

} // namespace tactus::cli::lsp
