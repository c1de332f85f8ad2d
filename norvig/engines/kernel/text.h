/* Between lines of text and lanes. Two characters fill a lane, so 16 characters of 8 lines make a
 * square of 8x8, and turning that over gives each line a lane:
 *
 *     line 0  [ A1A2 A3A4 ... ]                    line 0  line 1
 *     line 1  [ A1A2 A3A4 ... ]    <---->        [  A1A2    A1A2   ... ]
 *       ...                                      [  A3A4    A3A4   ... ]
 *
 * Wider vectors hold several such squares side by side. The 81st character goes by itself.
 */

enum { PIECE = 16, PIECES = SQUARES / PIECE, LAST_SQUARE = SQUARES - 1 };

/* Whether the first of a lane's two characters is its low byte (0) or its high byte (1). */
enum { FIRST_BYTE = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ };

/* A line for each lane, in pieces. */
typedef struct {
    Vector pieces[PIECES][8];
} Text;

INLINE char *piece_of(Text *text, int piece, unsigned lane) {
    return (char *)&text->pieces[piece][lane % 8] + lane / 8 * PIECE;
}

/* Three perfect shuffles turn a square of 8x8 over. */
INLINE void transpose(Vector rows[8]) {
    EACH(shuffle, 3) {
        Vector before[8];
        EACH(n, 8) before[n] = rows[n];
        EACH(n, 4) {
            rows[2 * n] = interleave_low(before[n], before[n + 4]);
            rows[2 * n + 1] = interleave_high(before[n], before[n + 4]);
        }
    }
}

/* Put a line in each of the first `count` lanes. */
static void read_lines(Grid *grid, const unsigned char *lines, int count) {
    Text text;
    if (count < LANES)
        memset(&text, '.', sizeof text);
    for (int lane = 0; lane < count; lane++, lines += LINE) {
        EACH(piece, PIECES) memcpy(piece_of(&text, piece, lane), lines + piece * PIECE, PIECE);
        LANE(grid->squares[LAST_SQUARE], lane) = candidates_of(lines[LAST_SQUARE]);
    }
    for (int piece = 0; piece < PIECES; piece++) {
        Vector pairs[8], *squares = grid->squares + piece * PIECE;
        EACH(n, 8) pairs[n] = text.pieces[piece][n];
        transpose(pairs);
        EACH(n, 8) {
            squares[2 * n + FIRST_BYTE] = to_candidates(pairs[n]);
            squares[2 * n + 1 - FIRST_BYTE] = to_candidates(pairs[n] >> 8);
        }
    }
}

/* Put a puzzle, given as a Node, in each of the first `count` lanes. */
static void read_marks(Grid *grid, const unsigned char *nodes, int count) {
    for (int lane = 0; lane < count; lane++, nodes += sizeof(Node))
        for (int square = 0; square < SQUARES; square++)
            memcpy(&LANE(grid->squares[square], lane), nodes + 2 * square, 2);
}

/* Spell out the lanes that hold solutions. A digit's bit, less 1, has a bit for each lower one. */
static void spell(const Grid *grid, Text *text) {
    for (int piece = 0; piece < PIECES; piece++) {
        const Unsigned *squares = (const Unsigned *)grid->squares + piece * PIECE;
        Vector pairs[8];
        EACH(n, 8) {
            Unsigned low = squares[2 * n + FIRST_BYTE], high = squares[2 * n + 1 - FIRST_BYTE];
            pairs[n] = count_in_bytes((Vector)(low + (high << 8) - 0x0101)) + '1' * 0x0101;
        }
        transpose(pairs);
        EACH(n, 8) text->pieces[piece][n] = pairs[n];
    }
}

INLINE void write_line(const Grid *grid, Text *text, int lane, char *line) {
    EACH(piece, PIECES) memcpy(line + piece * PIECE, piece_of(text, piece, lane), PIECE);
    line[LAST_SQUARE] = '1' + __builtin_ctz(LANE(grid->squares[LAST_SQUARE], lane));
}
