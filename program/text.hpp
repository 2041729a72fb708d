// Text on its way in from a file, and out to a file or a terminal.
#pragma once

#include <cstdio>
#include <memory>
#include <string>
#include <string_view>

namespace program {

struct FileCloser {
    void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, FileCloser>;

/// The path is in UTF-8, on Windows too. Null if it fails.
File open_file(const std::string& path, const char* mode);

/// Throws "cannot `action`", with the system's reason, unless `succeeded`.
void check_io(bool succeeded, std::string_view action, std::string_view object);

/// Valid UTF-8 with as many characters, none of which controls a terminal or is barred from XML.
std::string printable(std::string_view text);

/// The characters from `first`, counted from 0, and at most `count` of them.
std::string characters(std::string_view text, std::size_t first, std::size_t count);

/// To the standard output. Both throw if that fails.
void write_out(std::string_view text);
void flush_out();

/// To the standard error, where a failure has nowhere to be told.
void write_error(std::string_view text) noexcept;

/// Stops Windows from putting a carriage return before each line feed.
void use_binary_output();

} // namespace program
