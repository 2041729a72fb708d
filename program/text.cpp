#include "program/text.hpp"

#include <fmt/core.h>
#include <unicode/uchar.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>
#include <unicode/ustring.h>

#include <cerrno>
#include <cstring>
#include <stdexcept>

namespace program {
namespace {

const char* encoding_of(const char* bytes, std::int32_t size) {
    UErrorCode status = U_ZERO_ERROR;
    if (const char* marked = ucnv_detectUnicodeSignature(bytes, size, nullptr, &status)) {
        return marked;
    }
    u_strFromUTF8(nullptr, 0, nullptr, bytes, size, &status);
    return status == U_INVALID_CHAR_FOUND ? "windows-1252" : "UTF-8";
}

std::string in_utf8(const icu::UnicodeString& text) {
    std::string bytes;
    return text.toUTF8String(bytes);
}

} // namespace

void check_io(bool succeeded, std::string_view action, std::string_view object) {
    if (!succeeded) {
        throw std::runtime_error(
            fmt::format("cannot {} {}: {}", action, object, std::strerror(errno)));
    }
}

std::string read_text(const std::string& path, std::size_t most_bytes) {
    const File file(std::fopen(path.c_str(), "rb"));
    check_io(file != nullptr, "read", path);
    std::string bytes;
    for (char block[1 << 16]; std::feof(file.get()) == 0;) {
        bytes.append(block, std::fread(block, 1, sizeof block, file.get()));
        check_io(std::ferror(file.get()) == 0, "read", path);
        if (bytes.size() > most_bytes) {
            throw std::runtime_error(
                fmt::format("{} is longer than the limit of {} MiB", path, most_bytes >> 20));
        }
    }
    const auto size = static_cast<std::int32_t>(bytes.size());
    const icu::UnicodeString text(bytes.data(), size, encoding_of(bytes.data(), size));
    return in_utf8(text.tempSubString(text[0] == u'\ufeff' ? 1 : 0));
}

std::string printable(std::string_view text) {
    icu::UnicodeString units = icu::UnicodeString::fromUTF8(text);
    for (std::int32_t i = 0; i < units.length(); ++i) {
        if (u_charType(units[i]) == U_CONTROL_CHAR || units[i] >= 0xfffe) {
            units.setCharAt(i, units[i] == u'\t' ? u' ' : u'\ufffd');
        }
    }
    return in_utf8(units);
}

std::string characters(std::string_view text, std::size_t first, std::size_t count) {
    const auto units = icu::UnicodeString::fromUTF8(text);
    const std::int32_t start = units.moveIndex32(0, static_cast<std::int32_t>(first));
    const std::int32_t end = units.moveIndex32(start, static_cast<std::int32_t>(count));
    return in_utf8(units.tempSubStringBetween(start, end));
}

void write_out(std::string_view text) {
    check_io(std::fwrite(text.data(), 1, text.size(), stdout) == text.size(), "write",
             "the output");
}

void flush_out() {
    check_io(std::fflush(stdout) == 0 && std::ferror(stdout) == 0, "write", "the output");
}

} // namespace program
