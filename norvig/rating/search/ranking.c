/* Which of two arguments is the easier. */
#include <stdlib.h>

#include "search.h"

/* Among plain chains, the order of finding already puts the kinds in Sudoku Explainer's order. */
static int kind_rank(Kind kind) { return kind >= SQUARE ? (int)kind : 0; }

/* Negative if the first is the easier. */
static int compare(const Argument *one, const Argument *other) {
    if (one->value != other->value)
        return one->value < other->value ? -1 : 1;
    if (one->length != other->length)
        return one->length - other->length;
    if (kind_rank(one->kind) != kind_rank(other->kind))
        return kind_rank(one->kind) - kind_rank(other->kind);
    return one->serial - other->serial;
}

static int compare_pointers(const void *one, const void *other) {
    return compare(*(const Argument *const *)one, *(const Argument *const *)other);
}

void clear_ranking(Ranking *ranking) {
    while (ranking->count)
        ranking->slots[ranking->arguments[--ranking->count].conclusion] = 0;
    ranking->offered = 0;
}

/* Whether an argument by cases that is at least this long could be its conclusion's easiest. */
bool could_win(const Ranking *ranking, int conclusion, int length) {
    int slot = ranking->slots[conclusion];
    return !slot || length <= ranking->arguments[slot - 1].length;
}

/* Keep the argument if it is the easiest so far for its conclusion. */
void offer(Ranking *ranking, Argument *argument) {
    uint16_t *slot = &ranking->slots[argument->conclusion];
    argument->serial = ranking->offered++;
    if (!*slot)
        *slot = ++ranking->count;
    else if (compare(argument, &ranking->arguments[*slot - 1]) > 0)
        return;
    ranking->arguments[*slot - 1] = *argument;
}

/* List the arguments, the easiest first. */
void sort_ranking(const Ranking *ranking, const Argument *sorted[NODES]) {
    for (int n = 0; n < ranking->count; n++)
        sorted[n] = &ranking->arguments[n];
    qsort(sorted, ranking->count, sizeof *sorted, compare_pointers);
}
