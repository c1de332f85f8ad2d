/* Which backends this processor can run. */
#include "kernel.h"

extern const Backend base_backend, neon_backend, ssse3_backend, avx2_backend, avx512bw_backend,
    avx512_backend;

#define HAS __builtin_cpu_supports

int find_backends(const Backend *found[MOST_BACKENDS]) {
    int count = 0;
#ifdef HAS_X86_BACKENDS
    bool has_avx2 = HAS("avx2") && HAS("popcnt") && HAS("bmi");
    bool has_avx512 = has_avx2 && HAS("avx512f") && HAS("avx512bw");
    if (has_avx512 && HAS("avx512bitalg") && HAS("avx512vbmi2") && HAS("bmi2"))
        found[count++] = &avx512_backend;
    if (has_avx512)
        found[count++] = &avx512bw_backend;
    if (has_avx2)
        found[count++] = &avx2_backend;
    if (HAS("ssse3"))
        found[count++] = &ssse3_backend;
#endif
#ifdef HAS_NEON_BACKEND
    found[count++] = &neon_backend;
#endif
    found[count++] = &base_backend;
    return count;
}
