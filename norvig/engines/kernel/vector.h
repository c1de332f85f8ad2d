/* The vector types, for a backend that has defined LANES. C's operators work on them by lane. */

typedef int16_t Vector __attribute__((vector_size(2 * LANES)));
typedef uint16_t Unsigned __attribute__((vector_size(2 * LANES)));

static const uint32_t ALL_LANES = UINT32_MAX >> (32 - LANES);

/* One lane of a vector in memory. For `vector[lane]`, clang would copy the whole vector. */
#define LANE(vector, lane) (((int16_t *)&(vector))[lane])

INLINE Vector in_all_lanes(int16_t value) {
    return (Vector){0} + value;
}

/* Which lanes of one vector go to which lanes of another. */
typedef struct {
    uint32_t sources, targets; /* a bit for each lane; as many of one as of the other */
    Vector source;             /* in each target, the number of its source; elsewhere -1 */
} Pairs;
