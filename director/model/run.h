/* A run is one playing of an encounter, from its first spawn to its outcome. */
#ifndef DIRECTOR_MODEL_RUN_H
#define DIRECTOR_MODEL_RUN_H

#include "director/model/npc.h"

#define OUTCOME_WON "won"
#define OUTCOME_LOST "lost"
#define OUTCOME_LEFT "left"

enum run_kind {
    RUN_ATTACK,  /* goes for players */
    RUN_RAID,    /* goes for a place */
    RUN_SCENE,   /* stays where it is put */
    RUN_JOURNEY, /* travels a route */
    RUN_ESCORT,  /* follows a player */
    RUN_TASK,    /* its spawner says what its members do, and when they go */
};

/* One member who has not fallen. */
struct part {
    char archetype[NAME_SIZE];
    char npc[ID_SIZE]; /* empty while nobody plays it */
    int side;          /* counted from 1; 0 if the run has no sides */
    bool cast;         /* it is owed to the run, and is sent again if its spawn fails */
    bool decisive;     /* it must fall for the run to be won */
    bool appeared;     /* the game has reported it in this epoch */
    bool fought;
};

struct run_player {
    char id[ID_SIZE];
};

struct run {
    struct claim claim;
    char label[NAME_SIZE];
    enum run_kind kind;
    char player[ID_SIZE]; /* it belongs to this player's group */
    bool alone;           /* and is meant for that player only */
    struct list players;  /* a table of those whose deaths lose it */
    bool has_place;
    struct location place;
    struct list parts;
    int fallen, escaped; /* of its decisive members */
    bool neared, met;    /* a player has come within reach of it, and right up to it */
    bool counted;        /* it has come about, and is in the history */
    bool open_ended;     /* reinforcements may still come when all have fallen */
    bool drawn;          /* its roster has been drawn from */
    double threat;       /* of all who were sent */
    double strength;     /* of its cast; 0 for as authored */
    double health;       /* of its members, summed, at the last decision */
    double began_s;
    double stirred_s, stay_s; /* it times out this long after anything last happened; 0 for never */
    int leg;                  /* of a journey: the stop that it is making for */
    double gap_m;             /* and the nearest that it has come to that stop */
    uint32_t rank;            /* in the finder; not stored */
};

/* What has come of the runs of one encounter, in the whole world. */
struct run_history {
    char label[NAME_SIZE];
    int runs;
    char outcome[NAME_SIZE]; /* the last; empty until one has ended */
    double began_s, ended_s;
};

extern const struct record run_record;
extern const struct record run_player_record;
extern const struct record run_history_record;

#endif
