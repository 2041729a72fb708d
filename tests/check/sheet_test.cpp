#include "verify/check/sheet.hpp"

#include <gtest/gtest.h>

#include <sstream>

namespace {

using namespace verify::sheets;
using namespace std::string_literals;

/// Each row as "number: values", or its problem; then the fault that ended the reading, if any.
/// Notices come among them, in brackets, but for the list of ignored columns.
std::string read(const std::string& text) {
    std::istringstream stream(text);
    std::ostringstream seen;
    try {
        Sheet sheet(stream, schema_in_si_units({{"flow.x"}, {"mass_kg"}, {"tolerance", 7}}),
                    DecimalMark::unknown, [&](const std::string& notice) {
                        seen << (notice.starts_with("Ignoring") ? "" : '[' + notice + "]\n");
                    });
        while (const auto row = sheet.next()) {
            if (row->problem.empty()) {
                seen << row->number << ": " << row->values.at(0) << ' ' << row->values.at(1) << ' '
                     << row->values.at(2) << '\n';
            } else {
                seen << row->problem << '\n';
            }
        }
    } catch (const BadFile& fault) {
        seen << fault.what();
    }
    return seen.str();
}

std::string in_utf16(std::u16string_view text, bool big_endian) {
    std::string bytes;
    for (const char16_t unit : text) {
        bytes += static_cast<char>(big_endian ? unit >> 8 : unit);
        bytes += static_cast<char>(big_endian ? unit : unit >> 8);
    }
    return bytes;
}

TEST(Sheet, ReadsOneTableHoweverItWasSaved) {
    const std::u16string_view wide = u"\ufeffflow.x\tmass_kg\r\n\u22121,5\t2\r\n3\t4\r\n";
    for (const std::string& text :
         {"flow.x,mass_kg\n-1.5,2\n3,4"s,
          "\xef\xbb\xbf"
          "flow.x,mass_kg\r\n-1.5,2\r\n3,4\r\n\r\n"s,
          "flow.x,mass_kg\r-1.5,2\r3,4\r"s, "flow.x;mass_kg\n-1,5;2\n3;4\n;\n"s,
          "Mass Kg\t\tFLOW_X\n2\t\t-1.5\n4\t\t3\n"s,
          "flow.x , mass_kg,\n \"-1,5\" , \" 2\",\n3,4\n"s,
          "note,flow.x,mass_kg,tolerance\n\"a, \"\"b\"\"\nc\",-0x1.8p0,2,\n,3,4,7\n"s,
          "flow.x,mass_kg,\"note\r\n(free text)\"\r\n-1.5,2,a\r\n3,4,b\r\n"s,
          "\"flow\nx\";\"Mass\n(kg)\"\n-1,5;2\n3;4\n"s,
          "Flow \u2013 X,Mass \u03c1\u00a0/ kg\n-1.5,2\n3,4\n"s,
          "Flow\x96X,Mass\xa0kg\n-1.5,2\n3,4\n"s, in_utf16(wide, false), in_utf16(wide, true)}) {
        EXPECT_EQ(read(text), "2: -1.5 2 7\n3: 3 4 7\n") << text;
    }
}

TEST(Sheet, CountsRowsAsASpreadsheetDoes) {
    EXPECT_EQ(read("\"Trial 4, of mass_kg\n\nflow.x;mass_kg\n\n  \n1;2\n"), "6: 1 2 7\n");
}

TEST(Sheet, LetsALaterRowSettleTheDecimalMark) {
    EXPECT_EQ(read("flow.x;mass_kg\n1,250;2\n0,5;2\n"), "2: 1.25 2 7\n3: 0.5 2 7\n");
    EXPECT_EQ(read("flow.x,mass_kg\n1.250,2\n"), "2: 1.25 2 7\n");
    EXPECT_TRUE(read("flow.x;mass_kg\n1.250;2\n")
                    .starts_with("row 2, column A (flow.x): '1.250' is ambiguous"));
}

TEST(Sheet, NamesABadRowAndGoesOn) {
    EXPECT_EQ(read("flow.x,mass_kg,tolerance\n1,\x1b[2J,\n1,,\n1,5,2,\n1,2\n1,2,3\n"),
              "row 2, column B (mass_kg): '\\x1b[2J' is not a number\n"
              "row 3, column B (mass_kg) is empty\n"
              "row 4 has 4 cells under a header of 3; a number with a comma in it needs quotes\n"
              "row 5 has 2 cells under a header of 3\n"
              "6: 1 2 3\n");
}

TEST(Sheet, TakesAnInchMarkAsText) {
    EXPECT_EQ(read("flow.x,mass_kg,note\n1,2,5\" ball\n3,4,\"a\nb\"\n\"5\",6,7\" ball\n"),
              "2: 1 2 7\n3: 3 4 7\n4: 5 6 7\n");
}

TEST(Sheet, ReadsUtf16OfAnyLengthAndWithBrokenCharacters) {
    // Rows of an odd length put a block's end inside a surrogate pair, and between CR and LF.
    std::u16string text = u"\ufeffflow.x,mass_kg,note\r\n";
    std::string expected;
    for (int row = 2; row < 40'000; ++row) {
        text += u"\u22121,2,\U0001f3c0\r\n";
        expected += std::to_string(row) + ": -1 2 7\n";
    }
    EXPECT_TRUE(read(in_utf16(text, false)) == expected);
    EXPECT_EQ(read(in_utf16(u"\ufeffflow.x,mass_kg,note\n1,2,\xd83c\n", true)), "2: 1 2 7\n");
    EXPECT_EQ(read(in_utf16(u"\ufeffflow.x,mass_kg\n1,2", false) + '5'),
              "row 2, column B (mass_kg): '2\\xef\\xbf\\xbd' is not a number\n");
}

TEST(Sheet, RefusesAnotherUnitByName) {
    const std::pair<std::string, std::string> cases[] = {
        {"Mass (\u00b5kg)", "MICRO SIGN"},
        {"Mass (\xb5kg)", "MICRO SIGN"},
        {"Mass (\u03bc kg)", "GREEK SMALL LETTER MU"},
        {"Mass (kg\u00b2)", "SUPERSCRIPT TWO"},
        {"Mass (\u00bd kg)", "VULGAR FRACTION ONE HALF"},
        {"Mass (\u5343kg)", "CJK UNIFIED IDEOGRAPH-5343"},
        {"mass_kg (\u338e)", "SQUARE MG"},
        {"mass_kg^-", "HYPHEN-MINUS"},
        {"mass_kg,Tolerance (%)", "PERCENT SIGN"},
        {"mass_kg,Tolerance (\x89)", "PER MILLE SIGN"},
        {"mass_kg,Tolerance (\u00b0)", "DEGREE SIGN"},
        {"Mass flow,Mass (g)", "lacks mass_kg. Column C is headed 'Mass (g)'"}};
    for (const auto& [names, cause] : cases) {
        const std::string seen = read("flow.x," + names + "\n1,2\n");
        EXPECT_NE(seen.find(cause), seen.npos) << seen;
    }
    EXPECT_EQ(read("flow.x,mass_kg,Humidity (%)\n1,2,3\n"), "2: 1 2 7\n");
}

TEST(Sheet, ReadsEachTableByItsOwnHeader) {
    EXPECT_EQ(read("flow.x,mass_kg\n1.5,2\n\ntolerance,mass_kg,flow.x\n3,4,5\nx,4,5\n"),
              "2: 1.5 2 7\n[row 4 is another header, and the rows below are read by it]\n"
              "5: 5 4 3\nrow 6, column A (tolerance): 'x' is not a number\n");
    // Here the first row is still waiting for a decimal mark when the second header is met.
    EXPECT_EQ(read("flow.x,mass_kg\n1,2\n\xef\xbb\xbfmass_kg,flow.x\n3,4\n"),
              "[row 3 is another header, and the rows below are read by it]\n2: 1 2 7\n4: 4 3 7\n");
}

TEST(Sheet, StopsAtATableOfOtherColumns) {
    const std::string first = "flow.x,mass_kg\n1.5,2\n";
    EXPECT_EQ(read(first + "flow.x,weight\n3,4\n"),
              "2: 1.5 2 7\nthe header in row 3 lacks mass_kg");
    EXPECT_EQ(read(first + "\nheight,weight\n3,4\n"),
              "2: 1.5 2 7\nthe header in row 4 lacks flow.x, mass_kg");
    EXPECT_EQ(read(first + "n/a,n/a\n\nnan,inf\n"),
              "2: 1.5 2 7\nrow 3, column A (flow.x): 'n/a' is not a number\n5: nan inf 7\n");
}

TEST(Sheet, NoticesRowsInsideAQuotedCell) {
    const std::string notice = ": its quotes enclose 2 lines, which look like rows but are read as "
                               "one cell. Write a ditto mark as \"\"\"\"]\n";
    EXPECT_EQ(read("note,flow.x,mass_kg\n\",1,2\n\",3,4\n"),
              "[row 2, column A" + notice + "2: 3 4 7\n");
    EXPECT_EQ(read("flow.x\tnote\tmass_kg\n1\t\"\t2\n3\t\"\t4\n"),
              "[row 2, column B" + notice + "2: 1 4 7\n");
    EXPECT_EQ(read("flow.x,mass_kg,\"\n1,2,\"\n3,4,a\n"),
              "[row 1, column C" + notice + "2: 3 4 7\n");
}

TEST(Sheet, NamesWhatEndsTheReading) {
    const std::pair<std::string, std::string> cases[] = {
        {"", "the file is empty"},
        {"1,2\n", "no header"},
        {"Title\nflow.x,mass\n", "the header in row 2 lacks mass_kg"},
        {"flow.x,mass_kg,Flow X\n", "row 1, column A (flow.x) comes again in column C"},
        {"flow.x,mass_kg,note\n1,2,\"a\n3,4,\"b\"\n", "row 2, column C has a stray quote"},
        {"flow.x,mass_kg\n1,\"2\n", "row 2, column B opens a quote"},
        {"flow.x,mass_kg\n\"" + std::string(2 * longest_row, '\n') + '"',
         "row 2, column A opens a quote"},
        {std::string(2 * longest_row, 'x'), "line 1 is longer than 1 MiB"},
        {"f\0l\0"s, "line 1 holds a NUL byte"},
        {"PK\3\4", "this is a workbook"}};
    for (const auto& [text, message] : cases) {
        EXPECT_EQ(read(text).substr(0, message.size()), message);
    }
}

/// A header, and then the same row for ever.
class EndlessRows : public std::streambuf {
    int_type underflow() override {
        text_ = text_.empty() ? "x\n" : "1\n";
        setg(text_.data(), text_.data(), text_.data() + text_.size());
        return text_.front();
    }
    std::string text_;
};

TEST(Sheet, StreamsAFileWithNoEnd) {
    EndlessRows rows;
    std::istream stream(&rows);
    Sheet sheet(stream, schema_in_si_units({{"x"}}), DecimalMark::unknown, {});
    for (std::size_t number = 2; number < 5000; ++number) {
        ASSERT_EQ(sheet.next().value_or(Row{}).number, number);
    }
}

} // namespace
