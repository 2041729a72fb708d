// Our engine, changed only in ways that the headers allow: other wording, a batch that goes one
// body at a time, and the additions of a later version.
#include "tests/implementations/wrapper.hpp"

#include <algorithm>
#include <cctype>
#include <cstdint>
#include <set>
#include <string>
#include <vector>

namespace {

constexpr std::uint32_t new_method = 7;
constexpr std::uint32_t new_flag = 1U << 8;
constexpr Status new_status = -15;

std::uint32_t known_method(std::uint32_t method) {
    return method == new_method ? std::uint32_t{MATH_ENGINE_RIGID_INTEGRATOR_RK4_F64} : method;
}

struct Extent {
    std::uintptr_t begin;
    std::uintptr_t end;
};

template <class Element>
Extent extent_of(const Element* array, std::size_t first = 0, std::size_t count = 1) {
    const std::uintptr_t begin = reinterpret_cast<std::uintptr_t>(array) + first * sizeof *array;
    return array == nullptr ? Extent{} : Extent{begin, begin + count * sizeof *array};
}

/// Arrays that coincide do so for a single body too, so the engine judges them alike.
bool partly_overlap(const Extent& a, const Extent& b) {
    return a.begin < b.end && b.begin < a.end && (a.begin != b.begin || a.end != b.end);
}

} // namespace

const char* math_engine_last_error_message() {
    thread_local std::set<std::string> messages;
    std::string message = REAL(math_engine_last_error_message)();
    for (char& letter : message) {
        letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
    }
    return messages.insert(message).first->c_str();
}

Status math_engine_batch_linear_evaluate_f64(const math_engine_batch_state_f64_t* state,
                                             double time, const math_engine_batch_range_t* range,
                                             const Context* context,
                                             const math_engine_batch_state_f64_t* out_state,
                                             double* out_bounds, Status* out_statuses,
                                             size_t* out_failed_count) {
    const auto evaluate = [&](const math_engine_batch_range_t* bodies, size_t* out_failed) {
        return REAL(math_engine_batch_linear_evaluate_f64)(state, time, bodies, context, out_state,
                                                           out_bounds, out_statuses, out_failed);
    };
    // The faults that no single body would show are left to the engine.
    if (!is_readable(state) || !is_readable(range) || !is_readable(out_state) ||
        out_failed_count == nullptr || range->count == 0 || range->count > SIZE_MAX / 32) {
        return evaluate(range, out_failed_count);
    }
    std::vector<Extent> extents{extent_of(out_bounds, range->first, range->count),
                                extent_of(out_statuses, range->first, range->count),
                                extent_of(out_failed_count)};
    for (const auto& vector :
         {state->position_m, state->linear_velocity_mps, state->linear_acceleration_mps2,
          out_state->position_m, out_state->linear_velocity_mps}) {
        for (const double* array : {vector.x, vector.y, vector.z}) {
            extents.push_back(extent_of(array, range->first, range->count));
        }
    }
    if (std::ranges::find_first_of(extents, extents, partly_overlap) != extents.end()) {
        return evaluate(range, out_failed_count);
    }

    math_engine_batch_range_t body = *range;
    body.count = 1;
    std::size_t failed = 0;
    for (std::size_t i = 0; i < range->count; ++i, ++body.first) {
        if (const Status status = evaluate(&body, out_failed_count); status != ok) {
            return status;
        }
        failed += *out_failed_count;
    }
    *out_failed_count = failed;
    return ok;
}

const char* math_engine_version_string() {
    return "1.99.0";
}

const char* math_engine_status_name(Status status) {
    return status == new_status ? "ADDED_LATER" : REAL(math_engine_status_name)(status);
}

Status math_engine_integrator_step_request_f64_init(uint32_t method, Request* out_request) {
    const Status status =
        REAL(math_engine_integrator_step_request_f64_init)(known_method(method), out_request);
    if (status == ok) {
        out_request->method = method;
    }
    return status;
}

Status math_engine_rigid_integrator_workspace_count_f64(uint32_t method, size_t* out_count) {
    return REAL(math_engine_rigid_integrator_workspace_count_f64)(known_method(method), out_count);
}

Status math_engine_rigid_integrator_step_f64(math_engine_rigid_acceleration_f64_fn acceleration,
                                             void* user_data, const State* current,
                                             const Request* request, const Context* context,
                                             double* workspace, size_t workspace_count,
                                             State* out_state, StepResult* out_result) {
    Request known{};
    redirect(request, known);
    const bool is_new = known.method == new_method;
    known.method = known_method(known.method);
    const Status status = REAL(math_engine_rigid_integrator_step_f64)(
        acceleration, user_data, current, request, context, workspace, workspace_count, out_state,
        out_result);
    if (status == ok && is_new) {
        out_result->method = new_method;
        out_result->flags |= new_flag;
    }
    return status;
}

Status math_engine_motion_spin_decay_f64(const math_engine_vec3_f64_t* spin, double rate,
                                         double time, uint64_t frame_id, const Context* context,
                                         math_engine_motion_model_result_f64_t* out_result) {
    const Status status =
        REAL(math_engine_motion_spin_decay_f64)(spin, rate, time, frame_id, context, out_result);
    if (status == ok) {
        out_result->flags |= new_flag;
    }
    return status;
}
