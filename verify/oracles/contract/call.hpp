// A call of the ABI as data, so that a table, a property or a fuzzer can spoil any part of it.
#pragma once

#include "verify/abi/description.hpp"
#include "verify/oracles/contract/script.hpp"

#include <optional>

namespace verify::model {
struct Compiled;
}

namespace verify::contract {

/// The argument `guest` starts `offset` bytes after `host` does.
struct Placement {
    std::size_t host;
    std::size_t guest;
    std::ptrdiff_t offset;
};

/// The run whose dense output a call evaluates.
struct KeptRun {
    Word state_count, dense_count;
    double earliest, latest;
    bool damaged = false;
};

struct Call : Function {
    Script script{};
    std::optional<Placement> placement{};
    bool resumes = false; ///< Its records are as an earlier call left them.
    std::optional<KeptRun> kept_run{};
    /// The most storage that an argument gets, whatever its count says.
    std::size_t largest_argument = std::size_t{1} << 15;
    std::string_view model_text = example_model;
    /// Once with_model() has put it in: the model undamaged, and the workspace that the call needs.
    std::shared_ptr<const model::Compiled> model{};
    Word model_workspace = 0;
};

/// What a call did. The status of a batch that was not refused is that of its first failed body.
struct Outcome {
    Status status;
    std::string message;
    Call after;
    Trace trace;
    bool respected_traps;
};

/// Valid calls of every function that returns a status. Those of one differ in mode or method.
const std::vector<Call>& catalogue();
std::vector<const Call*> calls_of(std::string_view function);

inline constexpr const char* message_function = "math_engine_last_error_message";

/// Empty if the library keeps none.
std::string last_message(const Engine& engine);

/// One that does not say is taken for 1.0.
Version version_of(const Engine& engine);

/// Makes a call fail, so that a message which the next call leaves in place can be told. It is a
/// call of the library's `which`th function, or of its last if it has too few.
std::string fail_on_purpose(const Engine& engine, std::size_t which = 0);

/// A reason to refuse a call, and what the message must then name.
struct Fault {
    Status status;
    std::string_view argument{};
    std::string_view field{};
    bool certain = true; ///< Else success is right too, as within rounding of a threshold.
};

using Faults = std::vector<Fault>;

/// A failure that valid arguments may meet.
inline Fault possible(Status status) {
    return {.status = status, .certain = false};
}

/// Adds the faults that no number shows alone. It may meet NULL and wrong fields.
void add_relations(const Call& call, Faults& faults);

/// The first promise that a valid call broke, or NULL.
const char* broken_promise(const Call& call, const Outcome& outcome);

using Promises = std::initializer_list<std::pair<bool, const char*>>;
const char* first_broken(Promises listed);

/// The budget, cancel, and the times between the two ends.
const char* to_callbacks(const Call& call, const Trace& trace, double start, double end);

using EventRecord = math_engine_event_record_f64_t;

/// That they follow the run, each in a direction that its event has.
const char* by_event_records(std::span<const EventRecord> records, std::span<const Word> directions,
                             double start, double end);

/// One field of each element of an array.
std::vector<Word> column_of(const Argument& array, std::string_view field);

/// Whether the times lie from the start to the end, in that order.
bool follow_the_run(std::vector<double> times, double start, double end);

/// How an adaptive method may give up on valid arguments.
void add_adaptive_endings(Faults& faults);

struct Method {
    std::uint32_t id, order;
    Word evaluations; ///< 0 if it is adaptive.
    Word workspace;   ///< In a rigid step.
};

/// By number. The first stands for `AUTO`.
inline constexpr Method rigid_methods[] = {{0, 0, 0, 130}, {1, 1, 1, 1},  {2, 1, 1, 1},
                                           {3, 2, 2, 1},   {4, 4, 4, 78}, {5, 5, 0, 130},
                                           {6, 8, 0, 260}};

/// Of a fixed step.
inline Word substeps_of(const Call& call) {
    return call.has("substep_count") ? call.word("substep_count") : 1;
}

/// The method that a step runs, or that `AUTO` means in its context.
Method method_of(const Call& call);

template <class T>
std::vector<T> elements_of(const Argument& array) {
    std::vector<T> elements(array.bytes.size() / sizeof(T));
    std::copy_n(array.bytes.begin(), elements.size() * sizeof(T),
                reinterpret_cast<std::byte*>(elements.data()));
    return elements;
}

} // namespace verify::contract
