/* The rule for a cage: it keeps only the digits of the combinations that can still make its total,
 * and a digit that all of those hold is locked in it. */

/* The open squares of a cage, and what is left for them to make. */
typedef struct {
    int count, total;
    int squares[MOST_DIGITS];
    Digits candidates[MOST_DIGITS];
    Digits available, placed;
} Rest;

INLINE void find_rest(const Board *board, const Sum *cage, Rest *rest) {
    int count = 0, total = cage->total;
    Digits all = 0, placed = 0;
    for (int n = 0; n < cage->count; n++) {
        Digits digits = board->candidates[cage->terms[n]];
        int if_placed = has_several(digits) - 1; /* all ones or none, to spare a branch */
        rest->squares[count] = cage->terms[n];
        rest->candidates[count] = digits;
        count += 1 + if_placed;
        all |= digits;
        placed |= digits & if_placed;
        total -= lowest(digits) & if_placed;
    }
    rest->count = count, rest->total = total;
    rest->available = all & ~placed, rest->placed = placed;
}

/* A large cage has too many combinations to list. But its digits differ, so the others add up to at
 * least the lowest that are available, which limits how high any one can be; and the reverse. */
static bool bound_cage(Grid *grid, const Sum *cage, const Rest *rest) {
    int spare = __builtin_popcount(rest->available) - rest->count;
    if (spare < 0)
        return fail(grid, cage->squares);
    int least = sum_of(lowest_few(rest->available, rest->count - 1));
    int most = sum_of(rest->available ^ lowest_few(rest->available, spare + 1));
    Digits possible = rest->available & digits_between(rest->total - most, rest->total - least);
    if (__builtin_popcount(possible) < rest->count)
        return fail(grid, cage->squares);
    if (possible == rest->available)
        return bound_sum(grid, cage);
    for (int n = 0; n < rest->count; n++)
        keep_only(grid, rest->squares[n], possible);
    return true;
}

/* `needed` has the digits that the cage is known to hold, and gains any that this finds. */
static bool fill_cage(Grid *grid, const Combinations *table, const Sum *cage, Digits *needed) {
    Rest rest;
    find_rest(&grid->board, cage, &rest);
    int count = rest.count, total = rest.total;
    Digits wanted = *needed & ~rest.placed;
    if (count > MOST_IN_COMBINATION)
        return bound_cage(grid, cage, &rest);
    if (count == 0 && total == 0 && !wanted)
        return true;
    if (count == 0 || total < 0 || total > MOST_TOTAL)
        return fail(grid, cage->squares);

    /* The commonest counts are spelled out, so that the compiler unrolls their loops. */
    Digits certain = count == 2   ? fit(table, rest.candidates, 2, total, wanted)
                     : count == 3 ? fit(table, rest.candidates, 3, total, wanted)
                                  : fit(table, rest.candidates, count, total, wanted);
    if (!rest.candidates[0])
        return fail(grid, cage->squares);
    for (int n = 0; n < count; n++)
        keep_only(grid, rest.squares[n], rest.candidates[n]);
    *needed |= certain;
    EACH_DIGIT(digit, certain) lock(grid, both(cage->squares, grid->board.places[digit]), digit);
    return true;
}
