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

/* Each is not zero in the lanes where it holds. */
typedef struct {
    Vector failed;  /* there is a contradiction, such as a digit with no place in a line */
    Vector open;    /* some digit still has a choice of triads */
    Vector changed; /* a candidate was removed. `sweep` counts only its second half, the stacks */
} Outcome;

typedef enum { LOCKED_CANDIDATES, HIDDEN_TRIPLES_TOO } Rules;
typedef enum { ROWS, COLUMNS } Direction;

#define EACH_TRIAD(line, box) EACH(line, 3) EACH(box, 3)
#define AT(triads, line, box) (triads).triad[(line) % 3][(box) % 3]

/* The nth square of a triad. `band` is the band's first square. */
INLINE Vector *square_of(Vector *band, Direction direction, int line, int box, int n) {
    int along = 3 * box + n;
    return band + (direction == ROWS ? 9 * line + along : 9 * along + line);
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

/* Work out what each triad can hold and must hold. One that must hold three digits has no room for
 * any other. */
INLINE Triads allowed_in(Vector *band, Direction direction, Rules rules, Triads *must,
                         Outcome *outcome) {
    Triads can = in_permutations(can_hold(band, direction)), allowed = can;
    outcome->failed |= ANY_DIGIT & ~(AT(can, 0, 0) | AT(can, 0, 1) | AT(can, 0, 2));
    EACH_TRIAD(line, box) {
        Vector needed = AT(*must, line, box) = must_hold(&can, line, box);
        outcome->open |= AT(can, line, box) ^ needed;
        /* n & (n - 1) is n without its lowest digit. Of three, one is left after two steps. */
        Vector but_one = needed & (needed - 1);
        if (rules == HIDDEN_TRIPLES_TOO)
            AT(allowed, line, box) = if_shared(but_one, but_one - 1, needed, AT(can, line, box));
    }
    return allowed;
}

/* Leave each square what its row triad can hold. */
INLINE void sweep_band(Vector *band, Rules rules, Triads *must, Outcome *outcome) {
    Triads allowed = allowed_in(band, ROWS, rules, must, outcome);
    EACH_TRIAD(line, box)
        EACH(n, 3) *square_of(band, ROWS, line, box, n) &= AT(allowed, line, box);
}

/* The same by columns. A digit that both of a square's triads must hold is a hidden single. */
INLINE void sweep_stack(Grid *grid, int stack, Rules rules, const Triads bands[3],
                        Outcome *outcome) {
    Vector *band = grid->squares + 3 * stack;
    Triads must, allowed = allowed_in(band, COLUMNS, rules, &must, outcome);
    Vector least = (Vector){0} + ANY_DIGIT;
    EACH_TRIAD(line, box) EACH(n, 3) {
        Vector *square = square_of(band, COLUMNS, line, box, n);
        Vector down = AT(must, line, box), across = AT(bands[box], n, stack);
        Vector kept = *square & if_shared(down, across, down & across, AT(allowed, line, box));
        outcome->changed |= *square ^ kept;
        least = minimum(least, kept);
        *square = kept;
    }
    outcome->failed |= least == 0;
}

/* If a lane has neither failed nor is open afterwards, each digit has at most one place in every
 * unit, and no square is empty. So its node is a solution. */
INLINE Outcome sweep(Grid *grid, Rules rules) {
    Outcome outcome = {{0}, {0}, {0}};
    Triads must[3];
    for (int band = 0; band < 3; band++)
        sweep_band(grid->squares + 27 * band, rules, &must[band], &outcome);
    for (int stack = 0; stack < 3; stack++)
        sweep_stack(grid, stack, rules, must, &outcome);
    return outcome;
}

enum { SWEEPS = 2 }; /* fewer move nodes between groups too often; more leave lanes idle */

/* Only the last sweep's outcome matters, so the compiler drops the others' bookkeeping. */
static Outcome propagate(Grid *grid) {
    for (int n = 1; n < SWEEPS; n++)
        sweep(grid, HIDDEN_TRIPLES_TOO);
    return sweep(grid, HIDDEN_TRIPLES_TOO);
}
