// Puts rows to the engine in a child process, so that a crash, a hang or an exit costs one row.
#pragma once

#include "verify/check/ledger.hpp"
#include "verify/check/sheet.hpp"

namespace verify::sheets {

class RowJudge {
  public:
    struct Settings {
        std::string engine;
        bool engine_given; ///< Whether a replay must name it.
        double timeout_seconds;
        bool with_table;
    };

    /// Throws std::runtime_error if the engine cannot be loaded.
    RowJudge(const Query& query, Settings settings);

    /// Delivers ledgers that cover the rows in order. Throws if the engine lacks the function.
    void judge(std::span<const Row> rows, const std::function<void(const Ledger&)>& deliver) const;

  private:
    void enter(const Row& row, const Engine& engine, const std::function<void(std::size_t)>& begin,
               Ledger& ledger) const;
    [[nodiscard]] Ledger unanswered(const Row& row, std::size_t mode_index,
                                    const std::string& cause) const;
    [[nodiscard]] std::string with_replay(const Row& row, const Mode& mode,
                                          const std::string& lines) const;
    [[nodiscard]] std::string refusal(const Row& row, const Engine& engine) const;

    const Query& query_;
    Settings settings_;
};

} // namespace verify::sheets
