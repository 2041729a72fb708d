#include "verify/proofs/driver/text.hpp"

#include <cmath>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace verify::proofs {

std::string exact(double value) {
    std::ostringstream text;
    text << std::hexfloat << value;
    return std::signbit(value) ? "(" + text.str() + ")" : text.str();
}

std::string read_file(const std::string& path) {
    const std::ifstream file(path);
    if (!file) {
        throw std::runtime_error("cannot read " + path);
    }
    std::ostringstream text;
    text << file.rdbuf();
    return text.str();
}

void write_file(const std::string& path, const std::string& text) {
    std::ofstream file(path);
    if (!(file << text << std::flush)) {
        throw std::runtime_error("cannot write " + path);
    }
}

} // namespace verify::proofs
