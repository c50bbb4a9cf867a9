/* Notoriety: crimes earn points, points make levels, and the law answers in waves. */
#ifndef SPAWNERS_NOTORIETY_H
#define SPAWNERS_NOTORIETY_H

#include "director/arbiter/spawner.h"
#include "director/model/outbox.h"

struct level {
    struct entry entry;
    double points;
    const struct choice *roster, *delivery;
    int waves;
    double share, max_threat;
};

struct capstone {
    struct entry entry;
    const char *archetype;
    const struct choice *delivery;
    double suspense_s, timeout_s;
    struct span scales;
};

struct chase {
    struct entry entry;
    const char *archetype;
    int min_level;
    double after_s, lasts_s, cooldown_s;
};

struct roadblocks {
    struct entry entry;
    const struct choice *roster;
    int min_level, per_lane;
    double min_speed_mps, ahead_s;
    struct span cooldown_s;
};

/* One kind of notoriety, such as with the police or with one gang. */
struct track {
    struct entry entry;
    const char *faction;
    struct list crimes, levels;
    double witness_delay_s, unwitnessed_share, headroom;
    double response_s, warning_s, beaten_share, wave_timeout_s, give_up_s;
    struct span lull_s;
    double sight_m, escape_m, lose_s, search_s, decay_per_s, forget_s;
    const char *safehouse;
    double safehouse_s;
    const struct capstone *capstone;
    const struct chase *chase;
    const struct roadblocks *roadblocks;
};

struct notoriety {
    struct entry entry;
    struct track sole; /* the track of a config that lists none; it has the spawner's name */
    struct list tracks;
};

enum pursuit_stage {
    STAGE_NONE,
    STAGE_LULL,
    STAGE_WARNED,
    STAGE_WAVE,
    STAGE_SPENT, /* the level has sent all its waves */
    STAGE_SUSPENSE,
    STAGE_CAPSTONE,
};

/* A crime that a witness has yet to report. */
struct report {
    double points, wait_s;
    char witness[ID_SIZE];
};

/* Its timers count down only while the player is present, so leaving the game gains nothing. */
struct pursuit_state {
    char player[ID_SIZE];
    struct list reports;
    double lawful_s; /* since the last crime */
    enum pursuit_stage stage;
    double wait_s;
    int waves; /* sent at this level */
    char encounter[WORD_SIZE];
    int wave_size, wave_kills;
    double sent_s;  /* when the last wave was, by the clock */
    bool arrived;   /* some of the wave has turned up */
    bool answered;  /* some wave has */
    bool owed;      /* the law knows where to send the next one */
    double stall_s; /* how long it has been owed, outside rests */
    struct location last_seen;
    double unseen_s;
    bool searching;
    double safe_s;
    double chase_wait_s, chase_left_s, roadblock_wait_s;
};

struct track_state {
    char name[NAME_SIZE];
    struct list pursuits;
};

struct notoriety_state {
    struct list pursuits; /* of the sole track */
    struct list tracks;   /* of the others */
};

/* One player's pursuit on one track, with all that its steps need. */
struct pursuit {
    const struct spawner *spawner;
    const struct rules *rules;
    struct tick *tick;
    struct scene *scene;
    struct actors *actors;
    const struct track *settings;
    struct pursuit_state *state;
    struct player *player;
    double elapsed_s;
};

#define ROLE_WAVE "wave"
#define ROLE_CAPSTONE "capstone"
#define ROLE_CHASE "chase"
#define ROLE_ROADBLOCK "roadblock"

extern const struct schema notoriety_schema;
extern const struct record notoriety_record;
extern const struct record pursuit_record;
extern const struct record track_record;

/* tracks.c */
size_t tracks_count(const struct notoriety *settings);
const struct track *track_at(const struct notoriety *settings, size_t index);
/* The track that a claim is for, or NULL if it has left the config. */
const struct track *track_of(const struct spawner *spawner, const struct claim *claim);
/* What claims call the track, which for the sole one is "". */
const char *track_key(const struct spawner *spawner, const struct track *track);
/* A table of struct pursuit_state. */
struct list *track_pursuits(const struct spawner *spawner, const struct track *track);
/* Lets go of all that belongs to tracks that have left the config. */
void tracks_bind(const struct spawner *spawner);
/* Ends the player's notoriety on such tracks. */
void tracks_pardon(const struct spawner *spawner, struct player *player);

/* points.c */
void points_set(const struct pursuit *pursuit, double points);
void points_for_crime(const struct pursuit *pursuit, const struct news *crime);
void points_hear_reports(const struct pursuit *pursuit);
/* `killed` has NPCs filed by id. */
void points_silence_witnesses(struct pursuit_state *state, const struct index *killed);
int points_level(const struct track *settings, double points);

/* search.c */
void search_make_contact(const struct pursuit *pursuit);
void search_advance(const struct pursuit *pursuit);
void search_skip_time(const struct pursuit *pursuit);

/* waves.c */
void waves_provoke(const struct pursuit *pursuit, bool level_rose);
void waves_bid(const struct pursuit *pursuit);
void waves_settle(const struct pursuit *pursuit, const struct bid *bid);

/* chase.c */
void chase_bid(const struct pursuit *pursuit);
void chase_settle(const struct pursuit *pursuit);

/* roadblocks.c */
void roadblocks_bid(const struct pursuit *pursuit);
void roadblocks_settle(const struct pursuit *pursuit);

/* pursuit.c; a NULL role means all */
struct pursuit pursuit_for(const struct spawner *spawner, const struct track *track,
                           struct player *player);
const struct wanted *pursuit_wanted(const struct pursuit *pursuit);
int pursuit_level(const struct pursuit *pursuit);
/* A cue for the player, with the track as its label. */
struct command *pursuit_cue(const struct pursuit *pursuit, const char *name);
bool pursuit_owns(const struct pursuit *pursuit, const struct npc *npc, const char *role);
int pursuit_count(const struct pursuit *pursuit, const char *role);
void pursuit_call_off(const struct pursuit *pursuit, const char *role);
bool pursuit_may_attack(const struct pursuit *pursuit);

struct bid *pursuit_bid(const struct pursuit *pursuit, const char *role, const char *key);
void pursuit_abstain(const struct pursuit *pursuit, const char *reason, const struct entry *entry,
                     const char *key, const char *message);

#endif
