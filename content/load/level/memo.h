#pragma once

#include <cstdint>
#include <map>
#include <utility>
#include <vector>

namespace tactus::content {

/// A sorted map that answers a repeated key in a few instructions, for loops over millions of cells.
template <typename Value>
class Memo {
public:
    Memo() = default;
    Memo(const Memo&) = delete;
    Memo& operator=(const Memo&) = delete;

    /// The value of `key`, which `make()` gives the first time.
    template <typename Make>
    Value& get(std::uint64_t key, Make make) {
        auto& [recent_key, value] = recent_[static_cast<std::size_t>(key * 0x9E37'79B9'7F4A'7C15 >> (64 - bits))];
        if (value == nullptr || recent_key != key) {
            const auto found = all_.find(key);
            value = found != all_.end() ? &found->second : &all_.emplace(key, make()).first->second;
            recent_key = key;
        }
        return *value;
    }

    Value& operator[](std::uint64_t key) {
        return get(key, [] { return Value{}; });
    }

    const std::map<std::uint64_t, Value>& all() const { return all_; }

private:
    static constexpr unsigned bits = 12;

    std::vector<std::pair<std::uint64_t, Value*>> recent_{std::size_t{1} << bits};
    std::map<std::uint64_t, Value> all_;
};

} // namespace tactus::content
