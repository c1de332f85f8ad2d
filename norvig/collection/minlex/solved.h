/* The first two rows of a solved grid's form. All 18 lines would tie for the first, 123456789, in
 * any order of the columns. But the second row has far fewer good orders.
 *
 * Each of its cells names the position at which the first row has the same digit, which is in
 * another stack. Two of a stack's three lead to the same one, so the row can start with 45, and
 * then 6 or 7. That fixes seven columns:
 *
 *         .-----------.
 *         |  .--------|--.
 *         |  |        v  v
 *         1  2  3     4  5  6     7  8  9
 *         4  5  7                 ^
 *               '-----------------'
 */

INLINE bool is_solved(const uint8_t cells[SQUARES], const Line lines[18]) {
    for (int n = 0; n < 18; n++)
        if (lines[n].blanks || lines[n].has_repeats)
            return false;
    for (int box = 0; box < 9; box++) {
        const uint8_t *corner = cells + box / 3 * 27 + box % 3 * 3;
        unsigned digits = 0;
        EACH(n, 9) digits |= 1u << corner[n / 3 * 9 + n % 3];
        if (digits != 0x3fe)
            return false;
    }
    return true;
}

/* Two lines of a band, to be the first two rows. */
typedef struct {
    int first, second;
    uint8_t leads_to[9]; /* for each column of the second, where the first has its digit */
} Pair;

static const uint8_t STACK_OF[9] = {0, 0, 0, 1, 1, 1, 2, 2, 2};
static const uint8_t BESIDE[9][2] = {
    {1, 2}, {2, 0}, {0, 1}, {4, 5}, {5, 3}, {3, 4}, {7, 8}, {8, 6}, {6, 7},
};

/* The column of a stack that is neither of these. */
INLINE int third_of(int a, int b) {
    return BESIDE[a][0] + BESIDE[a][1] - b;
}

INLINE void try_columns(Step *step, const Pair *pair, const uint8_t columns[9]) {
    uint8_t names_above[9];
    EACH(position, 9) names_above[columns[position]] = position + 1;
    Row row = 0;
    EACH(position, 9) row = row << 4 | names_above[pair->leads_to[columns[position]]];
    if (is_beaten(step, row, 9))
        return;
    Layout layout = {
        .next_name = 10,
        .first_line = pair->first / 9 * 9,
        .rows_left = 0777 ^ 1 << pair->first % 9 ^ 1 << pair->second % 9,
        .rows = pair->second % 9,
    };
    memcpy(layout.columns, columns, 9);
    const uint8_t *digits = step->search->lines[pair->first].cells;
    EACH(column, 9) layout.names[digits[column]] = names_above[column];
    keep(step, &layout, row);
}

/* Start with these three columns, of which a and b lead to the same stack. */
INLINE void try_start(Step *step, const Pair *pair, int a, int b, int c) {
    const uint8_t *to = pair->leads_to;
    int sixth = third_of(to[a], to[b]), next = to[to[a]];
    bool has_456 = to[c] == sixth;
    int fourth_at_least = 1 + (next != a) + (next != a && next != b);
    if (is_beaten(step, has_456 ? 0x4567 : 0x4570 + fourth_at_least, 4))
        return;
    int seventh = has_456 ? next : to[c];
    EACH(order, 2) {
        int eighth = BESIDE[seventh][order], ninth = BESIDE[seventh][1 - order];
        try_columns(step, pair, (uint8_t[]){a, b, c, to[a], to[b], sixth, seventh, eighth, ninth});
    }
}

static void try_pair(Step *step, const Pair *pair) {
    for (int c = 0; c < 9; c++) {
        int a = BESIDE[c][0], b = BESIDE[c][1];
        if (STACK_OF[pair->leads_to[a]] == STACK_OF[pair->leads_to[b]]) {
            try_start(step, pair, a, b, c);
            try_start(step, pair, b, a, c);
        }
    }
}

static void first_two_rows(Step *step) {
    const Line *lines = step->search->lines;
    step->search->form[0] = 0x123456789;
    step->row = 1;
    for (int first = 0; first < 18; first++) {
        uint8_t column_of[10];
        EACH(column, 9) column_of[lines[first].cells[column]] = column;
        for (int other = 0; other < 2; other++) {
            Pair pair = {.first = first, .second = first / 9 * 9 + BESIDE[first % 9][other]};
            EACH(column, 9) pair.leads_to[column] = column_of[lines[pair.second].cells[column]];
            try_pair(step, &pair);
        }
    }
}
