/* What happened in this frame, as the spawners and telemetry are told it. */
#ifndef DIRECTOR_MODEL_NEWS_H
#define DIRECTOR_MODEL_NEWS_H

#include "director/model/item.h"
#include "director/model/run.h"

enum news_kind {
    NEWS_CRIME,
    NEWS_INCIDENT,
    NEWS_KILL, /* or a capture, whose `npc` is a copy of the NPC as it was */
    NEWS_DEATH,
    NEWS_ENDING, /* the game gives the outcome of an encounter */
    NEWS_RUN,    /* a run has begun or ended; it has an `event` if the game ended it */
    NEWS_DAMAGE, /* for telemetry; `npc` is its source, if that is one */
    NEWS_PICKUP, /* told by an event, or inferred from an item that went missing beside a player */
};

/* Something that happened in this frame. */
struct news {
    enum news_kind kind;
    struct player
        *player;     /* the criminal, the killer, the taker, the hurt or the dead; may be NULL */
    struct npc *npc; /* the one killed, or a crime's witness; may be NULL */
    const struct item *item; /* the one picked up */
    const struct run *run;   /* a copy, without its lists */
    const char *outcome;     /* of that run; NULL as it begins */
    const struct event *event;
    struct location location;
};

#endif
