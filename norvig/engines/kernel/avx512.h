/* What the two paths on 512-bit vectors have in common. */

enum { LANES = 32 };
typedef int16_t Vector __attribute__((vector_size(2 * LANES)));

#define PAIRWISE(operation, a, b) ((Vector)_mm512_##operation((__m512i)(a), (__m512i)(b)))
#define minimum(a, b) PAIRWISE(min_epi16, a, b)
#define excess(a, b) PAIRWISE(subs_epu16, a, b)

INLINE uint32_t lane_bits(Vector truth) {
    return _mm512_movepi16_mask((__m512i)truth);
}

INLINE Vector if_shared(Vector a, Vector b, Vector chosen, Vector otherwise) {
    __mmask32 are_shared = _mm512_test_epi16_mask((__m512i)a, (__m512i)b);
    return (Vector)_mm512_mask_mov_epi16((__m512i)otherwise, are_shared, (__m512i)chosen);
}

/* For each lane of `targets`, the number of the lane of `sources` that goes there. */
INLINE __m512i source_of_each(uint32_t targets, uint32_t sources);

INLINE void copy_lanes(Vector *to, uint32_t targets, const Vector *from, uint32_t sources,
                       int count) {
    __m512i source = source_of_each(targets, sources);
    EACH(n, count)
        to[n] = (Vector)_mm512_mask_permutexvar_epi16((__m512i)to[n], targets, source,
                                                      (__m512i)from[n]);
}
