// Makes the driver of other_devices.c fail. LOCKSTEP_TEST_FAULT is "WHEN HOW", such as
// "compiling abort", and with a third word, "thread", a thread of the driver's own does it.
#pragma once

#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int exhaust_stack(const volatile char *outer) {
    volatile char frame[1024];
    frame[0] = *outer;
    return *outer ? exhaust_stack(frame) + frame[0] : 0;
}

// Writes upwards over every caller's frame, until the stack ends.
static void smash_stack(volatile char *from) {
    for (;;)
        *from++ = -1;
}

static void *commit_fault(void *fault) {
    volatile char one = 1;
    volatile char *volatile in_frame = &one;
    const char *how = strchr(fault, ' ') + 1;
    if (strstr(how, "exhaust") == how)
        exhaust_stack(in_frame);
    if (strstr(how, "smash") == how)
        smash_stack(in_frame);
    if (strstr(how, "abort") == how)
        abort();
    if (strstr(how, "exit") == how)
        exit(EXIT_SUCCESS);
    if (strstr(how, "_exit") == how)
        _exit(EXIT_FAILURE);
    if (strstr(how, "hang") == how) {
        fprintf(stderr, "%d\n", getpid());
        for (;;)
            pause();
    }
    raise(atoi(how));
    return NULL;
}

static void fail_if_asked(const char *when) {
    char *fault = getenv("LOCKSTEP_TEST_FAULT");
    pthread_t thread;
    if (!fault || strstr(fault, when) != fault)
        return;
    if (!strstr(fault, "thread"))
        commit_fault(fault);
    else if (pthread_create(&thread, NULL, commit_fault, fault) == 0)
        pthread_join(thread, NULL);
}
