#include "verify/check/text.hpp"

#include <fmt/core.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <cctype>
#include <utility>

namespace verify::sheets {
namespace {

constexpr std::size_t block_size = 1 << 13;

void require_success(UErrorCode status) {
    if (U_FAILURE(status)) {
        throw BadFile(fmt::format("cannot decode the text ({}); save the file as CSV in UTF-8",
                                  u_errorName(status)));
    }
}

} // namespace

Text::Text(std::istream& stream) : bytes_(*stream.rdbuf()) {
    const std::string block = read_block();
    if (block.starts_with("PK\3\4") || block.starts_with("\xd0\xcf\x11\xe0")) {
        throw BadFile("this is a workbook or an archive, not text; save the sheet as CSV");
    }
    UErrorCode status = U_ZERO_ERROR;
    std::int32_t mark_size = 0;
    const char* name = ucnv_detectUnicodeSignature(
        block.data(), static_cast<std::int32_t>(block.size()), &mark_size, &status);
    if (name != nullptr && name != std::string_view("UTF-8")) {
        encoding_.adoptInstead(ucnv_open(name, &status));
    }
    require_success(status);
    append(std::string_view(block).substr(static_cast<std::size_t>(mark_size)));
}

std::string Text::read_block() {
    std::string block(block_size, '\0');
    block.resize(static_cast<std::size_t>(bytes_.sgetn(block.data(), block_size)));
    ended_ = block.size() < block_size;
    return block;
}

/// What is no character, such as half of one at the end, becomes U+FFFD, which no number holds.
std::string Text::decode(std::string_view block) {
    std::u16string units(2 * block_size, u'\0');
    char16_t* end = units.data();
    const char* next = block.data();
    UErrorCode status = U_ZERO_ERROR;
    ucnv_toUnicode(encoding_.getAlias(), &end, end + units.size(), &next, next + block.size(),
                   nullptr, static_cast<UBool>(ended_), &status);
    require_success(status);
    std::string text;
    return icu::UnicodeString(units.data(), static_cast<std::int32_t>(end - units.data()))
        .toUTF8String(text);
}

void Text::append(std::string_view block) {
    held_.erase(0, std::exchange(start_, 0));
    for (const char c : encoding_.isValid() ? decode(block) : std::string(block)) {
        if (std::exchange(last_, c) != '\r' || c != '\n') {
            held_ += c == '\r' ? '\n' : c;
        }
    }
    if (ended_ && last_ != '\n' && last_ != '\r') {
        held_ += '\n';
    }
}

std::string_view Text::line_at(std::size_t offset) {
    for (;; append(read_block())) {
        const std::string_view unread = std::string_view(held_).substr(start_);
        const std::size_t end = unread.find('\n', offset);
        const std::string_view line = unread.substr(offset, end - offset);
        if (const bool nul = line.find('\0') != line.npos; nul || line.size() > longest_row) {
            const auto passed = std::count(unread.begin(), unread.begin() + offset, '\n');
            throw BadFile(fmt::format(
                "line {} {}", lines_skipped_ + static_cast<std::size_t>(passed) + 1,
                nul ? "holds a NUL byte; save the file as CSV in UTF-8" : "is longer than 1 MiB"));
        }
        if (end != unread.npos || ended_) {
            return unread.substr(offset, line.size() + 1);
        }
    }
}

void Text::skip(std::size_t size) {
    const std::string_view skipped = std::string_view(held_).substr(start_, size);
    lines_skipped_ += static_cast<std::size_t>(std::count(skipped.begin(), skipped.end(), '\n'));
    start_ += size;
}

std::string in_quotes(std::string_view text) {
    constexpr std::size_t longest = 40;
    std::string shown = "'";
    for (const char c : text.substr(0, longest)) {
        const auto byte = static_cast<unsigned char>(c);
        shown += std::isprint(byte) != 0 ? std::string(1, c) : fmt::format("\\x{:02x}", byte);
    }
    return shown + (text.size() > longest ? "...'" : "'");
}

} // namespace verify::sheets
