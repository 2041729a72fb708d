#include "verify/report/regressions.hpp"

#include "verify/report/wording.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace verify {
namespace {

template <class Map>
const typename Map::mapped_type* find(const Map& map, const std::string& key) {
    const auto found = map.find(key);
    return found == map.end() ? nullptr : &found->second;
}

/// Compares one study's two tallies.
class StudyComparison {
  public:
    StudyComparison(const StudyResult& before, const StudyResult& after, const Tolerance& tolerance,
                    Differences& differences)
        : id_(after.id), before_(before.tally), after_(after.tally), tolerance_(tolerance),
          differences_(differences), same_inputs_(before_.inputs == after_.inputs) {}

    void run() {
        ++differences_.studies;
        compare_bits();
        for (const auto& [subject, accuracy] : before_.accuracy) {
            const Accuracy* now = find(after_.accuracy, subject);
            compare_accuracy(subject, accuracy, now != nullptr ? *now : Accuracy{});
        }
        for (const auto& [name, figure] : before_.figures) {
            const FigureTally* now = find(after_.figures, name);
            if (now != nullptr && now->inputs == figure.inputs) {
                compare_figure(figure.figure, now->figure);
            } else {
                lost(name);
            }
        }
    }

  private:
    void regress(const std::string& what) { differences_.regressions.push_back(id_ + ": " + what); }

    void lost(const std::string& what) {
        differences_.notes.push_back(
            fmt::format("{}: {} is not measured on the same cases in both", id_, what));
    }

    void compare_bits() {
        differences_.on_same_inputs += same_inputs_ ? 1 : 0;
        if (same_inputs_ && before_.results == after_.results) {
            ++differences_.with_same_bits;
        } else if (tolerance_.same_bits && same_inputs_) {
            regress("results changed");
        } else if (tolerance_.same_bits) {
            throw std::runtime_error(id_ + " had other inputs in the two runs; to compare bits, "
                                           "use one verifier, profile and seed");
        }
    }

    void compare_accuracy(const std::string& subject, const Accuracy& old, const Accuracy& now) {
        compare_spreads(subject + ", bounds", "of the quantity", bounds_of(old.bounds),
                        bounds_of(now.bounds), relative_bins.zero());
        for (const auto& [region, spread] : old.regions) {
            const Spread* current = find(now.regions, region);
            // Up to half an ulp a result is correctly rounded. Whether its error is 0 or merely
            // tiny depends on the reference's last digit, and so on the verifier's release.
            compare_spreads(fmt::format("{}, {} errors", subject, region), "ulp", spread.ulps,
                            current != nullptr ? current->ulps : Histogram{}, ulp_bins.lowest);
        }
    }

    /// A one-sided Kolmogorov-Smirnov test, since a worst case moves with the seed and the count
    /// and a distribution does not. Chance passes the allowance about once in 1e7 comparisons.
    void compare_spreads(const std::string& what, std::string_view unit, const Histogram& old,
                         const Histogram& now, int least_bin) {
        if (old.empty() || now.empty()) {
            return old.empty() ? void() : lost(what);
        }
        ++differences_.spreads;
        // The outputs of one case are not independent samples.
        const auto weight = [](const Histogram& histogram, const Tally& tally) {
            return 1 / static_cast<double>(std::min(total(histogram), tally.cases));
        };
        const double chance =
            same_inputs_ ? 0 : 2.84 * std::sqrt(weight(old, before_) + weight(now, after_));
        const auto growth = [&](int bin) { return share_above(now, bin) - share_above(old, bin); };
        int worst = least_bin;
        for (const auto& [bin, count] : old) {
            worst = bin > least_bin && growth(bin) > growth(worst) ? bin : worst;
        }
        if (growth(worst) > tolerance_.margin + chance) {
            regress(fmt::format(
                "{}: {} are above {} {}, up from {}", what, percent(share_above(now, worst)),
                worst == relative_bins.zero() ? "0" : rounded(std::ldexp(1.0, worst)), unit,
                percent(share_above(old, worst))));
        }
    }

    void compare_figure(const Figure& old, const Figure& now) {
        if (now.better == Better::neither) {
            return;
        }
        ++differences_.figures;
        const double loss = (now.value - old.value) * (now.better == Better::lower ? 1 : -1);
        if (loss > std::max(tolerance_.margin * std::abs(old.value), now.noise) ||
            (std::isnan(now.value) && !std::isnan(old.value))) {
            regress(fmt::format("{} went from {:.6g} to {:.6g}{}{}", now.name, old.value, now.value,
                                now.unit.empty() ? "" : " ", now.unit));
        }
    }

    const std::string& id_;
    const Tally& before_;
    const Tally& after_;
    const Tolerance& tolerance_;
    Differences& differences_;
    bool same_inputs_;
};

bool was_measured(const StudyResult& study) {
    return study.tally.cases > 0;
}

/// Between two partial libraries, a function that has gone is a regression. Against a whole one,
/// it is what --contract-only allows.
void compare_functions(const Report& before, const Report& after, Differences& differences) {
    std::set<std::string> called;
    for (const StudyResult& study : before.studies) {
        called.insert(study.tally.functions.begin(), study.tally.functions.end());
    }
    for (const std::string& function : not_implemented(after)) {
        if (before.settings.tiers == Tiers::both) {
            differences.notes.push_back(function + ": not implemented");
        } else if (called.contains(function)) {
            differences.regressions.push_back(function + ": no longer implemented");
        }
    }
}

} // namespace

Differences compare(const Report& before, const Report& after, const Tolerance& tolerance) {
    if (tolerance.same_bits && before.settings.tiers != after.settings.tiers) {
        throw std::runtime_error("only one of the runs had --contract-only; to compare bits, "
                                 "judge the same tiers");
    }
    Differences differences;
    compare_functions(before, after, differences);
    std::map<std::string, const StudyResult*> studies;
    for (const StudyResult& study : after.studies) {
        studies[study.id] = &study;
    }
    for (const Failure& failure : failures_of(after)) {
        differences.regressions.push_back(failure.id + ": " + failure.reason);
    }
    for (const StudyResult& old : before.studies) {
        if (!was_measured(old)) {
            continue;
        }
        const StudyResult* now = studies[old.id];
        if (now != nullptr && was_measured(*now)) {
            StudyComparison(old, *now, tolerance, differences).run();
        } else if (now != nullptr && !now->in_this_version) {
            // Any other change of version leaves behind the old one's recorded bits, and no more.
            const std::optional<Version> version = version_of(after.engine);
            const std::optional<Version> earlier = version_of(before.engine);
            const bool downgraded = version && (!earlier || *version < *earlier);
            (downgraded ? differences.regressions : differences.notes)
                .push_back(old.id + ": no longer in the engine's version");
        } else if (tolerance.same_bits && now == nullptr) {
            throw std::runtime_error(old.id + " is not in the new report; to compare bits, run "
                                              "the same studies");
        } else {
            differences.notes.push_back(old.id + ": has no cases in the new report");
        }
    }
    if (differences.studies == 0 && differences.regressions.empty()) {
        throw std::runtime_error("the two reports have no study in common");
    }
    return differences;
}

Report baseline_of(Report report) {
    report.evidence.clear();
    for (StudyResult& study : report.studies) {
        study.fields.clear();
        study.tally.claims.clear();
        study.tally.plots.clear();
        study.tally.rows.clear();
        for (auto& [subject, accuracy] : study.tally.accuracy) {
            Cloud without_errors;
            for (const auto& [bin, count] : bounds_of(accuracy.bounds)) {
                without_errors[{relative_bins.zero(), bin}] = count;
            }
            accuracy.bounds = without_errors;
        }
    }
    return report;
}

} // namespace verify
