/* Many search nodes at once: one vector for each square, one node in each 16-bit lane.
 *
 *                    lane 0      lane 1      lane 2
 *     squares[A1]  [ ...4.....   12...6...   ........9   ... ]
 *     squares[A2]  [ 1....67.9   ..3......   .2..5....   ... ]
 *        ...
 *
 * Every rule is then plain AND and OR between vectors, with no branch to mispredict.
 */

typedef struct {
    Vector squares[SQUARES];
} Grid;

typedef struct {
    uint16_t square, digit;
} Candidate;

/* The digit where there is just one, else 0. Taking 1 away flips the lowest digit's bit and those
 * below it; the flipped bits exceed what is left only if no higher digit is there. */
INLINE Vector if_solved(Vector digits) {
    return excess(digits ^ (digits - 1), digits - 1);
}
