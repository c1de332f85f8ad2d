/* norvig.engines._kernel: the boundary with Python. _kernel.pyi describes its functions. */
#include <Python.h>
#include <string.h>
#include <time.h>

#include "kernel.h"

enum {
    ROUNDS_BETWEEN_CLOCKS = 128, /* a few tenths of a millisecond */
    MOST_PATHS = 3,
};
static const double SECONDS_BETWEEN_SIGNALS = 0.1;

/* The paths that this processor can run, fastest first. */
static const Path *paths[MOST_PATHS + 1];

static void find_paths(void) {
    const Path **next = paths;
#ifdef HAS_X86_PATHS
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw"))
        *next++ = &avx512_path;
    if (__builtin_cpu_supports("avx2"))
        *next++ = &avx2_path;
#endif
    *next = &base_path;
}

static const Path *path_named(const char *name) {
    for (const Path **path = paths; *path; path++)
        if (strcmp((*path)->name, name) == 0)
            return *path;
    PyErr_Format(PyExc_ValueError, "this processor has no vector path named '%s'", name);
    return NULL;
}

static bool check_lines(const unsigned char *text, size_t length) {
    unsigned char wrong = length % LINE != 0;
    for (const unsigned char *line = text; !wrong && line < text + length; line += LINE) {
        for (int square = 0; square < SQUARES; square++)
            wrong |= ((unsigned char)(line[square] - '0') > 9) & (line[square] != '.');
        wrong |= line[SQUARES] != '\n';
    }
    if (wrong)
        PyErr_SetString(PyExc_ValueError, "expected lines of 81 digits or dots");
    return !wrong;
}

static bool check_marks(const unsigned char *marks, size_t length) {
    bool wrong = length % (2 * SQUARES) != 0;
    for (size_t at = 0; !wrong && at < length; at += 2) {
        uint16_t mask;
        memcpy(&mask, marks + at, 2);
        wrong = mask > ANY_DIGIT;
    }
    if (wrong)
        PyErr_SetString(PyExc_ValueError, "expected 81 masks of nine bits for each puzzle");
    return !wrong;
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + time.tv_nsec * 1e-9;
}

/* Search without the GIL until done or out of time. False if a signal handler raised. */
static bool run(const Path *path, Batch *batch, double seconds) {
    double time = now(), deadline = time + seconds;
    for (;;) {
        double pause = time + SECONDS_BETWEEN_SIGNALS;
        bool over;
        Py_BEGIN_ALLOW_THREADS
        do
            over = path->search(batch, ROUNDS_BETWEEN_CLOCKS) || (time = now()) > deadline;
        while (!over && time < pause);
        Py_END_ALLOW_THREADS
        if (over)
            return true;
        if (PyErr_CheckSignals() < 0)
            return false;
    }
}

static void mark_unfinished(Batch *batch) {
    for (int lane = 0; lane < MOST_LANES; lane++)
        if (batch->busy >> lane & 1)
            batch->counts[batch->lanes[lane].puzzle] = UNFINISHED;
    for (size_t puzzle = batch->started; puzzle < batch->size; puzzle++)
        batch->counts[puzzle] = UNFINISHED;
}

/* Give the batch its results: no solutions yet, and a line of dots for each. */
static void begin(Batch *batch, size_t size, int64_t limit, PyObject *counts, PyObject *solutions) {
    batch->size = size;
    batch->limit = limit;
    batch->counts = memset(PyByteArray_AsString(counts), 0, size * sizeof(int64_t));
    batch->solutions = memset(PyBytes_AsString(solutions), '.', size * LINE);
    for (size_t puzzle = 0; puzzle < size; puzzle++)
        batch->solutions[puzzle * LINE + SQUARES] = '\n';
    batch->guesses = batch->started = batch->busy = 0;
}

static PyObject *solve(PyObject *Py_UNUSED(module), PyObject *args) {
    const char *name;
    const unsigned char *input;
    Py_ssize_t length;
    int marked;
    long long limit;
    double seconds;
    if (!PyArg_ParseTuple(args, "sy#pLd", &name, &input, &length, &marked, &limit, &seconds))
        return NULL;
    if (limit < 1)
        return PyErr_Format(PyExc_ValueError, "the limit must be 1 or more");
    const Path *path = path_named(name);
    if (!path || !(marked ? check_marks : check_lines)(input, length))
        return NULL;

    size_t size = length / (marked ? 2 * SQUARES : LINE);
    PyObject *counts = PyByteArray_FromStringAndSize(NULL, size * sizeof(int64_t));
    PyObject *solutions = PyBytes_FromStringAndSize(NULL, size * LINE), *result = NULL;
    Batch *batch = PyMem_Malloc(sizeof *batch);
    if (counts && solutions && batch) {
        batch->lines = marked ? NULL : input;
        batch->marks = input;
        begin(batch, size, limit, counts, solutions);
        if (run(path, batch, seconds)) {
            mark_unfinished(batch);
            result = Py_BuildValue("OOL", counts, solutions, (long long)batch->guesses);
        }
    } else {
        PyErr_NoMemory();
    }
    PyMem_Free(batch);
    Py_XDECREF(counts);
    Py_XDECREF(solutions);
    return result;
}

static PyObject *probe(PyObject *Py_UNUSED(module), PyObject *args) {
    const char *name;
    const unsigned char *line;
    Py_ssize_t length;
    unsigned char rounds;
    if (!PyArg_ParseTuple(args, "sy#b", &name, &line, &length, &rounds))
        return NULL;
    const Path *path = path_named(name);
    if (!path || !check_lines(line, length))
        return NULL;
    if (length != LINE)
        return PyErr_Format(PyExc_ValueError, "expected one line");
    return PyLong_FromLong(path->probe(line, rounds));
}

static PyObject *path_names(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(args)) {
    int count = 0;
    while (paths[count])
        count++;
    PyObject *names = PyTuple_New(count);
    for (int n = 0; names && n < count; n++) {
        PyObject *name = PyUnicode_FromString(paths[n]->name);
        if (!name || PyTuple_SetItem(names, n, name) < 0)
            Py_CLEAR(names);
    }
    return names;
}

static PyMethodDef functions[] = {
    {"paths", path_names, METH_NOARGS, NULL},
    {"solve", solve, METH_VARARGS, NULL},
    {"probe", probe, METH_VARARGS, NULL},
    {NULL, NULL, 0, NULL},
};

static PyModuleDef module = {PyModuleDef_HEAD_INIT, .m_name = "_kernel", .m_methods = functions};

PyMODINIT_FUNC PyInit__kernel(void) {
    find_paths();
    return PyModule_Create(&module);
}
