/* The kernel on 128-bit vectors with a byte shuffle, for an x86 that has no AVX2. */
#include "kernel.h"

#ifdef HAS_X86_BACKENDS
#include <tmmintrin.h>
BEGIN_TARGET("ssse3")

#define LANES 8
#define INTRINSIC(name) _mm_##name
typedef __m128i Register;
#include "vector.h"
#include "x86.h"

#define pick_bytes SHUFFLE
#define count_bits(digits) ADD_BYTES(count_in_bytes(digits))
#define lane_bits(truth) _mm_movemask_epi8(_mm_packs_epi16((Register)(truth), _mm_setzero_si128()))

#include "backend.h"
END_TARGET

const Backend ssse3_backend = {"ssse3", search, probe, depth};
#endif
