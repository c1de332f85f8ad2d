/* norvig.rating._search: the boundary with Python. _search.pyi describes its functions. */
#include <Python.h>
#include <stdlib.h>
#include <string.h>

#include "../../engines/kernel/clock.h"
#include "search.h"

static const char CAPSULE[] = "norvig.rating._search.workspace";
static const double SECONDS_BETWEEN_SIGNALS = 0.02; /* Ctrl-C then seems to act at once */

/* A call from Python, while it runs without the GIL. */
typedef struct {
    PyThreadState *thread;
    double deadline, next_signals;
} Call;

/* Whether time has run out or a signal handler has raised. Either way the exception is set. */
static bool must_stop(Workspace *workspace) {
    Call *call = workspace->caller;
    double time = now();
    if (time < call->deadline && time < call->next_signals)
        return false;
    PyEval_RestoreThread(call->thread);
    bool stop = PyErr_CheckSignals() < 0;
    if (!stop && time >= call->deadline) {
        PyErr_SetString(PyExc_TimeoutError, "the time limit ran out");
        stop = true;
    }
    call->thread = PyEval_SaveThread();
    call->next_signals = time + SECONDS_BETWEEN_SIGNALS;
    return stop;
}

static void free_workspace(PyObject *capsule) {
    Workspace *workspace = PyCapsule_GetPointer(capsule, CAPSULE);
    free_nest(workspace->nest);
    free(workspace->pool);
    free(workspace);
}

/* Most of a pool is never touched, and clearing it all would take longer than most ratings. */
static Pool *new_pool(void) {
    Pool *pool = malloc(sizeof *pool);
    if (pool) {
        memset(pool->ranking.slots, 0, sizeof pool->ranking.slots);
        pool->ranking.count = 0;
    }
    return pool;
}

static PyObject *new_workspace(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(args)) {
    Workspace *workspace = calloc(1, sizeof *workspace);
    Pool *pool = new_pool();
    PyObject *capsule = NULL;
    if (workspace && pool) {
        *workspace = (Workspace){.pool = pool, .must_stop = must_stop};
        capsule = PyCapsule_New(workspace, CAPSULE, free_workspace);
    } else {
        PyErr_NoMemory();
    }
    if (!capsule) {
        free(pool);
        free(workspace);
    }
    return capsule;
}

static bool read_grid(Grid *grid, PyObject *given) {
    const char *bytes = PyBytes_AsString(given);
    Py_ssize_t length = PyBytes_Size(given);
    uint16_t marks[SQUARES];
    bool wrong = length != sizeof marks;
    if (!wrong)
        memcpy(marks, bytes, sizeof marks);
    for (int square = 0; !wrong && square < SQUARES; square++)
        wrong = marks[square] >> SIZE;
    if (wrong)
        PyErr_SetString(PyExc_ValueError, "expected 81 masks of nine bits");
    else
        read_marks(grid, marks);
    return !wrong;
}

/* A tuple of nodes as Python writes them: `candidate` for on, and `~candidate` for off. */
static PyObject *python_nodes(const int *nodes, int count) {
    PyObject *tuple = PyTuple_New(count);
    for (int n = 0; tuple && n < count; n++) {
        int candidate = candidate_of(nodes[n]);
        PyObject *node = PyLong_FromLong(is_off(nodes[n]) ? ~candidate : candidate);
        if (!node || PyTuple_SetItem(tuple, n, node) < 0)
            Py_CLEAR(tuple);
    }
    return tuple;
}

static PyObject *python_argument(const Argument *argument, const Set *cycle_victims) {
    int starts[SIZE], conclusions[CANDIDATES], count = 0;
    for (int t = 0; t < argument->trail_count; t++)
        starts[t] = argument->trails[t]->order[0];
    if (is_cycle(argument->kind)) {
        EACH_MEMBER(victim, cycle_victims) conclusions[count++] = off(victim);
    } else {
        conclusions[count++] = argument->conclusion;
    }
    PyObject *group = Py_BuildValue(argument->group == NONE ? "" : "i", argument->group);
    return Py_BuildValue("iiNNNN", argument->length, (int)argument->kind,
                         python_nodes(starts, argument->trail_count),
                         python_nodes(argument->goals, argument->goal_count),
                         python_nodes(conclusions, count), group);
}

/* Find the easiest argument. False if there is none, or if the search had to stop. */
static bool search_grid(Workspace *workspace, const Grid *grid, Search search, Argument *best,
                        Set *cycle_victims) {
    if (search == PLAIN)
        return easiest_plain_chain(workspace->pool, grid, best, cycle_victims);
    if (search <= DYNAMIC)
        rank_arguments(workspace->pool, grid, search);
    else if (!rank_nested_arguments(workspace, grid, search))
        return false;
    if (!workspace->pool->ranking.count)
        return false;
    const Argument *sorted[NODES];
    sort_ranking(&workspace->pool->ranking, sorted);
    *best = *sorted[0];
    return true;
}

static PyObject *easiest(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *capsule, *marks;
    int search;
    double seconds;
    if (!PyArg_ParseTuple(args, "OSid", &capsule, &marks, &search, &seconds))
        return NULL;
    if (search < PLAIN || search > NESTED_DYNAMIC)
        return PyErr_Format(PyExc_ValueError, "there is no search %d", search);
    Workspace *workspace = PyCapsule_GetPointer(capsule, CAPSULE);
    Grid grid;
    if (!workspace || !read_grid(&grid, marks))
        return NULL;
    if (search > DYNAMIC && !workspace->nest && !(workspace->nest = new_nest()))
        return PyErr_NoMemory();

    Argument best;
    Set cycle_victims;
    Call call = {PyEval_SaveThread(), now() + seconds, now() + SECONDS_BETWEEN_SIGNALS};
    workspace->caller = &call;
    bool found = search_grid(workspace, &grid, search, &best, &cycle_victims);
    PyEval_RestoreThread(call.thread);
    if (PyErr_Occurred())
        return NULL;
    return found ? python_argument(&best, &cycle_victims) : Py_BuildValue("");
}

static PyObject *python_first_team(PyObject *Py_UNUSED(module), PyObject *args) {
    PyObject *marks;
    int size, squares[LARGEST_TEAM] = {0};
    Grid grid;
    if (!PyArg_ParseTuple(args, "Si", &marks, &size) || !read_grid(&grid, marks))
        return NULL;
    if (size != 2 && size != 3)
        return PyErr_Format(PyExc_ValueError, "a team has two or three squares");
    PyThreadState *thread = PyEval_SaveThread();
    bool found = first_team(&grid, size, squares);
    PyEval_RestoreThread(thread);
    char bytes[LARGEST_TEAM] = {squares[0], squares[1], squares[2]};
    return PyBytes_FromStringAndSize(bytes, found ? size : 0);
}

static PyMethodDef functions[] = {
    {"workspace", new_workspace, METH_NOARGS, NULL},
    {"easiest", easiest, METH_VARARGS, NULL},
    {"first_team", python_first_team, METH_VARARGS, NULL},
    {NULL, NULL, 0, NULL},
};

static PyModuleDef module = {PyModuleDef_HEAD_INIT, .m_name = "_search", .m_methods = functions};

PyMODINIT_FUNC PyInit__search(void) {
    make_tables();
    make_crossings();
    make_peers();
    PyObject *created = PyModule_Create(&module);
#ifdef Py_GIL_DISABLED
    /* The tables are only read from here on, and each puzzle has a workspace of its own. */
    if (created)
        PyUnstable_Module_SetGIL(created, Py_MOD_GIL_NOT_USED);
#endif
    return created;
}
