#pragma once

// How the verifier knows its own files from a user's, which may quote or extend one of them.

#include <string>
#include <string_view>

namespace verify {

enum class FileKind { report, baseline, html, markdown, junit, chart };

std::string_view name_of(FileKind kind);

/// The text as it is stored. JSON vouches for itself; every other kind gets a last line with a
/// hash of the rest.
std::string sealed(FileKind kind, std::string text);

/// Whether the text is a file of this kind as the verifier wrote it. One of release 1.0 has no
/// seal, and is known by how it begins and ends.
bool is_ours(FileKind kind, const std::string& text);

} // namespace verify
