// What `check` prints: a table with a line for each output, messages, and totals for each mode.
#pragma once

#include "verify/oracles/motion/query.hpp"

namespace verify::sheets {

class ModeTotals {
  public:
    void add(std::size_t row, const Examination& examination);
    void add_unanswered() { ++violations_; }
    void add(const ModeTotals& later);
    [[nodiscard]] std::string line(const Mode& mode) const;

  private:
    struct Worst {
        double value = 0;
        std::size_t row = 0;

        void keep(const Worst& later) { *this = later.value > value ? later : *this; }
    };

    std::size_t answered_ = 0;
    std::size_t refused_ = 0;
    std::size_t violations_ = 0;
    Worst ulps_;
    Worst share_of_bound_;
};

enum class Topic { notice, unreadable, refusal, violation, no_answer };
inline constexpr std::size_t topic_count = static_cast<std::size_t>(Topic::no_answer) + 1;

/// All that is to be printed about some consecutive rows.
struct Ledger {
    std::string table{};
    std::vector<std::pair<Topic, std::string>> messages{};
    std::array<ModeTotals, query_modes.size()> totals{};

    /// For the way from the process that called the engine to the one that prints.
    [[nodiscard]] std::string to_bytes() const;
    static Ledger from_bytes(std::string_view bytes);
};

inline constexpr std::string_view table_header =
    "row,mode,status,output,value,exact,error,bound,contract\n";

/// A call that returned no numbers gets one line, with its status.
std::string table_lines(std::size_t row, const Mode& mode, const Examination& examination);

/// For a call that did not return.
std::string unanswered_line(std::size_t row, const Mode& mode);

} // namespace verify::sheets
