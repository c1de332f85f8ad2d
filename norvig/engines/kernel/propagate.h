/* Constraint propagation, a band at a time.
 *
 * A triad is the three squares that a line shares with a box, so a band is a 3x3 matrix of them.
 * Each digit takes one triad in every line and one in every box, and there are six ways to do so:
 * the diagonals of the matrix, wrapped around.
 *
 *                 falling              rising
 *               box 0  1  2          box 0  1  2
 *     line 0      | 0  1  2 |          | 0  1  2 |      Each triad is marked with the number
 *     line 1      | 2  0  1 |          | 1  2  0 |      of the diagonal that it lies on.
 *     line 2      | 1  2  0 |          | 2  0  1 |
 *
 * A stack of three columns is a band too, turned on its side.
 */

typedef struct {
    Vector triad[3][3]; /* [line][box] */
} Triads;

/* Some digits for each diagonal. */
typedef struct {
    Vector falling[3], rising[3];
} Diagonals;

/* Each is not zero in the lanes where it holds. */
typedef struct {
    Vector failed;  /* there is a contradiction, such as a digit with no place in a band */
    Vector open;    /* some digit still has a choice of triads */
    Vector changed; /* a candidate was removed. `sweep` counts only its second half, the stacks */
} Outcome;

typedef enum { LOCKED_CANDIDATES, HIDDEN_TRIPLES_TOO } Rules;
typedef enum { ROWS, COLUMNS } Direction;

#define EACH_TRIAD(line, box) EACH(line, 3) EACH(box, 3)
#define FALLING(line, box) (((box) + 3 - (line)) % 3)
#define RISING(line, box) (((box) + (line)) % 3)

/* The digits of the two diagonals that run beside the nth. */
INLINE Vector beside(const Vector diagonals[3], int n) {
    return diagonals[(n + 1) % 3] | diagonals[(n + 2) % 3];
}

/* The nth square of a triad. `band` is the band's first square. */
INLINE Vector *square_of(Vector *band, Direction direction, int line, int box, int n) {
    int along = 3 * box + n;
    return band + (direction == ROWS ? 9 * line + along : 9 * along + line);
}

/* The digits that can take each diagonal: those that all its triads hold, and that are not solved
 * in any other triad. */
INLINE Diagonals possible_in(Vector *band, Direction direction) {
    Diagonals possible, solved = {0};
    EACH(n, 3) possible.falling[n] = possible.rising[n] = in_all_lanes(-1);
    EACH_TRIAD(line, box) {
        Vector a = *square_of(band, direction, line, box, 0);
        Vector b = *square_of(band, direction, line, box, 1);
        Vector c = *square_of(band, direction, line, box, 2);
        Vector held = a | b | c, placed = if_solved(a) | if_solved(b) | if_solved(c);
        possible.falling[FALLING(line, box)] &= held;
        possible.rising[RISING(line, box)] &= held;
        solved.falling[FALLING(line, box)] |= placed;
        solved.rising[RISING(line, box)] |= placed;
    }
    EACH(n, 3) {
        possible.falling[n] &= ~beside(solved.falling, n);
        possible.rising[n] &= ~beside(solved.rising, n);
    }
    FORGET_LOADS();
    return possible;
}

/* A triad may hold the digits of its two diagonals, and must hold those that can take no other.
 * One that must hold three digits has no room for any more. */
INLINE Triads allowed_in(Vector *band, Direction direction, Rules rules, Triads *must,
                         Outcome *outcome) {
    Diagonals possible = possible_in(band, direction);
    Vector placeable = {0}, decided[3] = {0};
    Triads allowed;
    EACH_TRIAD(line, box) {
        int falling = FALLING(line, box), rising = RISING(line, box);
        Vector may = possible.falling[falling] | possible.rising[rising];
        Vector needed = (ANY_DIGIT ^ beside(possible.falling, falling)) &
                        ~beside(possible.rising, rising);
        must->triad[line][box] = needed;
        allowed.triad[line][box] = rules == HIDDEN_TRIPLES_TOO ? if_three(needed, may) : may;
        decided[line] |= needed;
        if (line == 0)
            placeable |= may;
    }
    outcome->failed |= ANY_DIGIT ^ placeable;
    outcome->open |= ANY_DIGIT ^ (decided[0] & decided[1]); /* two lines decide the third */
    return allowed;
}

/* Leave each square what its row triad may hold. */
INLINE void sweep_band(Vector *band, Rules rules, Triads *must, Outcome *outcome) {
    Triads allowed = allowed_in(band, ROWS, rules, must, outcome);
    EACH_TRIAD(line, box)
        EACH(n, 3) *square_of(band, ROWS, line, box, n) &= allowed.triad[line][box];
}

/* Leave each square what its column triad may hold.
 * A digit that both of a square's triads must hold is a hidden single. */
INLINE void sweep_stack(Grid *grid, int stack, Rules rules, const Triads bands[3],
                        Outcome *outcome) {
    Vector *band = grid->squares + 3 * stack;
    Triads must, allowed = allowed_in(band, COLUMNS, rules, &must, outcome);
    EACH_TRIAD(line, box) EACH(n, 3) {
        Vector *square = square_of(band, COLUMNS, line, box, n);
        Vector down = must.triad[line][box], across = bands[box].triad[n][stack];
        Vector kept = *square & if_shared(down, across, down & across, allowed.triad[line][box]);
        outcome->changed |= *square ^ kept;
        *square = kept;
        WORK_OUT_NOW(outcome->changed);
    }
}

INLINE Vector has_empty_square(const Grid *grid) {
    Vector least[3]; /* one would make a long chain, in which each step waits for the last */
    EACH(n, 3) least[n] = grid->squares[n];
    EACH(square, SQUARES) least[square % 3] = minimum(least[square % 3], grid->squares[square]);
    return minimum(least[0], minimum(least[1], least[2])) == 0;
}

/* If a lane has neither failed nor is open afterwards, each digit has at most one place in every
 * unit, and no square is empty. So its node is a solution. */
INLINE Outcome sweep(Grid *grid, Rules in_bands, Rules in_stacks) {
    Outcome outcome = {0};
    Triads must[3];
    EACH_IN_A_LOOP(band, 3) sweep_band(grid->squares + 27 * band, in_bands, &must[band], &outcome);
    EACH_IN_A_LOOP(stack, 3) sweep_stack(grid, stack, in_stacks, must, &outcome);
    outcome.failed |= has_empty_square(grid);
    return outcome;
}

/* A sweep whose outcome is ignored, so the compiler drops the bookkeeping. */
static NOT_INLINE void quick_sweep(Grid *grid) {
    sweep(grid, HIDDEN_TRIPLES_TOO, LOCKED_CANDIDATES);
}

/* Two sweeps. With one, nodes would change groups too often; with three, lanes would idle. Looking
 * for hidden triples once in each direction finds nearly all that looking twice does. */
static NOT_INLINE Outcome propagate(Grid *grid) {
    quick_sweep(grid);
    return sweep(grid, LOCKED_CANDIDATES, HIDDEN_TRIPLES_TOO);
}
