/* Flashpoints: sites with a garrison that remembers its losses. */
#ifndef SPAWNERS_FLASHPOINT_H
#define SPAWNERS_FLASHPOINT_H

#include "director/staging/runs.h"

struct alarm {
    struct entry entry;
    const struct choice *roster;
    int count;
    double share, delay_s, every_s;
    const char *delivery;
};

struct counterattack {
    struct entry entry;
    const struct choice *roster;
    int count;
    double after_s, hold_s;
    bool retakes;
    struct span scales;
    const char *delivery;
};

struct handover {
    struct entry entry;
    const char *region, *to;
};

struct station {
    struct entry entry;
    struct vec pos;
    double when_lost;
    struct list squad;
    const char *order_style;
};

struct site_config {
    struct entry entry;
    struct vec pos;
    const char *area;
    double radius_m, activate_m;
    struct list garrison, zones;
    const struct alarm *alarm;
    const struct counterattack *counterattack;
    const struct handover *hands_over;
    double retake_after_s;
    struct span scales;
    bool paced;
    struct option option;
};

struct flashpoint {
    struct entry entry;
    struct list sites;
    double release_share, linger_s, dwell_s, max_speed_mps, fast_dwell_s, refill_s;
    double promise_s, straggler_s;
    int stragglers;
};

struct losses {
    char archetype[NAME_SIZE];
    int count;
};

enum aftermath { AFTERMATH_DUE, AFTERMATH_FIGHTING, AFTERMATH_OVER };

struct site_state {
    char name[NAME_SIZE];
    bool active, cleared;
    double near_s, away_s; /* how long players have been near, or gone */
    double activated_s, refill_s, lost_s, cleared_s;
    double scale;  /* of its head count, fixed when it first wakes; 0 until then */
    double health; /* of the garrison, summed, at the last decision */
    char encounter[WORD_SIZE];
    struct list losses;
    double reinforce_s; /* when the alarm next calls; 0 while it is silent */
    int reinforcements;
    enum aftermath aftermath;
    int repelled;
    double held_s;
};

struct flashpoint_state {
    struct list sites;
};

/* One site, with all that its steps need. */
struct site {
    const struct spawner *spawner;
    const struct rules *rules;
    struct tick *tick;
    struct scene *scene;
    struct actors *actors;
    const struct flashpoint *settings;
    const struct site_config *config;
    struct site_state *state;
    struct player *visitor; /* the nearest within release distance, or NULL */
    double visitor_m;
    double elapsed_s; /* since its last turn, which is that of its visitor */
};

#define ROLE_GARRISON "garrison"
#define ROLE_REINFORCEMENT "reinforcement"
#define ROLE_COUNTERATTACK "counterattack"

extern const struct schema flashpoint_schema;
extern const struct record flashpoint_record;
extern const struct record site_record;

/* site.c; a NULL role means all */
struct site site_for(const struct spawner *spawner, const struct site_config *config);
bool site_made(const struct site *site, const struct npc *npc, const char *role);
struct bid *site_bid(const struct site *site, enum bid_kind kind, const char *role,
                     const char *key);
/* A bid whose NPCs start outside the site. */
struct bid *site_bid_from_outside(const struct site *site, const char *role, const char *key,
                                  const char *delivery);
void site_abstain(const struct site *site, const char *reason, const char *key,
                  const char *message);
void site_cue(const struct site *site, const char *name);

/* garrison.c */
void garrison_hear_of_kill(const struct site *site, const struct npc *npc);
void garrison_advance(const struct site *site);
void garrison_settle(const struct site *site, const struct bid *bid);

/* handovers.c */
/* Gives the regions of all cleared sites to their new owners. */
void handovers_apply(const struct spawner *spawner);
/* The same, once this site has been cleared or retaken, with a cue if its region changes hands. */
void handovers_announce(const struct site *site);

/* reserves.c */
void reserves_bid(const struct site *site);

/* aftermath.c */
/* The label of a site's counterattack, as cues and the input outcome know it. */
const char *aftermath_label(const struct site_config *config, struct arena *arena);
void aftermath_settle(const struct site *site, const struct bid *bid);
void aftermath_advance(const struct site *site);

#endif
