#include "verify/runner/recorder.hpp"

#include "verify/framework/hash.hpp"
#include "verify/framework/token.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace verify {
namespace {

/// Builds the key's string only when the entry is new.
template <class Map>
typename Map::mapped_type& entry(Map& map, std::string_view key) {
    const auto found = map.find(key);
    return found != map.end() ? found->second : map[std::string(key)];
}

} // namespace

Recorder::Recorder(const Study& study, const Engine& engine, Tiers tiers, Heartbeat& heartbeat)
    : study_(study), engine_(engine), tiers_(tiers), heartbeat_(heartbeat),
      tally_(empty_tally(study.claims)), last_seen_(study.claims.size()) {}

void Recorder::sample(const Input& input, std::uint64_t case_index) {
    sampling_ = true;
    case_index_ = case_index;
    input_hash_ = result_hash_ = hash_of(input);
    const std::size_t exhibits = tally_.plots.size() + tally_.rows.size();
    if (judge(input)) {
        ++tally_.cases;
        tally_.inputs += input_hash_;
        tally_.results += result_hash_;
    }
    if (tally_.plots.size() + tally_.rows.size() != exhibits) {
        settle_exhibits(tally_);
    }
}

void Recorder::probe(const Input& input) {
    sampling_ = false;
    judge(input);
    ++tally_.searched;
}

Tally Recorder::conclusion() const {
    Tally tally = tally_;
    std::erase_if(tally.claims,
                  [&](const ClaimTally& claim) { return !includes(tiers_, claim.claim); });
    merge(tally.functions, engine_.functions_used());
    return tally;
}

bool Recorder::judge(const Input& input) {
    ++serial_;
    input_ = &input;
    heartbeat_.begin(input);
    try {
        study_.judge(engine_, input, *this);
        return true;
    } catch (const MissingFunction& missing) {
        if (tiers_ == Tiers::both) {
            throw;
        }
        bool reached_any = false;
        for (std::size_t claim = 0; claim < last_seen_.size(); ++claim) {
            if (last_seen_[claim].reached == serial_) {
                reached_any = true;
            } else {
                note_missing(claim, missing.function());
            }
        }
        return reached_any;
    }
}

void Recorder::note_missing(std::size_t claim, std::string_view function) {
    Functions& lacks = tally_.claims[claim].lacks;
    if (sampling_ && std::find(lacks.begin(), lacks.end(), function) == lacks.end()) {
        merge(lacks, {std::string(function)});
    }
}

void Recorder::record_missing(std::string_view claim, const char* function) {
    if (tiers_ == Tiers::both) {
        throw MissingFunction(function);
    }
    note_missing(claim_index(claim), function);
}

bool Recorder::judges(std::string_view claim) const {
    return tiers_ == Tiers::both || includes(tiers_, study_.claims[claim_index(claim)]);
}

/// Judges tend to check claims in the order of their declaration, so the search resumes.
std::size_t Recorder::claim_index(std::string_view id) const {
    const std::size_t count = study_.claims.size();
    for (std::size_t tried = 0; tried < count; ++tried) {
        if (study_.claims[last_claim_].id == id) {
            return last_claim_;
        }
        last_claim_ = last_claim_ + 1 == count ? 0 : last_claim_ + 1;
    }
    throw std::logic_error("the study checks '" + std::string(id) + "' without declaring it");
}

void Recorder::record(const Check& check) {
    const std::size_t index = claim_index(check.claim);
    ClaimTally& claim = tally_.claims[index];
    if (!includes(tiers_, claim.claim)) {
        return;
    }
    if (sampling_) {
        claim.cases += std::exchange(last_seen_[index].reached, serial_) != serial_ ? 1U : 0U;
        claim.sampled_load = std::max(claim.sampled_load, check.load);
    }
    if (!check.passed) {
        claim.violations += std::exchange(last_seen_[index].violated, serial_) != serial_ ? 1U : 0U;
        saw_violation_ = true;
    }
    const auto measurement =
        check.measured
            ? std::optional(Measurement{check.value, check.limit, check.load, check.minimum})
            : std::nullopt;
    if (!claim.worst || severity(check.passed, measurement) > severity(*claim.worst)) {
        // Beside a plain pass, `what` would read as a fault that did not happen.
        const std::string_view what = check.passed && !check.measured ? "" : check.what;
        claim.worst = {check.passed, measurement, std::string(what), encode({study_.id, *input_})};
    }
}

void Recorder::result_bytes(const void* bytes, std::size_t size) {
    result_hash_ = hash_bytes(result_hash_, bytes, size);
}

void Recorder::bound(std::string_view subject, double error, double bound, double magnitude) {
    if (sampling_ && magnitude > 0 && std::isfinite(magnitude)) {
        const int bound_bin = relative_bins.bin(bound, magnitude);
        const int error_bin = relative_bins.bin(error, magnitude);
        // A violation, however slight, must land on the wrong side of the chart's line.
        const int shown_bin = error <= bound ? error_bin : std::max(error_bin, bound_bin + 1);
        ++entry(tally_.accuracy, subject).bounds[{shown_bin, bound_bin}];
    }
}

void Recorder::ulps(std::string_view subject, std::string_view region, double ulps) {
    if (sampling_) {
        Spread& spread = entry(entry(tally_.accuracy, subject).regions, region);
        ++spread.ulps[ulp_bins.bin(ulps)];
        spread.worst = std::max(spread.worst, std::isnan(ulps) ? HUGE_VAL : ulps);
    }
}

void Recorder::figure(const Figure& figure) {
    if (sampling_) {
        merge(tally_.figures, {figure, input_hash_});
    }
}

void Recorder::plot(const Chart& chart, const Series& series) {
    if (sampling_) {
        tally_.plots.push_back({case_index_, chart, series});
    }
}

void Recorder::row(const Table& table, const std::vector<std::string>& cells) {
    if (sampling_) {
        tally_.rows.push_back({case_index_, table, cells});
    }
}

} // namespace verify
