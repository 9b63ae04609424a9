// What reduce.comp needs to know about the type that it is compiled for: F32, F64, I32, U32 or I64.
//
//   Element, Pack    one number in memory, and 16 bytes of them
//   Value            a partial result; widen() makes one of an element
//   add(), less()    arithmetic on values
//   ZERO, LOWEST, HIGHEST    the values that change no sum, maximum and minimum

// Signed 64-bit integers as (low word, high word), since not every device has int64_t.
bool less_i64(uvec2 a, uvec2 b) {
    return a.y == b.y ? a.x < b.x : int(a.y) < int(b.y);
}

#if defined(F32) || defined(F64)

#ifdef F32
#define Element float
#define Pack vec4
#define PACK_SIZE 4
#define bits_of(value) uvec2(0, floatBitsToUint(value))
#else
#define Element double
#define Pack dvec2
#define PACK_SIZE 2
#define bits_of(value) unpackDouble2x32(value)
#endif

#define Value Element
#define ZERO Value(uintBitsToFloat(0x80000000u)) // -0, because -0 + +0 is +0
#define LOWEST Value(uintBitsToFloat(0xFF800000u))
#define HIGHEST Value(uintBitsToFloat(0x7F800000u))
#define element_of(pack, i) pack[i]
#define widen(element) element
#define is_nan(value) isnan(value)

Value add(Value a, Value b) {
    precise Value sum = a + b; // or the compiler may regroup our tree into a chain
    return sum;
}

// Floats sort as their bits do, once the negative ones are turned round. Unlike `<`, this puts -0
// before +0, and still tells subnormal numbers apart on a device that flushes them to zero.
uvec2 rank(Value value) {
    uvec2 bits = bits_of(value);
    return int(bits.y) < 0 ? bits ^ uvec2(0xFFFFFFFFu, 0x7FFFFFFFu) : bits;
}

bool less(Value a, Value b) {
    return less_i64(rank(a), rank(b));
}

#else

#if defined(I32)
#define Element int
#define Pack ivec4
#define PACK_SIZE 4
#define element_of(pack, i) pack[i]
#define widen(element) uvec2(element, element >> 31)
#elif defined(U32)
#define Element uint
#define Pack uvec4
#define PACK_SIZE 4
#define element_of(pack, i) pack[i]
#define widen(element) uvec2(element, 0)
#else
#define Element uvec2
#define Pack uvec4
#define PACK_SIZE 2
#define element_of(pack, i) uvec2(pack[2 * i], pack[2 * i + 1])
#define widen(element) element
#endif

#define Value uvec2
#define ZERO uvec2(0)
#define LOWEST uvec2(0, 0x80000000u)
#define HIGHEST uvec2(0xFFFFFFFFu, 0x7FFFFFFFu)
#define is_nan(value) false
#define less less_i64

Value add(Value a, Value b) {
    uint carry;
    uint low = uaddCarry(a.x, b.x, carry);
    return uvec2(low, a.y + b.y + carry);
}

#endif
