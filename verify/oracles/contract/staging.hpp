// Lays a call's arguments out in memory, each against a guard page, and makes the call.
#pragma once

#include "verify/oracles/contract/call.hpp"
#include "verify/oracles/contract/guarded.hpp"

namespace verify::contract {

/// Whether the count of an argument promises more than it gets.
bool is_overstated(const Call& call, const Argument& argument);

/// The bytes that an argument gets: as its count says, or as a `struct_size` that is too small.
std::size_t size_in_memory(const Call& call, const Argument& argument);

/// A thread stages one call at a time. The two edges differ in their garbage too, and in the
/// failure that comes before the call.
class Staging {
  public:
    Staging(Call call, Edge edge);

    /// The call as the engine will find it: garbage, overlaps and all.
    const Call& before() const { return call_; }

    Outcome run(const Engine& engine, bool with_traps);

    /// After run(): whether the last error message is still that of the earlier failure.
    bool kept_message(const Outcome& outcome) const { return outcome.message == earlier_message_; }

  private:
    void write(std::size_t argument);
    void read_into(Call& call) const;

    Call call_;
    Edge edge_;
    std::vector<std::byte*> places_;
    std::string earlier_message_;
};

} // namespace verify::contract
