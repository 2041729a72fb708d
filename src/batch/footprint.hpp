// The memory that a batch call touches: none of it may be missing, nor written in two roles.
#pragma once

#include "batch/arrays.hpp"

namespace math_engine::batch {

class Footprint {
  public:
    /// Arrays that are added count from element `first`, for `count` elements.
    Footprint(std::size_t first, std::size_t count) : first_(first), count_(count) {}

    void start_at(std::size_t first) { first_ = first; }

    // Each takes an array, or a vector or quaternion of them.

    template <Text Name, class Arrays>
    void needs(const Arrays& arrays) {
        for_each_part(
            [&](const void* array) {
                if (array == nullptr) {
                    missing_ = message<Name + " must not be NULL">;
                }
            },
            arrays);
    }

    template <class Arrays>
    void may_read(const Arrays& arrays) {
        for_each_part([&](const double* array) { add_read(array); }, arrays);
    }

    template <Text Name, class Arrays>
    void may_write(const Arrays& arrays) {
        for_each_part(
            [&](const auto* array) {
                if (array != nullptr) {
                    add_written<Name>(extent_of(array));
                }
            },
            arrays);
    }

    /// Each array of `in` that is not the very same as its counterpart in `out` is read.
    template <Text OutName, class Arrays>
    void may_update(const Arrays& in, const Arrays& out) {
        may_write<OutName>(out);
        for_each_part(
            [&](const double* source, const double* target) {
                if (source != target) {
                    add_read(source);
                }
            },
            in, out);
    }

    template <Text Name, class Arrays>
    void reads(const Arrays& arrays) {
        needs<Name>(arrays);
        may_read(arrays);
    }

    template <Text Name, class Arrays>
    void writes(const Arrays& arrays) {
        needs<Name>(arrays);
        may_write<Name>(arrays);
    }

    template <Text InName, Text OutName, class Arrays>
    void updates(const Arrays& in, const Arrays& out) {
        needs<InName>(in);
        needs<OutName>(out);
        may_update<OutName>(in, out);
    }

    /// Storage that does not go by the body. An impossibly long one reaches the end of memory.
    template <Text Name, class T>
    void writes_whole(const T* storage, std::size_t count = 1) {
        needs<Name>(storage);
        const auto start = reinterpret_cast<std::uintptr_t>(storage);
        add_written<Name>({start, count <= (UINTPTR_MAX - start) / sizeof(T)
                                      ? start + count * sizeof(T)
                                      : UINTPTR_MAX});
    }

    [[nodiscard]] bool reads_nothing() const { return read_count_ == 0; }

    [[nodiscard]] Status check() const;

  private:
    struct Extent {
        std::uintptr_t start;
        std::uintptr_t end;

        [[nodiscard]] bool meets(const Extent& other) const {
            return start < other.end && other.start < end;
        }
    };

    template <class T>
    Extent extent_of(const T* array) const {
        const auto start = reinterpret_cast<std::uintptr_t>(array) + first_ * sizeof(T);
        return {start, start + count_ * sizeof(T)};
    }

    /// Against the first `count` of those written, which all lie in `span`.
    [[nodiscard]] Status check_apart(const Extent& extent, std::size_t count,
                                     const Extent& span) const;

    void add_read(const double* array) {
        if (array != nullptr) {
            read_[read_count_++] = extent_of(array);
        }
    }

    template <Text Name>
    void add_written(const Extent& extent) {
        complaints_[written_count_] = message<Name + " must not overlap another array">;
        written_[written_count_++] = extent;
    }

    /// The block load reads the most arrays, and a step writes the most.
    static constexpr std::size_t most_read = 35;
    static constexpr std::size_t most_written = 22;

    std::size_t first_;
    std::size_t count_;
    const char* missing_ = nullptr;
    std::size_t read_count_ = 0;
    std::size_t written_count_ = 0;
    Extent read_[most_read];
    Extent written_[most_written];
    const char* complaints_[most_written];
};

} // namespace math_engine::batch
