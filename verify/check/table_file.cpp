#include "verify/check/table_file.hpp"

#include <cerrno>
#include <cstring>
#include <iostream>

namespace verify::sheets {

TableFile::TableFile(const std::string& path) : path_(path) {
    if (path != "-") {
        file_.open(path, std::ios::binary);
        file_.peek(); // A directory opens, and fails only here.
        if (file_.fail()) {
            throw std::runtime_error("cannot read " + path + ": " + std::strerror(errno));
        }
    }
    // A worker that exits would move back the offset of a file that C's stdin has read ahead in.
    std::ios::sync_with_stdio(false);
}

std::istream& TableFile::stream() {
    return path_ == "-" ? std::cin : file_;
}

Parameter decimal_parameter() {
    return {"--decimal", "The decimal mark, 'point' or 'comma', if the file leaves it open",
            Parameter::optional, "MARK"};
}

DecimalMark stated_mark(const Arguments& arguments) {
    if (!arguments.has("--decimal")) {
        return DecimalMark::unknown;
    }
    const std::string& mark = arguments.text("--decimal");
    if (mark != "point" && mark != "comma") {
        throw std::runtime_error("--decimal takes 'point' or 'comma'");
    }
    return mark == "point" ? DecimalMark::point : DecimalMark::comma;
}

void finish_output() {
    if (std::fflush(stdout) != 0) {
        throw std::runtime_error(std::string("cannot write the output: ") + std::strerror(errno));
    }
}

} // namespace verify::sheets
