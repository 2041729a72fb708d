// Small helps for writing scripts.
#pragma once

#include <string>

namespace verify::proofs {

/// A hexadecimal literal, which Gappa and Sollya read exactly; in parentheses if negative.
std::string exact(double value);

/// Both throw on failure.
std::string read_file(const std::string& path);
void write_file(const std::string& path, const std::string& text);

} // namespace verify::proofs
