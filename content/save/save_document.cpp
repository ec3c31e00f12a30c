#include "content/save/save_document.h"

#include "base/parse_number.h"
#include "content/save/json_line.h"
#include "content/text/diagnostics.h"
#include "content/text/source_text.h"

#include <fmt/format.h>

#include <iterator>
#include <set>
#include <utility>

namespace tactus::content {
namespace {

using HolderKind = sim::SavedCell::Owner;

std::optional<SaveHolder> player_labelled(std::string_view label) {
    const std::optional<std::uint64_t> key = parse_number<std::uint64_t>(label);
    return key && std::to_string(*key) == label ? std::optional(SaveHolder{HolderKind::player, *key}) : std::nullopt;
}

/// The type before the # is only for people.
std::optional<SaveHolder> object_labelled(std::string_view label) {
    constexpr std::size_t key_digits = 16;
    const std::string_view digits = label.substr(label.rfind('#') + 1);
    const std::optional<std::uint64_t> key = parse_number<std::uint64_t>(digits, 16);
    return key && digits.size() == key_digits ? std::optional(SaveHolder{HolderKind::object, *key}) : std::nullopt;
}

/// Lets us see how far the parser has read, which it does not tell its callbacks.
struct SharedPosition {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;

    std::string_view* unread = nullptr;

    reference operator*() const { return unread->front(); }
    SharedPosition& operator++() {
        unread->remove_prefix(1);
        return *this;
    }
    /// Only ever compared with the end.
    bool operator==(const SharedPosition&) const { return unread->empty(); }
};

/// Cuts JSON into records as the parser goes through it. A tree of a large save would take ten times its size.
class RecordSplitter {
public:
    struct Problem {
        std::size_t offset = 0;
        std::string message;
    };

    SaveDocument document; ///< "format" and "game" are among its extras.
    std::optional<Problem> problem;

    /// False unless it is JSON. Even so, there may be a problem.
    bool parse(std::string_view text) {
        length_ = text.size();
        unread_ = text;
        return SaveJson::sax_parse(SharedPosition{&unread_}, SharedPosition{&unread_}, this);
    }

    bool null() { return scalar("null"); }
    bool boolean(bool value) { return scalar(value ? "true" : "false"); }
    bool number_integer(SaveJson::number_integer_t value) { return scalar(std::to_string(value)); }
    bool number_unsigned(SaveJson::number_unsigned_t value) { return scalar(std::to_string(value)); }
    bool number_float(SaveJson::number_float_t, const std::string& written) { return scalar(written); }
    bool string(const std::string& value) { return scalar(json_string(value)); }
    static bool binary(const SaveJson::binary_t&) { return false; }
    bool start_object(std::size_t) { return open('{'); }
    bool start_array(std::size_t) { return open('['); }
    bool end_object() { return close('}'); }
    bool end_array() { return close(']'); }

    bool key(const std::string& name) {
        Parent& parent = parents_.back();
        if (!parent.keys.insert(name).second) {
            complain(fmt::format("'{}' is there twice", name));
        }
        if (parents_.size() == 1) {
            section_ = name;
        } else if (is_at_record()) {
            label_ = name;
        } else {
            text_.append(parent.keys.size() == 1 ? "" : ", ").append(json_string(name)).append(": ");
        }
        return true;
    }

    bool parse_error(std::size_t, const std::string&, const SaveJson::exception& error) {
        // The library's message has a position in bytes, and a quotation of any length.
        std::string_view reason = error.what();
        const std::size_t dash = reason.find(" - ");
        reason.remove_prefix(dash != std::string_view::npos ? dash + 3 : reason.find("] ") + 2);
        problem.reset();
        complain(fmt::format("broken JSON: {}", reason.substr(0, std::min<std::size_t>(reason.find("; last"), 200))));
        return false;
    }

private:
    static constexpr std::size_t max_depth = 64;

    struct Parent {
        bool is_array = false;
        std::size_t items = 0;
        std::set<std::string> keys;
    };

    void complain(std::string message) {
        if (!problem) {
            problem = {length_ - unread_.size(), std::move(message)};
        }
    }

    bool is_in_list() const { return section_ == "players" || section_ == "objects"; }
    bool is_at_record() const { return parents_.size() == 2 && is_in_list() && !parents_.back().is_array; }

    void begin_value() {
        if (parents_.size() == 1 || is_at_record()) {
            text_.clear();
        } else if (!parents_.empty() && parents_.back().is_array && parents_.back().items++ > 0) {
            text_ += ", ";
        }
    }

    bool scalar(std::string_view text) {
        begin_value();
        text_ += text;
        end_value(text == "null");
        return true;
    }

    bool open(char bracket) {
        if (parents_.size() == max_depth) {
            problem.reset();
            complain(fmt::format("values are nested too deeply; the limit is {}", max_depth));
            return false;
        }
        begin_value();
        text_ += bracket;
        parents_.push_back({.is_array = bracket == '['});
        return true;
    }

    bool close(char bracket) {
        parents_.pop_back();
        text_ += bracket;
        end_value(bracket == '}');
        return true;
    }

    void end_value(bool is_object_or_null) {
        if (parents_.size() == 1 && section_ != "world" && !is_in_list()) {
            document.extras[section_] = text_;
        } else if ((parents_.size() == 1 || is_at_record()) && !is_object_or_null) {
            complain(fmt::format("expected an object for '{}'", is_at_record() ? label_ : section_));
        } else if (parents_.size() == 1 && section_ == "world") {
            add(SaveHolder(), "");
        } else if (is_at_record() && section_ == "players") {
            add(player_labelled(label_), "a player's identity, which is a whole number");
        } else if (is_at_record()) {
            add(object_labelled(label_), "an object's key, which is its type, # and 16 hexadecimal digits");
        }
    }

    void add(std::optional<SaveHolder> holder, std::string_view form) {
        if (!holder) {
            complain(fmt::format("'{}' is not {}", label_, form));
            return;
        }
        SaveRecord record{.values = text_ == "null" ? "" : text_};
        if (const std::size_t end = label_.rfind('#'); holder->owner == HolderKind::object && end != label_.npos) {
            record.type = label_.substr(0, end);
        }
        if (!document.records.emplace(*holder, std::move(record)).second) {
            complain(fmt::format("'{}' is there twice", label_));
        }
    }

    std::size_t length_ = 0;
    std::string_view unread_;
    std::vector<Parent> parents_;
    std::string section_; ///< The top-level key.
    std::string label_;   ///< The player's or the object's.
    std::string text_;    ///< Of the record so far.
};

Error damaged_save(const Location& where, std::string_view cause) {
    return {printable(fmt::format("{}: the save is damaged: {}", to_string(where), cause))};
}

/// Takes a top-level value out of the extras.
SaveJson take_extra(SaveDocument& document, const std::string& key) {
    const auto node = document.extras.extract(key);
    return node ? SaveJson::parse(node.mapped()) : SaveJson();
}

/// Appends `"players": {...}` or `"objects": {...}`, if there are any. `line` starts each of its lines.
void append_list(std::string& text, const SaveRecords& records, HolderKind kind, const std::string& line) {
    const std::string item_line = line.empty() ? "" : line + "  ";
    bool is_first = true;
    for (auto at = records.lower_bound({kind, 0}); at != records.end() && at->first.owner == kind; ++at) {
        if (is_first) {
            text.append(text == "{" ? "" : ",").append(line);
            text.append(kind == HolderKind::player ? R"("players": {)" : R"("objects": {)");
        }
        const auto& [holder, record] = *at;
        text.append(std::exchange(is_first, false) ? "" : ",").append(item_line);
        text.append(json_string(holder_label(holder, record.type))).append(": ");
        text.append(record.values.empty() ? std::string_view("null") : record.values);
    }
    text.append(is_first ? "" : line + "}");
}

} // namespace

void SaveDocument::apply(const SaveRecords& changes) {
    for (const auto& [holder, record] : changes) {
        if (record.values.empty()) {
            records.erase(holder);
        } else {
            records[holder] = record;
        }
    }
}

Result<SaveDocument> parse_save(const std::filesystem::path& path, std::string bytes) {
    if (bytes.find_first_not_of(" \t\r\n") == std::string::npos) {
        return damaged_save({path.string()}, "it is empty");
    }
    Diagnostics problems;
    const std::optional<SourceText> source = decode_text(path.string(), std::move(bytes), problems);
    if (!source) {
        return damaged_save(problems.all().front().where, problems.all().front().message);
    }
    RecordSplitter splitter;
    if (splitter.parse(source->text())) {
        const SaveJson format = take_extra(splitter.document, "format");
        const SaveJson game = take_extra(splitter.document, "game");
        if (!format.is_number_unsigned() || format == 0 || !game.is_string()) {
            return Error{printable(path.string()) +
                         ": this is not a save: it needs a 'format' number and a 'game' name"};
        }
        if (format.get<std::uint64_t>() > std::uint64_t{save_format}) {
            return Error{fmt::format("{}: the save has format {}, but this Tactus reads only up to {}; update Tactus",
                                     printable(path.string()), format.dump(), save_format)};
        }
        splitter.document.format = format.get<std::int64_t>();
        splitter.document.game = game.get<std::string>();
    }
    if (splitter.problem) {
        return damaged_save(source->locate(splitter.problem->offset), splitter.problem->message);
    }
    std::erase_if(splitter.document.records, [](const auto& entry) { return entry.second.values.empty(); });
    return std::move(splitter.document);
}

std::string save_text(const SaveDocument& document) {
    std::string text =
        fmt::format("{{\n  \"format\": {},\n  \"game\": {}", document.format, json_string(document.game));
    for (const auto& [key, value] : document.extras) {
        text += fmt::format(",\n  {}: {}", json_string(key), value);
    }
    if (const auto world = document.records.find({}); world != document.records.end()) {
        text += ",\n  \"world\": " + world->second.values;
    }
    append_list(text, document.records, HolderKind::object, "\n  ");
    append_list(text, document.records, HolderKind::player, "\n  ");
    text += "\n}\n";
    return text;
}

Result<SaveRecords> parse_changes(const std::filesystem::path& path, int line_number, std::string_view line) {
    RecordSplitter splitter;
    splitter.parse(line);
    if (splitter.problem) {
        return damaged_save({path.string(), line_number, 1}, splitter.problem->message);
    }
    return std::move(splitter.document.records);
}

std::string changes_text(const SaveRecords& changes) {
    std::string text = "{";
    if (const auto world = changes.find({}); world != changes.end()) {
        text += "\"world\": " + (world->second.values.empty() ? "null" : world->second.values);
    }
    append_list(text, changes, HolderKind::object, "");
    append_list(text, changes, HolderKind::player, "");
    return text + "}";
}

std::string holder_label(SaveHolder holder, std::string_view type) {
    return holder.owner == HolderKind::object ? fmt::format("{}#{:016x}", type, holder.key)
                                              : std::to_string(holder.key);
}

} // namespace tactus::content
