#include "verify/oracles/batch/judge.hpp"

#include "verify/oracles/batch/scripted_force.hpp"
#include "verify/oracles/batch/storage.hpp"
#include "verify/oracles/float_settings.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <optional>

namespace verify::batch {
namespace {

/// Runs `call` in a setting, or in the default one for NULL. Says whether it was left in force.
template <class Call>
bool in_setting(const FloatSetting* setting, Call call) {
    if (setting == nullptr) {
        call();
        return true;
    }
    const ScopedFloatSetting scope(*setting);
    call();
    return scope.still_in_force();
}

/// Steps and forces compute in the setting. Under directed rounding -(a b) and (-a) b differ, and
/// compilers take either for the other, so there they promise no bits.
const FloatSetting* draw_setting(Random& random, const Function& function) {
    const FloatSetting& setting =
        unusual_float_settings[random.below(unusual_float_settings.size())];
    return function.kind == Kind::query || setting.rounding == FE_TONEAREST ? &setting : nullptr;
}

/// What the single call makes of each body.
struct Expected {
    std::vector<Status> statuses;
    std::vector<double> outputs; ///< Body after body.
    std::vector<std::string> messages;
    std::vector<std::uint64_t> trails;
};

Expected run_singly(const Function& function, const Population& population,
                    const FloatSetting* setting) {
    Common common = population.common;
    const std::size_t count = common.range.count;
    const std::size_t size = numbers_of(function.outputs).size();
    Expected expected{std::vector<Status>(count), std::vector<double>(count * size), {}, {}};
    in_setting(setting, [&] {
        for (std::size_t body = 0; body < count; ++body) {
            expected.statuses[body] =
                function.single(common, body, &population.numbers[body * common.shared.size()],
                                &expected.outputs[body * size]);
            if (expected.statuses[body] != ok) {
                expected.messages.push_back(last_message(common.engine));
            }
        }
    });
    expected.trails = common.script.trails;
    return expected;
}

/// One batch call: its storage, and the comparison of what that holds afterwards.
class Run {
  public:
    Run(const Function& function, const Population& population, std::uint32_t flags, Random& random)
        : function_(function), population_(population), common_(population.common),
          count_(common_.range.count), storage_(random.bits()),
          inputs_(numbers_of(function.inputs)), outputs_(numbers_of(function.outputs)) {
        common_.range.flags = flags;
        for (std::size_t i = 0; i < inputs_.size(); ++i) {
            to_.inputs.push_back(population.given[i] ? place(sizeof(double)) : nullptr);
            for (std::size_t body = 0; population.given[i] && body < count_; ++body) {
                std::memcpy(element(to_.inputs[i], body), &input(i, body), sizeof(double));
            }
        }
        const double in_place_share = random.pick(std::array{0.0, 0.5, 1.0});
        const double wanted_share = random.pick(std::array{0.0, 0.7, 1.0, 1.0});
        for (std::size_t i = 0; i < outputs_.size(); ++i) {
            const bool wanted = !outputs_[i].optional || random.chance(wanted_share);
            if (i < function.in_place && random.chance(in_place_share)) {
                to_.outputs.push_back(to_.inputs[i]);
            } else {
                to_.outputs.push_back(wanted ? place(width_of(outputs_[i])) : nullptr);
            }
        }
        to_.statuses = static_cast<Status*>(place(sizeof(Status)));
        to_.failed_count = reinterpret_cast<std::size_t*>(storage_.place(1, sizeof(std::size_t)));
        if (function.kind == Kind::step) {
            to_.workspace_count = abi::batch_workspace_count;
            to_.workspace =
                reinterpret_cast<double*>(storage_.place(to_.workspace_count, sizeof(double)));
        }
    }

    /// Has the force or the cancel callback end the step at some point, if it lasts that long.
    void plan_ending(Random& random) {
        common_.context.cancel = scripted_cancel;
        common_.context.cancel_user_data = &common_;
        Script& script = common_.script;
        (random.chance(0.5) ? script.stop_at : script.cancel_at) =
            1 + random.below(1 + count_ / 40);
        script.stop_status = random.pick(std::array<Status, 3>{1, -1, -1001});
    }

    void judge(const Expected& expected, const FloatSetting* setting, Findings& findings) {
        const std::string earlier = contract::fail_on_purpose(common_.engine, 1);
        Status status = ok;
        const bool kept = in_setting(setting, [&] { status = function_.batch(common_, to_); });
        const std::string message = last_message(common_.engine);
        if (!findings.holds("statuses", status == ok, message)) {
            return;
        }
        findings.holds("same_bits", kept, "the floating-point settings were changed");
        findings.holds("storage", storage_.margins_intact(), "a write beside an array");

        std::size_t failed = 0;
        for (std::size_t body = 0; body < count_; ++body) {
            failed += status_of(body) != ok ? 1U : 0U;
            if (!judge_body(body, expected, findings) && findings.explaining()) {
                findings.note("body " + std::to_string(body) + " with range.flags " +
                              std::to_string(common_.range.flags) + " has status " +
                              std::to_string(status_of(body)) + ", and alone " +
                              std::to_string(expected.statuses[body]));
            }
        }
        findings.holds("statuses", function_.kind == Kind::force || *to_.failed_count == failed,
                       "out_failed_count");
        if (common_.engine.has(contract::message_function)) {
            findings.holds("statuses", (failed == 0) == (message == earlier),
                           "the last error message");
        }
        findings.holds("wording",
                       failed == 0 || common_.script.ending != ok ||
                           std::ranges::count(expected.messages, message) != 0,
                       message);
        if (function_.is_scripted()) {
            judge_callbacks(expected, findings);
        }
    }

  private:
    /// An array of the range's bodies, as the pointer to its element 0.
    void* place(std::size_t width) {
        return storage_.place(count_, width) - common_.range.first * width;
    }

    std::byte* element(void* array, std::size_t body, std::size_t width = sizeof(double)) const {
        return static_cast<std::byte*>(array) + (common_.range.first + body) * width;
    }

    const double& input(std::size_t number, std::size_t body) const {
        return population_.numbers[body * inputs_.size() + number];
    }

    Status status_of(std::size_t body) const { return to_.statuses[common_.range.first + body]; }

    bool is_in_place(std::size_t number) const {
        return number < function_.in_place && to_.outputs[number] == to_.inputs[number];
    }

    bool holds_bits(void* array, std::size_t body, std::uint64_t bits, std::size_t width) const {
        static_assert(std::endian::native == std::endian::little);
        return array == nullptr || std::memcmp(element(array, body, width), &bits, width) == 0;
    }

    bool judge_body(std::size_t body, const Expected& expected, Findings& findings) const {
        const Script& script = common_.script;
        const Status status = status_of(body);
        const bool as_alone = status == expected.statuses[body];
        const bool cut_off = script.ending != ok && body >= script.settled_until;
        if (!(cut_off ? status == script.ending || (as_alone && status != ok) : as_alone)) {
            return findings.holds("statuses", false, "a body's status");
        }
        for (std::size_t i = 0; i < inputs_.size(); ++i) {
            if (!(is_in_place(i) && status == ok) &&
                !holds_bits(to_.inputs[i], body, std::bit_cast<std::uint64_t>(input(i, body)), 8)) {
                return findings.holds("storage", false, inputs_[i].name);
            }
        }
        for (std::size_t i = 0; i < outputs_.size(); ++i) {
            const std::size_t width = width_of(outputs_[i]);
            const double value = expected.outputs[body * outputs_.size() + i];
            const auto bits = width == sizeof value ? std::bit_cast<std::uint64_t>(value)
                                                    : static_cast<std::uint64_t>(value);
            constexpr auto garbage = 0x0101010101010101U * static_cast<unsigned>(Storage::garbage);
            if (status == ok && !holds_bits(to_.outputs[i], body, bits, width)) {
                return findings.holds("same_bits", false, outputs_[i].name);
            }
            if (status != ok && !is_in_place(i) &&
                !holds_bits(to_.outputs[i], body, garbage, width)) {
                return findings.holds("kept", false, outputs_[i].name);
            }
        }
        return status == ok || findings.holds("kept", true);
    }

    void judge_callbacks(const Expected& expected, Findings& findings) const {
        const Script& script = common_.script;
        findings.holds("callbacks", script.complaint == nullptr,
                       script.complaint == nullptr ? "" : script.complaint);
        const auto whole =
            static_cast<std::ptrdiff_t>(script.ending == ok ? count_ : script.settled_until);
        findings.holds("callbacks",
                       std::equal(script.trails.begin(), script.trails.begin() + whole,
                                  expected.trails.begin()),
                       "the times and states that the force was shown");
    }

    const Function& function_;
    const Population& population_;
    Common common_;
    std::size_t count_;
    Storage storage_;
    std::vector<Field> inputs_;
    std::vector<Field> outputs_;
    Pointers to_{};
};

} // namespace

std::vector<Claim> claims_of(const Function& function) {
    std::vector<Claim> claims{
        {"same_bits",
         "Each body's outputs are the single call's bit for bit, on the widest path "
         "and the baseline, for any count and alignment, in place or not. That holds under "
         "flush-to-zero too, and for a query in any rounding mode; the settings are left as "
         "found."},
        {"statuses", "Each body has the single call's status whatever its neighbours do; the "
                     "failures are counted, and only a failure changes the last error message."},
        engine_claim(
            "wording",
            "After a batch, the last error message is the single call's for a body that failed."),
        {"kept", "A body that fails keeps its outputs."},
        {"storage", "No input is changed, and nothing outside the range is touched: the arrays lie "
                    "against guard pages."}};
    if (function.is_scripted()) {
        claims.push_back({"callbacks",
                          "The force is shown the times and states that the single step shows it, "
                          "and no others. When it or the cancel callback ends the step, finished "
                          "bodies stand and the rest fail."});
    }
    return claims;
}

void judge(const Engine& engine, const Function& function, const Scenario& scenario,
           Findings& findings) {
    const Population population = populate(engine, function, scenario);
    Random random(~scenario.seed);
    const FloatSetting* const setting =
        !scenario.plain && random.chance(0.2) ? draw_setting(random, function) : nullptr;
    const Expected expected =
        run_singly(function, population, function.kind == Kind::query ? nullptr : setting);
    for (const std::uint32_t flags : {0U, std::uint32_t{MATH_ENGINE_BATCH_FLAG_BASELINE}}) {
        Run run(function, population, flags, random);
        if (function.is_scripted() && !scenario.plain && random.chance(0.25)) {
            run.plan_ending(random);
        }
        run.judge(expected, setting, findings);
    }
    // Steps in other settings need not give the same bits on every processor.
    if (setting == nullptr || function.kind == Kind::query) {
        findings.result_bytes(expected.statuses.data(), expected.statuses.size() * sizeof(Status));
        findings.result_bytes(expected.outputs.data(), expected.outputs.size() * sizeof(double));
    }
}

} // namespace verify::batch
