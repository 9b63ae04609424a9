// A thread that sleeps on tickets and calls back, as an interrupt handler does for a real device.
// It starts with the first request. Zeros are a ready notifier.
#pragma once

#include "base/error.h"

#include <lockstep/stream.h>

#include <pthread.h>

typedef struct ls_notifier {
    bool started, closing;
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    struct ls_request *first; // in order of ticket
} ls_notifier;

// Lets every waiting callback run, then ends the thread.
void ls_notifier_finish(ls_notifier *notifier);
