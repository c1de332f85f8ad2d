/* The kernel on 128-bit vectors, which every 64-bit processor has: SSE2, NEON or the like.
 * The operations that each path must supply are described here. */
#include "kernel.h"

enum { LANES = 8 };
typedef int16_t Vector __attribute__((vector_size(2 * LANES)));

#ifdef __SSE2__
#include <emmintrin.h>
#define minimum(a, b) ((Vector)_mm_min_epi16((__m128i)(a), (__m128i)(b)))
#define excess(a, b) ((Vector)_mm_subs_epu16((__m128i)(a), (__m128i)(b)))
#else
INLINE Vector minimum(Vector a, Vector b) {
    return b ^ ((a ^ b) & (a < b));
}

/* a - b, or 0 where that would be negative. */
INLINE Vector excess(Vector a, Vector b) {
    return (a - b) & (a > b);
}
#endif

/* A bit for each lane of a comparison's result. */
INLINE uint32_t lane_bits(Vector truth) {
    uint32_t bits = 0;
    EACH(lane, LANES) bits |= truth[lane] & (1 << lane);
    return bits;
}

/* `chosen` in the lanes where a and b have a bit in common, and `otherwise` in the rest. */
INLINE Vector if_shared(Vector a, Vector b, Vector chosen, Vector otherwise) {
    Vector is_apart = (a & b) == 0;
    return (chosen & ~is_apart) | (otherwise & is_apart);
}

/* How many digits each lane holds. */
INLINE Vector count_bits(Vector digits) {
    typedef uint16_t Unsigned __attribute__((vector_size(sizeof(Vector))));
    Unsigned n = (Unsigned)digits;
    n -= (n >> 1) & 0x5555;
    n = (n & 0x3333) + ((n >> 2) & 0x3333);
    return (Vector)(n * 0x1111 >> 12);
}

/* In each of `count` vectors, copy the lanes `sources` to as many lanes `targets`, in order. */
INLINE void copy_lanes(Vector *to, uint32_t targets, const Vector *from, uint32_t sources,
                       int count) {
    for (; targets; targets &= targets - 1, sources &= sources - 1) {
        int target = __builtin_ctz(targets), source = __builtin_ctz(sources);
        EACH(n, count) LANE(to[n], target) = LANE(from[n], source);
    }
}

#include "path.h"

const Path base_path = {"base", search, probe, depth};
