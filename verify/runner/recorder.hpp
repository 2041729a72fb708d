#pragma once

#include "verify/results/tally.hpp"
#include "verify/runner/worker.hpp"

namespace verify {

/// Judges inputs of one study, and tallies what the judge finds.
class Recorder final : public Findings {
  public:
    Recorder(const Study& study, const Engine& engine, Tiers tiers, Heartbeat& heartbeat);

    void sample(const Input& input, std::uint64_t case_index);

    /// Judges an input of the worst-case search. It can give a worst case or a violation, but it
    /// stays out of the counts, hashes and charts, which describe the generator's cases.
    void probe(const Input& input);

    /// With every claim of the study, in its order.
    const Tally& tally() const { return tally_; }
    /// With the claims of the judged tiers alone.
    Tally conclusion() const;
    bool saw_violation() const { return saw_violation_; }

  private:
    /// False if a missing function ended the case before any claim was reached.
    bool judge(const Input& input);
    std::size_t claim_index(std::string_view id) const;
    void note_missing(std::size_t claim, std::string_view function);

    void record(const Check& check) override;
    void record_missing(std::string_view claim, const char* function) override;
    bool judges(std::string_view claim) const override;
    void result_bytes(const void* bytes, std::size_t size) override;
    void bound(std::string_view subject, double error, double bound, double magnitude) override;
    void ulps(std::string_view subject, std::string_view region, double ulps) override;
    void figure(const Figure& figure) override;
    void plot(const Chart& chart, const Series& series) override;
    void row(const Table& table, const std::vector<std::string>& cells) override;

    /// The last input that reached a claim, and that violated it, so that each counts once.
    struct LastSeen {
        std::uint64_t reached = 0;
        std::uint64_t violated = 0;
    };

    const Study& study_;
    const Engine& engine_;
    Tiers tiers_;
    Heartbeat& heartbeat_;
    Tally tally_;
    std::vector<LastSeen> last_seen_;
    mutable std::size_t last_claim_ = 0;
    bool saw_violation_ = false;

    const Input* input_ = nullptr;
    bool sampling_ = false;
    std::uint64_t serial_ = 0;
    std::uint64_t case_index_ = 0;
    std::uint64_t input_hash_ = 0;
    std::uint64_t result_hash_ = 0;
};

} // namespace verify
