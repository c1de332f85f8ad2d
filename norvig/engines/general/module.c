/* norvig.engines._general: the boundary with Python. _general.pyi describes its functions. */
#include <Python.h>

#include "general.h"

static const char CAPSULE[] = "norvig.engines._general.search";

/* What a capsule holds. */
typedef struct {
    const Engine *engine;
    Search *search;
    int squares;
    Progress progress;
    uint8_t script[];
} Handle;

typedef struct {
    const char *data;
    Py_ssize_t length;
} Bytes;

/* A converter for "O&". The format "y#" would do, but built on Python 3.13 it fails on 3.12. */
static int to_bytes(PyObject *object, void *address) {
    Bytes *bytes = address;
    return PyBytes_AsStringAndSize(object, (char **)&bytes->data, &bytes->length) == 0;
}

static int to_script(PyObject *object, void *address) {
    *(Bytes *)address = (Bytes){NULL, 0};
    return object == Py_None || to_bytes(object, address);
}

static int to_lists(PyObject *object, void *address) {
    Bytes bytes;
    if (!to_bytes(object, &bytes))
        return 0;
    const uint16_t *start = (const uint16_t *)bytes.data;
    *(Lists *)address = (Lists){start, start + bytes.length / sizeof(uint16_t)};
    return 1;
}

/* Each square's candidates, from a byte with its clue or from a mask. False if it is neither. */
static bool read_grid(uint32_t *candidates, Bytes grid, int size) {
    int squares = size * size;
    if (grid.length == squares * (Py_ssize_t)sizeof(uint32_t)) {
        memcpy(candidates, grid.data, grid.length);
        return true;
    }
    if (grid.length != squares)
        return false;
    for (int square = 0; square < squares; square++) {
        unsigned clue = (unsigned char)grid.data[square];
        if (clue > (unsigned)size)
            return false;
        candidates[square] = clue ? 1u << (clue - 1) : (1u << size) - 1;
    }
    return true;
}

static void free_handle(Handle *handle) {
    handle->engine->finish(handle->search);
    free(handle);
}

static void free_capsule(PyObject *capsule) {
    free_handle(PyCapsule_GetPointer(capsule, CAPSULE));
}

/* A search in a capsule, which keeps a copy of any script. */
static PyObject *new_search(const Engine *engine, Problem problem) {
    Handle *handle = calloc(1, sizeof(Handle) + problem.script_length);
    if (!handle)
        return PyErr_NoMemory();
    if (problem.script)
        problem.script = memcpy(handle->script, problem.script, problem.script_length);
    handle->engine = engine;
    handle->squares = problem.size * problem.size;
    if (!(handle->search = engine->start(&problem))) {
        free(handle);
        return PyErr_NoMemory();
    }
    PyObject *capsule = PyCapsule_New(handle, CAPSULE, free_capsule);
    if (!capsule)
        free_handle(handle);
    return capsule;
}

static PyObject *start(PyObject *Py_UNUSED(module), PyObject *args) {
    uint32_t candidates[LARGEST_SIZE * LARGEST_SIZE];
    Problem problem = {.candidates = candidates};
    Bytes grid, totals, script;
    if (!PyArg_ParseTuple(args, "O&iO&O&O&O&O&O&", to_bytes, &grid, &problem.size, to_lists,
                          &problem.units, to_lists, &problem.groups, to_lists, &problem.neighbours,
                          to_lists, &problem.cages, to_bytes, &totals, to_script, &script))
        return NULL;
    if (problem.size < SMALLEST_SIZE || problem.size > LARGEST_SIZE)
        return PyErr_Format(PyExc_ValueError, "grids run from 4x4 to 25x25");
    if (!read_grid(candidates, grid, problem.size))
        return PyErr_Format(PyExc_ValueError, "expected a clue or a mask for each square");
    problem.totals = (const uint32_t *)totals.data;
    problem.total_count = totals.length / sizeof(uint32_t);
    problem.script = (const uint8_t *)script.data;
    problem.script_length = script.length;
    const char *fault = fault_in(&problem);
    if (fault)
        return PyErr_Format(PyExc_ValueError, "%s", fault);
    const Engine *engine = engine_for(&problem);
    return engine ? new_search(engine, problem) : PyErr_Format(PyExc_ValueError, "too many units");
}

static PyObject *advance(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *capsule;
    long long limit, microseconds;
    if (!PyArg_ParseTuple(args, "OLL", &capsule, &limit, &microseconds))
        return NULL;
    Handle *handle = PyCapsule_GetPointer(capsule, CAPSULE);
    if (!handle)
        return NULL;
    Progress *progress = &handle->progress;
    int64_t work = microseconds;
    Outcome outcome = SOLVED;
    Py_BEGIN_ALLOW_THREADS
    while (outcome == SOLVED && progress->found < limit)
        outcome = handle->engine->advance(handle->search, progress, &work);
    Py_END_ALLOW_THREADS
    if (outcome == OUT_OF_MEMORY)
        return PyErr_NoMemory();
    PyObject *solution = PyBytes_FromStringAndSize((char *)progress->solution, handle->squares);
    return Py_BuildValue("iLLN", (int)outcome, (long long)progress->found,
                         (long long)progress->guesses, solution);
}

static PyObject *most_units(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(args)) {
    return PyLong_FromLong(large_engine.most_units);
}

static PyMethodDef functions[] = {
    {"start", start, METH_VARARGS, NULL},
    {"advance", advance, METH_VARARGS, NULL},
    {"most_units", most_units, METH_NOARGS, NULL},
    {NULL, NULL, 0, NULL},
};

static PyModuleDef_Slot slots[] = {
#ifdef Py_GIL_DISABLED
    {Py_mod_gil, Py_MOD_GIL_NOT_USED}, /* no two searches share anything that changes */
#endif
    {0, NULL},
};

static PyModuleDef module = {
    PyModuleDef_HEAD_INIT, .m_name = "_general", .m_methods = functions, .m_slots = slots,
};

PyMODINIT_FUNC PyInit__general(void) {
    return PyModuleDef_Init(&module);
}
