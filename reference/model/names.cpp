#include "reference/model/names.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>
#include <utility>

namespace reference::model {
namespace {

constexpr std::size_t longest_shown = 48;

/// Levenshtein's, of the beginnings that a message would show.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    a = a.substr(0, longest_shown);
    b = b.substr(0, longest_shown);
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
            diagonal = std::exchange(row[j], std::min({replaced, row[j] + 1, row[j - 1] + 1}));
        }
    }
    return row.back();
}

} // namespace

bool Names::add(const std::string& name, std::size_t index) {
    const bool is_new = exact_.emplace(name, index).second;
    if (is_new) {
        by_lower_case_[lower_case(name)].push_back(name);
    }
    return is_new;
}

std::optional<std::size_t> Names::exactly(const std::string& name) const {
    const auto found = exact_.find(name);
    return found == exact_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<std::size_t> Names::find(const std::string& name) const {
    if (const auto exact = exactly(name)) {
        return exact;
    }
    const auto alike = by_lower_case_.find(lower_case(name));
    return alike == by_lower_case_.end() || alike->second.size() > 1 ? std::nullopt
                                                                     : exactly(alike->second[0]);
}

bool Names::is_ambiguous(const std::string& name) const {
    return !find(name) && by_lower_case_.contains(lower_case(name));
}

std::string Names::complaint(const std::string& name, std::string_view noun) const {
    const std::string key = lower_case(name);
    if (is_ambiguous(name)) {
        const std::vector<std::string>& alike = by_lower_case_.at(key);
        return quoted_name(name) + " could mean " + quoted_name(alike[0]) + " or " +
               quoted_name(alike[1]);
    }
    std::tuple<std::size_t, std::size_t, std::string_view> best{SIZE_MAX, 0, ""};
    for (const auto& [other, index] : exact_) {
        best = std::min(best, {edit_distance(key, lower_case(other)), index, other});
    }
    const std::string unknown = "unknown " + std::string(noun) + " " + quoted_name(name);
    return exact_.empty() ? unknown : unknown + "; the nearest is " + quoted_name(get<2>(best));
}

std::string lower_case(std::string text) {
    for (char& c : text) {
        c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    }
    return text;
}

std::string quoted_name(std::string_view name) {
    std::size_t shown = std::min(name.size(), longest_shown);
    while (shown > 0 && shown < name.size() && (name[shown] & 0xc0) == 0x80) {
        --shown; // Not within a character.
    }
    return '"' + std::string(name.substr(0, shown)) + (shown < name.size() ? "...\"" : "\"");
}

} // namespace reference::model
