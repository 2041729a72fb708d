// A motion query as the verifier sees it: how to ask it, and how to judge what comes back.
// The sweep, the properties, the fuzzers, `replay` and `check` all judge through `examine`.
#pragma once

#include "verify/oracles/motion/caller.hpp"
#include "verify/oracles/motion/verdict.hpp"

#include <bitset>
#include <functional>

namespace verify {

/// A question in a frame that varies with the values, and is never 0.
Question question_about(std::span<const double> values, std::uint32_t mode);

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

struct Query {
    std::string id{};
    std::string title{};
    std::uint32_t model = 0; ///< What a result has as its `model_id`, or its `kind`.
    /// Adds the failures that are not one field outside its range. It sees invalid values too.
    void (*predict)(const Question&, Outcomes&) = nullptr;
    /// Judges a success, on valid values.
    void (*judge)(const Question&, const Answer&, Verdict&) = nullptr;
    /// The rules that apply beside `status`, `untouched` and `environment`.
    std::vector<Rule> rules{Rule::bound, Rule::tight,  Rule::last_place,  Rule::residual,
                            Rule::flags, Rule::labels, Rule::exact_fields};

    // The rest is filled in by `described`.
    std::vector<Field> fields{};
    bool takes_context = true;
    std::function<Answer(const Engine&, const Question&, Placement)> ask{};
    std::shared_ptr<const abi::Layout> result{};
};

/// Completes a query from the description of its function. `example` is for its required fields.
Query described(Query query, std::string_view function, const std::vector<double>& example);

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

/// The failures that the values earn by lying outside the ranges of the query's fields.
Outcomes outcomes_by_range(std::span<const Field> fields, std::span<const double> values);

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
