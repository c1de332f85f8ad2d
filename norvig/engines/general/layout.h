/* What does not change during a search: the units, and each square's peers and neighbours. */

/* Room for rows, columns, boxes and disjoint groups, and for half as many again. */
enum { MOST_UNITS = 6 * MOST_DIGITS };

typedef struct {
    uint8_t count, units[MOST_UNITS];
} UnitsOf;

typedef struct {
    int size, squares, unit_count;
    Squares units[MOST_UNITS];
    UnitsOf units_of[MOST_SQUARES];
    Squares peers[MOST_SQUARES];
    Squares neighbours[MOST_SQUARES]; /* whose digits differ from its own by more than 1 */
    bool has_neighbours;
} Layout;

/* Give each square of each list the list's other squares. */
static void join(Squares others[MOST_SQUARES], Lists lists) {
    EACH_LIST(list, lists) {
        Squares all = squares_in(list);
        EACH_IN_LIST(square, list) {
            others[square] = either(others[square], all);
            drop(&others[square], square);
        }
    }
}

static void lay_out(Layout *layout, const Problem *problem) {
    layout->size = problem->size;
    layout->squares = problem->size * problem->size;
    layout->has_neighbours = problem->neighbours.start < problem->neighbours.end;
    for (int square = 0; square < layout->squares; square++) {
        layout->peers[square] = layout->neighbours[square] = (Squares){0};
        layout->units_of[square].count = 0;
    }
    layout->unit_count = 0;
    EACH_LIST(list, problem->units) {
        EACH_IN_LIST(square, list) {
            UnitsOf *of = &layout->units_of[square];
            of->units[of->count++] = layout->unit_count;
        }
        layout->units[layout->unit_count++] = squares_in(list);
    }
    join(layout->peers, problem->units);
    join(layout->peers, problem->groups);
    join(layout->peers, problem->cages);
    join(layout->peers, problem->neighbours);
    join(layout->neighbours, problem->neighbours);
}
