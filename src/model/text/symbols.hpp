// Finds a definition by its name: the exact spelling first, and else the one that differs in case.
#pragma once

#include "model/text/syntax.hpp"

#include <algorithm>
#include <bit>

namespace math_engine::model {

/// Names meet only within a scope. A function's arguments have one of their own, its index.
namespace scopes {

inline constexpr std::uint32_t values = nowhere;
inline constexpr std::uint32_t functions = nowhere - 1;
inline constexpr std::uint32_t outputs = nowhere - 2;
inline constexpr std::uint32_t events = nowhere - 3;

} // namespace scopes

struct Match {
    std::uint32_t definition = nowhere;
    std::uint32_t rival = nowhere; ///< Another that matches as well.
};

/// A hash table with linear probing, which holds a name once for each way of spelling.
class Symbols {
  public:
    Status allocate(std::span<const Definition> definitions, Arena& arena) {
        definitions_ = definitions;
        // An output is in two scopes, so that makes at most four entries for each.
        size_ = std::bit_ceil(5 * definitions.size());
        MATH_ENGINE_TRY(arena.take(size_, entries_));
        std::fill_n(entries_, size_, Entry{});
        return ok;
    }

    /// Returns the definition that has this name already, or `nowhere` once it is added.
    std::uint32_t add(std::uint32_t scope, std::uint32_t definition) {
        const Name& name = definitions_[definition].name;
        Entry& exact = entry(scope, name, Spelling::exact);
        if (exact.match.definition != nowhere) {
            return exact.match.definition;
        }
        exact = {{definition}, scope, Spelling::exact};
        Entry& loose = entry(scope, name, Spelling::any_case);
        if (loose.match.definition == nowhere) {
            loose = {{definition}, scope, Spelling::any_case};
        } else {
            loose.match.rival = definition;
        }
        return nowhere;
    }

    [[nodiscard]] Match find(std::uint32_t scope, const Name& name, Spelling spelling) const {
        return entry(scope, name, spelling).match;
    }

  private:
    struct Entry {
        Match match;
        std::uint32_t scope = 0;
        Spelling spelling{};
    };

    /// The name's own, or the empty one that it would take.
    [[nodiscard]] Entry& entry(std::uint32_t scope, const Name& name, Spelling spelling) const {
        constexpr std::uint64_t multiplier = 0x9e3779b97f4a7c15;
        std::uint64_t hash = (2 * std::uint64_t{scope} + (spelling == Spelling::exact ? 1 : 0));
        for_each_letter(name, spelling, [&](unsigned char letter) {
            hash = std::rotl(hash * multiplier, 29) ^ letter;
        });
        for (auto place = static_cast<std::size_t>(hash * multiplier >> 32);; ++place) {
            Entry& found = entries_[place & (size_ - 1)];
            if (found.match.definition == nowhere ||
                (found.scope == scope && found.spelling == spelling &&
                 same(definitions_[found.match.definition].name, name, spelling))) {
                return found;
            }
        }
    }

    std::span<const Definition> definitions_;
    Entry* entries_ = nullptr;
    std::size_t size_ = 0;
};

} // namespace math_engine::model
