#include "director/pacing/pressure.h"

#include "director/pacing/fight.h"

/* Among walls, a blow is first taken to be this large, on the word of this much loss. */
static const double WALLED_BLOW = 0.15, FIRST_LOST = 0.2;
/* Luck decides nothing where blows are as small as the first, and all where as large as the last.
 */
static const double SMALL_BLOW = 0.03, LARGE_BLOW = 0.1;
/* Where luck decides all, a fight opens with this share of the budget. */
static const double LUCKY_OPENING = 0.35;
/* While a fight is short of its height, its share grows on this scale of time, ever faster. */
static const double RAMP_S = 60, RAMP_BEND = 2.5;
/* Small enemies deal small blows, so reinforcements come from this low part of the roster. */
static const double LUCKY_SIZE = 0.45;
/* The part of the share that is given up by the time that the height is reached. */
static const double SURE_EASING = 0.5, LUCKY_EASING = 0.8;

/*
 * The share of defences that is typically lost at one blow, where a burst of hits is one blow. Harm
 * that was expected and never came is scatter too, but no blow is larger than all that was lost.
 */
static double blow_of(const struct scene *scene, const struct learning *learning)
{
    double first = scene_has_walls(scene) ? WALLED_BLOW : 0;
    return (clamp(learning->scatter, 0, learning->lost * learning->lost) + first * FIRST_LOST) /
           (learning->lost + FIRST_LOST);
}

double pressure_luck(const struct scene *scene, const struct group *group)
{
    double blow = 0;
    FOR_EACH (const struct player, member, &group->members)
        blow = greater(blow, blow_of(scene, &member->learning));
    return clamp((blow - SMALL_BLOW) / (LARGE_BLOW - SMALL_BLOW), 0, 1);
}

int pressure_top_ups(const struct pacing *pacing, const struct group *group)
{
    return (int)(pacing->top_ups.low + group->luck * (pacing->top_ups.high - pacing->top_ups.low));
}

double pressure_gap_s(struct span gap_s, const struct group *group)
{
    return gap_s.high - group->luck * (gap_s.high - gap_s.low);
}

static double reached(const struct group *group)
{
    return lesser(1, group_lead(group)->meters.intensity / greater(group->target, 0.01));
}

double pressure_size(const struct group *group)
{
    return 1 + group->luck * (greater(0, LUCKY_SIZE - reached(group)) - 1);
}

double pressure_share(const struct tick *tick, const struct group *group)
{
    double opening = 1 + group->luck * (LUCKY_OPENING - 1);
    double age = fight_is_on(group) ? (tick->clock_s - group->fight.began_s) / RAMP_S : 0;
    double easing = SURE_EASING + group->luck * (LUCKY_EASING - SURE_EASING);
    return opening * (1 + age + RAMP_BEND * age * age) * (1 - easing * reached(group));
}
