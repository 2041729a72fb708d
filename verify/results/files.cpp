#include "verify/results/files.hpp"

#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <fstream>

namespace verify {
namespace {

namespace fs = std::filesystem;

/// Every file that we write has this near its start.
constexpr std::string_view signature = "math-engine-verify";
constexpr std::size_t signature_reach = 512;

[[noreturn]] void fail(const char* action, const std::string& path, const std::string& cause) {
    throw std::runtime_error(std::string("cannot ") + action + ' ' + path + ": " + cause);
}

/// Holds back Ctrl-C and the like until the files are in place.
class SignalsDeferred {
  public:
    SignalsDeferred() {
        sigset_t all;
        sigfillset(&all);
        sigprocmask(SIG_BLOCK, &all, &previous_);
    }
    ~SignalsDeferred() { sigprocmask(SIG_SETMASK, &previous_, nullptr); }

  private:
    sigset_t previous_{};
};

std::string draft_of(const std::string& path) {
    return path + '.' + std::to_string(getpid()) + ".part";
}

} // namespace

std::string read_file(const std::string& path) {
    constexpr std::size_t largest = std::size_t{256} << 20;
    std::ifstream file(path, std::ios::binary);
    std::string text;
    std::vector<char> buffer(std::size_t{1} << 16);
    while (file && text.size() <= largest) {
        file.read(buffer.data(), static_cast<std::streamsize>(buffer.size()));
        text.append(buffer.data(), static_cast<std::size_t>(file.gcount()));
    }
    if (!file.eof()) {
        fail("read", path, file ? "it is larger than 256 MB" : std::strerror(errno));
    }
    return text;
}

std::vector<std::string> json_files_in(const std::string& directory) {
    std::vector<std::string> paths;
    if (fs::exists(directory)) {
        for (const fs::directory_entry& entry : fs::directory_iterator(directory)) {
            if (entry.path().extension() == ".json") {
                paths.push_back(entry.path());
            }
        }
    }
    std::sort(paths.begin(), paths.end());
    return paths;
}

bool same_file(const std::string& path, const std::string& other) {
    std::error_code either_is_missing;
    return fs::equivalent(path, other, either_is_missing);
}

void prepare_output(const std::string& path) {
    const fs::path directory = fs::absolute(path).parent_path();
    std::error_code error;
    fs::create_directories(directory, error);
    if (error || access(directory.c_str(), W_OK) != 0) {
        fail("write", path, error ? error.message() : std::strerror(errno));
    }
    if (fs::exists(path) &&
        (!fs::is_regular_file(path) || read_file(path).find(signature) > signature_reach)) {
        fail("write", path, "something is there that this program did not write");
    }
}

void replace_files(const std::map<std::string, std::string>& texts) {
    for (const auto& [path, text] : texts) {
        prepare_output(path);
    }
    const SignalsDeferred deferred;
    for (const auto& [path, text] : texts) {
        std::ofstream draft(draft_of(path), std::ios::binary);
        draft << text;
        draft.close();
        if (!draft) {
            const std::string cause = std::strerror(errno);
            for (const auto& abandoned : texts) {
                unlink(draft_of(abandoned.first).c_str());
            }
            fail("write", path, cause);
        }
    }
    for (const auto& [path, text] : texts) {
        fs::rename(draft_of(path), path);
    }
}

} // namespace verify
