// Members that an engine can solve together or one at a time, and all that either way writes.
#pragma once

#include "verify/abi/fresh.hpp"
#include "verify/framework/study.hpp"

#include <span>

namespace verify::ensemble {

using abi::Context;
using abi::ok;
using abi::Status;
using Range = math_engine_batch_range_t;

inline constexpr Version since{1, 3};
inline constexpr const char* subject = "Ensembles";

/// The flags of a range, for either path in turn.
inline std::uint32_t path_of(std::uint64_t number) {
    return number % 2 == 0 ? 0 : std::uint32_t{MATH_ENGINE_BATCH_FLAG_BASELINE};
}

/// The arrays that a call may write. A member that fails keeps the first three as they were.
enum class Array {
    states,
    results,
    global_error,
    samples,
    event_records,
    event_states,
    event_counts,
    dense,
    statuses
};

struct NamedArray {
    Array array;
    const char* name;
};

inline constexpr NamedArray arrays[] = {{Array::statuses, "the status"},
                                        {Array::states, "the final state"},
                                        {Array::results, "the result"},
                                        {Array::global_error, "the global error"},
                                        {Array::samples, "the samples"},
                                        {Array::event_records, "the event records"},
                                        {Array::event_states, "the states at events"},
                                        {Array::event_counts, "the count of events"},
                                        {Array::dense, "the dense output"}};

/// The arrays start as garbage, and have room for one member more than there are.
class Written {
  public:
    static constexpr std::byte garbage{0xa5};

    explicit Written(std::size_t member_count);

    /// With so many elements for each member. An array that is not added is NULL.
    template <class Element>
    void add(Array array, std::size_t length = 1) {
        Column& column = columns_.at(static_cast<std::size_t>(array));
        column.stride = length * sizeof(Element);
        column.bytes.assign(std::max<std::size_t>((member_count_ + 1) * column.stride, 1), garbage);
    }

    template <class Element>
    Element* at(Array array, std::size_t member = 0) {
        Column& column = columns_.at(static_cast<std::size_t>(array));
        return column.bytes.empty()
                   ? nullptr
                   : reinterpret_cast<Element*>(&column.bytes[member * column.stride]);
    }

    std::span<const std::byte> bytes(Array array, std::size_t member) const;
    Status status(std::size_t member) const;
    bool is_untouched(Array array, std::size_t member) const;
    bool agrees_with(const Written& other, Array array, std::size_t member) const;

  private:
    struct Column {
        std::size_t stride = 0;
        std::vector<std::byte> bytes;
    };

    std::size_t member_count_;
    std::array<Column, std::size(arrays)> columns_;
};

/// Whether a call's arithmetic is the caller's, or always the same.
enum class Arithmetic { callers, own };

class Ensemble {
  public:
    Ensemble(const Engine& its_engine, std::size_t count) : engine(its_engine), size(count) {}
    Ensemble(const Ensemble&) = delete;
    Ensemble& operator=(const Ensemble&) = delete;
    virtual ~Ensemble() = default;

    virtual Arithmetic arithmetic() const = 0;
    virtual std::size_t workspace_count() const = 0;
    virtual Written blank() const = 0;

    /// Makes the single call, and returns its accepted steps, or 0 if it fails.
    virtual std::uint64_t solve_alone(std::size_t member, Written& written) const = 0;
    virtual Status solve_together(const Range& range, std::span<double> workspace, Written& written,
                                  std::size_t* out_failed_count) const = 0;

    /// The numbers that are a member's own, which may be given any bits.
    virtual std::vector<double*> numbers_of(std::size_t member) = 0;
    /// What the members share besides the context, in words.
    virtual std::string describe() const = 0;

    Range range(std::uint32_t flags = 0) const;

    const Engine& engine;
    const std::size_t size;
    Context context = abi::default_context(MATH_ENGINE_MODE_PC_PRECISION);
};

} // namespace verify::ensemble
