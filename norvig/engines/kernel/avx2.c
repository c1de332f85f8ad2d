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

INLINE Vector where(Vector test, Vector chosen, Vector otherwise) {
    return (Vector)_mm256_blendv_epi8((__m256i)chosen, (__m256i)otherwise, (__m256i)(test == 0));
}

/* Look up the low four digits and the next four. The ninth is a count already. */
INLINE Vector count_bits(Vector digits) {
    __m256i counts = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    return pick_bytes(counts, digits & 15) + pick_bytes(counts, digits >> 4 & 15) + (digits >> 8);
}

/* A byte can be picked only from its own half of a vector, so pick from a swapped copy too. */
INLINE void copy_lanes(Vector *to, uint32_t targets, const Vector *from, uint32_t sources,
                       int count) {
    Vector source = (Vector){0} - 1;
    for (; targets; targets &= targets - 1, sources &= sources - 1)
        source[__builtin_ctz(targets)] = __builtin_ctz(sources);
    Vector stays = source < 0, bytes = (source & 7) * 0x0202 + 0x0100;
    Vector crosses = (source & 8) != (Vector){0, 0, 0, 0, 0, 0, 0, 0, 8, 8, 8, 8, 8, 8, 8, 8};
    Vector near = bytes | stays | crosses, far = bytes | stays | ~crosses;
    for (int n = 0; n < count; n++) {
        __m256i swapped = _mm256_permute4x64_epi64((__m256i)from[n], _MM_SHUFFLE(1, 0, 3, 2));
        to[n] = (to[n] & stays) | pick_bytes(from[n], near) | pick_bytes(swapped, far);
    }
}

#include "path.h"
END_TARGET

const Path avx2_path = {"avx2", search, probe, depth};
#endif
