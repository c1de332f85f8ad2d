/* All that the kernel does with vectors, beyond C's operators. A backend that has an instruction
 * for one of these defines its name as a macro; the others get the plain C here.
 *
 * One more has no plain form worth having, and makes several of the rest faster:
 *
 *     pick_bytes(table, indexes)   The byte shuffle. Each byte of `indexes` picks a byte from its
 *                                  own block of 16 in `table`, or 0 if it is negative.
 */

/* ---- Lane by lane ---- */

#ifndef minimum
INLINE Vector minimum(Vector a, Vector b) {
    return b ^ ((a ^ b) & (a < b));
}
#endif

#ifndef excess
/* a - b, or 0 where that would be negative. Both are taken as unsigned. */
INLINE Vector excess(Vector a, Vector b) {
    return (a - b) & ((Unsigned)a > (Unsigned)b);
}
#endif

#ifndef if_shared
/* `part` in the lanes where a and b have a bit in common. In the others `whole`, which should
 * include `part` there. */
INLINE Vector if_shared(Vector a, Vector b, Vector part, Vector whole) {
    return part | (whole & ((a & b) == 0));
}
#endif

#ifndef if_three
/* `part` in the lanes where it has three digits or more. In the others `whole`, as above. */
INLINE Vector if_three(Vector part, Vector whole) {
    /* n & (n - 1) is n without its lowest digit. Of three, one is left after two such steps. */
    Vector but_one = part & (part - 1);
    return if_shared(but_one, but_one - 1, part, whole);
}
#endif

#ifndef add_if_apart
/* `total`, with `amount` added in the lanes where a and b have no bit in common. */
INLINE Vector add_if_apart(Vector a, Vector b, Vector total, int16_t amount) {
    return total + (((a & b) == 0) & amount);
}
#endif

/* ---- Counting and looking up ---- */

#ifdef pick_bytes
/* The entry for the low four bits of each byte. */
INLINE Vector look_up(const uint8_t table[16], Vector bytes) {
    Vector in_each_block = {0};
    EACH(lane, LANES) in_each_block[lane] = table[2 * lane % 16] | table[2 * lane % 16 + 1] << 8;
    return pick_bytes(in_each_block, bytes & 0x0f0f);
}
#endif

#ifndef count_in_bytes
/* How many bits each byte has set. */
INLINE Vector count_in_bytes(Vector bytes) {
#ifdef pick_bytes
    static const uint8_t counts[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    return look_up(counts, bytes) + look_up(counts, bytes >> 4);
#else
    Unsigned n = (Unsigned)bytes;
    n -= (n >> 1) & 0x5555;
    n = (n & 0x3333) + ((n >> 2) & 0x3333);
    return (Vector)((n + (n >> 4)) & 0x0f0f);
#endif
}
#endif

#ifndef count_bits
/* How many digits each lane holds. */
INLINE Vector count_bits(Vector digits) {
    Vector counts = count_in_bytes(digits);
    return (counts & 0xff) + (counts >> 8);
}
#endif

/* The candidates for the character in each lane's low byte. */
INLINE Vector to_candidates(Vector characters) {
#ifdef pick_bytes
    enum { DOT = '.' & 15 };
    static const uint8_t one_to_eight[16] = {255, 1, 2, 4, 8, 16, 32, 64, 128, [DOT] = 255};
    static const uint8_t nine[16] = {1, [9] = 1, [DOT] = 1};
    return (look_up(one_to_eight, characters) & 0xff) | look_up(nine, characters) << 8;
#else
    Vector candidates = {0};
    EACH(lane, LANES) candidates[lane] = candidates_of(characters[lane]);
    return candidates;
#endif
}

/* ---- Across lanes ---- */

#ifndef lane_bits
/* A bit for each lane of a comparison's result. */
INLINE uint32_t lane_bits(Vector truth) {
    uint32_t bits = 0;
    EACH(lane, LANES) bits |= truth[lane] & (1u << lane);
    return bits;
}
#endif

#ifndef interleave_low
/* In each block of eight lanes, the low four of a and of b, taken in turns. */
INLINE Vector interleave_low(Vector a, Vector b) {
    return (Vector){a[0], b[0], a[1], b[1], a[2], b[2], a[3], b[3]};
}

INLINE Vector interleave_high(Vector a, Vector b) {
    return (Vector){a[4], b[4], a[5], b[5], a[6], b[6], a[7], b[7]};
}
#endif

#ifndef pair_lanes
/* Pair the lanes off from the lowest, until either set runs out. */
INLINE Pairs pair_lanes(uint32_t sources, uint32_t targets) {
    Pairs pairs = {sources, targets, in_all_lanes(-1)};
    for (; sources && targets; sources &= sources - 1, targets &= targets - 1)
        LANE(pairs.source, __builtin_ctz(targets)) = __builtin_ctz(sources);
    pairs.sources ^= sources;
    pairs.targets ^= targets;
    return pairs;
}
#endif

#ifndef copy_lanes
/* In each of `count` vectors, copy the sources to their targets. */
INLINE void copy_lanes(Vector *to, const Vector *from, int count, Pairs pairs) {
#ifdef pick_bytes
    Vector stays = pairs.source < 0, bytes = (pairs.source * 0x0202 + 0x0100) | stays;
    EACH_OF_MANY(n, count) to[n] = (to[n] & stays) | pick_bytes(from[n], bytes);
#else
    EACH_BIT(target, pairs.targets) {
        int source = LANE(pairs.source, target);
        EACH(n, count) LANE(to[n], target) = LANE(from[n], source);
    }
#endif
}
#endif
