/* norvig.engines._kernel: the boundary with Python. _kernel.pyi describes its functions. */
#include <Python.h>

#include "clock.h"
#include "kernel.h"

static const double SECONDS_BETWEEN_SIGNALS = 0.1; /* Ctrl-C still feels prompt */

static const Backend *backends[MOST_BACKENDS];
static int backend_count;

static const Backend *backend_named(const char *name) {
    for (int n = 0; n < backend_count; n++)
        if (strcmp(backends[n]->name, name) == 0)
            return backends[n];
    PyErr_Format(PyExc_ValueError, "this processor has no SIMD backend named '%s'", name);
    return NULL;
}

typedef struct {
    const unsigned char *data;
    size_t length;
} Bytes;

/* A converter for "O&". The format "y#" would do, but built on Python 3.13 it fails on 3.12. */
static int to_bytes(PyObject *object, void *bytes) {
    char *data;
    Py_ssize_t length;
    if (PyBytes_AsStringAndSize(object, &data, &length) < 0)
        return 0;
    *(Bytes *)bytes = (Bytes){(unsigned char *)data, length};
    return 1;
}

/* By vectors, or else checking an easy puzzle would take a good part of the time to solve it. */
static inline bool is_line(const unsigned char *line) {
    typedef unsigned char Piece __attribute__((vector_size(16)));
    typedef uint64_t Halves __attribute__((vector_size(16)));
    Halves right = {UINT64_MAX, UINT64_MAX};
    EACH(n, 6) {
        Piece cells;
        memcpy(&cells, line + (n < 5 ? 16 * n : SQUARES - 16), 16); /* the last one overlaps */
        right &= (Halves)((cells - '0' <= 9) | (cells == '.'));
    }
    return (right[0] & right[1]) == UINT64_MAX && line[SQUARES] == '\n';
}

/* Whether any of eight digits and dots is a dot: only that lacks the bit 0x10. It spares a call. */
static inline bool has_dot(const unsigned char *cells) {
    uint64_t eight;
    memcpy(&eight, cells, sizeof eight);
    return ~eight & 0x1010101010101010;
}

/* With no dot and few zeros, a line may be a solution or a jigsaw's regions. The reader decides. */
static inline bool is_surely_a_puzzle(const unsigned char *line) {
    enum { FEWEST_ZEROS = 14 }; /* regions numbered from 0 have nine, give or take a slip */
    if (has_dot(line) || has_dot(line + 8) || memchr(line, '.', SQUARES))
        return true;
    unsigned char zeros = 0;
    for (int square = 0; square < SQUARES; square++)
        zeros += line[square] == '0';
    return zeros >= FEWEST_ZEROS;
}

static bool are_lines(Bytes text) {
    bool is_right = text.length % LINE == 0;
    for (size_t at = 0; is_right && at < text.length; at += LINE)
        is_right = is_line(text.data + at);
    return is_right;
}

static bool are_marks(Bytes marks) {
    bool is_right = marks.length % sizeof(Node) == 0;
    for (size_t at = 0; is_right && at < marks.length; at += 2) {
        uint16_t mask;
        memcpy(&mask, marks.data + at, 2);
        is_right = mask <= ANY_DIGIT;
    }
    return is_right;
}

static bool check_puzzles(Bytes puzzles, bool marked) {
    if (marked ? are_marks(puzzles) : are_lines(puzzles))
        return true;
    const char *expected = marked ? "81 masks of nine bits each" : "lines of 81 digits or dots";
    PyErr_Format(PyExc_ValueError, "expected %s", expected);
    return false;
}

/* Read exactly one puzzle. */
static bool read_node(Node *node, Bytes puzzle, bool marked) {
    if (!check_puzzles(puzzle, marked))
        return false;
    if (puzzle.length != (marked ? sizeof(Node) : LINE)) {
        PyErr_SetString(PyExc_ValueError, "expected one puzzle");
        return false;
    }
    if (marked)
        memcpy(node, puzzle.data, sizeof(Node));
    else
        for (int square = 0; square < SQUARES; square++)
            node->squares[square] = candidates_of(puzzle.data[square]);
    return true;
}

/* Between start_watch and end_watch, this thread does not hold the GIL. */
struct Watch {
    PyThreadState *thread;
    double deadline, next_signals;
    bool has_raised; /* a signal handler did */
};

static Watch start_watch(double seconds) {
    double time = now();
    return (Watch){PyEval_SaveThread(), time + seconds, time + SECONDS_BETWEEN_SIGNALS, false};
}

/* False if there is an exception to pass on. */
static bool end_watch(Watch *watch) {
    PyEval_RestoreThread(watch->thread);
    return !watch->has_raised;
}

bool must_stop(Watch *watch) {
    double time = now();
    if (time > watch->next_signals && !watch->has_raised) {
        PyEval_RestoreThread(watch->thread);
        watch->has_raised = PyErr_CheckSignals() < 0;
        watch->thread = PyEval_SaveThread();
        watch->next_signals = time + SECONDS_BETWEEN_SIGNALS;
    }
    return watch->has_raised || time > watch->deadline;
}

/* Solve any number of puzzles, LARGEST_BATCH at a time. False if memory ran out. */
static bool search_all(const Backend *backend, Batch *all, Watch *watch) {
    memset(all->counts, 0, all->size * sizeof(int64_t));
    memset(all->solutions, '.', all->size * LINE);
    for (size_t puzzle = 0; puzzle < all->size; puzzle++)
        all->solutions[puzzle * LINE + SQUARES] = '\n';
    for (size_t first = 0; first < all->size; first += LARGEST_BATCH) {
        Batch part = *all;
        part.puzzles += first * (all->marked ? sizeof(Node) : LINE);
        part.size = all->size - first < LARGEST_BATCH ? all->size - first : LARGEST_BATCH;
        part.counts += first;
        part.solutions += first * LINE;
        if (!backend->search(&part, watch))
            return false;
        all->guesses = part.guesses;
    }
    return true;
}

static PyObject *solve(PyObject *Py_UNUSED(module), PyObject *args) {
    const char *name;
    Bytes puzzles;
    int marked;
    long long limit;
    double seconds;
    if (!PyArg_ParseTuple(args, "sO&pLd", &name, to_bytes, &puzzles, &marked, &limit, &seconds))
        return NULL;
    if (limit < 1)
        return PyErr_Format(PyExc_ValueError, "the limit must be 1 or more");
    const Backend *backend = backend_named(name);
    if (!backend || !check_puzzles(puzzles, marked))
        return NULL;

    size_t size = puzzles.length / (marked ? sizeof(Node) : LINE);
    PyObject *counts = PyByteArray_FromStringAndSize(NULL, size * sizeof(int64_t));
    PyObject *solutions = PyBytes_FromStringAndSize(NULL, size * LINE), *result = NULL;
    if (counts && solutions) {
        Batch batch = {
            puzzles.data, marked, size, limit,
            .counts = (int64_t *)PyByteArray_AsString(counts),
            .solutions = PyBytes_AsString(solutions),
        };
        Watch watch = start_watch(seconds);
        bool has_memory = search_all(backend, &batch, &watch);
        if (end_watch(&watch))
            result = has_memory ? Py_BuildValue("OOL", counts, solutions, (long long)batch.guesses)
                                : PyErr_NoMemory();
    }
    Py_XDECREF(counts);
    Py_XDECREF(solutions);
    return result;
}

static PyObject *probe(PyObject *Py_UNUSED(module), PyObject *args) {
    const char *name;
    Bytes line;
    unsigned char rounds;
    if (!PyArg_ParseTuple(args, "sO&b", &name, to_bytes, &line, &rounds))
        return NULL;
    Node puzzle;
    const Backend *backend = backend_named(name);
    if (!backend || !read_node(&puzzle, line, false))
        return NULL;
    return PyLong_FromLong(backend->probe(&puzzle, rounds));
}

static PyObject *depth(PyObject *Py_UNUSED(module), PyObject *args) {
    const char *name;
    Bytes given, line;
    int marked;
    double seconds;
    if (!PyArg_ParseTuple(args, "sO&pO&d", &name, to_bytes, &given, &marked, to_bytes, &line,
                          &seconds))
        return NULL;
    Node puzzle, solution;
    const Backend *backend = backend_named(name);
    if (!backend || !read_node(&puzzle, given, marked) || !read_node(&solution, line, false))
        return NULL;
    Watch watch = start_watch(seconds);
    int found = backend->depth(&puzzle, &solution, &watch);
    return end_watch(&watch) ? PyLong_FromLong(found) : NULL;
}

static PyObject *plain_lines(PyObject *Py_UNUSED(module), PyObject *args) {
    Bytes text;
    Py_ssize_t start;
    if (!PyArg_ParseTuple(args, "O&n", to_bytes, &text, &start))
        return NULL;
    if (start < 0 || (size_t)start > text.length)
        return PyErr_Format(PyExc_ValueError, "the start is outside the text");
    size_t count = 0, most = (text.length - start) / LINE;
    const unsigned char *line = text.data + start;
    for (; count < most && is_line(line) && is_surely_a_puzzle(line); line += LINE)
        count++;
    return PyLong_FromSize_t(count);
}

static PyObject *backend_names(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(args)) {
    PyObject *names = PyTuple_New(backend_count);
    for (int n = 0; names && n < backend_count; n++) {
        PyObject *name = PyUnicode_FromString(backends[n]->name);
        if (!name || PyTuple_SetItem(names, n, name) < 0)
            Py_CLEAR(names);
    }
    return names;
}

static PyMethodDef functions[] = {
    {"backends", backend_names, METH_NOARGS, NULL},
    {"plain_lines", plain_lines, METH_VARARGS, NULL},
    {"solve", solve, METH_VARARGS, NULL},
    {"probe", probe, METH_VARARGS, NULL},
    {"depth", depth, METH_VARARGS, NULL},
    {NULL, NULL, 0, NULL},
};

static PyModuleDef_Slot slots[] = {
#ifdef Py_GIL_DISABLED
    {Py_mod_gil, Py_MOD_GIL_NOT_USED}, /* no two calls share anything that changes */
#endif
    {0, NULL},
};

static PyModuleDef module = {
    PyModuleDef_HEAD_INIT, .m_name = "_kernel", .m_methods = functions, .m_slots = slots,
};

PyMODINIT_FUNC PyInit__kernel(void) {
    backend_count = find_backends(backends);
    return PyModuleDef_Init(&module);
}
