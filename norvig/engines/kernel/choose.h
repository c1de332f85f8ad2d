/* Where to guess. Each square has a cost, and the lowest wins. The weights gave the fewest guesses
 * on the public lists of hard puzzles. */
enum {
    A_CANDIDATE = 128, /* few candidates mean few branches */
    LOCKED = 64,      /* placing a digit that a triad must hold tells its band nothing new */
    A_TIGHT_DIGIT = -20, /* placing or removing a tight digit solves another square at once */
    SOLVED = 2000,
};

/* What choosing needs to know of each unit. */
typedef struct {
    /* Digits with just two places, or in at least two squares of two candidates. */
    Vector tight[UNITS];
    /* How many it holds. A guess does more among many, so each takes 1 off the cost. */
    Vector candidates[UNITS];
} Survey;

INLINE void survey_units(const Grid *grid, const Grid *counts, Survey *survey) {
    Grid pairs;
    for (int square = 0; square < SQUARES; square++)
        pairs.squares[square] = grid->squares[square] & (counts->squares[square] == 2);
    EACH_UNIT(unit) {
        Tally places = tally(grid, unit);
        Vector total = {0};
        EACH(n, 9) total += counts->squares[square_in(unit, n)];
        survey->candidates[unit] = total;
        survey->tight[unit] = (places.twice & ~places.thrice) | tally(&pairs, unit).twice;
    }
}

/* What the triads of a band must hold, once propagation has settled. */
INLINE Triads locked_in(Vector *band, Direction direction) {
    Triads can = {{{{0}}}}, must;
    EACH_TRIAD(line, box) EACH(n, 3) AT(can, line, box) |= *square_of(band, direction, line, box, n);
    EACH_TRIAD(line, box) AT(must, line, box) = must_hold(&can, line, box);
    return must;
}

typedef struct {
    Vector square;
    Vector candidates; /* how many the whole node holds */
} Choice;

static Choice choose(Grid *grid) {
    Grid counts;
    Survey survey;
    Triads bands[3], stacks[3];
    for (int square = 0; square < SQUARES; square++)
        counts.squares[square] = count_bits(grid->squares[square]);
    survey_units(grid, &counts, &survey);
    for (int n = 0; n < 3; n++) {
        bands[n] = locked_in(grid->squares + 27 * n, ROWS);
        stacks[n] = locked_in(grid->squares + 3 * n, COLUMNS);
    }

    Choice choice = {{0}, {0}};
    Vector lowest = (Vector){0} + INT16_MAX, square = {0};
    for (int row = 0; row < 9; row++) {
        choice.candidates += survey.candidates[row];
        Vector row_lowest = (Vector){0} + INT16_MAX;
        EACH(column, 9) {
            Vector digits = grid->squares[9 * row + column], count = counts.squares[9 * row + column];
            Vector locked = AT(bands[row / 3], row, column / 3) | AT(stacks[column / 3], column, row / 3);
            Vector tight = OF_ROW(survey.tight, row, column) | OF_COLUMN(survey.tight, row, column) |
                           OF_BOX(survey.tight, row, column);
            Vector cost = A_CANDIDATE * count + A_TIGHT_DIGIT * count_bits(digits & tight) -
                          OF_ROW(survey.candidates, row, column) -
                          OF_COLUMN(survey.candidates, row, column) -
                          OF_BOX(survey.candidates, row, column);
            cost = where(digits & locked, cost + LOCKED, cost);
            cost = where(count ^ 1, cost, (Vector){0} + SOLVED);
            row_lowest = minimum(row_lowest, cost * 16 + (int16_t)column);
        }
        choice.square = where((row_lowest | 15) < lowest, square + (row_lowest & 15), choice.square);
        lowest = minimum(lowest, row_lowest & ~15);
        square += 9;
    }
    return choice;
}

enum { SPARSE = 290 }; /* even the hardest proper puzzles hold fewer candidates */

/* In a sparse grid, a digit with two places in a unit is a better guess than a square with three
 * candidates: without it, some grids with no solution take 300,000. As Solver.two_places does,
 * take the one whose squares hold most. It is rarely needed, so it is not worth vectors. */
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
