// z = a * x + y in double precision.
//
// Two operations for every 24 bytes moved: memory sets the pace. So each thread takes two
// neighbours at once, which makes every load and store 16 bytes wide, the widest there is.
#version 450

layout(local_size_x_id = 0) in;
layout(constant_id = 1) const bool IN_STEP = false;

layout(push_constant) uniform Parameters {
    double a;
    uint n;
};

layout(binding = 0) readonly buffer XPairs { dvec2 x_pairs[]; };
layout(binding = 1) readonly buffer YPairs { dvec2 y_pairs[]; };
layout(binding = 2) writeonly buffer ZPairs { dvec2 z_pairs[]; };

// The same three bindings again, for the element that an odd n leaves over.
layout(binding = 0) readonly buffer X { double x[]; };
layout(binding = 1) readonly buffer Y { double y[]; };
layout(binding = 2) writeonly buffer Z { double z[]; };

// `precise` forbids a fused multiply-add, which would round once where C and NumPy round twice.
void main() {
    uint pair = gl_GlobalInvocationID.x;
    bool whole = 2 * pair + 1 < n;

    precise dvec2 product = dvec2(0);
    if (whole)
        product = a * x_pairs[pair];

    // The result does not need this. It makes the workgroup read one long run of x and then one of
    // y, which some cards serve slightly faster than the two mixed.
    if (IN_STEP)
        barrier();

    if (whole) {
        precise dvec2 sum = product + y_pairs[pair];
        z_pairs[pair] = sum;
    } else if (2 * pair < n) {
        precise double sum = a * x[n - 1] + y[n - 1];
        z[n - 1] = sum;
    }
}
