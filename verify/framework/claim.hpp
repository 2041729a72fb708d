#pragma once

#include <string>

namespace verify {

enum class Evidence {
    sampled,
    exhaustive, ///< The cases are all that there are.
    proved, ///< A prover checks it too. Shown so only beside passing proofs of the same sources.
};

enum class Tier {
    contract, ///< The headers promise it, so every implementation must keep it.
    engine,   ///< Only ours promises it: its bits, heuristics, wording and costs.
};

struct Claim {
    std::string id{}; ///< Unique in its study; the report calls it "<study id>.<id>".
    std::string sentence{};
    Evidence evidence = Evidence::sampled;
    /// Search for its worst case, by nudging the inputs that came nearest to the limit. A nudge
    /// keeps signs, zeros and finiteness, and nothing else: the judge must cope with the rest.
    bool climb = false;
    Tier tier = Tier::contract;
};

/// Which claims are judged. Under `contract_only` a library may also lack functions.
enum class Tiers { both, contract_only };

inline bool includes(Tiers tiers, const Claim& claim) {
    return tiers == Tiers::both || claim.tier == Tier::contract;
}

} // namespace verify
