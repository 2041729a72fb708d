// Calls a described function with a plain run of doubles, which is how a case is stored.
#pragma once

#include "verify/abi/description.hpp"
#include "verify/abi/fresh.hpp"
#include "verify/inputs/arguments.hpp"

namespace verify {

struct Field {
    std::string name{};
    abi::Rule rule{};
    double example = 0;
    bool optional = false; ///< A user's file may leave it out, and it then takes the example.
};

struct Question {
    std::uint32_t mode;
    std::span<const double> values; ///< One for each field of the query, with any bits at all.
    std::uint64_t frame = 1;

    template <class Arguments>
    [[nodiscard]] Arguments arguments() const {
        return unpack<Arguments>(values);
    }
    [[nodiscard]] Tolerances tolerances() const { return unpack<Tolerances>(values.last(2)); }
};

struct Answer {
    math_engine_status_t status = MATH_ENGINE_STATUS_OK;
    bool untouched = false; ///< Whether the output kept every byte that it had before the call.
    std::array<std::byte, sizeof(math_engine_motion_result_f64_t)> bytes{};

    template <class Output>
    [[nodiscard]] Output output() const {
        static_assert(sizeof(Output) <= sizeof bytes);
        Output copy;
        std::memcpy(&copy, bytes.data(), sizeof copy);
        return copy;
    }
};

enum class Placement { apart, inside_result };

/// A sweep makes millions of calls, so this works out once where each value goes.
class Caller {
  public:
    /// The fields are the reals of the function's arguments, and then these of its context.
    explicit Caller(abi::Function function, const std::vector<std::string>& of_context = {
                                                "zero_tolerance", "unit_tolerance"});

    Answer operator()(const Engine& engine, const Question& question,
                      Placement placement = Placement::apart) const;

    std::vector<Field> fields;

  private:
    using Place = std::size_t; ///< An offset in `memory_`.

    abi::Function function_;
    std::array<std::byte, 1024> memory_{};
    std::vector<Place> arguments_, insides_, values_, frames_;
    Place mode_ = 0; ///< 0 if it takes none.
};

} // namespace verify
