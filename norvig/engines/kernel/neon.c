/* The kernel on the 128-bit vectors that every 64-bit ARM has. */
#include "kernel.h"

#ifdef HAS_NEON_BACKEND
#include <arm_neon.h>

#define LANES 8
#include "vector.h"

#define PAIRWISE(name, a, b) ((Vector)name((uint16x8_t)(a), (uint16x8_t)(b)))

#define minimum(a, b) ((Vector)vminq_s16((int16x8_t)(a), (int16x8_t)(b)))
#define excess(a, b) PAIRWISE(vqsubq_u16, a, b)
#define interleave_low(a, b) PAIRWISE(vzip1q_u16, a, b)
#define interleave_high(a, b) PAIRWISE(vzip2q_u16, a, b)
#define pick_bytes(table, indexes) ((Vector)vqtbl1q_u8((uint8x16_t)(table), (uint8x16_t)(indexes)))
#define count_in_bytes(bytes) ((Vector)vcntq_u8((uint8x16_t)(bytes)))
#define count_bits(digits) ((Vector)vpaddlq_u8((uint8x16_t)count_in_bytes(digits)))
#define lane_bits(truth) vaddvq_u16((uint16x8_t)((truth) & (Vector){1, 2, 4, 8, 16, 32, 64, 128}))

#define if_shared if_shared
INLINE Vector if_shared(Vector a, Vector b, Vector part, Vector whole) {
    uint16x8_t are_shared = vtstq_u16((uint16x8_t)a, (uint16x8_t)b);
    return (Vector)vbslq_u16(are_shared, (uint16x8_t)part, (uint16x8_t)whole);
}

#include "backend.h"

const Backend neon_backend = {"neon", search, probe, depth};
#endif
