/* The kernel on 512-bit vectors, for the first processors that had them. */
#include "kernel.h"

#ifdef HAS_X86_PATHS
#include <immintrin.h>
BEGIN_TARGET("avx512f,avx512bw,popcnt")
#include "avx512.h"

/* Look up the low five digits, then the other four. */
INLINE Vector count_bits(Vector digits) {
    const Vector counts = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4,
                           1, 2, 2, 3, 2, 3, 3, 4, 2, 3, 3, 4, 3, 4, 4, 5};
    return PAIRWISE(permutexvar_epi16, digits, counts) +
           PAIRWISE(permutexvar_epi16, digits >> 5, counts);
}

INLINE __m512i source_of_each(uint32_t targets, uint32_t sources) {
    Vector source = {0};
    for (; targets; targets &= targets - 1, sources &= sources - 1)
        LANE(source, __builtin_ctz(targets)) = __builtin_ctz(sources);
    return (__m512i)source;
}

#include "path.h"
END_TARGET

const Path avx512bw_path = {"avx512bw", search, probe, depth};
#endif
