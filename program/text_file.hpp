// A text file, as the platform's own library decodes it.
#pragma once

#include <cstddef>
#include <string>

namespace program {

/// In UTF-8 with no byte-order mark.
std::string read_text(const std::string& path, std::size_t most_bytes);

} // namespace program
