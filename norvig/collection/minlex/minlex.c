/* The minlex form, a row at a time, as in canonical.py: keep the layouts that tie for the smallest
 * rows so far. Most rows that could come next are never laid out, as others start with more blanks.
 */
#include "minlex.h"

#include <stdbool.h>
#include <string.h>

#include "layout.h"
#include "solved.h"

/* ---- From one row to the next ---- */

/* The rows that may come next: a band that is begun must be finished first. */
INLINE unsigned next_rows(unsigned left) {
    unsigned whole_bands = (left & left >> 1 & left >> 2 & 0111) * 7;
    return left == whole_bands ? left : left ^ whole_bands;
}

/* Of the rows that may come next, those that can start with the most blanks. */
typedef struct {
    uint16_t rows, blanks;
} Leaders;

/* If two positions are tied, a row that is blank in either can be blank in the first. */
INLINE void sort_blanks(unsigned blank_rows[9], unsigned tied, int position) {
    unsigned *first = &blank_rows[position], *second = first + 1;
    unsigned moved = *second & ~*first & -(tied >> position & 1);
    *first ^= moved;
    *second ^= moved;
}

INLINE Leaders leaders_of(const Search *search, const Layout *layout) {
    const Line *columns = search->lines + 9 - layout->first_line;
    unsigned blank_rows[9];
    EACH(position, 9) blank_rows[position] = columns[layout->columns[position]].blanks;
    if (layout->tied)
        EACH(stack, 3) EACH(n, 3) sort_blanks(blank_rows, layout->tied, 3 * stack + n % 2);
    unsigned still_blank = next_rows(layout->rows_left), blanks = 0;
    unsigned with_blanks[10] = {still_blank}; /* the rows that can start with that many */
    EACH(position, 9) {
        still_blank &= blank_rows[position];
        with_blanks[position + 1] = still_blank;
        blanks += still_blank != 0;
    }
    return (Leaders){with_blanks[blanks], blanks};
}

static void add_rows(Step *step, const Layout *before, Leaders leaders) {
    for (unsigned rows = leaders.rows; rows; rows &= rows - 1) {
        int row = __builtin_ctz(rows);
        const Line *line = &step->search->lines[before->first_line + row];
        if (line->twins & before->rows_left)
            continue;
        Layout layout = *before;
        layout.rows_left ^= 1 << row;
        layout.rows = layout.rows << 4 | row;
        lay_out(step, &layout, line, leaders.blanks / 3, 0); /* blank stacks stay as they are */
    }
}

/* Find the next row of the form, from the layouts of the row before; and so on to the last. */
static void extend(const Step *before) {
    if (before->count == 0)
        return;
    if (before->row == 8) {
        before->search->finished = before->layouts[0];
        return;
    }
    Leaders leaders[MOST_LAYOUTS];
    int most_blanks = 0;
    for (int n = 0; n < before->count; n++) {
        leaders[n] = leaders_of(before->search, &before->layouts[n]);
        most_blanks = leaders[n].blanks > most_blanks ? leaders[n].blanks : most_blanks;
    }
    Step step;
    step.search = before->search, step.row = before->row + 1, step.count = 0;
    for (int n = 0; n < before->count; n++)
        if (leaders[n].blanks == most_blanks)
            add_rows(&step, &before->layouts[n], leaders[n]);
    extend(&step);
}

/* ---- The first row ---- */

/* What a cell at the nth place adds to its line's sum: a bit for where it is blank, or else one to
 * four bits that count its digit. */
#define ONE(digit) (UINT64_C(1) << (12 + 4 * (digit)))
#define TERMS(n) {1 << (n), ONE(1), ONE(2), ONE(3), ONE(4), ONE(5), ONE(6), ONE(7), ONE(8), ONE(9)}

INLINE void read_line(Line *line, const uint8_t *cells, int step) {
    static const uint64_t terms[9][10] = {
        TERMS(0), TERMS(1), TERMS(2), TERMS(3), TERMS(4), TERMS(5), TERMS(6), TERMS(7), TERMS(8),
    };
    uint64_t sum = 0;
    EACH(n, 9) sum += terms[n][line->cells[n] = cells[n * step]];
    line->blanks = sum & 0777;
    line->has_repeats = sum & 0xeeeeeeeee * ONE(1);
}

static void read_lines(const uint8_t cells[SQUARES], Line lines[18]) {
    for (int n = 0; n < 9; n++) {
        read_line(&lines[n], cells + 9 * n, 1);
        read_line(&lines[9 + n], cells + n, 9);
    }
    for (int first = 0; first < 18; first += 3)
        EACH(n, 3) {
            Line *line = &lines[first + n];
            line->twins = 0;
            EACH(earlier, n)
                if (memcmp(line->cells, lines[first + earlier].cells, 9) == 0)
                    line->twins |= 1 << (first % 9 + earlier);
        }
}

static const uint8_t STACK_ORDERS[6][3] = {
    {0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0},
};

/* A first row with no digit twice is ranked by its pattern alone. An empty stack beats any number
 * with one clue, and so on: so each is worth four times the next. */
INLINE int worth_of(const Line *line, int stack) {
    static const uint8_t for_blanks[8] = {1, 4, 4, 16, 4, 16, 16, 64};
    return for_blanks[line->blanks >> 3 * stack & 7];
}

/* Lay a line out as the first row, with each order of the stacks that may be smallest. */
static void try_first(Step *step, int n) {
    const Line *line = &step->search->lines[n];
    int worth[3];
    EACH(stack, 3) worth[stack] = line->has_repeats ? 0 : worth_of(line, stack);
    unsigned orders = 0;
    EACH(order, 6) {
        const uint8_t *stacks = STACK_ORDERS[order];
        orders |= ((worth[stacks[0]] >= worth[stacks[1]]) & (worth[stacks[1]] >= worth[stacks[2]]))
                  << order;
    }
    for (; orders; orders &= orders - 1) {
        const uint8_t *stacks = STACK_ORDERS[__builtin_ctz(orders)];
        Layout layout = {
            .tied = 0333, /* each stack is a tie */
            .names = {0, UNMET, UNMET, UNMET, UNMET, UNMET, UNMET, UNMET, UNMET, UNMET},
            .next_name = 1,
            .first_line = n / 9 * 9,
            .rows_left = 0777 ^ 1 << n % 9,
        };
        EACH(position, 9) layout.columns[position] = 3 * stacks[position / 3] + position % 3;
        lay_out(step, &layout, line, 0, 0);
    }
}

static void first_row(Step *step) {
    const Line *lines = step->search->lines;
    int worth[18], best = 0;
    for (int n = 0; n < 18; n++) {
        worth[n] = worth_of(&lines[n], 0) + worth_of(&lines[n], 1) + worth_of(&lines[n], 2);
        best = worth[n] > best ? worth[n] : best;
    }
    unsigned hopeful = 0;
    for (int n = 0; n < 18; n++)
        hopeful |= (((worth[n] == best) | lines[n].has_repeats) & !lines[n].twins) << n;
    for (; hopeful; hopeful &= hopeful - 1)
        try_first(step, __builtin_ctz(hopeful));
}

static void find_form(Search *search, const uint8_t cells[SQUARES]) {
    read_lines(cells, search->lines);
    EACH(row, 9) search->form[row] = UNKNOWN;
    Step step;
    step.search = search, step.row = 0, step.count = 0;
    if (is_solved(cells, search->lines))
        first_two_rows(&step);
    else
        first_row(&step);
    extend(&step);
}

void minlex(const uint8_t cells[SQUARES], uint8_t form[SQUARES]) {
    Search search;
    find_form(&search, cells);
    for (int row = 0; row < 9; row++)
        EACH(column, 9) form[9 * row + column] = search.form[row] >> 4 * (8 - column) & 15;
}

void minlex_layout(const uint8_t cells[SQUARES], uint8_t squares[SQUARES]) {
    Search search;
    find_form(&search, cells);
    const Layout *layout = &search.finished;
    int rows[9] = {36}; /* the sum of 0 to 8: the first row is the one that is left */
    for (int n = 1; n < 9; n++) {
        rows[n] = layout->rows >> 4 * (8 - n) & 15;
        rows[0] -= rows[n];
    }
    for (int square = 0; square < SQUARES; square++) {
        int row = rows[square / 9], column = layout->columns[square % 9];
        squares[square] = layout->first_line ? 9 * column + row : 9 * row + column;
    }
}
