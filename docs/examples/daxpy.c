// z = 2x + y on the device: open it, make buffers, record the kernel, submit, read the result.
#include <lockstep/lockstep.h>

enum { N = 1000 };

static bool compute(ls_device *device, double z[N], ls_error *error) {
    double host_x[N], host_y[N];
    for (int i = 0; i < N; i++) {
        host_x[i] = i;
        host_y[i] = 0.5;
    }
    size_t bytes = sizeof host_x;
    ls_buffer *x =
        ls_buffer_create(device, &(ls_buffer_desc){.size = bytes, .data = host_x}, error);
    ls_buffer *y =
        ls_buffer_create(device, &(ls_buffer_desc){.size = bytes, .data = host_y}, error);
    ls_stream *stream = ls_stream_create(device, error);
    if (!x || !y || !stream)
        return false;

    ls_daxpy(stream, N, 2.0, x, y, y);         // only recorded; a failure surfaces at submit
    ls_ticket done = ls_submit(stream, error); // does not block
    return done && ls_wait(device, done, error) && ls_buffer_read(y, 0, bytes, z, error);
}

int main(void) {
    ls_error error;
    double z[N];
    ls_device *device = ls_device_open(&(ls_device_desc){.needs = LS_FEATURE_FLOAT64}, &error);
    bool ok = device && compute(device, z, &error);
    ls_device_close(device); // and with it, everything made on it
    if (!ok) {
        ls_error_print(&error, stderr);
        return 1;
    }
    printf("z[0] = %g, z[1] = %g, z[%d] = %g\n", z[0], z[1], N - 1, z[N - 1]);
    return 0;
}
