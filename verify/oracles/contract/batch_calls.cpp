// The batch calls, with bodies that are all valid. What they do with the others, and with arrays
// that overlap, is judged in verify/claims/batch.
#include <math_engine/math_engine_batch.h>

#include "verify/oracles/contract/catalogue.hpp"
#include "verify/oracles/contract/steps.hpp"

namespace verify::contract {
namespace {

using Range = math_engine_batch_range_t;
using States = math_engine_batch_state_f64_t;
using Block = math_engine_batch_block_f64_t;
using Vectors = math_engine_batch_vec3_f64_t;
using Airs = math_engine_batch_aerodynamic_input_f64_t;
using Loads = math_engine_batch_aerodynamic_output_f64_t;
using Projectiles = math_engine_batch_projectile_f64_t;
using Request = math_engine_integrator_step_request_f64_t;

constexpr Rule first_body = between<Word, 0, SIZE_MAX / 32, invalid_size>;
constexpr Rule body_count = between<Word, 1, SIZE_MAX / 32, invalid_size>;
constexpr Rule fixed_method = one_of<0, 4, unsupported, 7>;
constexpr Word workspace_count = 4096;
constexpr Word bodies = 5;

/// The pointers from byte `offset` up to the reserved words.
template <class Struct>
constexpr Field pointers_from(std::size_t offset) {
    return {"", offset, offsetof(Struct, reserved) - offset, any_address};
}

constexpr Field range_layout[] = {
    CONTRACT_HEADER(Range),
    CONTRACT_FIELD(Range, flags, one_flag),
    CONTRACT_FIELD(Range, reserved0, reserved32),
    CONTRACT_FIELD(Range, first, first_body),
    CONTRACT_FIELD(Range, count, body_count),
    CONTRACT_FIELD(Range, reserved, reserved64),
};
static_assert(covers<Range>(range_layout));

constexpr Field states_layout[] = {
    CONTRACT_HEADER(States),
    CONTRACT_FIELD(States, unit_system, si_units),
    CONTRACT_FIELD(States, reserved0, reserved32),
    CONTRACT_FIELD(States, frame_id, nonzero),
    pointers_from<States>(offsetof(States, position_m)),
    CONTRACT_FIELD(States, reserved, reserved64),
};
static_assert(covers<States>(states_layout));

constexpr Field block_layout[] = {
    CONTRACT_HEADER(Block),
    CONTRACT_FIELD(Block, flags, one_flag),
    CONTRACT_FIELD(Block, reserved0, reserved32),
    CONTRACT_FIELD(Block, first, first_body),
    CONTRACT_FIELD(Block, count, body_count),
    CONTRACT_FIELD(Block, frame_id, nonzero),
    pointers_from<Block>(offsetof(Block, position_m)),
    CONTRACT_FIELD(Block, reserved, reserved64),
};
static_assert(covers<Block>(block_layout));

/// A struct of nothing but pointers.
template <class Struct>
Argument pointers_argument(std::string_view name) {
    static constexpr Field layout[] = {CONTRACT_HEADER(Struct), pointers_from<Struct>(8),
                                       CONTRACT_FIELD(Struct, reserved, reserved64)};
    return input(name, versioned<Struct>(), layout);
}

Range range_of(Word first, Word count) {
    auto range = versioned<Range>();
    range.first = first;
    range.count = count;
    return range;
}

Word range_end(const Call& call) {
    const auto range = call.get<Range>("range");
    return range.first + range.count;
}

Word block_count(const Call& call) {
    return call.get<Block>("block").count;
}

/// Outputs are records: the elements before the range, and those of a failed body, are kept.
template <class T>
Argument array(std::string_view name, Role role, T value, Word (*count)(const Call&) = range_end) {
    return Argument{name, role, bytes_of(value)}.counted_by(count, sizeof(T));
}

/// Adds the `parts` arrays that a struct points to from `offset` on. The first is all ones and the
/// others zeros, which suits an orientation too.
void add_arrays(Call& call, std::string_view holder, std::size_t offset, std::string_view name,
                Role role, std::size_t parts = 3, Word (*count)(const Call&) = range_end) {
    for (std::size_t i = 0; i < parts; ++i) {
        call.arguments.push_back(array(name, role, i == 0 ? 1.0 : 0.0, count)
                                     .held_by(holder, offset + i * sizeof(void*)));
    }
}

#define STATE_ARRAYS(member) offsetof(States, member), #member

/// The judge knows of one status a call, so that of the first body to fail stands for an `OK`.
template <class Bodies, std::size_t bodies_at, std::size_t statuses_at>
Status or_first_failure(Status status, const Word* words) {
    if (status != ok) {
        return status;
    }
    const Bodies& range = *std::bit_cast<const Bodies*>(words[bodies_at]);
    const std::span statuses(std::bit_cast<const Status*>(words[statuses_at]) +
                                 (std::is_same_v<Bodies, Range> ? range.first : 0),
                             range.count);
    const auto failure = std::ranges::find_if(statuses, [](Status own) { return own != ok; });
    return failure != statuses.end() ? *failure : ok;
}

/// `arguments` are the parameters before the statuses and the count of failures.
Call batch_call(std::string_view function, decltype(Call::invoke) invoke,
                std::vector<Argument> arguments, decltype(Call::relations) relations) {
    arguments.push_back(array("out_statuses", Role::record, Status{7}));
    arguments.push_back({"out_failed_count", Role::record, bytes_of(std::size_t{7})});
    return {function, invoke, std::move(arguments), relations};
}

#define BATCH_FUNCTION(name, ...)                                                                  \
#name, [](const Engine& engine, const Word* words) {                                           \
        return or_first_failure<__VA_ARGS__>(                                                 \
            invoke_with(ENGINE_FUNCTION(engine, math_engine_##name), words), words);               \
    }

void query_relations(const Call& call, Faults& faults) {
    require_binary_mode(call, faults);
    faults.insert(faults.end(), {possible(overflow), possible(MATH_ENGINE_STATUS_DEGENERATE)});
}

void require_one_frame(const Call& call, std::string_view in, Faults& faults) {
    if (call.get<States>(in).frame_id != call.get<States>("out_state").frame_id) {
        faults.push_back({invalid, "out_state", "frame_id"});
    }
}

Argument states_argument(std::string_view name) {
    return input(name, in_frame<States>(frame), states_layout);
}

Argument range_argument() {
    return input("range", range_of(2, bodies), range_layout);
}

Call linear_call() {
    Call call = batch_call(
        BATCH_FUNCTION(batch_linear_evaluate_f64, Range, 2, 6),
        {states_argument("state"), value<not_negative>("local_interval_seconds", 0.25),
         range_argument(), context_argument(MATH_ENGINE_MODE_PC_PRECISION),
         states_argument("out_state"), array("out_error_bounds", Role::record, 7.0).or_null()},
        [](const Call& made, Faults& faults) {
            query_relations(made, faults);
            require_one_frame(made, "state", faults);
        });
    for (const auto& [holder, role] :
         {std::pair{"state", Role::input}, {"out_state", Role::record}}) {
        add_arrays(call, holder, STATE_ARRAYS(position_m), role);
        add_arrays(call, holder, STATE_ARRAYS(linear_velocity_mps), role);
    }
    add_arrays(call, "state", STATE_ARRAYS(linear_acceleration_mps2), Role::input);
    return call;
}

Call load_call(const Call& single) {
    Call call = batch_call(BATCH_FUNCTION(batch_aerodynamic_load_f64, Range, 1, 4),
                           {pointers_argument<Airs>("input"), range_argument(),
                            context_argument(MATH_ENGINE_MODE_GAME_FAST),
                            pointers_argument<Loads>("out_output")},
                           query_relations);
    call.arguments.push_back(
        Argument(single["input"]).held_by("input", offsetof(Airs, shared), "shared"));
    call.arguments.push_back(array("drag_n", Role::record, 7.0)
                                 .held_by("out_output", offsetof(Loads, drag_n))
                                 .or_null());
    return call;
}

Status no_force(double /*time*/, const Block* block, void* /*user_data*/, const Vectors* out_linear,
                const Vectors* out_angular, Status* /*out_statuses*/) {
    for (const Vectors* out : {out_linear, out_angular}) {
        for (double* const component : {out->x, out->y, out->z}) {
            std::fill_n(component, block->count, 0.0);
        }
    }
    return ok;
}

void step_relations(const Call& call, Faults& faults) {
    const auto request = call.get<Request>("request");
    const auto context = call.get<Context>("context");
    query_relations(call, faults);
    require_one_frame(call, "current", faults);
    require_an_end(request, faults);
    require_workspace(call, workspace_count, faults);
    if (request.method > MATH_ENGINE_RIGID_INTEGRATOR_RK4_F64 ||
        (request.method == 0 && context.mode != MATH_ENGINE_MODE_GAME_FAST)) {
        faults.push_back({unsupported, "request", "method"});
        return;
    }
    constexpr Word evaluations[] = {1, 1, 1, 2, 4};
    const bool moves =
        request.flags == 0 || request.event_boundary_local_seconds != request.local_start_seconds;
    if (moves && context.max_evaluations < evaluations[request.method]) {
        faults.push_back({MATH_ENGINE_STATUS_BUDGET_EXHAUSTED, "context", "max_evaluations"});
    }
}

Call step_call(const Call& single) {
    Call call = batch_call(
        BATCH_FUNCTION(batch_rigid_step_f64, Range, 3, 9),
        {pointer("acceleration", no_force), pointer("user_data", &force_data).or_null(),
         states_argument("current"), range_argument(), single["request"], single["context"],
         workspace_argument(), value<any_count>("workspace_count", workspace_count),
         states_argument("out_state")},
        step_relations);
    for (const auto& [holder, role] :
         {std::pair{"current", Role::input}, {"out_state", Role::record}}) {
        add_arrays(call, holder, STATE_ARRAYS(position_m), role);
        add_arrays(call, holder, STATE_ARRAYS(linear_velocity_mps), role);
        add_arrays(call, holder, STATE_ARRAYS(orientation), role, 4);
        add_arrays(call, holder, STATE_ARRAYS(angular_velocity_radps), role);
    }
    return call;
}

void force_relations(const Call& call, Faults& faults) {
    calls_of("projectile_f64_validate").front()->relations(call, faults);
    faults.push_back(possible(overflow));
    if (call.get<Block>("block").frame_id !=
        call.get<math_engine_projectile_f64_t>("projectile").frame_id) {
        faults.push_back({invalid, "block", "frame_id"});
    }
}

Call force_call(const Call& single) {
    constexpr std::string_view linear = "out_linear_acceleration_mps2";
    constexpr std::string_view angular = "out_angular_acceleration_radps2";
    auto block = versioned<Block>();
    block.count = bodies;
    block.frame_id = frame;
    Call call{BATCH_FUNCTION(batch_projectile_acceleration_f64, Block, 1, 5),
              {single["local_time_seconds"], input("block", block, block_layout),
               pointers_argument<Projectiles>("projectiles"),
               input(linear, Vectors{}, all<any_address>),
               input(angular, Vectors{}, all<any_address>),
               array("out_statuses", Role::record, Status{7}, block_count),
               Argument(single["projectile"])
                   .held_by("projectiles", offsetof(Projectiles, shared), "shared")},
              force_relations};
    std::ranges::copy_if(single.arguments, std::back_inserter(call.arguments),
                         [](const Argument& table) { return !table.holder.empty(); });
    add_arrays(call, "block", offsetof(Block, linear_velocity_mps), "linear_velocity_mps",
               Role::input, 3, block_count);
    add_arrays(call, "block", offsetof(Block, angular_velocity_radps), "angular_velocity_radps",
               Role::input, 3, block_count);
    add_arrays(call, linear, 0, linear, Role::record, 3, block_count);
    add_arrays(call, angular, 0, angular, Role::record, 3, block_count);
    return call;
}

/// An `_init` only stores the address, so a made-up one keeps its output the same in every run.
constexpr Word shared_address = 4096;

template <class Struct>
Struct only_shared(const Call& /*call*/) {
    auto fresh = versioned<Struct>();
    fresh.shared = std::bit_cast<decltype(fresh.shared)>(shared_address);
    return fresh;
}

Block fresh_block(const Call& call) {
    auto fresh = versioned<Block>();
    fresh.frame_id = call.get<Word>("frame_id");
    return fresh;
}

Range fresh_range(const Call& call) {
    return range_of(call.get<Word>("first"), call.get<Word>("count"));
}

Word needed_workspace(const Call& /*call*/) {
    return workspace_count;
}

void add_constructors(std::vector<Call>& calls) {
    const Argument shared{"shared", Role::pointer, bytes_of(shared_address)};
    calls.push_back({CONTRACT_FUNCTION(batch_range_init),
                     {value<first_body>("first", Word{2}), value<body_count>("count", bodies),
                      output<Range>("out_range")},
                     nullptr,
                     writes<fresh_range>});
    calls.push_back({CONTRACT_FUNCTION(batch_state_f64_init),
                     {frame_argument(), output<States>("out_state")},
                     nullptr,
                     writes<only_framed<States>>});
    calls.push_back({CONTRACT_FUNCTION(batch_block_f64_init),
                     {frame_argument(), output<Block>("out_block")},
                     nullptr,
                     writes<fresh_block>});
    calls.push_back({CONTRACT_FUNCTION(batch_aerodynamic_input_f64_init),
                     {shared, output<Airs>("out_input")},
                     nullptr,
                     writes<only_shared<Airs>>});
    calls.push_back({CONTRACT_FUNCTION(batch_aerodynamic_output_f64_init),
                     {output<Loads>("out_output")},
                     nullptr,
                     writes<only_versioned<Loads>>});
    calls.push_back({CONTRACT_FUNCTION(batch_projectile_f64_init),
                     {shared, output<Projectiles>("out_projectiles")},
                     nullptr,
                     writes<only_shared<Projectiles>>});
    calls.push_back(
        {CONTRACT_FUNCTION(batch_rigid_workspace_count_f64),
         {value<fixed_method>("method", 4U), output<std::size_t>("out_workspace_count")},
         nullptr,
         writes<needed_workspace>});
}

} // namespace

void add_batch_calls(std::vector<Call>& calls) {
    // Each borrows arguments from its single call.
    const auto single = [&](std::string_view function, std::size_t skipped = 0) {
        return *std::ranges::find_if(
            calls, [&](const Call& call) { return call.function == function && skipped-- == 0; });
    };
    constexpr std::size_t rk4_in_game_fast = 4;
    constexpr std::size_t verlet_in_pc_precision = 7 + 3;
    constexpr std::size_t with_table = 1;
    calls.push_back(linear_call());
    calls.push_back(load_call(single("motion_aerodynamic_load_f64")));
    calls.push_back(step_call(single("rigid_integrator_step_f64", rk4_in_game_fast)));
    calls.push_back(step_call(single("rigid_integrator_step_f64", verlet_in_pc_precision)));
    calls.push_back(force_call(single("projectile_acceleration_f64", with_table)));
    add_constructors(calls);
}

} // namespace verify::contract
