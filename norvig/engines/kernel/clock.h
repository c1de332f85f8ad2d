/* Seconds on a clock that never goes back. The rating's C uses it too. */
#ifndef NORVIG_CLOCK_H
#define NORVIG_CLOCK_H

#ifdef _WIN32
/* From <windows.h>, which would also take common names such as SIZE. */
__declspec(dllimport) int __stdcall QueryPerformanceCounter(long long *ticks);
__declspec(dllimport) int __stdcall QueryPerformanceFrequency(long long *ticks_a_second);

static inline double now(void) {
    long long ticks, ticks_a_second;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&ticks_a_second);
    return (double)ticks / ticks_a_second;
}
#else
#include <time.h>

static inline double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + time.tv_nsec * 1e-9;
}
#endif

#endif
