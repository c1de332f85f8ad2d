/* The minlex form, a row at a time, as in canonical.py. The speed comes from putting choices off.
 *
 * Columns of a stack stay *tied* for as long as their order has made no difference: in each row so
 * far they were all blank, or all held digits not met before. So one layout here stands for up to
 * 216 of those in Python. A digit's new name is whatever the form has where the digit was first
 * met; when it comes up again, that column moves to the front of its tie, for the lowest name.
 */
#include "minlex.h"

#include <stdbool.h>
#include <string.h>

enum {
    UNMET = 0xff,
    UNKNOWN = 10,       /* in the form: above every digit, so that any row improves on it */
    MOST_LAYOUTS = 128, /* kept for one row. More are rare, and are followed up in turns */
};

typedef struct {
    uint8_t columns[9]; /* the column at each position */
    uint8_t met_row[10], met_column[10]; /* for each digit: a row of the form, a column of the grid */
    uint8_t digits_met;
    uint8_t tied;        /* bit p: position p is tied with position p + 1 */
    uint8_t first_line;  /* 0, or 9 if the grid is turned */
    uint16_t rows_left;  /* a bit for each */
} Layout;

typedef struct {
    uint8_t cells[9];
    /* A bit for each earlier line of its band or stack that has the same cells. Only the first of
     * such twins need be tried. */
    uint16_t twins;
} Line;

/* The work on one row of the form. */
typedef struct {
    const Line *lines; /* the grid's nine rows, then its nine columns */
    uint8_t *form;
    int row;
    int count;
    Layout layouts[MOST_LAYOUTS]; /* those that give the smallest row so far */
} Step;

static void extend(const Step *before);

/* Offer a value for a position of this row. False if the form has a smaller one. */
static inline bool offer(Step *step, int position, int value) {
    int square = 9 * step->row + position;
    if (value >= step->form[square])
        return value == step->form[square];
    memset(step->form + square, UNKNOWN, SQUARES - square);
    step->form[square] = value;
    step->count = 0;
    return true;
}

static inline int end_of_tie(const Layout *layout, int position) {
    return position + 1 + __builtin_ctz(~(layout->tied >> position));
}

static inline void swap_columns(Layout *layout, int a, int b) {
    uint8_t column = layout->columns[a];
    layout->columns[a] = layout->columns[b];
    layout->columns[b] = column;
}

/* Move the column at this position to the front of its tie, for good. Return its new position. */
static inline int untie(Layout *layout, int position) {
    int front = position;
    while (layout->tied << 1 >> front & 1)
        front--;
    swap_columns(layout, front, position);
    layout->tied &= ~(1 << front);
    return front;
}

/* The lowest name that the digit in this column can get. */
static inline int name_of(const Step *step, Layout *layout, int digit, int column) {
    if (layout->met_row[digit] == UNMET) {
        layout->met_row[digit] = step->row;
        layout->met_column[digit] = column;
        return ++layout->digits_met;
    }
    int position = 0;
    while (layout->columns[position] != layout->met_column[digit])
        position++;
    return step->form[9 * layout->met_row[digit] + untie(layout, position)];
}

/* Part a tie into the columns that are blank in this line, and the rest. Return where those start. */
static inline int blanks_first(Layout *layout, const uint8_t *line, int start, int end) {
    int next = start;
    for (int position = start; position < end; position++) {
        bool is_blank = !line[layout->columns[position]];
        swap_columns(layout, is_blank ? next : position, position);
        next += is_blank;
    }
    if (next > start)
        layout->tied &= ~(1 << (next - 1));
    return next;
}

/* Whether the order of these columns makes no difference: each holds another unmet digit. */
static inline bool are_all_new(const Layout *layout, const uint8_t *line, int start, int end) {
    unsigned seen = 0;
    for (int position = start; position < end; position++) {
        int digit = line[layout->columns[position]];
        if (layout->met_row[digit] != UNMET || seen >> digit & 1)
            return false;
        seen |= 1u << digit;
    }
    return true;
}

/* Lay the line out from this position on, in every way that may be smallest, and keep those. */
static void lay_out(Step *step, Layout layout, const uint8_t *line, int position) {
    while (position < 9) {
        int end = end_of_tie(&layout, position);
        for (int blanks_end = blanks_first(&layout, line, position, end); position < blanks_end;)
            offer(step, position++, 0);
        if (end - position > 1 && !are_all_new(&layout, line, position, end)) {
            const Line *columns = step->lines + 9 - layout.first_line;
            unsigned tie = 0;
            for (int front = position; front < end; front++)
                tie |= 1u << layout.columns[front];
            for (int front = position; front < end; front++) {
                if (columns[layout.columns[front]].twins & tie)
                    continue;
                Layout branch = layout;
                untie(&branch, front);
                lay_out(step, branch, line, position);
            }
            return;
        }
        for (; position < end; position++) {
            int column = layout.columns[position];
            if (!offer(step, position, name_of(step, &layout, line[column], column)))
                return;
        }
    }
    step->layouts[step->count++] = layout;
    if (step->count == MOST_LAYOUTS) {
        extend(step);
        step->count = 0;
    }
}

/* Find the next row of the form, from the layouts of the row before; and so on to the last. */
static void extend(const Step *before) {
    if (before->row == 8)
        return;
    Step step;
    step.lines = before->lines, step.form = before->form;
    step.row = before->row + 1, step.count = 0;
    for (int n = 0; n < before->count; n++) {
        Layout layout = before->layouts[n];
        unsigned left = layout.rows_left, choices = left;
        for (unsigned band = 07; band < 01000; band <<= 3)
            if ((left & band) && (left & band) != band)
                choices = left & band; /* a band that is begun must be finished first */
        for (; choices; choices &= choices - 1) {
            int row = __builtin_ctz(choices);
            const Line *line = &step.lines[layout.first_line + row];
            layout.rows_left = left ^ 1 << row;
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

void minlex(const uint8_t cells[SQUARES], uint8_t form[SQUARES]) {
    static const uint8_t STACK_ORDERS[6][3] = {
        {0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0},
    };
    Line lines[18];
    read_lines(cells, lines);
    memset(form, UNKNOWN, SQUARES);

    /* To begin with, each order of the stacks, on the grid as it is and on the grid turned. */
    Step start;
    start.lines = lines, start.form = form, start.row = -1, start.count = 12;
    for (int n = 0; n < start.count; n++) {
        Layout layout = {.tied = 0333, .first_line = n / 6 * 9, .rows_left = 0777};
        memset(layout.met_row, UNMET, sizeof layout.met_row);
        for (int position = 0; position < 9; position++)
            layout.columns[position] = 3 * STACK_ORDERS[n % 6][position / 3] + position % 3;
        start.layouts[n] = layout;
    }
    extend(&start);
}
