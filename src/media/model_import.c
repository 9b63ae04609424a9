// Runs assimp on a prepared model. It opens no file itself: it sees the prepared bytes under a
// made-up name, and whatever else it asks for comes through the file source.
#include "media/model.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

typedef struct importer {
    model_job *job;
    char name[32];
    bool failed; // and the job's error says why
} importer;

typedef struct memory_file {
    struct aiFile calls; // first, so that assimp's pointer to it points to the whole
    model_bytes bytes;
    size_t position;
    bool owns_bytes;
} memory_file;

static size_t read_file(struct aiFile *handle, char *to, size_t size, size_t count) {
    memory_file *file = (memory_file *)handle;
    count = size ? LS_MIN(count, (file->bytes.size - file->position) / size) : 0;
    if (count > 0)
        memcpy(to, file->bytes.data + file->position, size * count);
    file->position += size * count;
    return count;
}

static size_t tell_position(struct aiFile *handle) {
    return ((memory_file *)handle)->position;
}

static size_t tell_size(struct aiFile *handle) {
    return ((memory_file *)handle)->bytes.size;
}

static enum aiReturn seek_file(struct aiFile *handle, size_t offset, enum aiOrigin origin) {
    memory_file *file = (memory_file *)handle;
    offset += origin == aiOrigin_SET   ? 0
              : origin == aiOrigin_CUR ? file->position
                                       : file->bytes.size;
    if (offset > file->bytes.size)
        return aiReturn_FAILURE;
    file->position = offset;
    return aiReturn_SUCCESS;
}

static bool fill_file(importer *import, const char *name, memory_file *file) {
    model_job *job = import->job;
    if (strcmp(name, import->name) == 0) {
        file->bytes = job->prepared;
    } else if (strcmp(name, MODEL_MATERIALS) == 0) {
        file->bytes = job->materials;
    } else {
        char path[LS_PATH_MAX];
        file->owns_bytes = true;
        if (model_find_file(path, job->path, name, job->error))
            file->bytes.data = ls_files_read(job->files, path, MEDIA_MAX_MODEL_MIB * LS_MIB,
                                             &file->bytes.size, job->error);
        return file->bytes.data != NULL;
    }
    return true;
}

static struct aiFile *open_file(struct aiFileIO *io, const char *name, const char *mode) {
    (void)mode;
    importer *import = (importer *)io->UserData;
    if (import->failed) // assimp is guessing at other spellings
        return NULL;
    memory_file *file = calloc(1, sizeof *file);
    if (file ? fill_file(import, name, file) : LS_FAIL_MEMORY(import->job->error)) {
        file->calls = (struct aiFile){read_file, NULL, tell_position, tell_size, seek_file};
        return &file->calls;
    }
    import->failed = true;
    free(file);
    return NULL;
}

static void close_file(struct aiFileIO *io, struct aiFile *handle) {
    (void)io;
    memory_file *file = (memory_file *)handle;
    if (file->owns_bytes)
        free(file->bytes.data);
    free(file);
}

// assimp drops a glTF's bad faces, and says so only in its log.
static void read_log(const char *message, char *user) {
    importer *import = (importer *)user;
    if (!import->failed && strstr(message, "out-of-range indices"))
        import->failed = !LS_FAIL_IN(import->job->error, import->job->path,
                                     "a face has an index out of range of its mesh's vertices");
}

const struct aiScene *model_import(model_job *job) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER; // assimp's log and error are global
    importer import = {job};
    snprintf(import.name, sizeof import.name, "<model>%s", job->format->extension);
    struct aiFileIO io = {open_file, close_file, (char *)&import};
    struct aiLogStream log = {read_log, (char *)&import};

    pthread_mutex_lock(&lock);
    aiAttachLogStream(&log);
    const struct aiScene *scene = aiImportFileEx(import.name, 0, &io);
    aiDetachLogStream(&log);
    if (!scene && !import.failed)
        (void)LS_FAIL_IN(job->error, job->path, "cannot read this model: %s", aiGetErrorString());
    pthread_mutex_unlock(&lock);

    if (!import.failed)
        return scene;
    aiReleaseImport(scene);
    return NULL;
}
