/* Acting: turns decisions into commands, and holds the rules on who may be commanded. */
#ifndef DIRECTOR_MODEL_COMMANDS_H
#define DIRECTOR_MODEL_COMMANDS_H

#include "director/model/actors.h"
#include "director/model/place.h"

/* The caller may add a label to either. */
struct command *command_spawn(struct actors *actors, struct npc *npc, const struct place *place,
                              const char *delivery, const char *delivery_kind);
struct command *command_transform(struct actors *actors, struct npc *npc,
                                  const struct archetype *archetype);
/* The caller may add a value, a position or a label. `player` may be NULL. */
struct command *command_cue(struct actors *actors, const char *name, const struct player *player);

/* The order goes out with this frame, or when a pending NPC arrives. */
void command_order(struct npc *npc, struct order order);
struct order order_at(enum order_name name, struct vec pos, const char *style);
struct order order_on(enum order_name name, const struct player *player, const char *style);
/* To engage another NPC. */
struct order order_against(const struct npc *target, const char *style);

/* Gives a spawner the use of an NPC. `player`, whom it is to attack, may be NULL. */
void command_assign(const struct actors *actors, struct npc *npc, const struct claim *mission,
                    struct player *player);
/* Ends the mission. One that was made for it is dismissed; a borrowed one goes back. */
void command_release(struct actors *actors, struct npc *npc);
/* The same, with an order to withdraw, or for a guard, to hold. */
void command_call_off(struct actors *actors, struct npc *npc);
/* Keeps a guard at its post, and out of the budget, until it is given a mission. */
void command_hold(struct npc *npc);

/* One of the director's own goes once nobody sees it; a pending one is cancelled. */
void command_dismiss(struct actors *actors, struct npc *npc);

/* Whether the rules allow this NPC to be despawned now. */
bool command_may_despawn(const struct actors *actors, const struct npc *npc);
void command_despawn(struct actors *actors, struct npc *npc);
/* Despawns the dismissed and those who were left behind. */
void command_tidy(struct actors *actors);
/* Issues the orders and phase cues that are due. */
void command_flush(struct actors *actors);

/* Takes back the dismissal of an NPC that has not gone yet. */
void command_keep(struct npc *npc);
void command_keep_through_rests(struct npc *npc);
/* Its crowd or its site has left the config, so it goes once it has no mission. */
void command_disown(struct actors *actors, struct npc *npc);
/* Ends every hold on an NPC, which is the game's own from now on. */
void command_forget(struct npc *npc);

#endif
