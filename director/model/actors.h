/* The players, groups, NPCs and items of one world, and what is being said to and about them. */
#ifndef DIRECTOR_MODEL_ACTORS_H
#define DIRECTOR_MODEL_ACTORS_H

#include "director/base/index.h"
#include "director/model/group.h"
#include "director/model/news.h"
#include "director/model/outbox.h"

struct actors {
    struct list players, npcs, items, groups; /* tables */
    struct list values, event_times;          /* tables of what is about no one player */
    struct list overrides;
    struct list failure_streaks;     /* a table, by spawner */
    struct list runs, run_histories; /* the second is a table */
    struct outbox outbox;
    double unplayed_s; /* game time with no player present, which the story leaves out */
    double difficulty; /* as the game opened the world with; 0 for none */
    int64_t last_event, npcs_made, items_made, groups_made, encounters_made;

    /* These are rebuilt, and not stored. */
    const struct rules *rules;
    struct tick *tick;
    struct nav_graph *graph;
    struct list present;     /* players */
    struct list live_groups; /* those with a member present */
    struct list due_groups;  /* those of them that this frame decides for */
    struct list active;      /* NPCs that are alive or pending */
    struct list armed;       /* those of them that may turn on a player */
    struct list news;        /* of this frame */
    struct list turf;        /* a table of struct turf */
    struct list verdicts;
    struct index refusals; /* the verdicts that a repeat would be folded into */
    bool has_new_verdicts;
    struct finder *finder;
    struct list listed; /* the NPCs of the last frame, in the game's order */
};

extern const struct record actors_record;

/* Puts rules and a map in force, and rebuilds all that derives from them. */
void actors_bind(struct actors *actors, const struct rules *rules, struct nav_graph *graph);
/* Frees what is not stored. */
void actors_release(struct actors *actors);
/* Rebuilds `present` and the groups' members. */
void actors_list_players(struct actors *actors);
/* Rebuilds `active` and `armed`. */
void actors_list_npcs(struct actors *actors);

#endif
