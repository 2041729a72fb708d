#pragma once

#include <map>
#include <string>
#include <vector>

namespace verify {

// All of these throw std::runtime_error, naming the path and the cause.

/// Refuses a file above 256 MB: no report or engine comes near that.
std::string read_file(const std::string& path);

/// The paths of a directory's .json files, in order. A directory that does not exist has none.
std::vector<std::string> json_files_in(const std::string& directory);

bool same_file(const std::string& path, const std::string& other);

/// Creates the directory above `path`, and refuses if `path` could not be written or holds a file
/// that this program did not write.
void prepare_output(const std::string& path);

/// Writes each text to its path. An interruption leaves all the old files, or all the new ones.
void replace_files(const std::map<std::string, std::string>& texts);

} // namespace verify
