// Launches one warp for each access pattern, and prints what it launched. tools/bench/counters
// runs it under Nsight Compute; tests/sim/observe/test_counters.py holds the simulator to the
// counts.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <cuda_fp16.h>
#include <initializer_list>

enum { WARP = 32, BYTES = 32768 };

// The element that each lane reaches; a negative one leaves the lane idle. The kernels get it as
// data, so the compiler can neither merge nor split their one access, nor know it to be uniform.
__constant__ int indices[WARP];

struct pattern {
    const char *text;
    int (*index)(int t);
};

// clang-format off
#define P(expression) {#expression, [](int t) { return expression; }}
// clang-format on

static const std::initializer_list<pattern> global_patterns = {
    P(t),          P(t + 1), P(t * 2), P(t * 3),           P(31 - t),
    P(t * 5 % 32), P(t / 2), P(t % 8), P(t < 16 ? t : -1), P(t % 2 == 0 ? t : -1),
};

static const std::initializer_list<pattern> word_patterns = {
    P(t),
    P(t * 3),
    P(t * 4),
    P(t * 16),
    P(t / 2),
    P(t / 2 * 32),
    P(t % 2 * 32),
    P(t < 5 ? t * 32 : -1),
    P(t % 2 == 0 ? t * 2 : -1),
};

// For 8- and 16-bit scalars and their vectors, of which several share a word or a sector.
static const std::initializer_list<pattern> narrow_patterns = {
    P(t),
    P(0),
    P(t + 1),
    P(t + 31),
    P(31 - t),
    P(t / 2),
    P(t * 2),
    P(t * 3),
    P(t * 4),
    P(t * 5),
    P(t * 8),
    P(t * 16),
    P(t * 17),
    P(t * 32),
    P(t * 33),
    P(t * 64),
    P(t * 66),
    P(t * 128),
    // Different bytes of one word, in a bank that others want too.
    P(t / 2 * 128 + t % 2),
    P(t / 4 * 128 + t % 4),
    P(t % 8 * 128 + t / 8),
    P(t % 16 * 128 + t / 16),
    P(t * 129 % 512),
    // Idle lanes, and scattered ones.
    P(t < 5 ? t * 128 : -1),
    P(t % 2 == 0 ? t : -1),
    P((t * t) % 37),
    P((t * t) * 7 % 1021),
};

static const std::initializer_list<pattern> wide_patterns = {
    // Strides.
    P(t),
    P(0),
    P(t * 2),
    P(t * 3),
    P(t * 16),
    P(31 - t),
    // Which lanes must share an address for a wavefront to serve more of them?
    P(t / 2),
    P(t / 4),
    P(t / 8),
    P(t / 16),
    P(t % 2),
    P(t % 4),
    P(t % 8),
    P(t % 16),
    P(t / 4 * 2 + t % 2),
    P(t / 8 * 4 + t % 4),
    P((t + 1) / 2 % 16),
    P(t / 4 * 2 + (t + 1) / 2 % 2),
    P(t % 4 == 3 ? 1 : 0),
    // Must the whole warp share in the same way?
    P(t < 16 ? t / 2 : t / 4 * 2 + t % 2),
    P(t % 8 < 4 ? t / 2 : t / 4 * 2 + t % 2),
    P(t < 16 ? t / 2 : t),
    P(t == 31 ? 14 : t / 2),
    P(t == 31 ? 16 : t / 2),
    // Sharing, with bank conflicts.
    P(t / 2 * 2),
    P(t / 2 * 16),
    P(t % 2 * 16),
    P(t / 8 * 16),
    P(t / 16 * 16),
    P(t / 2 % 4 * 16),
    P(t < 8 ? t * 16 : t),
    P(t < 8 ? t / 2 * 16 : t / 2),
    // Idle lanes.
    P(t < 16 ? t : -1),
    P(t >= 16 ? t : -1),
    P(t < 8 ? t : -1),
    P(t < 24 ? t : -1),
    P(t < 3 ? t : -1),
    P(t < 2 ? t : -1),
    P(t == 0 ? 0 : -1),
    P(t % 16 < 8 ? t : -1),
    P(t % 8 == 0 ? t / 8 : -1),
    P(t % 16 == 0 ? t / 16 : -1),
    P(t % 2 == 0 ? t : -1),
    P(t % 2 == 0 ? t / 2 : -1),
    P(t % 4 < 2 ? t / 4 * 2 + t % 2 : -1),
    P(t % 4 % 3 == 0 ? t / 2 : -1),
    P(t % 4 < 3 ? t % 4 : -1),
    P(t < 16 ? t / 2 : -1),
    // Idle lanes, with bank conflicts.
    P(t < 2 ? t * 16 : -1),
    P(t < 3 ? t * 16 : -1),
    P(t < 8 ? t * 16 : -1),
    P(t < 16 ? t * 2 : -1),
    P(t < 16 ? t / 2 * 16 : -1),
    // Scattered.
    P((t * t) % 37),
    P(t / 2 * (t / 2) * 7 % 41),
};

// Uses every byte of a value, so that its load stays whole.
template <typename T> __device__ void keep(T value, unsigned *sink) {
    unsigned words[(sizeof(T) + 3) / 4] = {}, all = 0;
    memcpy(words, &value, sizeof value);
    for (unsigned word : words)
        all ^= word;
    *sink = all;
}

extern __shared__ float4 tile[];

template <typename T> __global__ void global_load(T *x, T, unsigned *sink) {
    if (int i = indices[threadIdx.x]; i >= 0)
        keep(x[i], sink);
}

template <typename T> __global__ void global_store(T *x, T value, unsigned *) {
    if (int i = indices[threadIdx.x]; i >= 0)
        x[i] = value;
}

template <typename T> __global__ void shared_load(T *, T, unsigned *sink) {
    if (int i = indices[threadIdx.x]; i >= 0)
        keep(reinterpret_cast<T *>(tile)[i], sink);
}

template <typename T> __global__ void shared_store(T *, T value, unsigned *) {
    if (int i = indices[threadIdx.x]; i >= 0)
        reinterpret_cast<T *>(tile)[i] = value;
}

static void check(cudaError_t status) {
    if (status != cudaSuccess) {
        fprintf(stderr, "%s\n", cudaGetErrorString(status));
        exit(1);
    }
}

template <typename T>
static void launch(const char *space, const char *type, std::initializer_list<pattern> patterns) {
    T *x;
    unsigned *sink;
    check(cudaMalloc(&x, BYTES));
    check(cudaMalloc(&sink, sizeof *sink));
    bool shared = strcmp(space, "shared") == 0;
    auto load = shared ? shared_load<T> : global_load<T>;
    auto store = shared ? shared_store<T> : global_store<T>;
    for (const pattern &each : patterns) {
        int warp[WARP];
        for (int t = 0; t < WARP; t++)
            warp[t] = each.index(t);
        check(cudaMemcpyToSymbol(indices, warp, sizeof warp));
        for (auto kernel : {load, store}) {
            printf("%s\t%s\t%s\t%s\n", space, kernel == load ? "load" : "store", type, each.text);
            kernel<<<1, WARP, BYTES>>>(x, T{}, sink);
            check(cudaGetLastError());
        }
    }
    check(cudaDeviceSynchronize());
    check(cudaFree(x));
    check(cudaFree(sink));
}

int main() {
    cudaDeviceProp device;
    check(cudaGetDeviceProperties(&device, 0));
    printf("%s\n", device.name);
    launch<double>("shared", "double", wide_patterns);
    launch<float4>("shared", "vec4", wide_patterns);
    launch<float>("shared", "float", word_patterns);
    launch<float2>("shared", "vec2", {P(t), P(t / 2)});
    launch<float>("global", "float", global_patterns);
    launch<float2>("global", "vec2", {P(t)});
    launch<double>("global", "double", {P(t + 1), P(t * 2), P(t % 16)});
    launch<float4>("global", "vec4", {P(0), P(t + 1), P(t * 2), P(t / 2), P(t % 8)});
    for (const char *space : {"shared", "global"}) {
        launch<unsigned char>(space, "uint8_t", narrow_patterns);
        launch<uchar2>(space, "u8vec2", narrow_patterns);
        launch<uchar4>(space, "u8vec4", narrow_patterns);
        launch<__half>(space, "float16_t", narrow_patterns);
        launch<__half2>(space, "f16vec2", narrow_patterns);
        launch<ushort4>(space, "f16vec4", narrow_patterns); // CUDA has no vector of four halves
    }
}
