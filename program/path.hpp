// File names are held in UTF-8. On Windows, std::filesystem would take a char for the code page's.
#pragma once

#include <filesystem>
#include <string>

namespace program {

inline std::filesystem::path path_of(const std::string& name) {
    return std::u8string(name.begin(), name.end());
}

inline std::string name_of(const std::filesystem::path& path) {
    const std::u8string name = path.u8string();
    return {name.begin(), name.end()};
}

} // namespace program
