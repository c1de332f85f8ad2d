/* Sums: some squares, less some others, make a total. A cage is one, and so is what `implied.h`
 * finds. As digits count from 0 here, so do totals. */

enum {
    MOST_IMPLIED = 20 * MOST_DIGITS - 5, /* a 9x9 seldom has a third as many */
    MOST_SUMS = MOST_SQUARES + MOST_IMPLIED,
    SUM_WORDS = (MOST_SUMS + 63) / 64,
    NO_CAGE = -1,
};

typedef struct {
    Squares squares;
    uint16_t terms[MOST_DIGITS]; /* the same squares: those added, then those taken away */
    int added, count;
    int total;
    bool is_cage; /* all its squares are added, and are each other's peers */
} Sum;

typedef struct {
    uint64_t words[SUM_WORDS];
} SumSet;

typedef struct {
    Sum all[MOST_SUMS]; /* the puzzle's own cages, then the implied ones */
    int cage_count, count;
    int16_t cage_of[MOST_SQUARES];
    SumSet sums_of[MOST_SQUARES];
    SumSet pending; /* the sums with a square that changed since they were last looked at */
} Sums;

INLINE void make_pending(Sums *sums, unsigned number) {
    sums->pending.words[number / 64] |= (uint64_t)1 << number % 64;
}

/* Take the lowest-numbered pending sum, if it is below `end`. Otherwise -1. */
INLINE int take_pending(Sums *sums, int end) {
    for (int word = 0; word < SUM_WORDS; word++) {
        uint64_t bits = sums->pending.words[word];
        if (!bits)
            continue;
        int number = 64 * word + __builtin_ctzll(bits);
        if (number >= end)
            break;
        sums->pending.words[word] = bits & (bits - 1);
        return number;
    }
    return -1;
}

/* `total` counts digits from 1, as the puzzle does. The caller sees that there is room. */
static void add_sum(Sums *sums, Squares added, Squares taken, int total, bool is_cage) {
    int number = sums->count++;
    Sum *sum = &sums->all[number];
    sum->squares = either(added, taken);
    sum->count = 0;
    EACH_SQUARE(square, added) sum->terms[sum->count++] = square;
    sum->added = sum->count;
    EACH_SQUARE(square, taken) sum->terms[sum->count++] = square;
    sum->total = total - sum->added + (sum->count - sum->added);
    sum->is_cage = is_cage;
    EACH_SQUARE(square, sum->squares)
        sums->sums_of[square].words[number / 64] |= (uint64_t)1 << number % 64;
    make_pending(sums, number);
}

/* Read the puzzle's cages. False if one of them can hold no digits at all. */
static bool add_cages(Sums *sums, const Problem *problem) {
    int size = problem->size;
    sums->count = sums->cage_count = 0;
    sums->pending = (SumSet){0};
    for (int square = 0; square < size * size; square++) {
        sums->cage_of[square] = NO_CAGE;
        sums->sums_of[square] = (SumSet){0};
    }
    EACH_LIST(list, problem->cages) {
        uint32_t total = problem->totals[sums->count];
        if (list[0] > size || total > (uint32_t)size * size)
            return false;
        EACH_IN_LIST(square, list) sums->cage_of[square] = sums->count;
        add_sum(sums, squares_in(list), (Squares){0}, total, true);
    }
    sums->cage_count = sums->count;
    return true;
}

/* No square can be further from its lowest or its highest digit than the total leaves room for. */
static bool bound_sum(Grid *grid, const Sum *sum) {
    const Digits *candidates = grid->board.candidates;
    int least = 0, most = 0, widest = 0;
    for (int n = 0; n < sum->count; n++) {
        int low = lowest(candidates[sum->terms[n]]), high = highest(candidates[sum->terms[n]]);
        least += n < sum->added ? low : -high;
        most += n < sum->added ? high : -low;
        widest = high - low > widest ? high - low : widest;
    }
    int up = sum->total - least, down = most - sum->total;
    if (up < 0 || down < 0)
        return fail(grid, sum->squares);
    if (up >= widest && down >= widest)
        return true;
    for (int n = 0; n < sum->count; n++) {
        int square = sum->terms[n];
        int low = lowest(candidates[square]), high = highest(candidates[square]);
        keep_only(grid, square, n < sum->added ? digits_between(high - down, low + up)
                                               : digits_between(high - up, low + down));
    }
    return true;
}
