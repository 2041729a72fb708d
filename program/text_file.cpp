#include "program/text_file.hpp"

#include "program/text.hpp"

#include <fmt/core.h>

#ifdef _WIN32
#include <boost/nowide/convert.hpp>
#else
#include <unicode/ucnv.h>
#include <unicode/unistr.h>
#include <unicode/ustring.h>
#endif

#include <iterator>
#include <stdexcept>

namespace program {
namespace {

template <class Unit>
std::basic_string<Unit> read_units(const std::string& path, const char* mode, std::size_t most) {
    const File file = open_file(path, mode);
    check_io(file != nullptr, "read", path);
    std::basic_string<Unit> units;
    for (Unit block[1 << 16]; std::feof(file.get()) == 0;) {
        units.append(block, std::fread(block, sizeof(Unit), std::size(block), file.get()));
        check_io(std::ferror(file.get()) == 0, "read", path);
        if (units.size() > most) {
            throw std::runtime_error(
                fmt::format("{} is longer than the limit of {} MiB", path, most >> 20));
        }
    }
    return units;
}

#ifndef _WIN32
const char* encoding_of(const char* bytes, std::int32_t size) {
    UErrorCode status = U_ZERO_ERROR;
    if (const char* marked = ucnv_detectUnicodeSignature(bytes, size, nullptr, &status)) {
        return marked;
    }
    u_strFromUTF8(nullptr, 0, nullptr, bytes, size, &status);
    return status == U_INVALID_CHAR_FOUND ? "windows-1252" : "UTF-8";
}
#endif

} // namespace

std::string read_text(const std::string& path, std::size_t most_bytes) {
#ifdef _WIN32
    // In this mode the C library follows a byte-order mark, and gives UTF-16.
    return boost::nowide::narrow(read_units<wchar_t>(path, "rt, ccs=UTF-8", most_bytes));
#else
    const std::string bytes = read_units<char>(path, "rb", most_bytes);
    const auto size = static_cast<std::int32_t>(bytes.size());
    const icu::UnicodeString text(bytes.data(), size, encoding_of(bytes.data(), size));
    std::string in_utf8;
    return text.tempSubString(text[0] == u'\ufeff' ? 1 : 0).toUTF8String(in_utf8);
#endif
}

} // namespace program
