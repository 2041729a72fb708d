// The rule by which a name is matched: its exact spelling, and else the one name that differs from
// it only in the case of the letters A to Z.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace reference::model {

class Names {
  public:
    /// False, and no change, if that spelling is there already.
    bool add(const std::string& name, std::size_t index);

    std::optional<std::size_t> exactly(const std::string& name) const;
    std::optional<std::size_t> find(const std::string& name) const;
    /// Whether several names differ from it in case alone, and none is spelled as it is.
    bool is_ambiguous(const std::string& name) const;

    /// Why find() finds nothing, with the nearest name. `noun` is what was looked for.
    std::string complaint(const std::string& name, std::string_view noun) const;

  private:
    std::unordered_map<std::string, std::size_t> exact_;
    std::unordered_map<std::string, std::vector<std::string>> by_lower_case_;
};

std::string lower_case(std::string text);

/// In quotes, and cut short if it is long.
std::string quoted_name(std::string_view name);

} // namespace reference::model
