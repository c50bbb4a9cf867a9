#include "director/space/trails.h"

/* Among walls, places are kept this close, or a step would seem to cut corners. */
static const double FINE_M = 3;
/* Further than this, in widths of a place, is a leap or a teleport and no step. */
static const double STEP_WIDTHS = 2.5;

/* The index of the nearest walked place in the space of `space`, or -1. */
static int nearest_place(const struct place_memory *memory, struct vec pos,
                         const struct location *space, double within_m)
{
    int nearest = -1;
    FOR_EACH (const struct trace, trace, &memory->walked) {
        if (vec_within(trace->pos, pos, within_m) && trace_shares_space(trace, space)) {
            nearest = (int)trace_index;
            within_m = vec_distance(trace->pos, pos);
        }
    }
    return nearest;
}

/* A link counts back from the newer place, so it stays right as the oldest are forgotten. */
static void link_places(struct place_memory *memory, int older, int newer)
{
    struct trace *trace = memory->walked.items[newer];
    for (int i = 0; i < TRACE_LINKS && older < newer; i++) {
        if (trace->links[i] == 0)
            trace->links[i] = newer - older;
        if (trace->links[i] == newer - older)
            return;
    }
}

void trails_note_step(struct scene *scene, struct vec before, const struct location *here,
                      double now_s)
{
    struct place_memory *memory = &scene->places;
    double near_m = lesser(scene_has_walls(scene) ? FINE_M : NO_BOUND, memory->rules->near_m);
    int to = nearest_place(memory, here->pos, here, near_m);
    if (to < 0)
        place_memory_note(memory, TRACE_WALKED, here, now_s);
    if (!vec_within(before, here->pos, STEP_WIDTHS * near_m))
        return;
    /* A new place is nearest to `before` too, so the search for that leaves it out. */
    struct place_memory earlier = *memory;
    earlier.walked.count -= to < 0;
    int from = nearest_place(&earlier, before, here, near_m);
    to = to < 0 ? (int)earlier.walked.count : to;
    if (from >= 0)
        link_places(memory, from < to ? from : to, from < to ? to : from);
}

static bool relax_links(const struct list *walked, size_t index, double *walks_m)
{
    const struct trace *trace = walked->items[index];
    bool changed = false;
    for (int i = 0; i < TRACE_LINKS && trace->links[i]; i++) {
        if ((size_t)trace->links[i] > index)
            continue;
        size_t other = index - (size_t)trace->links[i];
        double step_m = vec_distance(trace->pos, ((const struct trace *)walked->items[other])->pos);
        double *nearer = &walks_m[walks_m[index] < walks_m[other] ? index : other];
        double *further = &walks_m[walks_m[index] < walks_m[other] ? other : index];
        changed = changed || *nearer + step_m < *further;
        *further = lesser(*further, *nearer + step_m);
    }
    return changed;
}

/* Places are kept in the order of walking, so a sweep each way settles a whole trail at once. */
const double *trails_walks_m(const struct place_memory *memory, const struct location *from,
                             struct arena *arena)
{
    const struct list *walked = &memory->walked;
    double *walks_m = arena_take(arena, walked->count * sizeof *walks_m);
    int start = nearest_place(memory, from->pos, from, memory->rules->near_m);
    FOR_EACH (const struct trace, trace, walked)
        walks_m[trace_index] =
            (int)trace_index == start ? vec_distance(trace->pos, from->pos) : NO_BOUND;
    for (bool changed = start >= 0; changed;) {
        changed = false;
        for (size_t i = 0; i < walked->count; i++)
            changed |= relax_links(walked, i, walks_m);
        for (size_t i = walked->count; i-- > 0;)
            changed |= relax_links(walked, i, walks_m);
    }
    return walks_m;
}

double trails_walk_to_m(const struct place_memory *memory, const double *walks_m,
                        const struct location *to)
{
    int nearest = nearest_place(memory, to->pos, to, FINE_M + 1);
    return nearest < 0 ? NO_BOUND : walks_m[nearest];
}
