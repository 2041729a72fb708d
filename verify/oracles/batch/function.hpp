// A batch function beside the single call that it must equal, both over plain lists of numbers.
#pragma once

#include "verify/oracles/contract/judge.hpp"

#include <memory>
#include <span>

namespace verify::batch {

using abi::in_frame;
using abi::ok;
using abi::Status;
using abi::versioned;
using contract::last_message;

/// A scalar, vector or quaternion that each body has.
struct Field {
    std::string_view name;
    std::size_t parts = 1;
    bool optional = false; ///< Its arrays may be NULL.
    /// The range of an input's ordinary values. Zero is ordinary too, unless `lowest` is positive.
    double lowest = 0;
    double highest = 0;
};

/// What the scripted force and the cancel callback are to do, and what they saw.
struct Script {
    std::uint64_t seed = 0;
    double fault_share = 0;    ///< Of the bodies, each at one of its evaluations.
    std::size_t stop_at = 0;   ///< This call of the force returns `stop_status`; 0 for none.
    std::size_t cancel_at = 0; ///< This question is answered with a yes; 0 for none.
    Status stop_status = -1001;

    std::vector<std::uint64_t> trails{}; ///< For each body, a hash of all that its force was shown.
    std::vector<unsigned> evaluations{};
    std::size_t calls = 0;
    std::size_t questions = 0;
    std::size_t shown_until = 0;   ///< Past the last body that was shown.
    std::size_t settled_until = 0; ///< The same, when cancel was last asked.
    Status ending = ok;
    const char* complaint = nullptr; ///< A promise to the callbacks that was broken.
};

/// What the bodies of a call have in common.
struct Common {
    const Engine& engine;
    math_engine_context_t context;
    math_engine_integrator_step_request_f64_t request; ///< Its step is also the linear interval.
    math_engine_batch_range_t range;
    std::uint64_t frame_id;
    std::vector<double> shared; ///< For each input number, what a NULL array stands for.
    bool calls_for_coefficients;
    Script script;
    std::shared_ptr<const math_engine_aerodynamic_table_f64_t> table{};
};

/// Each array is indexed by the body's number.
struct Pointers {
    std::vector<void*> inputs;
    std::vector<void*> outputs;
    Status* statuses;
    std::size_t* failed_count;
    double* workspace;
    std::size_t workspace_count;
};

enum class Kind {
    query, ///< Ignores the caller's floating-point settings.
    force, ///< Does not count its failures.
    step,  ///< Takes a request and a workspace.
};

struct Function {
    std::string_view id;
    std::vector<Field> inputs;
    std::vector<Field> outputs; ///< One called "flags" is an array of uint32_t.
    std::size_t in_place;       ///< So many leading outputs may be the same arrays as the inputs.
    Kind kind;
    /// Gives some ordinary bodies the relations between their numbers that lead to other branches.
    void (*relate)(Random& random, std::span<double> numbers);
    /// `body` counts from the start of the range.
    Status (*single)(Common& common, std::size_t body, const double* in, double* out);
    Status (*batch)(Common& common, const Pointers& pointers);
    Version since{};

    bool has_projectile() const { return kind != Kind::query && !is_scripted(); }
    /// Whether it is a step under the scripted force.
    bool is_scripted() const { return id == "step" || id == "inertial"; }
    /// Whether it is a step under a ready-made force, each of which has studies of its own.
    bool is_composite() const { return kind == Kind::step && !is_scripted(); }
};

const std::vector<Function>& all_functions();

/// The field of each number in turn.
std::vector<Field> numbers_of(const std::vector<Field>& fields);

inline std::size_t width_of(const Field& field) {
    return field.name == "flags" ? sizeof(std::uint32_t) : sizeof(double);
}

} // namespace verify::batch
