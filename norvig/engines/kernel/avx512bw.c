/* The kernel on 512-bit vectors, for the first processors that had them. */
#include "kernel.h"

#ifdef HAS_X86_BACKENDS
#include <immintrin.h>
BEGIN_TARGET("avx512f,avx512bw,popcnt,bmi")
#include "avx512.h"

#define count_bits(digits) ADD_BYTES(count_in_bytes(digits))

#include "backend.h"
END_TARGET

const Backend avx512bw_backend = {"avx512bw", search, probe, depth};
#endif
