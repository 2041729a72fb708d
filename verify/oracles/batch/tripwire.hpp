// Memory that notices its first use, and so tells in what order a call does its work.
#pragma once

#include "verify/oracles/contract/guarded.hpp"

#include <csignal>
#include <cstdint>
#include <optional>

namespace verify::batch {

/// One at a time in a process: it takes over the handler of SIGSEGV while it is armed.
class Tripwire {
  public:
    Tripwire() = default;
    ~Tripwire();

    /// The first double past the wire. Some thousands fit on either side.
    double* place() const;

    /// When anything past the wire is next touched, `watched` is read. The access then goes ahead.
    void arm(const std::int32_t& watched);

    /// What `watched` held, if the wire has been tripped.
    std::optional<std::int32_t> seen() const;

  private:
    static void trip(int signal);
    void disarm();

    contract::GuardedPages pages_;
    struct sigaction earlier_ {};
    const volatile std::int32_t* watched_ = nullptr;
    volatile std::int32_t seen_ = 0;
    volatile bool tripped_ = false;
};

} // namespace verify::batch
