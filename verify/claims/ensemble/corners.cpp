// What a member meets too seldom for the drawn cases to be sure of it.
#include "verify/claims/ensemble/studies.hpp"

namespace verify::ensemble::corners_claims {
namespace {

/// Enough to fill the lanes, since a few members may be solved one at a time.
constexpr std::size_t member_count = 11;

struct Corner {
    const char* text;
    double first_step, longest_step;
    /// Of the first state, for the members in turn.
    std::vector<double> starts;
};

std::span<const Corner> corners() {
    static const Corner all[] = {
        // A step so much shorter than the series' unit of time that it has no length.
        {"x' = 0\n@ total=1", 1e300, 1e-300, {1, 0, -2}},
        // A pole, up to which the steps shrink until the series are given up.
        {"x' = x^2\n@ total=2", 0, 2, {1, 0.25, 3}},
        // A stop at the least fraction of the first step, and within rounding of its end.
        {"x' = 1\nstop zero: x\n@ total=1", 1, 1, {-DBL_TRUE_MIN, -1e-320, -1, 0x1p-53 - 1, -0.5}},
        {"x' = 1e30\nstop zero: x\n@ total=1", 1, 1, {-1e-300, -1e-295, -1e30}}};
    return all;
}

void judge_corner(const Engine& engine, const Input& in, Findings& findings) {
    const Corner& corner = corners()[static_cast<std::size_t>(in[0]) % corners().size()];
    Models models(engine, member_count, corner.text);
    models.items = {0};
    for (std::size_t member = 0; member < member_count; ++member) {
        models.values.push_back(corner.starts[member % corner.starts.size()]);
    }
    models.options.first_step = corner.first_step;
    models.options.longest_step = corner.longest_step;
    models.context.max_evaluations = 2000;
    judge(models, 0, findings);
}

void add_studies(std::vector<Study>& studies) {
    const std::uint64_t count = corners().size();
    studies.push_back({.id = "ensemble.models.corners",
                       .subject = subject,
                       .claims = general_claims(),
                       .cases = {count, count, count},
                       .judge = judge_corner,
                       .since = since});
}

const Registration registration(add_studies);

} // namespace
} // namespace verify::ensemble::corners_claims
