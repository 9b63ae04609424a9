// The program, started once for a whole file of tests. Most of a small run goes to glslang's tables
// of built-in functions, so this makes them, and then forks the real `main` for each request.
//
// Its arguments name libraries to load beforehand. Its standard input is a socket, and
// warm_program.py is at the other end. A request is one message: the three standard streams, and
// strings that each end in a zero byte. The answers are the child's id and then its wait status.
#define main lockstep_main
#include "cli/main.c" // NOLINT(bugprone-suspicious-include): the very code that users run
#undef main

#include <dlfcn.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

enum { STREAM_COUNT = 3, MOST_BYTES = 1 << 16 };

typedef struct request {
    int streams[STREAM_COUNT];
    char text[MOST_BYTES]; // the folder, the number of arguments, those, and the environment
    ssize_t size;
} request;

static bool receive(request *next) {
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof next->streams)];
    struct msghdr message = {.msg_iov = &(struct iovec){next->text, sizeof next->text},
                             .msg_iovlen = 1,
                             .msg_control = control,
                             .msg_controllen = sizeof control};
    next->size = recvmsg(STDIN_FILENO, &message, 0);
    if (next->size <= 0 || message.msg_flags & MSG_TRUNC)
        return false;
    memcpy(next->streams, CMSG_DATA((struct cmsghdr *)control), sizeof next->streams);
    return true;
}

static int serve(request *next) {
    for (int i = 0; i < STREAM_COUNT; i++) {
        dup2(next->streams[i], i);
        close(next->streams[i]);
    }
    char *folder = next->text, *at = folder + strlen(folder) + 1;
    int count = (int)strtol(at, NULL, 10), used = 0;
    static char *words[MOST_BYTES]; // the arguments and the environment, each ended by a NULL
    while ((at += strlen(at) + 1) < next->text + next->size) {
        words[used++] = at;
        used += used == count;
    }
    environ = words + count + 1;
    if (chdir(folder))
        abort();
    return lockstep_main(count, words);
}

static bool answer(int number) {
    return send(STDIN_FILENO, &number, sizeof number, 0) == sizeof number;
}

int main(int argc, char **argv) {
    for (int i = 1; i < argc; i++)
        (void)dlopen(argv[i], RTLD_LAZY); // if one is absent, the test that needs it will say so
    ls_shader_desc empty = {.path = "empty.comp", .source = "#version 450\nvoid main() {}"};
    ls_shader_destroy(ls_shader_create(&empty, NULL));

    static request next;
    while (receive(&next)) {
        pid_t child = fork();
        if (child == 0)
            return serve(&next);
        for (int i = 0; i < STREAM_COUNT; i++)
            close(next.streams[i]);
        int status;
        if (child < 0 || !answer(child) || waitpid(child, &status, 0) < 0 || !answer(status))
            return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
