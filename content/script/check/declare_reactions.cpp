#include "content/script/check/code/expression_checker.h"
#include "content/script/check/passes.h"
#include "content/script/syntax/packages.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace tactus::content::script {
namespace {

using sim::Event;
using HandlerKind = syntax::Handler::Kind;

struct EventInfo {
    std::string_view name;
    Event event = Event::spawn;
    std::array<sim::Parameter, 2> parameters{};
    bool is_for_match = false; ///< Otherwise it is for objects, but `spawn` is for all.
    HandlerKind kind = HandlerKind::on;
};

constexpr std::array<EventInfo, 18> events{{
    {"spawn", Event::spawn},
    {"destroy", Event::destroy},
    {"touch", Event::touch, {{{"other", ValueKind::object}}}},
    {"hit", Event::hit, {{{"attacker", ValueKind::object}}}},
    {"strike", Event::strike, {{{"target", ValueKind::object}}}},
    {"hit", Event::allow_hit, {{{"attacker", ValueKind::object}}}, false, HandlerKind::allow},
    {"strike", Event::allow_strike, {{{"target", ValueKind::object}}}, false, HandlerKind::allow},
    {"land", Event::land, {{{"speed", ValueKind::fixed}}}},
    {"wall", Event::wall, {{{"side", ValueKind::integer}}}},
    {"ceiling", Event::ceiling},
    {"tile", Event::tile, {{{"kind", ValueKind::tile}, {"at", ValueKind::vector}}}},
    {"crush", Event::crush, {{{"by", ValueKind::object}}}},
    {"event", Event::animation},
    {"arrive", Event::arrive, {{{"from", ValueKind::level}}}},
    {"join", Event::join, {{{"player", ValueKind::player}}}, true},
    {"leave", Event::leave, {{{"player", ValueKind::player}}}, true},
    {"level", Event::level, {}, true},
    {"generate", Event::generate, {}, true},
}};

bool filters_by_type(Event event) {
    const auto info = std::ranges::find(events, event, &EventInfo::event);
    return info != events.end() && info->parameters[0].kind == ValueKind::object;
}

/// Whether a command's handler starts with the name of the command's own first parameter.
bool omits_player(const syntax::Function& handler, const syntax::Function& message) {
    return message.is_command && !message.parameters.empty() && !handler.parameters.empty() &&
           handler.parameters.size() <= message.parameters.size() &&
           handler.parameters[0].name.text == message.parameters[0].name.text;
}

class ReactionDeclarer {
public:
    ReactionDeclarer(Symbols& symbols, std::uint16_t type) : symbols_(symbols), game_(symbols.game), type_(type) {}

    /// `prefix` starts the names of its routines.
    void declare(const syntax::Reactions& source, ReactionsInfo& target, const std::string& prefix) {
        inherited_ = target.handlers;
        for (const syntax::Attack& attack : source.attacks) {
            target.attacks.push_back({&attack, type_});
        }
        for (const syntax::Handler& handler : source.handlers) {
            Definition& definition = symbols_.definitions.emplace_back(Definition{&handler.function, prefix, type_});
            if (const std::optional<HandlerInfo> info = understand(handler, definition)) {
                add(*info, definition, target.handlers);
            }
        }
        std::ranges::stable_sort(target.handlers, std::greater{}, [&](const HandlerInfo& handler) {
            const bool is_filtered = handler.filter != sim::Handler::any;
            return is_filtered && filters_by_type(handler.event)
                       ? symbols_.lineage(static_cast<std::uint16_t>(handler.filter)).size()
                       : std::size_t{is_filtered ? 1U : 0U};
        });
    }

private:
    std::nullopt_t error(const syntax::Word& where, std::string message) {
        symbols_.reporter.error(where.at, std::move(message));
        return std::nullopt;
    }

    std::optional<HandlerInfo> understand(const syntax::Handler& handler, Definition& definition) {
        const syntax::Word& name = handler.function.name;
        const sim::Role role = game_.types[type_].role;
        HandlerInfo info{.definition = &definition};
        if (role == sim::Role::bot && (handler.kind != HandlerKind::on || name.text != "spawn")) {
            return error(name, "a bot runs outside the game, so 'on spawn' is its only handler; look around in 'tick'");
        }
        if (handler.kind == HandlerKind::invariant) {
            definition.name += name.text;
            definition.purpose = Purpose::invariant;
            info.event = Event::invariant;
            return info;
        }
        definition.name += (handler.kind == HandlerKind::on ? "on " : "allow ") + name.text;
        const auto message = std::ranges::find(game_.messages, full_name(symbols_.reporter, name.text, name.at));
        const auto event = std::ranges::find_if(
            events, [&](const EventInfo& e) { return e.name == name.text && e.kind == handler.kind; });
        if (handler.kind == HandlerKind::on && message != game_.messages.end()) {
            info.event = Event::message;
            info.filter = static_cast<std::uint32_t>(message - game_.messages.begin());
            definition.signature = symbols_.messages[info.filter].signature;
            definition.is_packed = cells_of(definition.signature) > sim::limits::message_cells;
            if (omits_player(handler.function, *symbols_.messages[info.filter].code)) {
                return error(handler.function.parameters[0].name,
                             fmt::format("a command's handler gets the player first; it is {}",
                                         symbols_.usage(name.text, definition.signature)));
            }
        } else if (event == events.end()) {
            return unknown_event(handler);
        } else if (event->event != Event::spawn && event->is_for_match != (role == sim::Role::match)) {
            return error(name, fmt::format("'{}' happens to {}", name.text,
                                           event->is_for_match ? "the match; handle it in 'match { }'"
                                                               : "objects, not to the match"));
        } else {
            info.event = event->event;
            for (const sim::Parameter& parameter : event->parameters) {
                if (parameter.kind != ValueKind::nothing) {
                    definition.signature.parameters.push_back({std::string(parameter.name), {parameter.kind}});
                }
            }
        }
        if (handler.kind == HandlerKind::allow) {
            definition.signature.result = bool_type;
            definition.purpose = Purpose::veto;
        }
        return read_filter(handler, info) && read_parameters(definition, info) ? std::optional(info) : std::nullopt;
    }

    std::nullopt_t unknown_event(const syntax::Handler& handler) {
        std::vector<std::string_view> known;
        for (const EventInfo& event : events) {
            if (event.kind == handler.kind) {
                known.push_back(event.name);
            }
        }
        if (handler.kind == HandlerKind::on) {
            known.insert(known.end(), game_.messages.begin(), game_.messages.end());
        }
        const syntax::Word& name = handler.function.name;
        return error(name,
                     missing_name(handler.kind == HandlerKind::on ? "event or message" : "veto", name.text, known));
    }

    bool read_filter(const syntax::Handler& handler, HandlerInfo& info) {
        const syntax::Word& filter = handler.filter;
        if (info.event == Event::animation) {
            const NameIndex* known = symbols_.frame_names(type_, FramePart::event);
            if (!filter) {
                error(handler.function.name, "name the animation's event, as in: on event \"step\"");
            } else if (known && !known->exactly(filter.text)) {
                error(filter, missing_name("animation event", filter.text, known->names()));
            }
            info.filter = symbols_.interner.intern(game_, filter.text);
        } else if (info.event == Event::generate) {
            const NameIndex& levels = symbols_.index_names(game_.levels);
            info.filter = static_cast<std::uint32_t>(levels.exactly(filter.text).value_or(game_.levels.size()));
            if (!filter) {
                error(handler.function.name, "name the level that it makes, as in: on generate \"cave\"");
            } else if (info.filter == game_.levels.size()) {
                error(filter, missing_name("level", filter.text, levels.names()));
            } else if (info.definition->name != "on generate") {
                error(handler.function.name, "a level can load in any state, so 'on generate' goes outside the states");
            }
        } else if (filter && info.event == Event::tile) {
            std::vector<std::string_view> known;
            known.reserve(game_.tile_kinds.size());
            for (const sim::TileKind& kind : game_.tile_kinds) {
                known.emplace_back(kind.name);
            }
            info.filter = static_cast<std::uint32_t>(std::ranges::find(known, filter.text) - known.begin());
            if (info.filter == known.size()) {
                error(filter, missing_name("tile kind", filter.text, known));
            }
        } else if (filter) {
            error(filter, filters_by_type(info.event) ? fmt::format("write the type as a parameter's: {}(other: {})",
                                                                    handler.function.name.text, filter.text)
                                                      : "expected '(' or '{'");
            return false;
        }
        return true;
    }

    /// The type of an object parameter is the handler's filter.
    bool read_parameters(Definition& definition, HandlerInfo& info) {
        std::vector<Parameter>& offered = definition.signature.parameters;
        const std::vector<syntax::Binding>& written = definition.code->parameters;
        if (written.size() > offered.size()) {
            error(written[offered.size()].name,
                  fmt::format("too many parameters; it is {}",
                              symbols_.usage(definition.code->name.text, definition.signature)));
            return false;
        }
        for (std::size_t i = 0; i < written.size(); ++i) {
            const syntax::Binding& binding = written[i];
            Parameter& parameter = offered[i];
            parameter.name = binding.name.text;
            const Type type = binding.type ? evaluate(symbols_, {type_, type_}, *binding.type) : parameter.type;
            if (binding.value) {
                error(binding.name, "a handler's parameter has no default");
            } else if (type.is_error()) {
                return false;
            } else if (filters_by_type(info.event) && !binding.type && symbols_.find_type(binding.name)) {
                error(binding.name, fmt::format("'{0}' is a type; write (other: {0})", binding.name.text));
            } else if (filters_by_type(info.event) && type.is(ValueKind::object)) {
                parameter.type = type;
                info.filter = type.detail == no_index ? sim::Handler::any : type.detail;
            } else if (type != parameter.type && !parameter.type.is_error()) {
                error(binding.type->name, fmt::format("'{}' is {}", parameter.name, symbols_.describe(parameter.type)));
            }
        }
        return true;
    }

    /// Whether `handler` answers everything that `other` does.
    bool covers(const HandlerInfo& handler, const HandlerInfo& other) const {
        if (handler.event != other.event || handler.filter == other.filter || handler.filter == sim::Handler::any) {
            return handler.event == other.event;
        }
        return filters_by_type(handler.event) && other.filter != sim::Handler::any &&
               sim::derives_from(game_, static_cast<std::uint16_t>(other.filter),
                                 static_cast<std::uint16_t>(handler.filter));
    }

    void add(const HandlerInfo& info, Definition& definition, std::vector<HandlerInfo>& handlers) {
        const auto same = std::ranges::find_if(handlers, [&](const HandlerInfo& other) {
            return other.event == info.event && other.filter == info.filter && info.event != Event::invariant;
        });
        if (same != handlers.end() && same->definition->owner == type_) {
            error(definition.code->name, fmt::format("this is already handled at {}",
                                                     symbols_.reporter.cite(same->definition->code->name.at)));
            return;
        }
        // `super()` calls what the parent would have run.
        const auto inherited =
            std::ranges::find_if(inherited_, [&](const HandlerInfo& other) { return covers(other, info); });
        definition.overridden =
            inherited == inherited_.end() || info.event == Event::invariant ? nullptr : inherited->definition;
        if (same == handlers.end()) {
            handlers.push_back(info);
        } else {
            *same = info;
        }
    }

    Symbols& symbols_;
    sim::Game& game_;
    std::uint16_t type_;
    std::vector<HandlerInfo> inherited_; ///< Most specific first.
};

} // namespace

void declare_reactions(Symbols& symbols) {
    for (std::uint16_t type = 0; type < symbols.type_count(); ++type) {
        ObjectInfo& object = symbols.objects[type];
        if (const std::uint16_t parent = symbols.game.types[type].parent; parent != no_index) {
            const ObjectInfo& inherited = symbols.objects[parent];
            static_cast<ReactionsInfo&>(object) = inherited;
            for (std::size_t i = 0; i < inherited.states.size(); ++i) {
                static_cast<ReactionsInfo&>(object.states[i]) = inherited.states[i];
            }
        }
        ReactionDeclarer(symbols, type).declare(*object.source, object, "");
        for (StateInfo& state : object.states) {
            if (state.source != nullptr) {
                ReactionDeclarer(symbols, type).declare(*state.source, state, state.name + ".");
            }
        }
    }
}

} // namespace tactus::content::script
