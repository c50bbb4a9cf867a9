/* Sensing: turns a frame into knowledge and news. It decides nothing. */
#ifndef DIRECTOR_SENSE_SENSE_H
#define DIRECTOR_SENSE_SENSE_H

#include "director/world.h"

/* Updates come first, then events, then removals. */
void sense(struct world *world, const struct frame *frame);

/* The parts of it. */
void sense_player(struct world *world, const struct player_report *report);
void sense_death(struct world *world, struct player *player);
void sense_departure(struct player *player);
void sense_npcs(struct world *world, const struct list *reports);
void sense_kill(struct world *world, struct npc *npc, struct player *killer);
void sense_vanishing(struct world *world, struct npc *npc);
void sense_event(struct world *world, const struct event *event);
void sense_values(struct world *world, struct list *values, const struct list *reports);
struct news *sense_news(struct world *world, enum news_kind kind, const struct location *location);

#endif
