/* Constraint propagation, a band at a time.
 *
 * A triad is the three squares that a line shares with a box, so a band is a 3x3 matrix of them:
 *
 *               box 0   box 1   box 2
 *     line 0  | x x x | . . . | . . . |      Each digit takes one triad in every line
 *     line 1  | . . . | . . . | x x x |      and one in every box: a permutation,
 *     line 2  | . . . | x x x | . . . |      such as this one.
 *
 * A stack of three columns is a band too, turned on its side.
 */

typedef struct {
    Vector triad[3][3]; /* [line][box] */
} Triads;

typedef struct {
    Vector changed; /* not zero in the lanes that lost a candidate */
    Vector missing; /* the digits that have no place in some line */
} Outcome;

/* The digits that each triad must hold. */
typedef struct {
    Triads bands[3], stacks[3];
} Musts;

typedef enum { ROWS, COLUMNS } Direction;

#define EACH_TRIAD(line, box) EACH(line, 3) EACH(box, 3)
#define AT(triads, line, box) (triads).triad[(line) % 3][(box) % 3]

/* The nth square of a triad. `band` is the band's first square. */
INLINE Vector *square_of(Vector *band, Direction direction, int line, int box, int n) {
    int along = 3 * box + n;
    return band + (direction == ROWS ? 9 * line + along : 9 * along + line);
}

/* The digit where there is just one, else 0. */
INLINE Vector if_solved(Vector digits) {
    return excess(digits ^ (digits - 1), digits - 1);
}

/* What each triad can hold: its candidates, less what is solved elsewhere in its line or box. */
INLINE Triads can_hold(Vector *band, Direction direction) {
    Triads can, solved;
    EACH_TRIAD(line, box) {
        Vector a = *square_of(band, direction, line, box, 0);
        Vector b = *square_of(band, direction, line, box, 1);
        Vector c = *square_of(band, direction, line, box, 2);
        AT(can, line, box) = a | b | c;
        AT(solved, line, box) = if_solved(a) | if_solved(b) | if_solved(c);
    }
    EACH_TRIAD(line, box)
        AT(can, line, box) &= ~(AT(solved, line, box + 1) | AT(solved, line, box + 2) |
                                AT(solved, line + 1, box) | AT(solved, line + 2, box));
    return can;
}

/* Locked candidates: keep a digit in a triad only if it can be part of a whole permutation. */
INLINE Triads in_permutations(Triads can) {
    Triads kept;
    EACH_TRIAD(line, box) {
        Vector falling = AT(can, line + 1, box + 1) & AT(can, line + 2, box + 2);
        Vector rising = AT(can, line + 2, box + 1) & AT(can, line + 1, box + 2);
        AT(kept, line, box) = AT(can, line, box) & (falling | rising);
    }
    return kept;
}

/* A digit with one triad left in its line must be there. */
INLINE Vector must_hold(const Triads *can, int line, int box) {
    return AT(*can, line, box) & ~(AT(*can, line, box + 1) | AT(*can, line, box + 2));
}

INLINE void narrow(Vector *square, Vector allowed, Outcome *outcome) {
    outcome->changed |= *square & ~allowed;
    *square &= allowed;
}

/* Leave each square what its row triad can hold, and note what each triad must hold. */
INLINE void sweep_band(Vector *band, Triads *must, Outcome *outcome) {
    Triads can = in_permutations(can_hold(band, ROWS));
    outcome->missing |= ~(AT(can, 0, 0) | AT(can, 0, 1) | AT(can, 0, 2));
    EACH_TRIAD(line, box) {
        AT(*must, line, box) = must_hold(&can, line, box);
        EACH(n, 3) narrow(square_of(band, ROWS, line, box, n), AT(can, line, box), outcome);
    }
}

/* The same by columns. A digit that both of a square's triads must hold is a hidden single. */
INLINE void sweep_stack(Vector *band, int stack, Musts *musts, Outcome *outcome) {
    Triads can = in_permutations(can_hold(band, COLUMNS));
    outcome->missing |= ~(AT(can, 0, 0) | AT(can, 0, 1) | AT(can, 0, 2));
    EACH_TRIAD(line, box) {
        Vector must = AT(musts->stacks[stack], line, box) = must_hold(&can, line, box);
        EACH(n, 3) {
            Vector hidden = must & AT(musts->bands[box], n, stack);
            Vector allowed = hidden | (AT(can, line, box) & (hidden == 0));
            narrow(square_of(band, COLUMNS, line, box, n), allowed, outcome);
        }
    }
}

INLINE Outcome sweep(Grid *restrict grid, Musts *restrict musts) {
    Outcome outcome = {{0}, {0}};
    for (int band = 0; band < 3; band++)
        sweep_band(grid->squares + 27 * band, &musts->bands[band], &outcome);
    for (int stack = 0; stack < 3; stack++)
        sweep_stack(grid->squares + 3 * stack, stack, musts, &outcome);
    outcome.missing &= ANY_DIGIT;
    return outcome;
}

enum { SWEEPS = 3 }; /* measured: fewer pay too often for choosing and transposing; more idle */

/* Only the last sweep's outcome matters, so the compiler drops the others' bookkeeping. */
static Outcome propagate(Grid *restrict grid, Musts *restrict musts) {
    for (int n = 1; n < SWEEPS; n++)
        sweep(grid, musts);
    return sweep(grid, musts);
}
