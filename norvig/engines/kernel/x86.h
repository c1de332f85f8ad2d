/* The operations that x86 has at every width, for a backend that has defined Register, and
 * INTRINSIC to give an instruction's name at that width. */

#define PAIRWISE(name, a, b) ((Vector)INTRINSIC(name)((Register)(a), (Register)(b)))

#define minimum(a, b) PAIRWISE(min_epi16, a, b)
#define excess(a, b) PAIRWISE(subs_epu16, a, b)
#define interleave_low(a, b) PAIRWISE(unpacklo_epi16, a, b)
#define interleave_high(a, b) PAIRWISE(unpackhi_epi16, a, b)

/* From SSSE3 on. */
#define SHUFFLE(table, indexes) PAIRWISE(shuffle_epi8, table, indexes)
#define ADD_BYTES(bytes) PAIRWISE(maddubs_epi16, bytes, in_all_lanes(0x0101))
