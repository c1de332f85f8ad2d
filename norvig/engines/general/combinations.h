/* A combination is a set of digits that makes a cage's total. They are listed once, and then tried
 * several at a time, one in each lane of a vector. The compiler provides those on any processor. */

#if MOST_DIGITS <= 16
typedef uint16_t Combination;
#else
typedef uint32_t Combination;
#endif
typedef Combination Lanes __attribute__((vector_size(16)));

enum {
    LANES = sizeof(Lanes) / sizeof(Combination),
    MOST_TOTAL = MOST_IN_COMBINATION * MOST_DIGITS,
    MOST_COMBINATIONS = MOST_DIGITS == 9 ? 512 : MOST_DIGITS == 16 ? 6885 : 15276,
};

/* Every set of up to MOST_IN_COMBINATION digits, by how many they are and then by their total. */
typedef struct {
    Combination all[MOST_COMBINATIONS + LANES];              /* a vector may read past the last */
    uint16_t start[MOST_IN_COMBINATION + 1][MOST_TOTAL + 2]; /* each list ends at the next */
} Combinations;

/* Each combination is a smaller one, and a digit above all of that one's. */
static void list_combinations(Combinations *table, int size) {
    int listed = 1;
    table->all[0] = 0;
    for (int total = 0; total <= MOST_TOTAL + 1; total++)
        table->start[0][total] = total > 0;
    for (int count = 1; count <= MOST_IN_COMBINATION; count++) {
        for (int total = 0; total <= MOST_TOTAL; total++) {
            table->start[count][total] = listed;
            for (int digit = 0; digit < size && digit <= total; digit++) {
                const uint16_t *smaller = &table->start[count - 1][total - digit];
                for (int n = smaller[0]; n < smaller[1]; n++)
                    if (table->all[n] < DIGIT(digit))
                        table->all[listed++] = table->all[n] | DIGIT(digit);
            }
        }
        table->start[count][MOST_TOTAL + 1] = listed;
    }
    memset(table->all + listed, 0, sizeof(Lanes));
}

/* A comparison gives all ones in the lanes where it holds. */
#define WHERE(comparison) ((Lanes)(comparison))
#define WHERE_AT_MOST_ONE(digits) WHERE(((digits) & ((digits) - 1)) == 0)

INLINE Digits in_any_lane(Lanes lanes) {
    uint64_t halves[2];
    memcpy(halves, &lanes, sizeof lanes);
    uint64_t any = halves[0] | halves[1];
    any |= any >> 32;
    return (Combination)(LANES == 8 ? any | any >> 16 : any);
}

/* Share out each lane's combination among some squares. Every digit of it must go in just one, so
 * naked and hidden singles apply, as in a unit. Returns the lanes in which that can work. */
INLINE Lanes share_out(Lanes combinations, const Digits *candidates, int count, Lanes *shares) {
    Lanes singles = {0}, once = {0}, twice = {0};
    for (int n = 0; n < count; n++) {
        shares[n] = combinations & (Combination)candidates[n];
        singles |= shares[n] & WHERE_AT_MOST_ONE(shares[n]);
    }
    for (int n = 0; n < count; n++) {
        shares[n] &= ~singles | WHERE_AT_MOST_ONE(shares[n]);
        twice |= once & shares[n];
        once |= shares[n];
    }
    Lanes fits = WHERE(once == combinations);
    for (int n = 0; n < count; n++) {
        Lanes hidden = shares[n] & ~twice;
        fits &= WHERE(shares[n] != 0) & WHERE_AT_MOST_ONE(hidden);
        shares[n] &= hidden | WHERE(hidden == 0);
    }
    return fits;
}

/* Leave some squares the candidates that they have in a combination that makes the total and holds
 * the `wanted` digits: none, if there is no such thing. Returns the digits that all such hold. */
INLINE Digits fit(const Combinations *table, Digits *candidates, int count, int total,
                  Digits wanted) {
    Lanes usable[MOST_IN_COMBINATION], spared = {0}, lane;
    for (int n = 0; n < LANES; n++)
        lane[n] = n;
    for (int n = 0; n < count; n++)
        usable[n] = (Lanes){0};
    int end = table->start[count][total + 1];
    for (int first = table->start[count][total]; first < end; first += LANES) {
        Lanes combinations, shares[MOST_IN_COMBINATION];
        memcpy(&combinations, table->all + first, sizeof combinations);
        Lanes fits = share_out(combinations, candidates, count, shares) &
                     WHERE((~combinations & (Combination)wanted) == 0) &
                     WHERE(lane < (Combination)(end - first));
        for (int n = 0; n < count; n++)
            usable[n] |= shares[n] & fits;
        spared |= ~combinations & fits;
    }
    for (int n = 0; n < count; n++)
        candidates[n] = in_any_lane(usable[n]);
    return (Combination)~in_any_lane(spared);
}
