/* Where to guess. Each square has a cost, and the lowest wins. The weights were tuned for few
 * guesses on the public lists of hard puzzles, and for no long tail on random grids. */
enum {
    /* Few candidates mean few branches. */
    COST_PER_CANDIDATE = 128,
    /* Placing a digit that one of its triads must hold anyway tells that band nothing new. */
    COST_IF_LOCKED = 32,
    /* A digit that has no other place in one of its triads leaves that triad if it is removed. */
    GAIN_IF_LONE = 32,
    /* A guess does more in a box that has much left to decide. */
    GAIN_PER_CANDIDATE_IN_BOX = 2,
    /* The first three weights are multiples of 32. So while the squares of one box are compared,
     * the low five bits of a cost are free to say which square it belongs to. */
    PLACE_BITS = 31,
    ABOVE_ANY_COST = 0x4000,
};

/* What choosing needs to know of the triads of a band. */
typedef struct {
    Triads locked; /* the digits that each must hold */
    Triads lone;   /* the digits that are not in two of its squares */
} Survey;

INLINE Survey survey(Vector *band, Direction direction) {
    Survey found;
    Triads can;
    EACH_TRIAD(line, box) {
        Vector a = *square_of(band, direction, line, box, 0);
        Vector b = *square_of(band, direction, line, box, 1);
        Vector c = *square_of(band, direction, line, box, 2);
        AT(can, line, box) = a | b | c;
        AT(found.lone, line, box) = ~((a & b) | (c & (a | b)));
    }
    EACH_TRIAD(line, box) AT(found.locked, line, box) = must_hold(&can, line, box);
    return found;
}

typedef struct {
    Vector square, cost;
    Vector candidates; /* how many there are in all the squares that it was chosen from */
} Choice;

/* The best square of the box where a band and a stack cross. */
INLINE Choice choose_in_box(const Grid *grid, const Survey *across, const Survey *down, int band,
                            int stack) {
    const Vector *corner = grid->squares + 27 * band + 3 * stack;
    Vector best = (Vector){0} + INT16_MAX, candidates = {0};
    EACH(row, 3) EACH(column, 3) {
        int16_t place = 9 * row + column;
        Vector digits = corner[place], count = count_bits(digits);
        Vector locked = across->locked.triad[row][stack] | down->locked.triad[column][band];
        Vector cost = count * COST_PER_CANDIDATE + place;
        cost = if_shared(digits, locked, cost + COST_IF_LOCKED, cost);
        cost = if_shared(digits, across->lone.triad[row][stack], cost - GAIN_IF_LONE, cost);
        cost = if_shared(digits, down->lone.triad[column][band], cost - GAIN_IF_LONE, cost);
        best = if_shared(count, (Vector){0} + ~1, minimum(best, cost), best); /* unless solved */
        candidates += count;
    }
    Vector square = (best & PLACE_BITS) + (int16_t)(corner - grid->squares);
    Vector cost = (best & ~PLACE_BITS) - candidates * GAIN_PER_CANDIDATE_IN_BOX;
    return (Choice){square, cost, candidates};
}

static Choice choose(Grid *grid) {
    Survey stacks[3];
    for (int stack = 0; stack < 3; stack++)
        stacks[stack] = survey(grid->squares + 3 * stack, COLUMNS);
    Choice best = {.cost = (Vector){0} + ABOVE_ANY_COST};
    for (int band = 0; band < 3; band++) {
        Survey across = survey(grid->squares + 27 * band, ROWS);
        EACH(stack, 3) {
            Choice box = choose_in_box(grid, &across, &stacks[stack], band, stack);
            Vector is_better = box.cost < best.cost;
            best.square = if_shared(is_better, is_better, box.square, best.square);
            best.cost = minimum(best.cost, box.cost);
            best.candidates += box.candidates;
        }
    }
    return best;
}

enum { SPARSE = 290 }; /* even the hardest proper puzzles hold fewer candidates */

/* In a sparse grid, a digit with two places in a unit is a better guess than a square with three
 * candidates: without it, some grids with no solution take 300,000 guesses. As
 * Solver.two_places does, take the one whose squares hold most. It is too rare to need vectors. */
static Candidate two_places(const Grid *grid, int lane, Candidate otherwise) {
    Candidate best = otherwise;
    int most = 0;
    for (int unit = 0; unit < UNITS; unit++) {
        Tally places = tally(grid, unit);
        EACH_BIT(bit, (places.twice & ~places.thrice)[lane]) {
            int held = 0, place = 0;
            for (int n = 0; n < 9; n++)
                if (LANE(grid->squares[square_in(unit, n)], lane) >> bit & 1) {
                    place = square_in(unit, n);
                    held += __builtin_popcount(LANE(grid->squares[place], lane));
                }
            if (held > most) {
                most = held;
                best = (Candidate){place, 1 << bit};
            }
        }
    }
    return best;
}

/* The candidate to try first in one lane. */
static Candidate first_try(const Grid *grid, const Choice *choice, int lane) {
    uint16_t digits = LANE(grid->squares[LANE(choice->square, lane)], lane);
    Candidate lowest = {LANE(choice->square, lane), digits & -digits};
    if (LANE(choice->candidates, lane) > SPARSE && __builtin_popcount(digits) > 2)
        return two_places(grid, lane, lowest);
    return lowest;
}
