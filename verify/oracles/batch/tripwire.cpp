#include "verify/oracles/batch/tripwire.hpp"

#include <sys/mman.h>

#include <cerrno>
#include <system_error>

namespace verify::batch {
namespace {

constexpr std::size_t half = contract::GuardedPages::capacity / 2;

Tripwire* volatile armed = nullptr;

} // namespace

Tripwire::~Tripwire() {
    if (armed == this) {
        disarm();
    }
}

double* Tripwire::place() const {
    return reinterpret_cast<double*>(pages_.against(contract::Edge::end, half));
}

void Tripwire::arm(const std::int32_t& watched) {
    watched_ = &watched;
    tripped_ = false;
    armed = this;
    struct sigaction action {};
    action.sa_handler = trip;
    if (sigaction(SIGSEGV, &action, &earlier_) != 0 || mprotect(place(), half, PROT_NONE) != 0) {
        throw std::system_error(errno, std::generic_category(), "cannot set a tripwire");
    }
}

std::optional<std::int32_t> Tripwire::seen() const {
    return tripped_ ? std::optional<std::int32_t>(+seen_) : std::nullopt;
}

// A fault of any other cause comes again when this returns, and is then a crash.
void Tripwire::trip(int /*signal*/) {
    Tripwire& wire = *armed;
    wire.seen_ = *wire.watched_;
    wire.tripped_ = true;
    wire.disarm();
}

void Tripwire::disarm() {
    mprotect(place(), half, PROT_READ | PROT_WRITE);
    sigaction(SIGSEGV, &earlier_, nullptr);
    armed = nullptr;
}

} // namespace verify::batch
