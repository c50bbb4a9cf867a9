/*
 * Finding actors by place and by name, so that what concerns one player costs no more in a world of
 * a thousand. Each lookup may give more than it was asked for, as base/index.h explains; in a small
 * world it gives all. An index is built when it is first needed, and lasts for a frame at most.
 */
#ifndef DIRECTOR_MODEL_FINDER_H
#define DIRECTOR_MODEL_FINDER_H

#include "director/base/index.h"
#include "director/model/actors.h"

struct item;
struct run;

struct finder *finder_new(void);
void finder_free(struct finder *finder);
/* For when actors have moved, come or gone. */
void finder_forget(const struct actors *actors);

/* Of those present. */
struct lookup find_players_near(const struct actors *actors, struct vec pos, double within_m);
/* The same for one group, whose loop must pass over the players of others. */
struct lookup find_members_near(const struct actors *actors, const struct group *group,
                                struct vec pos, double within_m);
/* No player who is present has a greater velocity or course. */
double find_top_speed_mps(const struct actors *actors);

/* No less than the straight line; INFINITY for a player who does not count. */
typedef double (*player_distance)(const void *context, const struct player *player);
/* Of those present, in whatever area; NULL if there is none. */
struct player *find_nearest_player(const struct actors *actors, struct vec pos);
struct player *find_nearest_player_by(const struct actors *actors, struct vec pos,
                                      player_distance distance_m, const void *context);

/* The armed NPCs within this distance, and all who fight the player or were sent to. */
struct lookup find_armed_about(const struct actors *actors, const struct player *player,
                               double within_m);
struct lookup find_active_near(const struct actors *actors, struct vec pos, double within_m);
/*
 * NPCs by their mission's subject or encounter, by their origin's subject unless they are of a
 * crowd, by an archetype that has a max_alive, or by the one that they are becoming.
 */
struct lookup find_npcs_of(const struct actors *actors, const char *name);
struct lookup find_active_of(const struct actors *actors, const char *name);
/* While events are sensed: the NPCs, or the items, whose last command this was. */
struct lookup find_npcs_commanded(const struct actors *actors, int64_t command);
struct lookup find_items_commanded(const struct actors *actors, int64_t command);

struct lookup find_items_near(const struct actors *actors, struct vec pos, double within_m);
/* Those within this distance of any member, or meant for one. */
struct lookup find_items_about(const struct actors *actors, const struct group *group,
                               double within_m);
struct lookup find_items_for(const struct actors *actors, const struct player *player);

/* Runs by encounter, label, subject or player; until they advance, also by NPC and by loser. */
struct lookup find_runs_of(const struct actors *actors, const char *name);
struct lookup find_runs_of_group(const struct actors *actors, const struct group *group);
/* NULL if no run has this encounter id. */
struct run *find_run(const struct actors *actors, const char *encounter);

/* What changes within a frame must be told. */
void finder_add_npc(const struct actors *actors, struct npc *npc);
void finder_rename_npc(const struct actors *actors, const struct npc *npc);
void finder_drop_npc(const struct actors *actors, const struct npc *npc);
void finder_add_item(const struct actors *actors, struct item *item);
void finder_add_run(const struct actors *actors, struct run *run);
void finder_drop_run(const struct actors *actors, const struct run *run);

#endif
