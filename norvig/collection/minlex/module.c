/* norvig.collection._minlex: the boundary with Python. _minlex.pyi describes its function. */
#include <Python.h>
#include <stdbool.h>

#include "minlex.h"

enum {
    LINE = SQUARES + 1,
    LINES_BETWEEN_SIGNALS = 256, /* about a millisecond */
};

/* False if the line is not 81 digits or dots and a newline. */
static bool convert_line(const char *line, char *out) {
    uint8_t cells[SQUARES], form[SQUARES];
    bool wrong = line[SQUARES] != '\n';
    for (int square = 0; square < SQUARES; square++) {
        cells[square] = line[square] == '.' ? 0 : line[square] - '0';
        wrong |= cells[square] > 9;
    }
    if (wrong)
        return false;
    minlex(cells, form);
    for (int square = 0; square < SQUARES; square++)
        out[square] = form[square] ? '0' + form[square] : '.';
    out[SQUARES] = '\n';
    return true;
}

static PyObject *minlex_lines(PyObject *Py_UNUSED(module), PyObject *text) {
    char *lines;
    Py_ssize_t length, at = 0;
    if (PyBytes_AsStringAndSize(text, &lines, &length) < 0)
        return NULL;
    PyObject *forms = PyBytes_FromStringAndSize(NULL, length);
    bool is_right = length % LINE == 0;
    while (forms && is_right && at < length) {
        char *out = PyBytes_AsString(forms);
        Py_BEGIN_ALLOW_THREADS
        for (int n = 0; is_right && at < length && n < LINES_BETWEEN_SIGNALS; n++, at += LINE)
            is_right = convert_line(lines + at, out + at);
        Py_END_ALLOW_THREADS
        if (PyErr_CheckSignals() < 0)
            Py_CLEAR(forms);
    }
    if (forms && !is_right) {
        Py_CLEAR(forms);
        PyErr_SetString(PyExc_ValueError, "expected lines of 81 digits or dots");
    }
    return forms;
}

static PyMethodDef functions[] = {
    {"minlex", minlex_lines, METH_O, NULL},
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
