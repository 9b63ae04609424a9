#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for dl_iterate_phdr, MAP_ANONYMOUS
#include "base/platform.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

void *ls_share_memory(size_t size) {
    void *pages = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    return pages == MAP_FAILED ? NULL : pages; // NOLINT(performance-no-int-to-ptr)
}

#ifdef __linux__
#include <sys/prctl.h>

void ls_die_with(pid_t parent) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) // it died a moment ago
        raise(SIGKILL);
}

#else
void ls_die_with(pid_t parent) {
    (void)parent;
}
#endif

#ifdef __APPLE__
#include <mach-o/dyld.h>

bool ls_find_program(char path[LS_PATH_MAX]) {
    char started[LS_PATH_MAX];
    return _NSGetExecutablePath(started, &(uint32_t){sizeof started}) == 0 &&
           realpath(started, path);
}

struct timespec ls_change_time(const struct stat *status) {
    return status->st_ctimespec;
}

#else
#include <sys/auxv.h>

// The path that started the program; unlike /proc, it is there in a bare root file system.
bool ls_find_program(char path[LS_PATH_MAX]) {
    return realpath((const char *)getauxval(AT_EXECFN), path); // NOLINT(performance-no-int-to-ptr)
}

struct timespec ls_change_time(const struct stat *status) {
    return status->st_ctim;
}
#endif

#ifdef __GLIBC__
#include <link.h>

typedef struct library_visit {
    ls_library_visitor *visit;
    void *user;
} library_visit;

// The program itself has no name here, and the kernel's own library no folder.
static int visit_library(struct dl_phdr_info *library, size_t size, void *user) {
    const library_visit *state = user;
    (void)size;
    return strchr(library->dlpi_name, '/') &&
           !state->visit(library->dlpi_name, library->dlpi_addr == _r_debug.r_ldbase, state->user);
}

bool ls_list_libraries(ls_library_visitor *visit, void *user) {
    return dl_iterate_phdr(visit_library, &(library_visit){visit, user}) == 0;
}

#else
bool ls_list_libraries(ls_library_visitor *visit, void *user) {
    (void)visit, (void)user;
    return false;
}
#endif
