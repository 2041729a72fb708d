#include "verify/results/files.hpp"

#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <list>

namespace verify {
namespace {

namespace fs = std::filesystem;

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

/// A file beside its destination, under a name that was free. Unless it is moved there, it goes.
class Draft {
  public:
    explicit Draft(const OutputFile& file) : destination_(file.path) {
        std::FILE* stream = nullptr;
        for (pid_t number = getpid(); stream == nullptr; ++number) {
            path_ = destination_ + '.' + std::to_string(number) + ".part";
            stream = std::fopen(path_.c_str(), "wx");
            if (stream == nullptr && errno != EEXIST) {
                fail("write", destination_, std::strerror(errno));
            }
        }
        const std::string text = sealed(file.kind, file.text);
        const bool written = std::fwrite(text.data(), 1, text.size(), stream) == text.size();
        if (std::fclose(stream) != 0 || !written) {
            const std::string cause = std::strerror(errno);
            unlink(path_.c_str());
            fail("write", destination_, cause);
        }
    }
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;
    ~Draft() {
        if (!path_.empty()) {
            unlink(path_.c_str());
        }
    }

    void put_in_place() {
        fs::rename(path_, destination_);
        path_.clear();
    }

  private:
    std::string destination_;
    std::string path_;
};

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
        if (!fs::is_directory(directory)) {
            fail("read", directory, "it is not a directory");
        }
        for (const fs::directory_entry& entry : fs::directory_iterator(directory)) {
            if (entry.path().extension() != ".json") {
                continue;
            }
            if (!entry.is_regular_file()) { // Reading a pipe could wait for ever.
                fail("read", entry.path(), "it is not a regular file");
            }
            paths.push_back(entry.path());
        }
    }
    std::sort(paths.begin(), paths.end());
    return paths;
}

bool same_file(const std::string& path, const std::string& other) {
    std::error_code either_is_missing;
    return fs::equivalent(path, other, either_is_missing);
}

void prepare_output(const std::string& path, FileKind kind) {
    const fs::path directory = fs::absolute(path).parent_path();
    std::error_code error;
    fs::create_directories(directory, error);
    if (error || access(directory.c_str(), W_OK) != 0) {
        fail("write", path, error ? error.message() : std::strerror(errno));
    }
    const fs::file_status status = fs::symlink_status(path);
    if (fs::is_symlink(status)) {
        fail("write", path, "it is a symbolic link");
    }
    if (fs::exists(status) && !(fs::is_regular_file(status) && is_ours(kind, read_file(path)))) {
        fail("write", path,
             "something is there other than an unedited " + std::string(name_of(kind)) +
                 " of this program. Move it, or write elsewhere");
    }
}

void replace_files(const std::vector<OutputFile>& files) {
    for (const OutputFile& file : files) {
        prepare_output(file.path, file.kind);
    }
    const SignalsDeferred deferred;
    std::list<Draft> drafts(files.begin(), files.end());
    for (Draft& draft : drafts) {
        draft.put_in_place();
    }
}

} // namespace verify
