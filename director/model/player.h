/* What the director knows of one player. A player who leaves is remembered. */
#ifndef DIRECTOR_MODEL_PLAYER_H
#define DIRECTOR_MODEL_PLAYER_H

#include "director/model/frame.h"
#include "director/model/learning_state.h"
#include "director/model/meter_state.h"
#include "director/rules/rules.h"

struct resource_level {
    char name[NAME_SIZE];
    double level, max, total_spent;
    bool has_level, has_total;
    double spent; /* by the last report; not stored, and nothing is decided from it */
};

struct tag {
    char name[NAME_SIZE];
};

/* A blackboard entry. */
struct value {
    char name[NAME_SIZE];
    char text[NAME_SIZE];
    double number;
};

/* When a named event last happened. */
struct event_time {
    char name[NAME_SIZE];
    double at_s;
};

/* How wanted a player is on one track of notoriety. */
struct wanted {
    char track[NAME_SIZE];
    char faction[NAME_SIZE]; /* whom the track turns on the player; may be empty */
    int level;
    double points;
};

/* How the player has moved, which gives wrong units or a wrong axis away. */
struct odometer {
    struct vec travelled; /* along each axis */
    double racing_s, off_mesh_s;
};

struct group;

/* What a player should have in hand to afford the next fight, as shares of the summed maxima. */
struct need {
    double defensive, offensive;
};

struct player {
    char id[ID_SIZE];
    bool present, is_protected;
    double seen_s;
    struct location location;
    struct vec facing; /* a unit vector, or zero if unknown */
    struct vec velocity;
    struct vec course; /* the velocity along the ground, averaged over the last few seconds */
    struct vec ground; /* where they stand, or in the air, the nearest ground that is known */
    bool has_ground;
    struct vec fix_pos; /* where and when the velocity is being measured from */
    double fix_s;
    enum life life;
    double died_s; /* when the last death was first told */
    double dead_s; /* the last moment at which the player was dead */
    struct list resources, tags, values, event_times, option_histories;
    double defenses; /* the share of defensive resources that is left */
    double excused;  /* damage, in points, that was no enemy's doing and has yet to show */
    double excused_s;
    double gained_s; /* when a resource last rose */
    struct meters meters;
    struct learning learning;
    struct odometer odometer;
    struct list tracks; /* a table of struct wanted, for those on which the player has points */
    int notoriety;      /* these two are of the highest */
    double notoriety_points;
    char group_id[WORD_SIZE];

    /* Rebuilt for each frame or decision. */
    bool reported;
    bool just_died; /* the news of this frame tells of it */
    bool clustered; /* while groups are updated */
    struct group *group;
    struct spending spending;
    double defensive_max;
    struct need need;
    double budget;      /* the threat that suits this player, before the phase scales it */
    double sent_threat; /* of those who fight this player, or were sent to */
    double sent_cost;   /* the same, in what they cost this player */
};

extern const struct record player_record;
extern const struct record value_record;
extern const struct record event_time_record;

/* Makes each event of the table this much longer ago. */
void event_times_skip(const struct list *event_times, double skipped_s);

/* The player's record on one track, which is all zeroes if there is none. */
const struct wanted *player_wanted(const struct player *player, const char *track);
void player_set_wanted(struct player *player, const char *track, const char *faction, int level,
                       double points);
/* Whether the player has a level on a track that names this faction. */
bool player_is_wanted_by(const struct player *player, const char *faction);

bool player_has_tag(const struct player *player, const char *tag);
/* 0 to 1; a resource that was never reported is full. */
double player_resource_share(const struct player *player, const char *name);
/* Whether anything may be sent at this player now. */
bool player_is_fair_game(const struct rules *rules, const struct tick *tick,
                         const struct player *player);
/* Forgets what the next frame would be compared with, as after a level load. */
void player_forget_baselines(struct player *player);

/* The share of the summed offensive maxima that is left; 1 if the game reports none. */
double player_offenses(const struct rules *rules, const struct player *player);

#endif
