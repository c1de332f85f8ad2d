/* Which variable to guess: the one that has had most to do with recent contradictions. */

enum { NOT_QUEUED = -1 };

static const double FADING = 0.97; /* for each contradiction; 0.95 to 0.99 do about as well */

typedef struct {
    double *of, bump; /* each bump is larger than the last, so that old ones fade */
    int *heap;        /* a max-heap of variables by activity, indexed from 1 */
    int *place, queued, variables;
} Activity;

static inline void put(Activity *activity, int variable, int place) {
    activity->heap[place] = variable;
    activity->place[variable] = place;
}

static inline void rise(Activity *activity, int variable, int place) {
    const double *of = activity->of;
    for (; place > 1 && of[activity->heap[place / 2]] < of[variable]; place /= 2)
        put(activity, activity->heap[place / 2], place);
    put(activity, variable, place);
}

static inline void enqueue(Activity *activity, int variable) {
    if (activity->place[variable] == NOT_QUEUED)
        rise(activity, variable, ++activity->queued);
}

/* Take the most active variable off a queue that is not empty. */
static int most_active(Activity *activity) {
    const int *heap = activity->heap;
    const double *of = activity->of;
    int top = heap[1], last = heap[activity->queued--], place = 1;
    for (int child = 2; child <= activity->queued; place = child, child *= 2) {
        child += child < activity->queued && of[heap[child + 1]] > of[heap[child]];
        if (of[heap[child]] <= of[last])
            break;
        put(activity, heap[child], place);
    }
    put(activity, last, place);
    activity->place[top] = NOT_QUEUED;
    return top;
}

static inline void bump(Activity *activity, int variable) {
    activity->of[variable] += activity->bump;
    if (activity->place[variable] != NOT_QUEUED)
        rise(activity, variable, activity->place[variable]);
}

static void fade(Activity *activity) {
    activity->bump /= FADING;
    if (activity->bump > 1e100) { /* scale all down, before any overflows */
        for (int variable = 0; variable < activity->variables; variable++)
            activity->of[variable] /= 1e100;
        activity->bump /= 1e100;
    }
}
