/* Sensing: turns a frame into knowledge and news. It decides nothing. */
#ifndef DIRECTOR_SENSE_SENSE_H
#define DIRECTOR_SENSE_SENSE_H

#include "director/model/actors.h"

/* Updates come first, then events, then removals. */
void sense(struct actors *actors, struct scene *scene, const struct frame *frame);

/* The parts of it. */
void sense_player(struct actors *actors, struct scene *scene, const struct player_report *report);
void sense_death(struct actors *actors, struct scene *scene, struct player *player);
void sense_departure(struct player *player);
void sense_npcs(struct actors *actors, struct scene *scene, const struct list *reports);
void sense_kill(struct actors *actors, struct scene *scene, struct npc *npc, struct player *killer);
/* As good as a kill, though the NPC lives on. `taker` may be NULL. */
void sense_capture(struct actors *actors, struct scene *scene, struct npc *npc,
                   struct player *taker);
void sense_vanishing(const struct tick *tick, struct npc *npc);
void sense_items(struct actors *actors, const struct scene *scene, const struct list *reports);
/* `taker` is NULL if the game does not say. */
void sense_pickup(struct actors *actors, struct item *item, struct player *taker);
void sense_missing_items(struct actors *actors);
void sense_events(struct actors *actors, struct scene *scene, const struct list *events);
void sense_values(struct tick *tick, struct list *values, const struct list *reports);
struct news *sense_news(struct actors *actors, enum news_kind kind,
                        const struct location *location);

#endif
