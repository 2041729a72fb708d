#pragma once

#include "verify/results/report.hpp"

namespace verify {

/// Asks an engine what it is, from a process of its own. Throws std::runtime_error if the file
/// cannot be loaded or is no engine.
EngineIdentity identify(const std::string& path, double timeout_seconds);

/// Whether the engine is of this version or a later one. One that does not say is held to all.
bool offers(const EngineIdentity& engine, Version version);

std::string processor_name();

} // namespace verify
