// An ICPC output validator that asks the checker in checker.h, which takes INPUT ACTUAL EXPECTED as testlib's do.
#define main checker_main
#include "checker.h"
#undef main

#include <cstdio>
#include <cstdlib>
#include <string>
#include <sys/wait.h>
#include <unistd.h>

// The checker runs in a child, since it ends by calling exit.
static int ask(char *name, char *input, char *actual, char *expected) {
    char *arguments[] = {name, input, actual, expected, nullptr};
    pid_t child = fork();
    if (child == 0) {
        std::exit(checker_main(4, arguments));
    }
    int status = 0;
    return child > 0 && waitpid(child, &status, 0) == child && WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

int main(int argc, char **argv) {
    if (argc < 4) {
        return 1;
    }
    std::string actual = std::string(argv[3]) + "/actual.txt", message = std::string(argv[3]) + "/judgemessage.txt";
    FILE *copy = std::fopen(actual.c_str(), "wb");
    if (copy == nullptr || std::freopen(message.c_str(), "w", stderr) == nullptr) {
        return 1;
    }
    static char buffer[1 << 16];
    while (size_t size = std::fread(buffer, 1, sizeof buffer, stdin)) {
        std::fwrite(buffer, 1, size, copy);
    }
    std::fclose(copy);
    int status = ask(argv[0], argv[1], &actual[0], argv[2]);
    std::remove(actual.c_str());
    // 1, 2, 4 and 8 are testlib's ways to refuse. Anything else is a fault of the judge.
    _exit(status == 0 ? 42 : status == 1 || status == 2 || status == 4 || status == 8 ? 43 : 1);
}
