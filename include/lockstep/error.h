// Errors are plain values that name the place and the cause. They own no memory.
#ifndef LOCKSTEP_ERROR_H
#define LOCKSTEP_ERROR_H

#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum ls_status {
    LS_OK,
    LS_ERROR_INPUT,         // a file, a shader or an argument is wrong
    LS_ERROR_UNSUPPORTED,   // the request is sound, but this device cannot do it
    LS_ERROR_OUT_OF_MEMORY, // on the host or the device; the device stays usable
    LS_ERROR_DEVICE_LOST,   // all later work fails too: close the device
} ls_status;

// The text is for people and may be reworded. Whatever is unknown is empty or 0.
typedef struct ls_error {
    ls_status status;
    char message[1024];
    char hint[1024];
    char file[1024];
    int line, column; // from 1
    char source_line[256];
} ls_error;

// Writes `file:line:column: error: message`, then the source line and the hint.
void ls_error_print(const ls_error *error, FILE *to);

#ifdef __cplusplus
}
#endif

#endif
