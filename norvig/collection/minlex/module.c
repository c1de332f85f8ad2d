/* norvig.collection._minlex: the boundary with Python. _minlex.pyi describes its functions. */
#include <Python.h>
#include <stdbool.h>

#include "minlex.h"

enum {
    LINE = SQUARES + 1,
    LINES_BETWEEN_SIGNALS = 256, /* about a millisecond */
};

/* Write what a function gives for one grid. */
typedef void (*Writer)(const uint8_t cells[SQUARES], uint8_t *out);

static void write_form(const uint8_t cells[SQUARES], uint8_t *out) {
    uint8_t form[SQUARES];
    minlex(cells, form);
    for (int square = 0; square < SQUARES; square++)
        out[square] = form[square] ? '0' + form[square] : '.';
    out[SQUARES] = '\n';
}

/* False if the line is not 81 digits or dots and a newline. */
static bool convert_line(const char *line, Writer write, uint8_t *out) {
    uint8_t cells[SQUARES], wrong = line[SQUARES] != '\n';
    for (int square = 0; square < SQUARES; square++) {
        cells[square] = line[square] == '.' ? 0 : line[square] - '0';
        wrong |= cells[square] > 9;
    }
    if (wrong)
        return false;
    write(cells, out);
    return true;
}

/* Join what is written for each line, which is `size` bytes long. */
static PyObject *convert_lines(PyObject *text, Writer write, int size) {
    char *lines;
    Py_ssize_t length, done = 0;
    if (PyBytes_AsStringAndSize(text, &lines, &length) < 0)
        return NULL;
    Py_ssize_t count = length / LINE;
    PyObject *results = PyBytes_FromStringAndSize(NULL, count * size);
    bool is_right = length % LINE == 0;
    while (results && is_right && done < count) {
        uint8_t *out = (uint8_t *)PyBytes_AsString(results);
        Py_BEGIN_ALLOW_THREADS
        for (int n = 0; is_right && done < count && n < LINES_BETWEEN_SIGNALS; n++, done++)
            is_right = convert_line(lines + done * LINE, write, out + done * size);
        Py_END_ALLOW_THREADS
        if (PyErr_CheckSignals() < 0)
            Py_CLEAR(results);
    }
    if (results && !is_right) {
        Py_CLEAR(results);
        PyErr_SetString(PyExc_ValueError, "expected lines of 81 digits or dots");
    }
    return results;
}

static PyObject *minlex_lines(PyObject *Py_UNUSED(module), PyObject *text) {
    return convert_lines(text, write_form, LINE);
}

static PyObject *layouts(PyObject *Py_UNUSED(module), PyObject *text) {
    return convert_lines(text, minlex_layout, SQUARES);
}

static PyMethodDef functions[] = {
    {"minlex", minlex_lines, METH_O, NULL},
    {"layouts", layouts, METH_O, NULL},
    {NULL, NULL, 0, NULL},
};

static PyModuleDef_Slot slots[] = {
#ifdef Py_GIL_DISABLED
    {Py_mod_gil, Py_MOD_GIL_NOT_USED}, /* no two calls share anything */
#endif
    {0, NULL},
};

static PyModuleDef module = {
    PyModuleDef_HEAD_INIT, .m_name = "_minlex", .m_methods = functions, .m_slots = slots,
};

PyMODINIT_FUNC PyInit__minlex(void) {
    return PyModuleDef_Init(&module);
}
