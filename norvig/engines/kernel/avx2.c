/* The kernel on 256-bit vectors. */
#include "kernel.h"

#ifdef HAS_X86_PATHS
#include <immintrin.h>
#include <string.h>

#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx2"))), apply_to = function)
#else
#pragma GCC target("avx2")
#endif

enum { LANES = 16 };
typedef int16_t Vector __attribute__((vector_size(2 * LANES)));

#define PAIRWISE(operation, a, b) ((Vector)_mm256_##operation((__m256i)(a), (__m256i)(b)))
#define minimum(a, b) PAIRWISE(min_epi16, a, b)
#define excess(a, b) PAIRWISE(subs_epu16, a, b)
#define zip_low(a, b) PAIRWISE(unpacklo_epi16, a, b)
#define zip_high(a, b) PAIRWISE(unpackhi_epi16, a, b)

static inline uint32_t lane_bits(Vector truth) {
    __m128i high = _mm256_extracti128_si256((__m256i)truth, 1);
    return _mm_movemask_epi8(_mm_packs_epi16(_mm256_castsi256_si128((__m256i)truth), high));
}

static inline Vector load_blocks(Node *const *nodes, int square) {
    return (Vector)_mm256_loadu2_m128i((__m128i *)&nodes[8]->squares[square],
                                       (__m128i *)&nodes[0]->squares[square]);
}

static inline void store_blocks(Node *const *nodes, int square, Vector blocks) {
    _mm256_storeu2_m128i((__m128i *)&nodes[8]->squares[square],
                         (__m128i *)&nodes[0]->squares[square], (__m256i)blocks);
}

#include "path.h"

#ifdef __clang__
#pragma clang attribute pop
#endif

const Path avx2_path = {"avx2", search, probe};
#endif
