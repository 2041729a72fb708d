#include "program/text.hpp"

#include <boost/nowide/utf/convert.hpp>
#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <stdexcept>
#include <system_error>

#ifdef _WIN32
#include <boost/nowide/convert.hpp>
#include <fcntl.h>
#include <io.h>
#endif

namespace program {
namespace {

template <class To, class From>
std::basic_string<To> converted(std::basic_string_view<From> text) {
    return boost::nowide::utf::convert_string<To>(text.data(), text.data() + text.size());
}

} // namespace

File open_file(const std::string& path, const char* mode) {
#ifdef _WIN32
    return File(_wfopen(boost::nowide::widen(path).c_str(), boost::nowide::widen(mode).c_str()));
#else
    return File(std::fopen(path.c_str(), mode));
#endif
}

void check_io(bool succeeded, std::string_view action, std::string_view object) {
    if (!succeeded) {
        throw std::runtime_error(
            fmt::format("cannot {} {}: {}", action, object, std::strerror(errno)));
    }
}

std::string printable(std::string_view text) {
    std::u32string shown = converted<char32_t>(text);
    for (char32_t& c : shown) {
        if (c < 0x20 || (c >= 0x7f && c < 0xa0) || c == 0xfffe || c == 0xffff) {
            c = c == U'\t' ? U' ' : U'\ufffd';
        }
    }
    return converted<char, char32_t>(shown);
}

std::string characters(std::string_view text, std::size_t first, std::size_t count) {
    const std::u32string all = converted<char32_t>(text);
    return converted<char>(std::u32string_view(all).substr(std::min(first, all.size()), count));
}

// Unlike fwrite, fmt::print gives a Windows console the characters, whatever its code page.

void write_out(std::string_view text) try {
    fmt::print(stdout, "{}", text);
} catch (const std::system_error& error) {
    throw std::system_error(error.code(), "cannot write the output");
}

void flush_out() {
    check_io(std::fflush(stdout) == 0 && std::ferror(stdout) == 0, "write", "the output");
}

void write_error(std::string_view text) noexcept try {
    fmt::print(stderr, "{}", text);
} catch (const std::exception&) {
    return;
}

void use_binary_output() {
#ifdef _WIN32
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
#endif
}

} // namespace program
