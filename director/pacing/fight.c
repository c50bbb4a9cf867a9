#include "director/pacing/fight.h"

#include "director/pacing/budget.h"
#include "director/pacing/learning.h"
#include "director/rules/height.h"

/* A fight is over once nobody has fought for this long. */
static const double OVER_S = 20;
/* The usual time from sending attackers to their first shot. */
static const double LEAD_S = 2;
/* The next fight's needs are judged this far ahead in a story that follows time. */
static const double LOOK_AHEAD_S = 30;
/* The usual time from waking a garrison to its first shot. */
static const double ARRIVAL_S = 12;

/* Where the story gives no rests: the quiet after a skirmish and after a climax, and its spread. */
static const struct span USUAL_HEIGHTS = {0.45, 0.68};
static const struct span USUAL_RESTS_S = {34, 100};
static const struct span REST_SPREAD = {0.6, 1.6};
/* Easy fights end sooner. Longer rests make up for that, or there would be more of them. */
static const double EASY_REST_POWER = -0.45, USUAL_FIGHT_S = 20;

/* Fights are meant to peak this far below their height, since too much cannot be taken back. */
static const double PEAK_BELOW = 0.015;
/* Higher fights fall short for safety's sake, which is no error of the forecast. */
static const double CALIBRATED_BELOW = 0.6;
static const double OVERSHOOT_GAIN = 0.2;
static const struct span OVERSHOOT = {-0.3, 0.8};

/* What a player needs beyond the expected cost of a fight. */
static const double NEED_FACTOR = 1.2, NEED_RESERVE = 0.2, NEED_MAX = 0.97;
static const double AMMO_FACTOR = 1.8, AMMO_RESERVE = 0.15;
/* A rest waits for no more defences than this, and only this long after the last gain. */
static const double READY_MAX = 0.95, GAINING_S = 20;

/* The furthest on of the members' own values counts, or else the world's. */
static double story_position(const struct actors *actors, const struct group *group)
{
    const struct story *story = height_story(actors->rules);
    if (!story || story_follows_time(story))
        return actors->tick->clock_s - CLOCK_START_S - actors->unplayed_s;
    const struct value *furthest = NULL;
    FOR_EACH (const struct player, member, &group->members) {
        const struct value *own = table_find(&member->values, story->follows);
        if (own && (!furthest || own->number > furthest->number))
            furthest = own;
    }
    furthest = furthest ? furthest : table_find(&actors->values, story->follows);
    const struct config_value *standing = entry_find(&actors->rules->values, story->follows);
    if (!furthest && standing)
        return standing->number;
    if (!furthest)
        tick_warn(actors->tick, "story",
                  "the story follows the value \"%s\", which no frame has given, so it stays at 0",
                  story->follows);
    else if (furthest->text[0])
        tick_warn(actors->tick, "story text",
                  "the story follows the value \"%s\", which must be a number, not a text",
                  story->follows);
    return furthest && !furthest->text[0] ? furthest->number : 0;
}

/* What the difficulty and the styles in force make of the story, for the member who has most. */
static double height_factor(const struct actors *actors, struct scene *scene,
                            const struct group *group)
{
    double most = 0;
    FOR_EACH (const struct player, member, &group->members)
        most = greater(most, budget_factor(actors, scene, group, member));
    return most;
}

static double draw_rest_s(const struct actors *actors, const struct group *group, double position,
                          double factor)
{
    const struct story *story = actors->rules->story;
    double stretch = factor > 0 && factor < 1 ? lesser(pow(factor, EASY_REST_POWER), 2) : 1;
    if (story && story->rests_s.count)
        return story_rest_at(story, position) + (stretch - 1) * USUAL_FIGHT_S;
    double share = clamp(
        (group->story_height - USUAL_HEIGHTS.low) / (USUAL_HEIGHTS.high - USUAL_HEIGHTS.low), 0, 1);
    double usual_s = USUAL_RESTS_S.low + share * share * (USUAL_RESTS_S.high - USUAL_RESTS_S.low);
    return stretch * usual_s *
           rng_between(&actors->tick->rng, REST_SPREAD.low + share / 4,
                       REST_SPREAD.high - share / 4);
}

static void set_needs(const struct rules *rules, const struct group *group, double height)
{
    double load = height_load(rules, height);
    FOR_EACH (struct player, member, &group->members) {
        double size = budget_for_height(rules, member, height);
        double drained =
            size * learning_rates(rules, member, NULL).kill_s * learning_drain_per_s(member);
        member->need = (struct need){lesser(NEED_MAX, NEED_FACTOR * load + NEED_RESERVE),
                                     lesser(NEED_MAX, AMMO_FACTOR * drained + AMMO_RESERVE)};
    }
}

/* Waiting is of use only to a player who is short of something, and has lately been gaining. */
static bool anyone_recovers(const struct actors *actors, const struct group *group)
{
    FOR_EACH (const struct player, member, &group->members) {
        bool is_short = member->defenses < lesser(member->need.defensive, READY_MAX) ||
                        player_offenses(actors->rules, member) < member->need.offensive / 2;
        if (is_short && member->life == LIFE_ALIVE &&
            actors->tick->clock_s - member->gained_s < GAINING_S)
            return true;
    }
    return false;
}

/* The time that the phases between this rest and the next fight take at the least. */
static double lead_in_s(const struct arc *arc, const struct phase *phase)
{
    double length_s = 0;
    for (size_t i = 0; phase->rest && i < arc->order.count; i++)
        phase = phase_after(arc, phase);
    for (size_t i = 0; !phase->rest && !phase->wants_fight && i < arc->order.count; i++) {
        length_s += phase->max_s.low;
        phase = phase_after(arc, phase);
    }
    return length_s;
}

/* An enemy who goes on fighting through a rest does not put off its end for ever. */
static double fight_rest_left_s(const struct actors *actors, const struct group *group)
{
    const struct rules *rules = actors->rules;
    const struct phase *phase = group->phase;
    double entered_s = group->arc.entered_s;
    double quiet_since_s =
        phase->rest ? lesser(group->arc.fought_s, entered_s + 2 * OVER_S) : group->arc.fought_s;
    bool exact = rules->story && rules->story->rests_s.count && phase->rest;
    double due_s =
        quiet_since_s + group->fight.rest_s - LEAD_S - (exact ? lead_in_s(&rules->arc, phase) : 0);
    /* A rest that no fight led to, such as one that a script began, is still worth the name. */
    if (phase->rest && group->arc.fought_s < entered_s - OVER_S)
        due_s = greater(due_s, entered_s + USUAL_RESTS_S.low - LEAD_S);
    return due_s - actors->tick->clock_s;
}

/* Garrisons and supplies are decided before the fight, when the story may not have risen yet. */
static void look_ahead(const struct actors *actors, struct group *group, double position,
                       double factor)
{
    const struct rules *rules = actors->rules;
    const struct story *story = height_story(rules);
    bool moves = story && story_follows_time(story);
    double ahead_s = moves ? greater(LOOK_AHEAD_S, fight_rest_left_s(actors, group)) : 0;
    double next = greater(height_authored(rules, group->phase, position),
                          height_authored(rules, group->phase, position + ahead_s));
    group->next_target = height_scaled(
        height_authored(rules, group->phase, position + (moves ? ARRIVAL_S : 0)), factor);
    set_needs(rules, group,
              fight_is_on(group) && !group->fight.done ? group->target
                                                       : height_scaled(next, factor));
}

static bool has_contact(const struct actors *actors, const struct group *group)
{
    FOR_EACH (const struct player, member, &group->members)
        if (member->learning.sample.beaten_size + member->learning.sample.helped_size > 0 &&
            member->learning.sample.fought_s > group_decided_s(actors->tick, group))
            return true;
    return group->census.fighters > 0;
}

/* Whatever the forecast gets wrong about a game shows as a steady error, which this takes out. */
static void end_fight(const struct rules *rules, struct group *group)
{
    double error = group->fight.peak - group->target;
    group->fight.began_s = 0;
    if (!rules->learning.enabled || !group->fight.steered || error < -HEIGHT_TOLERANCE ||
        group->target > CALIBRATED_BELOW)
        return;
    FOR_EACH (struct player, member, &group->members) {
        double *overshoot = &member->learning.overshoot;
        *overshoot = clamp(*overshoot + OVERSHOOT_GAIN * (error + PEAK_BELOW), OVERSHOOT.low,
                           OVERSHOOT.high);
    }
}

void fight_update(struct actors *actors, struct scene *scene, struct group *group)
{
    const struct rules *rules = actors->rules;
    struct fight_state *fight = &group->fight;
    double clock_s = actors->tick->clock_s;
    double position = group->story_position = story_position(actors, group);
    double factor = height_factor(actors, scene, group);
    bool contact = has_contact(actors, group);
    if (contact)
        group->arc.fought_s = clock_s;
    else if (fight_is_on(group) && clock_s - group->arc.fought_s >= OVER_S)
        end_fight(rules, group);

    group->story_height =
        fight_is_on(group) ? fight->story_height : height_authored(rules, group->phase, position);
    if (contact && !fight_is_on(group))
        *fight = (struct fight_state){.began_s = clock_s,
                                      .story_height = group->story_height,
                                      .steered = clock_s - group->attacked_s < OVER_S,
                                      .rest_s = draw_rest_s(actors, group, position, factor)};
    group->target = height_scaled(group->story_height, factor);

    look_ahead(actors, group, position, factor);
    double left_s = fight_rest_left_s(actors, group);
    bool recovers =
        group->phase->rest && left_s > -rules->pacing.recover_s && anyone_recovers(actors, group);
    group->rested = left_s <= 0 && !recovers;
}

void fight_note_peak(struct group *group)
{
    if (fight_is_on(group))
        group->fight.peak = greater(group->fight.peak, group_lead(group)->meters.intensity);
}

/* A fight that has outlasted its rest is over all the same, so that the next can begin. */
void fight_enter_phase(struct group *group, const struct phase *phase)
{
    if (phase->rest)
        group->fight.winding_down = true;
    else if (group->fight.winding_down)
        group->fight.began_s = 0;
}
