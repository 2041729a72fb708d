// A header's numbers as they are written, before the compiler rounds them.
#pragma once

#include <gmpxx.h>

#include <string>
#include <vector>

namespace verify::proofs {

using Row = std::vector<mpq_class>;
using Matrix = std::vector<Row>;

/// The initialiser of `double name[...]`, whose elements are decimals or quotients of two. A flat
/// array gives one row. Short rows end in zeros, as they do in C++. Throws on anything else.
Matrix read_literals(const std::string& source, const std::string& name, std::size_t columns);

bool is_nearest(double value, const mpq_class& exact);

} // namespace verify::proofs
