// Takes a range of bodies through a step, block by block, and keeps track of those that fail.
#include "batch/step.hpp"

#include <algorithm>

namespace math_engine::batch {
namespace {

/// Consecutive bodies of a block.
struct Run {
    std::size_t offset;
    std::size_t count;

    [[nodiscard]] BodySet bodies() const { return ~BodySet{} >> (block_length - count) << offset; }
};

Run first_run(BodySet bodies) {
    const int offset = std::countr_zero(bodies);
    return {static_cast<std::size_t>(offset),
            static_cast<std::size_t>(std::countr_one(bodies >> offset))};
}

/// The single call's check of a body's numbers, which has the status and the message.
Status check_body(const Step& step, At at, State& state) {
    if (step.loading != nullptr) {
        const inertial::AbiMass own = step.loading->masses.of_body(at);
        MATH_ENGINE_TRY(inertial::check_mass(&own));
    }
    prepare(state, step.frame_id, {});
    assign(state, load<double>(at, step.in.body));
    at.read_given(step.in.accelerations.linear, state.linear_acceleration_mps2);
    at.read_given(step.in.accelerations.angular, state.angular_acceleration_radps2);
    return check_state<"current">(&state, step.context);
}

Status stand_still(const Step& step, At at) {
    State state;
    MATH_ENGINE_TRY(check_body(step, at, state));
    store(at, body_of(state), step.out.body);
    at.write_wanted(step.out.accelerations.linear, state.linear_acceleration_mps2);
    at.write_wanted(step.out.accelerations.angular, state.angular_acceleration_radps2);
    return ok;
}

class BlockStep {
  public:
    BlockStep(const Step& step, std::size_t first, std::size_t count)
        : step_(step), workspace_(step.workspace), first_(first), count_(count),
          live_(Run{0, count}.bodies()) {}

    /// Fails only when a callback ends the whole step.
    Status run() {
        const Method& method = step_.method;
        const Interval& interval = step_.interval;
        MATH_ENGINE_TRY(Budget(step_.context, step_.traps).check_cancel());
        live_ &= ~fly(step_, first_, count_);
        if (live_ == 0) {
            return ok;
        }
        begin();
        for (std::size_t stage = 0; stage < method.evaluations; ++stage) {
            MATH_ENGINE_TRY(evaluate(interval.time_at_fraction(method.nodes[stage])));
            const BodySet bad = method.advance[stage](baseline_only(step_.range.flags), workspace_,
                                                      count_, interval.length);
            fail_each(bad, [&](std::size_t i) {
                return method.explain_bad_stage(load<double>(At{i}, workspace_.accelerations));
            });
            if (bad != 0 && stage + 1 < method.evaluations) {
                clear_accelerations();
            }
        }
        commit();
        return ok;
    }

    template <class Why>
    void fail_each(BodySet bodies, Why why) {
        for (BodySet rest = bodies & live_; rest != 0; rest &= rest - 1) {
            const auto i = static_cast<std::size_t>(std::countr_zero(rest));
            step_.statuses[first_ + i] = why(i);
            ++failed_;
        }
        live_ &= ~bodies;
    }

    [[nodiscard]] std::size_t failed() const { return failed_; }

  private:
    void begin() {
        // Lanes would read past the end of a ragged block, so that one is copied first.
        const bool ragged = count_ % widest_lanes != 0;
        Arrays copies;
        if (ragged) {
            const auto copy = [&](const double* array, Row& row, double*& copied) {
                for (std::size_t i = 0; i < count_ + widest_lanes - count_ % widest_lanes; ++i) {
                    row[i] = array != nullptr && i < count_ ? array[first_ + i] : 0;
                }
                copied = row;
            };
            for_each_array(copy, step_.in.body, workspace_.stage, copies.body);
            for_each_array(copy, step_.in.accelerations, workspace_.accelerations,
                           copies.accelerations);
        }
        BodySet invalid = on_lanes(baseline_only(step_.range.flags), [&]<class L>() {
            return begin_block<L>(ragged ? copies : step_.in, ragged ? 0 : first_, count_,
                                  step_.context.unit_tolerance, workspace_);
        });
        if (step_.loading != nullptr) {
            invalid |= read_shapes(baseline_only(step_.range.flags), step_.loading->masses, first_,
                                   count_, workspace_);
        }
        fail_each(invalid, [&](std::size_t i) {
            State state;
            return check_body(step_, At{first_ + i}, state);
        });
    }

    /// The lanes do this as they go, but not beside a body that has failed.
    void clear_accelerations() {
        for (std::size_t i = 0; i < count_; ++i) {
            mark_unwritten<double>(At{i}, workspace_);
        }
    }

    /// Calls back once for each run of bodies that have not failed.
    Status evaluate(double time) {
        for (BodySet rest = live_; rest != 0;) {
            const Run run = first_run(rest);
            rest &= ~run.bodies();
            MATH_ENGINE_TRY(evaluate(time, run));
        }
        return ok;
    }

    Status evaluate(double time, Run run) {
        const auto from = [&](Row& row) { return row + run.offset; };
        const auto shown = [&](Vec3<Row>& v) {
            return math_engine_batch_const_vec3_f64_t{from(v.x), from(v.y), from(v.z)};
        };
        const auto asked = [&](Vec3<Row>& v) { return Vectors{from(v.x), from(v.y), from(v.z)}; };
        Quaternion<Row>& q = workspace_.stage.orientation;
        const Block block{sizeof(Block),
                          MATH_ENGINE_BATCH_BLOCK_F64_VERSION_1,
                          step_.range.flags,
                          0,
                          first_ + run.offset,
                          run.count,
                          step_.frame_id,
                          shown(workspace_.stage.position),
                          shown(workspace_.stage.velocity),
                          {from(q.w), from(q.x), from(q.y), from(q.z)},
                          shown(workspace_.stage.spin),
                          {0, 0}};
        const Vectors linear = asked(workspace_.accelerations.linear);
        const Vectors angular = asked(workspace_.accelerations.angular);
        Status* const statuses = workspace_.statuses;
        const Loading* const loading = step_.loading;
        MATH_ENGINE_TRY(pass_on(
            loading != nullptr
                ? step_.traps.call(loading->load, time, &block, loading->properties,
                                   step_.user_data, &linear, &angular, statuses + run.offset)
                : step_.traps.call(step_.acceleration, time, &block, step_.user_data, &linear,
                                   &angular, statuses + run.offset)));

        Status any = ok;
        for (std::size_t i = 0; i < block_length; ++i) {
            any |= statuses[i];
        }
        for (std::size_t i = 0; any != ok && i < block_length; ++i) {
            if (statuses[i] != ok) {
                fail_each(BodySet{1} << i,
                          [&](std::size_t /*body*/) { return pass_on(statuses[i]); });
                statuses[i] = ok;
            }
        }
        return ok;
    }

    /// Our own forces have explained their failures already.
    [[nodiscard]] Status pass_on(Status status) const {
        if (step_.loading != nullptr) {
            return step_.loading->load == math_engine_batch_projectile_load_f64
                       ? status
                       : check_callback_status<"load">(status);
        }
        return step_.acceleration == math_engine_batch_projectile_acceleration_f64
                   ? status
                   : check_callback_status<"acceleration">(status);
    }

    void commit() {
        for (BodySet rest = live_; rest != 0;) {
            const Run run = first_run(rest);
            rest &= ~run.bodies();
            on_lanes(baseline_only(step_.range.flags), [&]<class L>() {
                commit_run<L>(workspace_, run.offset, run.count, step_.out, first_);
            });
            Status* const statuses = step_.statuses + first_ + run.offset;
            for (std::size_t i = 0; i < run.count; ++i) {
                statuses[i] = ok;
            }
        }
    }

    const Step& step_;
    Workspace& workspace_;
    std::size_t first_;
    std::size_t count_;
    BodySet live_;
    std::size_t failed_ = 0;
};

} // namespace

std::size_t take(const Step& step) {
    const std::size_t end = step.range.first + step.range.count;
    std::size_t failed = 0;
    if (step.interval.length == 0) {
        for (std::size_t i = step.range.first; i < end; ++i) {
            step.statuses[i] = stand_still(step, At{i});
            failed += step.statuses[i] != ok ? 1 : 0;
        }
        return failed;
    }

    for (Status& status : step.workspace.statuses) {
        status = ok;
    }
    Status ending = ok;
    for (std::size_t first = step.range.first; first < end; first += block_length) {
        BlockStep block(step, first, std::min(end - first, block_length));
        if (ending == ok) {
            ending = block.run();
        }
        if (ending != ok) {
            block.fail_each(~BodySet{}, [&](std::size_t /*body*/) { return ending; });
        }
        failed += block.failed();
    }
    return failed;
}

} // namespace math_engine::batch
