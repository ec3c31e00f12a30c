#pragma once

#include "base/result.h"
#include "sim/fixed.h"

#include <flatbuffers/flatbuffers.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

// Copies our structs to and from the types that flatc generates. One line in this namespace serves both directions:
//
//     auto members(As<fb::Vec2>, auto& it) { return std::tie(it.x, it.y); }
//
// It lists the members in the schema's order. A count or a type that differs from the schema does not compile.
namespace tactus::content::codec {

template <typename Stored>
struct As {};

/// Specialised for a class that hides its members: `from` gives a plain struct, and `into` takes one or refuses it.
template <typename Value>
struct Substitute;

template <typename Value>
concept HasSubstitute = requires(const Value& value) { Substitute<Value>::from(value); };

template <typename Stored>
concept Table = std::is_base_of_v<flatbuffers::Table, Stored>;

template <typename Stored, std::size_t Index>
using FieldOf = typename Stored::Traits::template FieldType<Index>;

template <typename Stored>
using FieldIndices = std::make_index_sequence<Stored::Traits::fields_number>;

template <typename Stored, typename Value>
auto members_of(Value& value) {
    auto tied = members(As<Stored>{}, value);
    static_assert(std::tuple_size_v<decltype(tied)> == Stored::Traits::fields_number);
    return tied;
}

/// The integer under a number, an enumeration or a Fixed.
template <typename Value>
constexpr auto plain(Value value) {
    if constexpr (std::is_enum_v<Value>) {
        return static_cast<std::underlying_type_t<Value>>(value);
    } else if constexpr (std::is_same_v<Value, sim::Fixed>) {
        return value.raw;
    } else {
        return value;
    }
}

/// Makes a number or a schema's struct.
template <typename Stored, typename Value>
Stored inline_form(const Value& value) {
    if constexpr (std::is_scalar_v<Stored>) {
        static_assert(std::is_same_v<decltype(plain(Stored{})), decltype(plain(value))>);
        return static_cast<Stored>(plain(value));
    } else {
        const auto tied = members_of<Stored>(value);
        return [&]<std::size_t... I>(std::index_sequence<I...>) {
            return Stored(inline_form<FieldOf<Stored, I>>(std::get<I>(tied))...);
        }(FieldIndices<Stored>{});
    }
}

/// A table's offset to a shared vtable is different each time, so repeated ones are larger but compress better.
enum class Vtables : std::uint8_t { shared, repeated };

class Writer {
public:
    explicit Writer(Vtables vtables) { builder_.DedupVtables(vtables == Vtables::shared); }

    template <Table Root, typename Value>
    std::vector<std::uint8_t> finish(const Value& value) {
        builder_.Finish(table<Root>(value));
        return {builder_.GetBufferPointer(), builder_.GetBufferPointer() + builder_.GetSize()};
    }

private:
    template <typename Item>
    using Vector = flatbuffers::Vector<Item>;

    /// Keeps a struct alive until its table is built.
    template <typename Stored>
    struct Held {
        std::optional<Stored> value;
        operator const Stored*() const { return value ? &*value : nullptr; }
    };

    template <Table Stored, typename Value>
    flatbuffers::Offset<Stored> table(const Value& value) {
        const auto tied = members_of<Stored>(value);
        return [&]<std::size_t... I>(std::index_sequence<I...>) {
            // Braces are evaluated left to right. Arguments are not, and would give each compiler its own bytes.
            const std::tuple<decltype(field(As<FieldOf<Stored, I>>{}, std::get<I>(tied)))...> fields{
                field(As<FieldOf<Stored, I>>{}, std::get<I>(tied))...};
            return Stored::Traits::Create(builder_, std::get<I>(fields)...);
        }(FieldIndices<Stored>{});
    }

    template <typename Stored, typename Value>
        requires(!std::is_pointer_v<Stored>)
    Stored field(As<Stored>, const Value& value) {
        return inline_form<Stored>(value);
    }

    template <typename Stored, typename Value>
    auto field(As<const Stored*>, const Value& value) {
        if constexpr (HasSubstitute<Value>) {
            return table<Stored>(Substitute<Value>::from(value));
        } else if constexpr (Table<Stored>) {
            return table<Stored>(value);
        } else {
            return Held<Stored>{inline_form<Stored>(value)};
        }
    }

    template <typename Stored, typename Value>
    auto field(As<const Stored*> as, const std::optional<Value>& value) {
        return value ? field(as, *value) : decltype(field(as, *value))();
    }

    flatbuffers::Offset<flatbuffers::String> field(As<const flatbuffers::String*>, const std::string& text) {
        return text.empty() ? 0 : builder_.CreateString(text);
    }

    template <typename Item, typename Values>
    flatbuffers::Offset<Vector<Item>> field(As<const Vector<Item>*>, const Values& values) {
        return values.empty() ? 0 : list(As<Item>{}, values);
    }

    template <typename Stored, typename Values>
    auto list(As<Stored>, const Values& values) {
        std::vector<std::remove_const_t<std::remove_pointer_t<Stored>>> items(values.size());
        for (std::size_t i = 0; i < items.size(); ++i) {
            items[i] = inline_form<typename decltype(items)::value_type>(values[i]);
        }
        if constexpr (std::is_pointer_v<Stored>) {
            return builder_.CreateVectorOfStructs(items);
        } else {
            return builder_.CreateVector(items);
        }
    }

    template <typename Stored, typename Values>
    auto list(As<flatbuffers::Offset<Stored>>, const Values& values) {
        std::vector<flatbuffers::Offset<Stored>> items(values.size());
        for (std::size_t i = 0; i < items.size(); ++i) {
            items[i] = table<Stored>(values[i]);
        }
        return builder_.CreateVector(items);
    }

    flatbuffers::FlatBufferBuilder builder_;
};

/// Adds what FlatBuffers' verifier leaves out: enumerations' ranges, the alignment of lists, and a bound on memory,
/// since many offsets can share one target.
class Reader {
public:
    explicit Reader(std::size_t allowance) : allowance_(allowance) {}

    /// Why reading stopped, or null.
    const char* problem() const { return problem_; }

    template <typename Stored, typename Value>
    void read(const Stored& stored, Value& value) {
        if constexpr (std::is_enum_v<Stored>) {
            check(stored <= Stored::MAX, "it has an unknown enumeration value");
        }
        if constexpr (HasSubstitute<Value>) {
            decltype(Substitute<Value>::from(value)) substitute;
            read(stored, substitute);
            check(Substitute<Value>::into(substitute, value), "it has a value out of range");
        } else if constexpr (!std::is_scalar_v<Stored>) {
            auto tied = members_of<Stored>(value);
            [&]<std::size_t... I>(std::index_sequence<I...>) {
                (field(stored.template get_field<I>(), std::get<I>(tied)), ...);
            }(FieldIndices<Stored>{});
        } else if constexpr (std::is_same_v<Value, sim::Fixed>) {
            value.raw = stored;
        } else {
            value = static_cast<Value>(stored);
        }
    }

private:
    bool check(bool holds, const char* otherwise) {
        if (!holds && problem_ == nullptr) {
            problem_ = otherwise;
        }
        return problem_ == nullptr;
    }

    bool afford(std::size_t count, std::size_t each) {
        if (check(count <= allowance_ / each, "it would unpack to far more than its size")) {
            allowance_ -= count * each;
        }
        return problem_ == nullptr;
    }

    template <typename Stored, typename Value>
    void field(const Stored& stored, Value& value) {
        read(stored, value);
    }

    template <typename Stored, typename Value>
    void field(const Stored* stored, Value& value) {
        if (stored != nullptr) {
            read(*stored, value);
        }
    }

    template <typename Stored, typename Value>
    void field(const Stored* stored, std::optional<Value>& value) {
        if (stored != nullptr) {
            read(*stored, value.emplace());
        }
    }

    void field(const flatbuffers::String* stored, std::string& text) {
        text = stored != nullptr && afford(stored->size(), 1) ? stored->str() : std::string();
    }

    template <typename Item, typename Value>
    void field(const flatbuffers::Vector<Item>* stored, std::vector<Value>& values) {
        if (stored != nullptr && afford(stored->size(), sizeof(Value))) {
            values.resize(stored->size());
            list(*stored, values);
        }
    }

    template <typename Item, typename Value, std::size_t Size>
    void field(const flatbuffers::Vector<Item>* stored, std::array<Value, Size>& values) {
        if (check(stored != nullptr && stored->size() == Size, "it has a list of the wrong length")) {
            list(*stored, values);
        }
    }

    template <typename Item, typename Values>
    void list(const flatbuffers::Vector<Item>& stored, Values& values) {
        const auto address = reinterpret_cast<std::uintptr_t>(stored.Data());
        check(values.empty() || address % alignof(std::remove_pointer_t<Item>) == 0, "it has a misaligned list");
        for (flatbuffers::uoffset_t i = 0; i < stored.size() && problem_ == nullptr; ++i) {
            field(stored.Get(i), values[i]);
        }
    }

    std::size_t allowance_;
    const char* problem_ = nullptr;
};

template <Table Root, typename Value>
std::vector<std::uint8_t> encode(const Value& value, Vtables vtables = Vtables::shared) {
    return Writer(vtables).finish<Root>(value);
}

/// Takes bytes from anywhere. Errors read "it has ...".
template <Table Root, typename Value>
Result<void> decode(std::span<const std::uint8_t> bytes, Value& value) {
    constexpr std::uint64_t max_growth = 16;
    constexpr std::uint64_t max_memory = std::uint64_t{1} << 30U;
    constexpr flatbuffers::uoffset_t max_depth = 16;
    if (bytes.size() >= FLATBUFFERS_MAX_BUFFER_SIZE) {
        return Error{"it is too large"};
    }

    // The verifier judges alignment from the buffer's start, not by address.
    std::vector<std::uint8_t> aligned;
    if (reinterpret_cast<std::uintptr_t>(bytes.data()) % 8 != 0) {
        aligned.assign(bytes.begin(), bytes.end());
        bytes = aligned;
    }

    // An honest table takes 8 bytes with its offset. Schemas have no lists of strings, so this bounds the work too.
    const auto max_tables = static_cast<flatbuffers::uoffset_t>(bytes.size() / 8);
    flatbuffers::Verifier verifier(bytes.data(), bytes.size(), max_depth, max_tables);
    if (bytes.empty() || !verifier.VerifyBuffer<Root>(nullptr)) {
        return Error{"it is not well formed"};
    }
    Reader reader(static_cast<std::size_t>(std::min(bytes.size() * max_growth + 65536, max_memory)));
    reader.read(*flatbuffers::GetRoot<Root>(bytes.data()), value);
    if (reader.problem() != nullptr) {
        return Error{reader.problem()};
    }
    return {};
}

} // namespace tactus::content::codec
