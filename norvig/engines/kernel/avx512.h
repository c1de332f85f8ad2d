/* What the two backends on 512-bit vectors have in common. */

#define LANES 32
#define INTRINSIC(name) _mm512_##name
typedef __m512i Register;
#include "vector.h"
#include "x86.h"

#define pick_bytes SHUFFLE
#define lane_bits(truth) _mm512_movepi16_mask((Register)(truth))

#define if_shared if_shared
INLINE Vector if_shared(Vector a, Vector b, Vector part, Vector whole) {
    __mmask32 are_shared = _mm512_test_epi16_mask((Register)a, (Register)b);
    return (Vector)_mm512_mask_mov_epi16((Register)whole, are_shared, (Register)part);
}

#define add_if_apart add_if_apart
INLINE Vector add_if_apart(Vector a, Vector b, Vector total, int16_t amount) {
    __mmask32 are_apart = _mm512_testn_epi16_mask((Register)a, (Register)b);
    return (Vector)_mm512_mask_add_epi16((Register)total, are_apart, (Register)total,
                                         _mm512_set1_epi16(amount));
}

#define copy_lanes copy_lanes
INLINE void copy_lanes(Vector *to, const Vector *from, int count, Pairs pairs) {
    EACH_OF_MANY(n, count)
        to[n] = (Vector)_mm512_mask_permutexvar_epi16((Register)to[n], pairs.targets,
                                                      (Register)pairs.source, (Register)from[n]);
}
