/* The kernel on 128-bit vectors, which every 64-bit processor has: SSE2, NEON or the like.
 * The operations that each path must supply are described here. */
#include <string.h>

#include "kernel.h"

enum { LANES = 8 };
typedef int16_t Vector __attribute__((vector_size(2 * LANES)));

#ifdef __clang__
#define SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (Vector){__VA_ARGS__})
#endif

/* Interleave the low or the high four lanes of a and b, within each block of eight lanes. */
#define zip_low(a, b) SHUFFLE(a, b, 0, 8, 1, 9, 2, 10, 3, 11)
#define zip_high(a, b) SHUFFLE(a, b, 4, 12, 5, 13, 6, 14, 7, 15)

#ifdef __SSE2__
#include <emmintrin.h>
#define minimum(a, b) ((Vector)_mm_min_epi16((__m128i)(a), (__m128i)(b)))
#define excess(a, b) ((Vector)_mm_subs_epu16((__m128i)(a), (__m128i)(b)))
#else
static inline Vector minimum(Vector a, Vector b) {
    return b ^ ((a ^ b) & (a < b));
}

/* a - b, or 0 where that would be negative. */
static inline Vector excess(Vector a, Vector b) {
    return (a - b) & (a > b);
}
#endif

/* A bit for each lane of a comparison's result. */
static inline uint32_t lane_bits(Vector truth) {
    uint32_t bits = 0;
    for (int lane = 0; lane < LANES; lane++)
        bits |= truth[lane] & (1 << lane);
    return bits;
}

/* Eight squares from `square` on: those of nodes[0], then of nodes[8], and so on. */
static inline Vector load_blocks(Node *const *nodes, int square) {
    Vector blocks;
    memcpy(&blocks, &nodes[0]->squares[square], sizeof blocks);
    return blocks;
}

static inline void store_blocks(Node *const *nodes, int square, Vector blocks) {
    memcpy(&nodes[0]->squares[square], &blocks, sizeof blocks);
}

#include "path.h"

const Path base_path = {"base", search, probe};
