// The results as a terminal, the manual and the accuracy report show them.
#pragma once

#include "bench/harness/measure.hpp"

namespace bench {

std::string as_line(const Result& result);
std::string as_markdown(const std::vector<Result>& results);
std::string as_evidence(const std::vector<Result>& results);

/// A page of the manual, split around the table that it marks as generated.
struct Page {
    explicit Page(const std::string& path); ///< Throws if it lacks the marks.
    std::string before, after;
};

/// All of the text, or on failure none of it.
void replace_file(const std::string& path, const std::string& text);

} // namespace bench
