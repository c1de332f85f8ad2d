/* The kernel on 512-bit vectors. */
#include "kernel.h"

#ifdef HAS_X86_PATHS
#include <immintrin.h>
#include <string.h>

#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx512f,avx512bw"))), apply_to = function)
#else
#pragma GCC target("avx512f,avx512bw")
#endif

enum { LANES = 32 };
typedef int16_t Vector __attribute__((vector_size(2 * LANES)));

#define PAIRWISE(operation, a, b) ((Vector)_mm512_##operation((__m512i)(a), (__m512i)(b)))
#define minimum(a, b) PAIRWISE(min_epi16, a, b)
#define excess(a, b) PAIRWISE(subs_epu16, a, b)
#define zip_low(a, b) PAIRWISE(unpacklo_epi16, a, b)
#define zip_high(a, b) PAIRWISE(unpackhi_epi16, a, b)
#define BLOCK(n) ((__m128i *)&nodes[8 * (n)]->squares[square])

static inline uint32_t lane_bits(Vector truth) {
    return _mm512_movepi16_mask((__m512i)truth);
}

static inline Vector load_blocks(Node *const *nodes, int square) {
    __m512i blocks = _mm512_broadcast_i32x4(_mm_loadu_si128(BLOCK(0)));
    blocks = _mm512_inserti32x4(blocks, _mm_loadu_si128(BLOCK(1)), 1);
    blocks = _mm512_inserti32x4(blocks, _mm_loadu_si128(BLOCK(2)), 2);
    return (Vector)_mm512_inserti32x4(blocks, _mm_loadu_si128(BLOCK(3)), 3);
}

static inline void store_blocks(Node *const *nodes, int square, Vector blocks) {
    _mm_storeu_si128(BLOCK(0), _mm512_castsi512_si128((__m512i)blocks));
    _mm_storeu_si128(BLOCK(1), _mm512_extracti32x4_epi32((__m512i)blocks, 1));
    _mm_storeu_si128(BLOCK(2), _mm512_extracti32x4_epi32((__m512i)blocks, 2));
    _mm_storeu_si128(BLOCK(3), _mm512_extracti32x4_epi32((__m512i)blocks, 3));
}

#include "path.h"

#ifdef __clang__
#pragma clang attribute pop
#endif

const Path avx512_path = {"avx512", search, probe};
#endif
