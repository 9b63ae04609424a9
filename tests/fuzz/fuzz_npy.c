// Loads a .npy file. What loads must come back the same after being saved.
#include "fuzz/fuzz.h"
#include "media/array/array.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    const char *path = fuzz_file("array.npy", bytes, size);
    media_array array = {0}, again = {0};
    ls_error error = {0};
    bool loaded = media_array_load(NULL, path, &array, (ls_warnings){0}, &error);
    fuzz_check(loaded, &error);
    if (loaded && (!media_array_save(path, &array, &error) ||
                   !media_array_load(NULL, path, &again, (ls_warnings){0}, &error) ||
                   again.type != array.type || again.count != array.count ||
                   (array.count &&
                    memcmp(array.data, again.data, array.count * ls_types[array.type].size) != 0)))
        abort();
    media_array_finish(&array);
    media_array_finish(&again);
    return 0;
}
