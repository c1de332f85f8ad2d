/* Many search nodes at once: one vector for each square, one node in each 16-bit lane.
 *
 *                    lane 0      lane 1      lane 2
 *     squares[A1]  [ ...4.....   12...6...   ........9   ... ]
 *     squares[A2]  [ 1....67.9   ..3......   .2..5....   ... ]
 *        ...
 *
 * Every rule is then plain AND and OR between vectors, with no branch to mispredict.
 */

/* Loops over the grid must be unrolled and inlined for their indexes to become constants. */
#define INLINE static inline __attribute__((always_inline))
#define EACH(i, n) _Pragma("GCC unroll 16") for (int i = 0; i < (n); i++)
#define EACH_BIT(i, bits) \
    for (uint32_t rest = (bits), i; rest && (i = __builtin_ctz(rest), true); rest &= rest - 1)

static const uint32_t ALL_LANES = UINT32_MAX >> (32 - LANES);

typedef struct {
    Vector squares[88];
} Grid;

static void read_line(Node *node, const unsigned char *line) {
    static const uint16_t candidates[16] = {
        ANY_DIGIT, 1, 2, 4, 8, 16, 32, 64, 128, 256, ['.' % 16] = ANY_DIGIT,
    };
    for (int square = 0; square < SQUARES; square++)
        node->squares[square] = candidates[line[square] % 16];
}

static void write_line(const Node *solved, char *line) {
    for (int square = 0; square < SQUARES; square++)
        line[square] = '1' + __builtin_ctz(solved->squares[square]);
}

#include "propagate.h"
#include "transpose.h"
#include "choose.h"
#include "search.h"
#include "probe.h"
