/* Where to guess. Each square has a cost, and the lowest wins.
 *
 * The best guess is a *lone* candidate: one that no other square of its two triads holds. If it is
 * removed, both triads lose the digit, so that either branch tells a band and a stack something.
 * That also keeps sparse grids with no solution from taking very long, as Solver.two_places does.
 * The weights were tuned for few guesses on the public lists of hard puzzles.
 */
enum {
    /* While the squares of one box are compared, a cost's low bits say which square it is for. */
    PLACES = 32,
    /* A guess does more where its row, column and box have much left to decide. */
    GAIN_PER_CANDIDATE_IN_UNITS = PLACES,
    COST_PER_CANDIDATE = 32 * PLACES,
    COST_IF_NONE_IS_LONE = 96 * PLACES,
    COST_IF_SOLVED = 800 * PLACES, /* more than the rest can make up for */
};

typedef struct {
    Grid in_square;
    Vector in_row[9], in_column[9];
} Counts;

INLINE void count_candidates(const Grid *grid, Counts *counts) {
    Vector in_column[9] = {0};
    EACH_IN_A_LOOP(row, 9) {
        Vector in_row = {0};
        EACH(column, 9) {
            size_t square = 9 * (size_t)row + column;
            Vector count = count_bits(grid->squares[square]);
            counts->in_square.squares[square] = count;
            in_row += count;
            in_column[column] += count;
        }
        counts->in_row[row] = in_row;
    }
    EACH(column, 9) counts->in_column[column] = in_column[column];
}

typedef struct {
    Vector square, cost;
} Best;

typedef struct {
    Vector square;
    Grid lone; /* each square's lone candidates */
} Choice;

/* The digits that at least two of a triad's squares hold. */
INLINE Vector repeated_in(const Vector *triad, int step) {
    return (triad[0] & triad[step]) | (triad[2 * step] & (triad[0] | triad[step]));
}

/* The best square of the box that has this top row and this leftmost column. */
INLINE Best best_in_box(const Grid *grid, const Counts *counts, size_t top, size_t left,
                        Grid *lone) {
    size_t corner = 9 * top + left;
    const Vector *box = grid->squares + corner;
    Vector best = in_all_lanes(INT16_MAX), in_box = {0};
    Vector repeated_down[3], gain_down[3];
    EACH(column, 3) {
        repeated_down[column] = repeated_in(box + column, 9);
        gain_down[column] =
            counts->in_column[left + column] * GAIN_PER_CANDIDATE_IN_UNITS - (int16_t)column;
    }
    EACH(row, 3) {
        Vector repeated_across = repeated_in(box + 9 * row, 1);
        Vector gain_across =
            counts->in_row[top + row] * GAIN_PER_CANDIDATE_IN_UNITS - (int16_t)(9 * row);
        EACH(column, 3) {
            int place = 9 * row + column;
            Vector count = counts->in_square.squares[corner + place];
            Vector alone = box[place] & ~(repeated_across | repeated_down[column]);
            Vector cost = add_if_apart(count, in_all_lanes(~1), count * COST_PER_CANDIDATE,
                                       COST_IF_SOLVED);
            cost -= gain_across + gain_down[column];
            best = minimum(best, add_if_apart(alone, alone, cost, COST_IF_NONE_IS_LONE));
            lone->squares[corner + place] = alone;
            in_box += count;
        }
    }
    return (Best){
        .square = (best & (PLACES - 1)) + (int16_t)corner,
        .cost = (best & -PLACES) - in_box * GAIN_PER_CANDIDATE_IN_UNITS,
    };
}

static NOT_INLINE void choose(const Grid *grid, Choice *choice) {
    Counts counts;
    count_candidates(grid, &counts);
    Best best = {.cost = in_all_lanes(INT16_MAX)};
    EACH_IN_A_LOOP(band, 3) EACH_IN_A_LOOP(stack, 3) {
        Best box = best_in_box(grid, &counts, 3 * band, 3 * stack, &choice->lone);
        best.square ^= (best.square ^ box.square) & (box.cost < best.cost);
        best.cost = minimum(best.cost, box.cost);
    }
    choice->square = best.square;
}

/* The candidate to try first in one lane: a lone one. But of a pair it is the other, as placing
 * that removes the lone one too, and so comes to a solution sooner. */
INLINE Candidate first_try(const Grid *grid, const Choice *choice, int lane) {
    int square = LANE(choice->square, lane);
    unsigned digits = LANE(grid->squares[square], lane);
    unsigned lone = LANE(choice->lone.squares[square], lane);
    unsigned preferred = lone ? lone : digits;
    unsigned digit = preferred & -preferred, others = digits ^ digit;
    bool is_pair = (others & (others - 1)) == 0;
    const uint16_t either[2] = {digit, others}; /* a branch here would often be mispredicted */
    return (Candidate){square, either[is_pair]};
}
