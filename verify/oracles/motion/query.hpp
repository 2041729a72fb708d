// A motion query as the verifier sees it: how to ask it, and how to judge what comes back.
// The sweep, the properties, the fuzzers, `replay` and `check` all judge through `examine`.
#pragma once

#include "math_engine/math_engine_motion.h"
#include "verify/framework/engine.hpp"
#include "verify/inputs/arguments.hpp"
#include "verify/oracles/motion/verdict.hpp"

#include <bitset>

namespace verify {

enum class Domain {
    finite,
    non_negative,
    positive,
    below_one,      ///< [0, 1)
    unit_tolerance, ///< [2^-50, 0.5]
};

bool admits(Domain domain, double value);

/// "positive", to follow "must be".
std::string_view describe(Domain domain);

struct Field {
    std::string name{};
    Domain domain = Domain::finite;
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

/// A question in a frame that varies with the values, and is never 0.
Question question_about(std::span<const double> values, std::uint32_t mode);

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
    template <class Output>
    void store(const Output& output) {
        static_assert(sizeof(Output) <= sizeof bytes);
        std::memcpy(bytes.data(), &output, sizeof output);
    }
};

/// "OVERFLOW". The verifier has names of its own, since the engine's are on trial.
std::string_view name_of_status(math_engine_status_t status);

/// The statuses that the contract allows a call. With several faults, any of theirs will do.
class Outcomes {
  public:
    void may_fail(math_engine_status_t status) { allowed_.set(static_cast<std::size_t>(-status)); }
    void must_fail(math_engine_status_t status) {
        may_fail(status);
        allowed_.reset(0);
    }
    [[nodiscard]] bool allows(math_engine_status_t status) const {
        return status <= 0 && status > -16 && allowed_.test(static_cast<std::size_t>(-status));
    }

  private:
    std::bitset<16> allowed_ = 1;
};

enum class Placement { apart, inside_result };

struct Query {
    std::string id{};
    std::string title{};
    std::vector<Field> fields{};
    /// The rules that apply beside `status`, `untouched` and `environment`.
    std::vector<Rule> rules{};
    bool takes_context = true;

    Answer (*ask)(const Engine&, const Question&, Placement) = nullptr;
    /// Adds the failures that are not one field outside its domain. It sees invalid values too.
    void (*predict)(const Question&, Outcomes&) = nullptr;
    /// Judges a success, on valid values.
    void (*judge)(const Question&, const Answer&, Verdict&) = nullptr;
};

Query linear_query();
Query relative_query();
Query aerodynamic_query();
Query spin_decay_query();
Query legacy_scale_query();
Query spring_query();
Query avoidance_query();
Query encirclement_query();
Query normalize_query();

const std::vector<Query>& all_queries();

/// Throws std::runtime_error, with the ids that there are.
const Query& find_query(std::string_view id);

struct Mode {
    std::uint32_t value;
    std::string_view id, title;
};

inline constexpr std::array query_modes{
    Mode{MATH_ENGINE_MODE_GAME_FAST, "game_fast", "GAME_FAST"},
    Mode{MATH_ENGINE_MODE_PC_PRECISION, "pc_precision", "PC_PRECISION"},
    Mode{MATH_ENGINE_MODE_FULL, "full", "FULL"}};

/// All three, or just one for a query that takes no context and so has none.
std::span<const Mode> modes_of(const Query& query);

/// "motion.linear.full.subnormal"
std::string study_id(const Query& query, const Mode& mode, std::string_view region);

enum class Detail {
    verdict, ///< Every decision is certain, and errors are known to a small fraction of an ulp.
    digits,  ///< Exact values and errors are also good for printing.
};

inline constexpr int printed_digits = 25;

/// The failures that the values earn by lying outside the domains of the query's fields.
Outcomes outcomes_by_domain(std::span<const Field> fields, std::span<const double> values);

/// Judges an answer, wherever it came from.
Verdict judge(const Query& query, const Question& question, const Answer& answer,
              Detail detail = Detail::verdict);

struct Examination {
    Answer answer;
    Verdict verdict;
};

/// Asks the engine and judges it. It then asks again with the input inside the result, and under
/// one unusual floating-point setting (all of them, for `Detail::digits`), and expects the same
/// bits.
Examination examine(const Query& query, const Engine& engine, const Question& question,
                    Detail detail = Detail::verdict);

} // namespace verify
