#include "director/pacing/turns.h"

/* With the beat, that is one for each frame of a game that sends ten a second. */
enum { TURNS = 4 };

/* Rounding leaves a sum of frame times just short of the moment that it should reach. */
static const double SLACK_S = 1e-4;

static bool takes_turns(const struct actors *actors)
{
    return actors->live_groups.count >= TURNS_FROM_GROUPS;
}

/* Whether the group's moment between two beats has come round since its last decision. */
static bool has_turn(const struct actors *actors, const struct group *group)
{
    const struct tick *tick = actors->tick;
    double every_s = actors->rules->timing.decide_every_s;
    double turn = (double)(1 + text_hash(group->id) % TURNS);
    double turn_s = tick->decide_s - every_s * turn / (TURNS + 1);
    if (turn_s > tick->clock_s + SLACK_S)
        turn_s -= every_s;
    return group->decided_s + SLACK_S < turn_s;
}

bool turns_begin(struct actors *actors, struct urgency urgency)
{
    struct tick *tick = actors->tick;
    double every_s = actors->rules->timing.decide_every_s;
    bool is_time = tick->decide_s <= tick->clock_s + SLACK_S;
    if (is_time)
        tick->decide_s = tick->clock_s - tick->decide_s < every_s ? tick->decide_s + every_s
                                                                  : tick->clock_s + every_s;
    tick->on_beat = is_time || urgency.scripted || (urgency.has_new_group && !takes_turns(actors));
    if (tick->on_beat || !takes_turns(actors))
        return tick->on_beat;
    FOR_EACH (const struct group, group, &actors->live_groups)
        if (has_turn(actors, group))
            return true;
    return false;
}

void turns_list_groups(struct actors *actors, struct urgency urgency)
{
    FOR_EACH (struct group, group, &actors->live_groups) {
        group->due = urgency.scripted || !takes_turns(actors) || has_turn(actors, group);
        if (group->due)
            list_push_in(&actors->tick->scratch, &actors->due_groups, group);
    }
}

void turns_end(struct actors *actors)
{
    struct tick *tick = actors->tick;
    FOR_EACH (struct group, group, &actors->due_groups) {
        group->decided_s = tick->clock_s;
        group->due = false;
    }
    if (tick->on_beat)
        tick->decided_s = tick->clock_s;
}
