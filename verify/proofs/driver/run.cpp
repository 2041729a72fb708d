#include "verify/proofs/driver/run.hpp"

#include "verify/proofs/driver/answer.hpp"
#include "verify/proofs/driver/text.hpp"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstring>
#include <iostream>
#include <map>
#include <sstream>
#include <system_error>

namespace verify::proofs {
namespace {

struct Role {
    Check Obligation::*check;
    const char* name;
    Answer expected;
    const char* if_opposite;
};

constexpr Role roles[] = {
    {&Obligation::proof, "proof", Answer::yes, "does not hold"},
    {&Obligation::twin, "twin", Answer::no, "holds, though it was weakened"},
    {&Obligation::hypotheses, "hypotheses", Answer::yes, "cannot be met"},
};

struct Job {
    std::size_t obligation;
    const Role* role;
    std::string stem;
};

constexpr int cannot_execute = 127;

/// The last word is the script's path.
std::vector<std::string> command(Prover prover, const std::string& stem) {
    switch (prover) {
    case Prover::gappa:
        return {"gappa", stem + ".gappa"};
    case Prover::sollya:
        return {"sollya", stem + ".sollya"};
    default:
        return {"z3", stem + ".smt2"};
    }
}

void answer_natively(const Check& check) {
    std::stringstream remarks;
    const bool holds = check.function(remarks);
    for (std::string line; std::getline(remarks, line);) {
        std::cout << "# " << line << '\n';
    }
    std::cout << std::boolalpha << holds << std::endl;
}

void execute(const Check& check, const std::string& stem) {
    std::vector<std::string> words = command(check.prover, stem);
    write_file(words.back(), check.script);
    std::vector<char*> arguments;
    arguments.reserve(words.size() + 1);
    for (std::string& word : words) {
        arguments.push_back(word.data());
    }
    arguments.push_back(nullptr);
    execvp(arguments[0], arguments.data());
    std::perror(arguments[0]);
    _exit(cannot_execute);
}

pid_t start(const Check& check, const std::string& stem, unsigned cpu_seconds) {
    const int log = open((stem + ".log").c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    std::fflush(nullptr);
    const pid_t child = log < 0 ? -1 : fork();
    if (child < 0) {
        throw std::system_error(errno, std::generic_category(), "cannot start " + stem);
    }
    if (child > 0) {
        close(log);
        return child;
    }
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    dup2(log, STDOUT_FILENO);
    dup2(log, STDERR_FILENO);
    const rlimit limit{cpu_seconds, cpu_seconds};
    setrlimit(RLIMIT_CPU, &limit);
    alarm(10 * cpu_seconds);
    try {
        check.prover == Prover::native ? answer_natively(check) : execute(check, stem);
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        _exit(1);
    }
    _exit(0);
}

/// Empty if the job gave the answer that its role expects.
std::string find_fault(const Job& job, Prover prover, int status) {
    if (WIFSIGNALED(status)) {
        const int signal = WTERMSIG(status);
        return signal == SIGKILL || signal == SIGALRM ? "ran out of time, or was killed"
                                                      : std::string("died: ") + strsignal(signal);
    }
    if (WEXITSTATUS(status) == cannot_execute) {
        return "needs a prover that is not installed";
    }
    const Answer answer = read_answer(prover, WEXITSTATUS(status), read_file(job.stem + ".log"));
    if (answer == Answer::none) {
        return "gave a warning, an error or no answer";
    }
    return answer == job.role->expected ? "" : job.role->if_opposite;
}

double seconds(timeval time) {
    return static_cast<double>(time.tv_sec) + 1e-6 * static_cast<double>(time.tv_usec);
}

} // namespace

void run(const std::vector<Obligation>& obligations, const RunOptions& options,
         const std::function<void(const Obligation&, const Outcome&)>& finished) {
    std::vector<Outcome> outcomes(obligations.size());
    std::vector<std::size_t> checks_left(obligations.size(), std::size(roles));
    std::map<pid_t, Job> running;

    const auto collect_one = [&] {
        int status = 0;
        rusage usage{};
        const auto ended = running.extract(wait4(-1, &status, 0, &usage));
        if (ended.empty()) {
            throw std::runtime_error("lost track of a prover");
        }
        const Job& job = ended.mapped();
        const Obligation& obligation = obligations[job.obligation];
        Outcome& outcome = outcomes[job.obligation];
        outcome.cpu_seconds += seconds(usage.ru_utime) + seconds(usage.ru_stime);
        const std::string fault = find_fault(job, (obligation.*job.role->check).prover, status);
        if (!fault.empty()) {
            outcome.faults.push_back(std::string("the ") + job.role->name + " " + fault + "; see " +
                                     job.stem + ".log");
        }
        if (--checks_left[job.obligation] == 0) {
            finished(obligation, outcome);
        }
    };

    for (std::size_t i = 0; i < obligations.size(); ++i) {
        for (const Role& role : roles) {
            if (running.size() >= options.jobs) {
                collect_one();
            }
            const Job job{i, &role,
                          options.directory + "/" + obligations[i].name + "." + role.name};
            running.emplace(start(obligations[i].*role.check, job.stem, options.cpu_seconds), job);
        }
    }
    while (!running.empty()) {
        collect_one();
    }
}

} // namespace verify::proofs
