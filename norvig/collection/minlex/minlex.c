/* The minlex form, a row at a time, as in canonical.py. The speed comes from putting choices off.
 *
 * Columns of a stack stay *tied* for as long as their order has made no difference: in each row so
 * far they were all blank, or all held digits not met before. So one layout here stands for up to
 * 216 of those in Python. Digits met in a tie are named in the order that their columns end up in;
 * when one comes up again, its column moves to the front of the tie, for the lowest name.
 */
#include "minlex.h"

#include <stdbool.h>
#include <string.h>

enum {
    UNKNOWN = 10, /* in the form: above every digit, so that any row improves on it */
    UNMET = 11,   /* in place of a digit's name */
    IN_A_TIE = 12,
    MOST_LAYOUTS = 128, /* kept for one row. More are rare, and are followed up in turns */
};

typedef struct {
    uint8_t cells[9];
    /* A bit for each earlier line of its band or stack that has the same cells. Only the first of
     * such twins need be tried. */
    uint16_t twins;
} Line;

typedef struct {
    uint8_t columns[9]; /* the column at each position */
    uint8_t tied;       /* bit p: position p is tied with position p + 1 */
    uint8_t names[10];  /* for a blank, and for each digit */
    /* For a digit IN_A_TIE: its name will be this offset plus the position of this column. */
    int8_t offsets[10];
    uint8_t homes[10];
    uint8_t digits_met;
    uint8_t first_line; /* 0, or 9 if the grid is turned */
    uint16_t rows_left; /* a bit for each */
    uint32_t rows;      /* those placed after the first, four bits each, the latest lowest */
} Layout;

/* The work on one row of the form. */
typedef struct {
    const Line *lines; /* the grid's nine rows, then its nine columns */
    uint8_t *row;      /* within the form */
    Layout *finished;  /* one that gives the whole form */
    int rows_after;
    int count;
    Layout layouts[MOST_LAYOUTS]; /* those that give the smallest row so far */
} Step;

static void extend(const Step *before);

/* Offer a value for a position of this row. False if the form has a smaller one. */
static inline bool offer(Step *step, int position, int value) {
    uint8_t *cell = step->row + position;
    if (value >= *cell)
        return value == *cell;
    if (*cell != UNKNOWN) {
        memset(cell, UNKNOWN, 9 - position + 9 * step->rows_after);
        step->count = 0;
    }
    *cell = value;
    return true;
}

static inline void swap_columns(Layout *layout, int a, int b) {
    uint8_t column = layout->columns[a];
    layout->columns[a] = layout->columns[b];
    layout->columns[b] = column;
}

/* Move the column at this position to the front of its tie, for good. Return its new position. */
static inline int untie(Layout *layout, int position) {
    unsigned with_previous = layout->tied << 1;
    int front = position - (with_previous >> position & 1);
    front -= with_previous >> front & 1; /* a tie is three long at most */
    swap_columns(layout, front, position);
    layout->tied &= ~(1 << front);
    return front;
}

/* The lowest name that a digit can get, which it then keeps. */
static inline int name_of(Layout *layout, int digit) {
    if (layout->names[digit] == UNMET)
        return layout->names[digit] = ++layout->digits_met;
    if (layout->names[digit] == IN_A_TIE) {
        uint8_t *home = memchr(layout->columns, layout->homes[digit], 9);
        layout->names[digit] = layout->offsets[digit] + untie(layout, home - layout->columns);
    }
    return layout->names[digit];
}

/* Split a tie into the columns that are blank in this line and the rest. Return the split. */
static inline int blanks_first(Layout *layout, const uint8_t *line, int start, int end) {
    int next = start;
    for (int position = start; position < end; position++) {
        bool is_blank = !line[layout->columns[position]];
        swap_columns(layout, is_blank ? next : position, position);
        next += is_blank;
    }
    layout->tied &= ~(1 << next >> 1);
    return next;
}

/* Whether the order of these columns makes no difference: each holds another unmet digit. */
static inline bool are_all_new(const Layout *layout, const uint8_t *line, int start, int end) {
    unsigned seen = 0;
    for (int position = start; position < end; position++) {
        int digit = line[layout->columns[position]];
        if (layout->names[digit] != UNMET || seen >> digit & 1)
            return false;
        seen |= 1u << digit;
    }
    return true;
}

static void lay_out(Step *step, Layout layout, const uint8_t *line, int position);

/* Go on with each column of a tie at its front. */
static void try_each(Step *step, const Layout *layout, const uint8_t *line, int start, int end) {
    const Line *columns = step->lines + 9 - layout->first_line;
    unsigned tie = 0;
    for (int position = start; position < end; position++)
        tie |= 1u << layout->columns[position];
    for (int position = start; position < end; position++)
        if (!(columns[layout->columns[position]].twins & tie)) {
            Layout branch = *layout;
            swap_columns(&branch, start, position);
            branch.tied &= ~(1 << start);
            if (offer(step, start, name_of(&branch, line[branch.columns[start]])))
                lay_out(step, branch, line, start + 1);
        }
}

/* Lay the line out from this position on, in every way that may be smallest, and keep those. */
static void lay_out(Step *step, Layout layout, const uint8_t *line, int position) {
    while (position < 9) {
        if (!(layout.tied >> position & 1)) {
            if (!offer(step, position, name_of(&layout, line[layout.columns[position]])))
                return;
            position++;
            continue;
        }
        int end = position + 2 + (layout.tied >> (position + 1) & 1);
        for (int clues = blanks_first(&layout, line, position, end); position < clues; position++)
            offer(step, position, 0);
        if (end - position < 2)
            continue;
        if (!are_all_new(&layout, line, position, end)) {
            try_each(step, &layout, line, position, end);
            return;
        }
        for (; position < end; position++) {
            int column = layout.columns[position], digit = line[column];
            if (!offer(step, position, ++layout.digits_met))
                return;
            layout.names[digit] = IN_A_TIE;
            layout.offsets[digit] = layout.digits_met - position;
            layout.homes[digit] = column;
        }
    }
    step->layouts[step->count++] = layout;
    if (step->count == MOST_LAYOUTS) {
        extend(step);
        step->count = 0;
    }
}

/* The rows that may come next: a band that is begun must be finished first. */
static inline unsigned next_rows(unsigned left) {
    for (unsigned band = 07; band < 01000; band <<= 3)
        if ((left & band) && (left & band) != band)
            return left & band;
    return left;
}

/* Find the next row of the form, from the layouts of the row before; and so on to the last. */
static void extend(const Step *before) {
    if (before->count == 0)
        return;
    if (before->rows_after == 0) {
        *before->finished = before->layouts[0];
        return;
    }
    Step step;
    step.lines = before->lines, step.row = before->row + 9, step.finished = before->finished;
    step.rows_after = before->rows_after - 1, step.count = 0;
    for (int n = 0; n < before->count; n++) {
        Layout layout = before->layouts[n];
        unsigned left = layout.rows_left, placed = layout.rows << 4;
        for (unsigned rows = next_rows(left); rows; rows &= rows - 1) {
            const Line *line = &step.lines[layout.first_line + __builtin_ctz(rows)];
            layout.rows_left = left ^ (rows & -rows);
            layout.rows = placed | __builtin_ctz(rows);
            if (!(line->twins & left))
                lay_out(&step, layout, line->cells, 0);
        }
    }
    extend(&step);
}

static void read_lines(const uint8_t cells[SQUARES], Line lines[18]) {
    for (int row = 0; row < 9; row++)
        for (int column = 0; column < 9; column++)
            lines[row].cells[column] = lines[9 + column].cells[row] = cells[9 * row + column];
    for (int n = 0; n < 18; n++) {
        lines[n].twins = 0;
        for (int earlier = n - n % 3; earlier < n; earlier++)
            lines[n].twins |= (memcmp(lines[n].cells, lines[earlier].cells, 9) == 0) << earlier % 9;
    }
}

static const uint8_t STACK_ORDERS[6][3] = {
    {0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0},
};

/* A first row with no digit twice is ranked by its pattern alone: how many clues it has in each
 * stack, read as a number of three figures. A line that has a digit twice gets 0, so that it is
 * always tried. Return the line's lowest pattern, over all orders of the stacks. */
static int find_patterns(const uint8_t *line, int patterns[6]) {
    int clues[3] = {0}, lowest = 333;
    unsigned digits = 0, repeated = 0;
    for (int column = 0; column < 9; column++) {
        clues[column / 3] += line[column] != 0;
        repeated |= digits & 1u << line[column];
        digits |= 1u << line[column];
    }
    bool has_repeats = repeated >> 1;
    for (int n = 0; n < 6; n++) {
        const uint8_t *order = STACK_ORDERS[n];
        int pattern = 100 * clues[order[0]] + 10 * clues[order[1]] + clues[order[2]];
        patterns[n] = has_repeats ? 0 : pattern;
        lowest = pattern < lowest ? pattern : lowest;
    }
    return has_repeats ? 333 : lowest;
}

/* Lay out as the first row each line that may be smallest, with each order of the stacks. */
static void first_row(Step *step) {
    int patterns[18][6], best = 333;
    for (int n = 0; n < 18; n++) {
        int lowest = find_patterns(step->lines[n].cells, patterns[n]);
        best = lowest < best ? lowest : best;
    }
    Layout layout = {.tied = 0333}; /* each stack is a tie */
    memset(layout.names + 1, UNMET, 9);
    for (int n = 0; n < 18; n++)
        for (int order = 0; order < 6; order++) {
            if (patterns[n][order] > best || step->lines[n].twins)
                continue;
            layout.first_line = n / 9 * 9;
            layout.rows_left = 0777 ^ 1 << n % 9;
            for (int position = 0; position < 9; position++)
                layout.columns[position] = 3 * STACK_ORDERS[order][position / 3] + position % 3;
            lay_out(step, layout, step->lines[n].cells, 0);
        }
}

static Layout search(const uint8_t cells[SQUARES], uint8_t form[SQUARES]) {
    Layout finished;
    Line lines[18];
    read_lines(cells, lines);
    memset(form, UNKNOWN, SQUARES);
    Step step;
    step.lines = lines, step.row = form, step.rows_after = 8, step.count = 0;
    step.finished = &finished;
    first_row(&step);
    extend(&step);
    return finished;
}

void minlex(const uint8_t cells[SQUARES], uint8_t form[SQUARES]) {
    search(cells, form);
}

void minlex_layout(const uint8_t cells[SQUARES], uint8_t squares[SQUARES]) {
    uint8_t form[SQUARES];
    Layout layout = search(cells, form);
    int rows[9] = {36}; /* the sum of 0 to 8: the first row is the one that is left */
    for (int n = 1; n < 9; n++) {
        rows[n] = layout.rows >> 4 * (8 - n) & 15;
        rows[0] -= rows[n];
    }
    for (int square = 0; square < SQUARES; square++) {
        int row = rows[square / 9], column = layout.columns[square % 9];
        squares[square] = layout.first_line ? 9 * column + row : 9 * row + column;
    }
}
