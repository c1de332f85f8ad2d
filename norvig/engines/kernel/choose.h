/* Where to guess. Each square has a cost, and the lowest wins. The weights are those that gave the
 * fewest guesses on the public lists of hard puzzles, with no long tail on random grids. */
enum {
    COST_PER_CANDIDATE = 128,   /* few candidates mean few branches */
    COST_IF_LOCKED = 64,        /* placing a digit that a triad must hold tells its band nothing */
    COST_PER_TIGHT_DIGIT = -20, /* placing or removing a tight digit solves another square */
    COST_IF_SOLVED = 2000,      /* above any other cost, with four bits to spare in a lane */
};

/* What choosing needs to know of a grid. */
typedef struct {
    Grid counts;              /* how many candidates each square has */
    Vector candidates[UNITS]; /* and each unit. A guess does more among many */
    Vector tight[UNITS];      /* digits with two places, or in two squares of two candidates */
    Triads bands[3], stacks[3]; /* what each triad must hold */
} Survey;

INLINE Triads locked_in(Vector *band, Direction direction) {
    Triads can = {{{{0}}}}, must;
    EACH_TRIAD(line, box)
        EACH(n, 3) AT(can, line, box) |= *square_of(band, direction, line, box, n);
    EACH_TRIAD(line, box) AT(must, line, box) = must_hold(&can, line, box);
    return must;
}

INLINE void take_survey(Grid *grid, Survey *survey) {
    Grid pairs;
    for (int square = 0; square < SQUARES; square++) {
        Vector count = survey->counts.squares[square] = count_bits(grid->squares[square]);
        pairs.squares[square] = grid->squares[square] & (count == 2);
    }
    EACH_UNIT(unit) {
        Tally places = tally(grid, unit);
        Vector total = {0};
        EACH(n, 9) total += survey->counts.squares[square_in(unit, n)];
        survey->candidates[unit] = total;
        survey->tight[unit] = (places.twice & ~places.thrice) | tally(&pairs, unit).twice;
    }
    for (int n = 0; n < 3; n++) {
        survey->bands[n] = locked_in(grid->squares + 27 * n, ROWS);
        survey->stacks[n] = locked_in(grid->squares + 3 * n, COLUMNS);
    }
}

INLINE Vector cost_of(const Grid *grid, const Survey *survey, int row, int column) {
    Vector digits = grid->squares[9 * row + column];
    Vector count = survey->counts.squares[9 * row + column];
    Vector locked = AT(survey->bands[row / 3], row, column / 3) |
                    AT(survey->stacks[column / 3], column, row / 3);
    Vector tight = digits & OF_ITS_UNITS(survey->tight, |, row, column);
    Vector cost = COST_PER_CANDIDATE * count + COST_PER_TIGHT_DIGIT * count_bits(tight) -
                  OF_ITS_UNITS(survey->candidates, +, row, column);
    cost = where(digits & locked, cost + COST_IF_LOCKED, cost);
    return where(count ^ 1, cost, (Vector){0} + COST_IF_SOLVED);
}

typedef struct {
    Vector square;
    Vector candidates; /* how many the whole node holds */
} Choice;

static Choice choose(Grid *grid) {
    Survey survey;
    take_survey(grid, &survey);
    Choice choice = {{0}, {0}};
    Vector lowest = (Vector){0} + INT16_MAX;
    for (int16_t row = 0; row < 9; row++) {
        /* With the column in the low four bits of the cost, one minimum finds both. */
        Vector best = (Vector){0} + INT16_MAX;
        EACH(column, 9)
            best = minimum(best, cost_of(grid, &survey, row, column) * 16 + (int16_t)column);
        Vector square = (best & 15) + (int16_t)(9 * row);
        choice.square = where(best >> 4 < lowest, square, choice.square);
        lowest = minimum(lowest, best >> 4);
        choice.candidates += survey.candidates[row];
    }
    return choice;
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
                if (grid->squares[square_in(unit, n)][lane] >> bit & 1) {
                    place = square_in(unit, n);
                    held += __builtin_popcount(grid->squares[place][lane]);
                }
            if (held > most) {
                most = held;
                best = (Candidate){place, 1 << bit};
            }
        }
    }
    return best;
}

/* The candidate to try first in one lane. Its digit is 0 if the node has an empty square. */
static Candidate first_try(const Grid *grid, const Choice *choice, int lane) {
    uint16_t digits = grid->squares[choice->square[lane]][lane];
    Candidate lowest = {choice->square[lane], digits & -digits};
    if (choice->candidates[lane] > SPARSE && __builtin_popcount(digits) > 2)
        return two_places(grid, lane, lowest);
    return lowest;
}
