#pragma once

#include "net/state/rows.h"

#include <utility>

namespace tactus::net {

/// Shares a row within one room. A row never changes, so the same pointer means the same cells. Each round copies these
/// for every row of every client, and std::shared_ptr's atomic counts would be much of its time.
class RowPointer {
public:
    RowPointer() = default;
    explicit RowPointer(Row row) : shared_(new Shared{1, std::move(row)}) {}
    RowPointer(const RowPointer& other) : shared_(other.shared_) {
        if (shared_ != nullptr) {
            ++shared_->owners;
        }
    }
    RowPointer(RowPointer&& other) noexcept : shared_(std::exchange(other.shared_, nullptr)) {}
    RowPointer& operator=(RowPointer other) noexcept {
        std::swap(shared_, other.shared_);
        return *this;
    }
    ~RowPointer() {
        if (shared_ != nullptr && --shared_->owners == 0) {
            free(shared_);
        }
    }

    const Row* get() const { return shared_ == nullptr ? nullptr : &shared_->row; }
    const Row* operator->() const { return &shared_->row; }
    explicit operator bool() const { return shared_ != nullptr; }
    friend bool operator==(const RowPointer&, const RowPointer&) = default;

private:
    struct Shared {
        std::size_t owners = 0;
        Row row;
    };

    [[gnu::noinline]] static void free(const Shared* shared) { delete shared; }

    Shared* shared_ = nullptr;
};

} // namespace tactus::net
