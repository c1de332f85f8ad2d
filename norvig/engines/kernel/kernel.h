/* What the Python module needs from a vector path. The same source is compiled once for each:
 *
 *     module.c             the boundary with Python
 *     avx512.c, avx2.c,    a vector type and a few operations on it; then each includes
 *     base.c               path.h, which is the kernel itself:
 *       propagate.h          the rules, on all lanes at once
 *       transpose.h          nodes into lanes and back
 *       choose.h             where each lane should guess
 *       search.h             a depth-first search in every lane
 *       probe.h              the generator's measure of difficulty
 */
#ifndef NORVIG_KERNEL_H
#define NORVIG_KERNEL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    SQUARES = 81,
    LINE = 82,        /* a puzzle as text: 81 digits or dots, and a newline */
    ANY_DIGIT = 0x1ff, /* candidates are bits: bit 0 is the digit 1 */
    MOST_LANES = 32,
    UNFINISHED = -1,
};

/* A node of the search tree: every square's candidates, padded to whole blocks of eight. */
typedef struct {
    uint16_t squares[88];
} Node;

/* One lane's depth-first search. The top node is the one being worked on. Each node below it is
 * the alternative to a guess, each such guess solved a square, and so 81 can wait at most. */
typedef struct {
    Node *bottom, *top; /* the lane is idle when top is below bottom */
    size_t puzzle;
    Node nodes[1 + SQUARES + 1]; /* from nodes[1] on, so that top can fall below bottom */
} Lane;

/* A batch of puzzles and the state of the work on it. */
typedef struct {
    const unsigned char *lines; /* the puzzles as text, or else... */
    const unsigned char *marks; /* ...as 81 masks of 16 bits each */
    size_t size;
    int64_t limit;

    int64_t *counts;
    char *solutions; /* a line for each puzzle */
    int64_t guesses;

    size_t started;
    uint32_t busy; /* a bit for each lane */
    Lane lanes[MOST_LANES];
} Batch;

typedef struct {
    const char *name;
    /* Work for at most this many rounds. Return whether the batch is finished. */
    bool (*search)(Batch *batch, long rounds);
    int (*probe)(const unsigned char *line, int rounds);
} Path;

extern const Path base_path, avx2_path, avx512_path;

#if defined(__x86_64__)
#define HAS_X86_PATHS 1
#endif

#endif
