/* Layouts, and laying out one line. The speed comes from putting choices off.
 *
 * Columns of a stack stay *tied* for as long as their order has made no difference: in each row so
 * far they were all blank, or all held digits not met before. So one layout here stands for up to
 * 216 of those in Python. Digits met in a tie are named in the order that their columns end up in;
 * when one comes up again, its column moves to the front of the tie, for the lowest name.
 */
#define INLINE static inline __attribute__((always_inline))
#define EACH(i, n) _Pragma("GCC unroll 9") for (int i = 0; i < (n); i++)

enum {
    UNMET = 11, /* in place of a digit's name */
    IN_A_TIE = 12,
    MOST_LAYOUTS = 128, /* kept for one row. More are rare, and are followed up in turns */
};

/* A row of the form, or the start of one, as a number with four bits for each cell. */
typedef uint64_t Row;
static const Row UNKNOWN = UINT64_MAX; /* any row improves on it */

typedef struct {
    uint8_t cells[9];
    bool has_repeats; /* some digit is there twice */
    uint16_t blanks;  /* a bit for each */
    /* A bit for each earlier line of its band or stack that has the same cells. Only the first of
     * such twins need be tried. */
    uint16_t twins;
} __attribute__((aligned(16))) Line; /* so that an index takes only a shift */

typedef struct {
    uint8_t columns[9]; /* the column at each position */
    uint8_t tied;       /* bit p: position p is tied with position p + 1 */
    uint8_t names[10];  /* for a blank, and for each digit */
    /* For a digit IN_A_TIE: its name will be this offset plus the position of this column. */
    int8_t offsets[10];
    uint8_t homes[10];
    uint8_t next_name;
    uint8_t first_line; /* 0, or 9 if the grid is turned */
    uint16_t rows_left; /* a bit for each */
    uint32_t rows;      /* the rows placed after the first, four bits each, the latest lowest */
} Layout;

typedef struct {
    Line lines[18];  /* the grid's nine rows, then its nine columns */
    Row form[9];     /* the smallest so far */
    Layout finished; /* one that gives it */
} Search;

/* The work on one row of the form. */
typedef struct {
    Search *search;
    int row;
    int count;
    Layout layouts[MOST_LAYOUTS]; /* those that give the smallest row so far */
} Step;

/* Whether a row that starts with these `length` cells comes after the form's. */
INLINE bool is_beaten(const Step *step, Row start, int length) {
    return start << 4 * (9 - length) > step->search->form[step->row];
}

static void extend(const Step *before);

/* Keep a layout whose row is the smallest so far, or as small. */
INLINE void keep(Step *step, const Layout *layout, Row row) {
    Row *form = step->search->form;
    if (row < form[step->row]) {
        for (int later = step->row + 1; later < 9 && form[later] != UNKNOWN; later++)
            form[later] = UNKNOWN;
        form[step->row] = row;
        step->count = 0;
    }
    step->layouts[step->count++] = *layout;
    if (step->count == MOST_LAYOUTS) {
        extend(step);
        step->count = 0;
    }
}

/* Move the column at this position to the front of its tie, for good. Return its new position. */
INLINE int untie(Layout *layout, int position) {
    unsigned with_previous = layout->tied << 1;
    int front = position - (with_previous >> position & 1);
    front -= with_previous >> front & 1; /* a tie is three long at most */
    uint8_t column = layout->columns[position];
    layout->columns[position] = layout->columns[front];
    layout->columns[front] = column;
    layout->tied &= ~(1 << front);
    return front;
}

static int name_in_a_tie(Layout *layout, int digit) {
    int home = 0;
    EACH(position, 9) home |= layout->columns[position] == layout->homes[digit] ? position : 0;
    return layout->names[digit] = layout->offsets[digit] + untie(layout, home);
}

/* The lowest name that a digit can get, which it then keeps. */
INLINE int name_of(Layout *layout, int digit) {
    int name = layout->names[digit];
    if (__builtin_expect(name == IN_A_TIE, false))
        return name_in_a_tie(layout, digit);
    int next = layout->next_name;
    name = next < name ? next : name; /* UNMET is above every name */
    layout->next_name += name == next;
    return layout->names[digit] = name;
}

/* Add the cell at this position to the row. */
INLINE Row append(Row row, Layout *layout, const Line *line, int position) {
    return row << 4 | name_of(layout, line->cells[layout->columns[position]]);
}

/* What blanks do to a stack, for its two bits of ties and three bits of blanks. */
typedef struct {
    uint8_t order[3]; /* where each column comes from */
    uint8_t broken_ties, clue_ties;
} Split;

static const Split SPLITS[4][8] = {
    {{{0, 1, 2}, 0, 0}, {{0, 1, 2}, 0, 0}, {{0, 1, 2}, 0, 0}, {{0, 1, 2}, 0, 0},
     {{0, 1, 2}, 0, 0}, {{0, 1, 2}, 0, 0}, {{0, 1, 2}, 0, 0}, {{0, 1, 2}, 0, 0}},
    {{{0, 1, 2}, 0, 1}, {{0, 1, 2}, 1, 0}, {{1, 0, 2}, 1, 0}, {{0, 1, 2}, 0, 0},
     {{0, 1, 2}, 0, 1}, {{0, 1, 2}, 1, 0}, {{1, 0, 2}, 1, 0}, {{0, 1, 2}, 0, 0}},
    {{{0, 1, 2}, 0, 2}, {{0, 1, 2}, 0, 2}, {{0, 1, 2}, 2, 0}, {{0, 1, 2}, 2, 0},
     {{0, 2, 1}, 2, 0}, {{0, 2, 1}, 2, 0}, {{0, 1, 2}, 0, 0}, {{0, 1, 2}, 0, 0}},
    {{{0, 1, 2}, 0, 3}, {{0, 1, 2}, 1, 2}, {{1, 0, 2}, 1, 2}, {{0, 1, 2}, 2, 0},
     {{2, 0, 1}, 1, 2}, {{0, 2, 1}, 2, 0}, {{1, 2, 0}, 2, 0}, {{0, 1, 2}, 0, 0}},
};

/* Split the ties of the stack at `start`: first the columns that are blank in this line, then the
 * rest. Return the ties that are left between clues. */
INLINE unsigned blanks_first(Layout *layout, const Line *line, int start) {
    uint8_t *columns = layout->columns + start, before[3];
    int first_digit = line->cells[columns[0]];
    if (layout->names[first_digit] == IN_A_TIE && !(layout->tied >> start & 1))
        name_in_a_tie(layout, first_digit); /* it comes before the tie, so it has first say */
    unsigned tied = layout->tied >> start & 3, blanks = 0;
    EACH(n, 3) before[n] = columns[n];
    EACH(n, 3) blanks += (line->cells[before[n]] == 0) << n;
    const Split *split = &SPLITS[tied][blanks];
    EACH(n, 3) columns[n] = before[split->order[n]];
    layout->tied ^= split->broken_ties << start;
    return split->clue_ties;
}

/* Whether the order of these columns makes no difference: each holds another unmet digit. */
INLINE bool are_all_new(const Layout *layout, const Line *line, int start, int end) {
    unsigned seen = 0;
    for (int position = start; position < end; position++) {
        int digit = line->cells[layout->columns[position]];
        if (layout->names[digit] != UNMET || seen >> digit & 1)
            return false;
        seen |= 1u << digit;
    }
    return true;
}

/* Name such digits, leaving their columns tied. */
INLINE Row append_tie(Row row, Layout *layout, const Line *line, int start, int end) {
    for (int position = start; position < end; position++) {
        int column = layout->columns[position], digit = line->cells[column];
        int name = layout->next_name++;
        row = row << 4 | name;
        layout->names[digit] = IN_A_TIE;
        layout->offsets[digit] = name - position;
        layout->homes[digit] = column;
    }
    return row;
}

static void lay_out(Step *step, Layout *layout, const Line *line, int first_stack, Row row);

/* Put first in a tie each column that gives the lowest name, and lay its stack out again. */
static void try_each(Step *step, const Layout *layout, const Line *line, int start, int end,
                     Row row_before_stack) {
    const Line *columns = step->search->lines + 9 - layout->first_line;
    Layout branches[3];
    int names[3], lowest = UNMET;
    unsigned tie = 0;
    for (int n = 0; n < end - start; n++) {
        int column = layout->columns[start + n];
        branches[n] = *layout;
        untie(&branches[n], start + n);
        names[n] = name_of(&branches[n], line->cells[column]);
        lowest = names[n] < lowest ? names[n] : lowest;
        tie |= 1u << column;
    }
    for (int n = 0; n < end - start; n++)
        if (names[n] == lowest && !(columns[layout->columns[start + n]].twins & tie))
            lay_out(step, &branches[n], line, start / 3, row_before_stack);
}

/* Add a stack in which some clues are tied. False if try_each had to take the line over. */
INLINE bool append_tied_stack(Step *step, Layout *layout, const Line *line, int start,
                              unsigned clue_ties, Row *row) {
    int tie = clue_ties & 1 ? start : start + 1;
    int end = clue_ties & 2 ? start + 3 : start + 2;
    Row longer = tie > start ? append(*row, layout, line, start) : *row;
    if (!are_all_new(layout, line, tie, end)) {
        try_each(step, layout, line, tie, end, *row);
        return false;
    }
    longer = append_tie(longer, layout, line, tie, end);
    *row = end < start + 3 ? append(longer, layout, line, end) : longer;
    return true;
}

/* Lay the line out from this stack on, in every way that may be smallest, and keep those. */
static void lay_out(Step *step, Layout *layout, const Line *line, int first_stack, Row row) {
    EACH(stack, 3) {
        if (stack < first_stack)
            continue;
        int start = 3 * stack;
        unsigned clue_ties = layout->tied >> start & 3 ? blanks_first(layout, line, start) : 0;
        if (clue_ties) {
            if (!append_tied_stack(step, layout, line, start, clue_ties, &row))
                return;
        } else {
            EACH(n, 3) row = append(row, layout, line, start + n);
        }
        if (is_beaten(step, row, start + 3))
            return;
    }
    keep(step, layout, row);
}
