#pragma once

#include "verify/results/ownership.hpp"

#include <string>
#include <vector>

namespace verify {

// All of these throw std::runtime_error, naming the path and the cause.

/// Refuses a file above 256 MB: no report or engine comes near that.
std::string read_file(const std::string& path);

/// The paths of a directory's .json files, in order. A directory that does not exist has none.
std::vector<std::string> json_files_in(const std::string& directory);

bool same_file(const std::string& path, const std::string& other);

/// Creates the directory above `path`, and refuses if `path` could not be written or holds anything
/// but a file of this kind as this program wrote it.
void prepare_output(const std::string& path, FileKind kind);

struct OutputFile {
    std::string path;
    FileKind kind;
    std::string text;
};

/// Seals and writes each text. An interruption leaves all the old files, or all the new ones.
void replace_files(const std::vector<OutputFile>& files);

} // namespace verify
