/* The kernel on 256-bit vectors. */
#include "kernel.h"

#ifdef HAS_X86_BACKENDS
#include <immintrin.h>
BEGIN_TARGET("avx2,popcnt,bmi")

#define LANES 16
#define INTRINSIC(name) _mm256_##name
typedef __m256i Register;
#include "vector.h"
#include "x86.h"

#define pick_bytes SHUFFLE
#define count_bits(digits) ADD_BYTES(count_in_bytes(digits))

#define lane_bits lane_bits
INLINE uint32_t lane_bits(Vector truth) {
    __m128i high = _mm256_extracti128_si256((Register)truth, 1);
    return _mm_movemask_epi8(_mm_packs_epi16(_mm256_castsi256_si128((Register)truth), high));
}

#define if_shared if_shared
INLINE Vector if_shared(Vector a, Vector b, Vector part, Vector whole) {
    return (Vector)_mm256_blendv_epi8((Register)part, (Register)whole, (Register)((a & b) == 0));
}

/* A byte can be picked only from its own half of a vector, so each half is first put in both. */
#define copy_lanes copy_lanes
INLINE void copy_lanes(Vector *to, const Vector *from, int count, Pairs pairs) {
    Vector stays = pairs.source < 0, bytes = ((pairs.source & 7) * 0x0202 + 0x0100) | stays;
    Vector from_low = bytes | (pairs.source >= 8), from_high = bytes | (pairs.source < 8);
    EACH_OF_MANY(n, count) {
        const __m128i *halves = (const __m128i *)&from[n];
        to[n] = (to[n] & stays) | pick_bytes(_mm256_broadcastsi128_si256(halves[0]), from_low) |
                pick_bytes(_mm256_broadcastsi128_si256(halves[1]), from_high);
    }
}

#include "backend.h"
END_TARGET

const Backend avx2_backend = {"avx2", search, probe, depth};
#endif
