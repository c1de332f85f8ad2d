/* The kernel on 256-bit vectors. */
#include "kernel.h"

#ifdef HAS_X86_PATHS
#include <immintrin.h>
BEGIN_TARGET("avx2,popcnt")

enum { LANES = 16 };
typedef int16_t Vector __attribute__((vector_size(2 * LANES)));

#define PAIRWISE(operation, a, b) ((Vector)_mm256_##operation((__m256i)(a), (__m256i)(b)))
#define minimum(a, b) PAIRWISE(min_epi16, a, b)
#define excess(a, b) PAIRWISE(subs_epu16, a, b)

/* Each byte of `indexes` picks a byte from its own half of `table`, or 0 if it is negative. */
#define pick_bytes(table, indexes) PAIRWISE(shuffle_epi8, table, indexes)

INLINE uint32_t lane_bits(Vector truth) {
    __m128i high = _mm256_extracti128_si256((__m256i)truth, 1);
    return _mm_movemask_epi8(_mm_packs_epi16(_mm256_castsi256_si128((__m256i)truth), high));
}

INLINE Vector if_shared(Vector a, Vector b, Vector chosen, Vector otherwise) {
    return (Vector)_mm256_blendv_epi8((__m256i)chosen, (__m256i)otherwise, (__m256i)((a & b) == 0));
}

/* Look up the low four digits and the next four. The ninth is a count already. */
INLINE Vector count_bits(Vector digits) {
    __m256i counts = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    return pick_bytes(counts, digits & 15) + pick_bytes(counts, digits >> 4 & 15) + (digits >> 8);
}

/* A byte can be picked only from its own half of a vector, so each half is first put in both. */
INLINE void copy_lanes(Vector *to, uint32_t targets, const Vector *from, uint32_t sources,
                       int count) {
    Vector source = (Vector){0} - 1;
    for (; targets; targets &= targets - 1, sources &= sources - 1)
        LANE(source, __builtin_ctz(targets)) = __builtin_ctz(sources);
    Vector stays = source < 0, bytes = ((source & 7) * 0x0202 + 0x0100) | stays;
    Vector from_low = bytes | (source >= 8), from_high = bytes | (source < 8);
    EACH(n, count) {
        const __m128i *halves = (const __m128i *)&from[n];
        to[n] = (to[n] & stays) | pick_bytes(_mm256_broadcastsi128_si256(halves[0]), from_low) |
                pick_bytes(_mm256_broadcastsi128_si256(halves[1]), from_high);
    }
}

#include "path.h"
END_TARGET

const Path avx2_path = {"avx2", search, probe, depth};
#endif
