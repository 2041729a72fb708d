// The members of math_engine_ensemble_integrate_f64().
#pragma once

#include "verify/oracles/ensemble/ensemble.hpp"

#include <deque>
#include <optional>

namespace verify::ensemble {

class Bodies final : public Ensemble {
  public:
    using State = abi::State;
    using Result = math_engine_trajectory_result_f64_t;
    using Coefficients = math_engine_aerodynamic_coefficients_f64_t;

    struct Table {
        std::vector<double> airspeeds, spin_ratios;
        std::vector<Coefficients> entries;
        math_engine_aerodynamic_table_f64_t view{};
    };

    using Ensemble::Ensemble;

    Arithmetic arithmetic() const override { return Arithmetic::callers; }
    std::size_t workspace_count() const override {
        return MATH_ENGINE_ENSEMBLE_INTEGRATE_WORKSPACE_COUNT_F64;
    }
    Written blank() const override;
    std::uint64_t solve_alone(std::size_t member, Written& written) const override;
    Status solve_together(const Range& range, std::span<double> workspace, Written& written,
                          std::size_t* out_failed_count) const override;
    std::vector<double*> numbers_of(std::size_t member) override;
    std::string describe() const override;

    void stop_when(math_engine_stop_f64_fn function, void* user_data, std::uint32_t direction);
    void stop_at(const math_engine_plane_f64_t& plane, std::uint32_t direction);

    std::vector<State> initial;
    /// One of these two is empty. The other has a force for each member, or one that all share.
    std::vector<math_engine_projectile_f64_t> projectiles;
    std::vector<math_engine_rigid_body_f64_t> rigid_bodies;
    bool shares_force = false;
    std::deque<Table> tables;

    /// Its arrays are the next two.
    math_engine_trajectory_request_f64_t request = abi::versioned<decltype(request)>();
    std::vector<double> sample_times;
    std::vector<math_engine_stop_condition_f64_t> conditions;

    bool has_outputs = true, has_results = true;
    std::optional<std::size_t> event_capacity;
    bool keeps_event_states = false, counts_events = false;

  private:
    math_engine_trajectory_request_f64_t full_request() const;
    /// With a log, by math_engine_trajectory_record_f64().
    Status follow(std::size_t member, math_engine_trajectory_event_log_f64_t* log, State* samples,
                  State* state, Result* result) const;
    /// What a log with room for them all would count.
    std::size_t count_events(std::size_t member) const;

    std::deque<math_engine_plane_f64_t> planes_;
};

} // namespace verify::ensemble
