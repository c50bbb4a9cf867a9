/*
 * The four baselines. The meters of Left 4 Dead (after Michael Booth's 2009 talk and unofficial
 * reconstructions) and of Vermintide 2 are as published. What they spawn, and their thresholds and
 * rests, are settings, which start at the published figures and are searched.
 */
#include "sim/baseline.h"

enum { EVERY_S, THREAT, CAP };
enum { PER_LEVEL = CAP + 1 };
enum { LAW_EVERY_S = PER_LEVEL + 1, LAW_THREAT };
enum { PEAK = CAP + 1, RELAX_S };

static const double CLOSE_KILL_M = 4;
static const double NEAR_M = 20;

static bool is_due(struct baseline_run *run, int which, double every_s)
{
    if (run->time_s < run->due_s[which])
        return false;
    run->due_s[which] = run->time_s + every_s;
    return true;
}

static const struct list *roster_now(const struct baseline_run *run)
{
    return baseline_notoriety(run) > 0 || !run->gang.count ? &run->law : &run->gang;
}

/* A group every so often, up to a cap; both change with the level of notoriety. */
static void direct_timer(struct baseline_run *run, const struct frame *frame)
{
    const double *settings = run->settings;
    double heat = pow(settings[PER_LEVEL], baseline_notoriety(run));
    if (is_due(run, 0, settings[EVERY_S] / heat))
        baseline_send(run, frame, roster_now(run), settings[THREAT], settings[CAP] * heat);
}

/* Ambient and notoriety each on a timer of its own, beside the garrisons, with only a cap in
 * common. */
static void direct_unmanaged(struct baseline_run *run, const struct frame *frame)
{
    const double *settings = run->settings;
    int level = baseline_notoriety(run);
    if (is_due(run, 0, settings[EVERY_S]))
        baseline_send(run, frame, &run->gang, settings[THREAT], settings[CAP]);
    if (level > 0 && is_due(run, 1, settings[LAW_EVERY_S]))
        baseline_send(run, frame, &run->law,
                      settings[LAW_THREAT] * pow(settings[PER_LEVEL], level - 1), settings[CAP]);
}

/* What a meter is fed by in one frame. */
struct senses {
    double lost, lost_of_left; /* shares of the full defences, and of what was left */
    int kills;
    double nearest_m; /* of the enemies that are aware; a kill is taken to be this far off */
};

static struct senses sense_player(struct baseline_run *run, const struct frame *frame, size_t index)
{
    const struct player_report *player = frame->players.items[index];
    double defenses = sim_player_defenses(run->sim, &run->sim->players[index]);
    double before = run->players[index].defenses;
    struct senses senses = {.lost = greater(0, before - defenses),
                            .nearest_m = run->players[index].nearest_m};
    senses.lost_of_left = before > 0 ? senses.lost / before : 0;
    FOR_EACH (const struct event, event, &frame->events)
        senses.kills += event->type == EVENT_KILLED && text_equal(event->player, player->id);
    double nearest_m = NO_BOUND;
    FOR_EACH (const struct npc_report, npc, &frame->npcs)
        if (npc->alertness != NPC_IDLE)
            nearest_m = lesser(nearest_m, vec_distance(npc->pos, player->pos));
    run->players[index].defenses = defenses;
    run->players[index].nearest_m = nearest_m;
    return senses;
}

struct cycle {
    double meter, peak, fade_below, least_build_s;
    bool relax_ends_at_zero;
};

static void enter(struct baseline_run *run, enum baseline_phase phase, double lasts_s)
{
    run->phase = phase;
    run->phase_ends_s = run->time_s + lasts_s;
}

static void run_cycle(struct baseline_run *run, const struct frame *frame, struct cycle cycle)
{
    const double *settings = run->settings;
    bool time_up = run->time_s >= run->phase_ends_s;
    if (run->phase == BASELINE_BUILD && time_up && cycle.meter >= cycle.peak)
        enter(run, BASELINE_SUSTAIN, rng_between(&run->rng, 3, 5));
    else if (run->phase == BASELINE_SUSTAIN && time_up)
        enter(run, BASELINE_FADE, 0);
    else if (run->phase == BASELINE_FADE && cycle.meter < cycle.fade_below)
        enter(run, BASELINE_RELAX, settings[RELAX_S] * rng_between(&run->rng, 0.8, 1.2));
    else if (run->phase == BASELINE_RELAX &&
             (time_up || (cycle.relax_ends_at_zero && cycle.meter == 0)))
        enter(run, BASELINE_BUILD, cycle.least_build_s);
    if (run->phase <= BASELINE_SUSTAIN &&
        run->live_threat < settings[CAP] * (double)frame->players.count &&
        is_due(run, 0, settings[EVERY_S]))
        baseline_send(run, frame, roster_now(run), settings[THREAT], settings[CAP]);
}

static double hit_worth(double lost_of_left)
{
    if (lost_of_left <= 0)
        return 0;
    if (lost_of_left < 0.2)
        return 0.05;
    return lost_of_left < 0.5 ? 0.125 : 0.25;
}

static void direct_left4dead(struct baseline_run *run, const struct frame *frame)
{
    double highest = 0;
    for (size_t i = 0; i < frame->players.count; i++) {
        struct senses senses = sense_player(run, frame, i);
        double *meter = &run->players[i].meter;
        double gain = hit_worth(senses.lost_of_left) +
                      senses.kills * (senses.nearest_m <= CLOSE_KILL_M ? 0.05 : 0.0125);
        if (gain > 0)
            run->players[i].gained_s = run->time_s;
        bool held = run->time_s - run->players[i].gained_s < 5 || senses.nearest_m <= NEAR_M;
        *meter = clamp(*meter + gain - (held ? 0 : run->step_s / 30), 0, 1);
        highest = greater(highest, *meter);
    }
    double peak = run->settings[PEAK];
    run_cycle(run, frame, (struct cycle){highest, peak, peak, 15, false});
}

static void direct_vermintide(struct baseline_run *run, const struct frame *frame)
{
    double mean = 0;
    for (size_t i = 0; i < frame->players.count; i++) {
        struct senses senses = sense_player(run, frame, i);
        double *meter = &run->players[i].meter;
        double gain = 100 * senses.lost + senses.kills / greater(1, senses.nearest_m);
        if (gain > 0)
            run->players[i].gained_s = run->time_s;
        bool held = run->time_s - run->players[i].gained_s < 3;
        *meter = clamp(*meter + gain - (held ? 0 : 2 * run->step_s), 0, 100);
        mean += *meter / (double)frame->players.count;
    }
    double peak = run->settings[PEAK];
    run_cycle(run, frame, (struct cycle){mean, peak, peak * 32.5 / 45, 0, true});
}

#define SPAWNING(every_s) \
    {"every_s", every_s, 1, 180}, {"threat", 4, 1, 16}, \
    { \
        "cap", 6, 1, 30 \
    }

#define SIZES [THREAT] = FOLLOWS_AS_SIZE, [CAP] = FOLLOWS_AS_SIZE

const struct baseline baselines[] = {
    {"timer",
     {SPAWNING(60), {"per_level", 1.2, 0.5, 2}},
     direct_timer,
     {SIZES},
     {76.9, 5.36, 8.08, 0.5, 1.64}},
    {"unmanaged",
     {SPAWNING(70),
      {"per_level", 1.2, 0.5, 2},
      {"law_every_s", 40, 5, 180},
      {"law_threat", 3, 1, 16}},
     direct_unmanaged,
     {SIZES, [LAW_THREAT] = FOLLOWS_AS_SIZE},
     {70, 4.5, 6, 1, 120, 3, 1}},
    {"left4dead",
     {SPAWNING(8), {"peak", 0.9, 0.1, 1}, {"relax_s", 37.5, 10, 120}},
     direct_left4dead,
     {SIZES, [PEAK] = FOLLOWS_AS_PEAK},
     {5.69, 1, 10.2, 0.386, 13.5, 1.28, 1.96}},
    {"vermintide",
     {SPAWNING(8), {"peak", 45, 5, 100}, {"relax_s", 60, 10, 120}},
     direct_vermintide,
     {SIZES, [PEAK] = FOLLOWS_AS_PEAK},
     {4.33, 2.83, 2.1, 16.7, 59.9, 1.23, 0.1}},
    {0},
};
