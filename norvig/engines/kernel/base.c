/* The kernel on 128-bit vectors, for any processor. */
#include "kernel.h"

#define LANES 8
#include "vector.h"

#ifdef __SSE2__ /* which every x86-64 has */
#include <emmintrin.h>
#define INTRINSIC(name) _mm_##name
typedef __m128i Register;
#include "x86.h"
#endif

#include "backend.h"

const Backend base_backend = {"base", search, probe, depth};
