/* Other directors, to measure this one against. Like it, they see only frames. */
#ifndef SIM_BASELINE_H
#define SIM_BASELINE_H

#include "director/model/frame.h"
#include "sim/search.h"
#include "sim/sim.h"

enum baseline_phase { BASELINE_BUILD, BASELINE_SUSTAIN, BASELINE_FADE, BASELINE_RELAX };

/* A baseline in play. */
struct baseline_run {
    const struct baseline *baseline;
    const double *given;           /* as baseline_settings lists them */
    double settings[SETTINGS_MAX]; /* at the height that the story wants now */
    bool follows_story;
    struct sim *sim;
    struct rng rng;
    struct list gang, law; /* archetypes' names */
    double time_s, step_s;
    double due_s[2]; /* when the gang and the law next come */
    int made;
    double live_threat; /* of those whom it has sent */
    enum baseline_phase phase;
    double phase_ends_s;
    struct {
        double meter, defenses, nearest_m, gained_s;
    } players[PARTY_MAX];
};

/* How a setting moves when the baseline is told the wanted height. */
enum following { FOLLOWS_NOTHING, FOLLOWS_AS_SIZE, FOLLOWS_AS_PEAK };

struct baseline {
    const char *name;
    struct setting settings[SETTINGS_MAX + 1]; /* ends with a zeroed one */
    void (*direct)(struct baseline_run *run, const struct frame *frame);
    enum following following[SETTINGS_MAX];
    /* Where the search for fidelity starts: near the best that long searches found in `city`. */
    double story_start[SETTINGS_MAX];
};

/* Ends with a zeroed one. */
extern const struct baseline baselines[];

/*
 * Lists the settings to search, and ends them with a zeroed one. To follow the story, a baseline
 * multiplies its sizes, and its peak if it has one, by a power of the wanted load as a share of the
 * ordinary one. Those powers are further settings.
 */
void baseline_settings(const struct baseline *baseline, bool follows_story,
                       struct setting settings[SETTINGS_MAX + 1]);

/* The caller frees it. */
struct baseline_run *baseline_new(const struct baseline *baseline, const double *settings,
                                  bool follows_story, struct sim *sim);
void baseline_direct(struct baseline_run *run, const struct frame *frame);

/* For the baselines themselves. */
int baseline_notoriety(const struct baseline_run *run);
/* Sends this much threat for each player, from out of view, so far as `cap` for each allows. */
void baseline_send(struct baseline_run *run, const struct frame *frame, const struct list *roster,
                   double threat, double cap);

#endif
