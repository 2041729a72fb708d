#pragma once

#include "verify/results/report.hpp"

namespace verify {

/// Asks an engine what it is, from a process of its own. Throws std::runtime_error if the file
/// cannot be loaded or, where both tiers are judged, has no version function.
EngineIdentity identify(const std::string& path, double timeout_seconds, Tiers tiers = Tiers::both);

/// Whether the study is one of the engine's version.
bool offers(const EngineIdentity& engine, const Study& study, Tiers tiers);

std::string processor_name();

} // namespace verify
