#pragma once

#include "verify/framework/findings.hpp"

namespace verify {

/// A claim that only our engine keeps.
inline Claim engine_claim(std::string id, std::string sentence) {
    return {.id = std::move(id), .sentence = std::move(sentence), .tier = Tier::engine};
}

/// Reports all that an oracle checks under one claim.
class Pooled final : public Findings {
  public:
    Pooled(Findings& findings, std::string_view claim) : findings_(findings), claim_(claim) {}

    void result_bytes(const void* bytes, std::size_t size) override {
        findings_.result_bytes(bytes, size);
    }
    bool explaining() const override { return findings_.explaining(); }
    void note(std::string_view text) override { findings_.note(text); }

  private:
    void record(const Check& check) override { findings_.holds(claim_, check.passed, check.what); }
    void record_missing(std::string_view /*claim*/, const char* /*function*/) override {}

    Findings& findings_;
    std::string_view claim_;
};

} // namespace verify
