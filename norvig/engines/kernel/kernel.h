/* What the Python module needs from a SIMD backend. The same source is compiled once for each:
 *
 *     module.c               the boundary with Python
 *     processor.c            which backends this processor can run
 *     base.c, neon.c,        a backend: its number of lanes, and the instructions that it has.
 *     ssse3.c, avx*.c        Each includes backend.h, which is the kernel itself:
 *       operations.h           the layer of vector operations, in plain C
 *       grid.h                 many nodes side by side, one in each lane
 *       text.h                 from lines of text to lanes, and back
 *       propagate.h            the rules, on all lanes at once
 *       choose.h               where each lane should guess
 *       group.h                moving nodes between groups of lanes
 *       solutions.h            counting solutions, and keeping the first
 *       search.h               a depth-first search that keeps the lanes full
 *       trials.h               assuming one candidate in each lane
 *       probe.h                the generator's measure of difficulty
 *       depth.h                trial-and-error depth
 */
#ifndef NORVIG_KERNEL_H
#define NORVIG_KERNEL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum {
    SQUARES = 81,
    LINE = 82,         /* a puzzle as text: 81 digits or dots, and a newline */
    ANY_DIGIT = 0x1ff, /* candidates are bits: bit 0 is the digit 1 */
    UNFINISHED = -1,   /* in place of a count or a depth */
    LARGEST_BATCH = 8192, /* so that a puzzle's number fits a lane */
};

/* Loops over the grid must be unrolled and inlined for their indexes to become constants. */
#define INLINE static inline __attribute__((always_inline))
#define EACH(i, n) _Pragma("GCC unroll 128") for (int i = 0; i < (n); i++)
#define EACH_BIT(i, bits) \
    for (uint32_t rest = (bits), i; rest && (i = __builtin_ctz(rest), true); rest &= rest - 1)

/* A round must fit the processor's cache of instructions, so some code is not repeated. */
#define NOT_INLINE __attribute__((noinline))
#define EACH_IN_A_LOOP(i, n) _Pragma("GCC unroll 1") for (int i = 0; i < (n); i++)
#define EACH_OF_MANY(i, n) _Pragma("GCC unroll 8") for (int i = 0; i < (n); i++)

/* Each compiler has its own way to run out of registers in a sweep. clang keeps squares that it
 * could load again, and gcc puts off a long chain of ORs until its end. */
#ifdef __clang__
#define FORGET_LOADS() __asm__ volatile("" ::: "memory")
#else
#define FORGET_LOADS()
#endif
#if defined(__x86_64__) && !defined(__clang__)
#define WORK_OUT_NOW(vector) __asm__("" : "+v"(vector))
#else
#define WORK_OUT_NOW(vector)
#endif

/* A node of the search tree: every square's candidates. */
typedef struct {
    uint16_t squares[SQUARES];
} Node;

static inline uint16_t candidates_of(unsigned char cell) {
    static const uint16_t candidates[256] = {
        ['.'] = ANY_DIGIT, ['0'] = ANY_DIGIT, 1, 2, 4, 8, 16, 32, 64, 128, 256,
    };
    return candidates[cell];
}

/* Long work calls must_stop now and then. It is true once time is up, or after Ctrl-C. */
typedef struct Watch Watch;
bool must_stop(Watch *watch);

/* Puzzles to solve, and room for their results. */
typedef struct {
    const unsigned char *puzzles; /* lines of text, or if `marked`, a Node each */
    bool marked;
    size_t size;
    int64_t limit;

    int64_t *counts; /* 0 to begin with */
    char *solutions; /* a line for each puzzle */
    int64_t guesses;
} Batch;

typedef struct {
    const char *name;
    bool (*search)(Batch *batch, Watch *watch); /* false if memory ran out */
    int (*probe)(const Node *puzzle, int rounds);
    int (*depth)(const Node *puzzle, const Node *solution, Watch *watch);
} Backend;

#if defined(__x86_64__)
#define HAS_X86_BACKENDS
#elif defined(__aarch64__) && defined(__ARM_NEON) && !defined(__ARM_BIG_ENDIAN)
#define HAS_NEON_BACKEND
#endif

/* List the backends that this processor can run, fastest first, and return how many there are. */
enum { MOST_BACKENDS = 5 };
int find_backends(const Backend *found[MOST_BACKENDS]);

/* All functions between these two may use the named instructions. */
#define PRAGMA(text) _Pragma(#text)
#ifdef __clang__
#define BEGIN_TARGET(names) \
    PRAGMA(clang attribute push(__attribute__((target(names))), apply_to = function))
#define END_TARGET PRAGMA(clang attribute pop)
#else
#define BEGIN_TARGET(names) PRAGMA(GCC target(names))
#define END_TARGET
#endif

/* On Windows, gcc moves wide vectors to the stack as if it had aligned it, and has not (its bug
 * 54412). So have the assembler use the unaligned moves, which are as fast. */
#if defined(_WIN64) && defined(__x86_64__) && !defined(__clang__)
#define REPLACE(move, by) __asm__(".macro " #move " operands:vararg\n" #by " \\operands\n.endm")
REPLACE(vmovdqa, vmovdqu);
REPLACE(vmovdqa32, vmovdqu32);
REPLACE(vmovdqa64, vmovdqu64);
REPLACE(vmovaps, vmovups);
REPLACE(vmovapd, vmovupd);
#endif

#endif
