/* One encounter's account, from its grant to its outcome, and the record that tells of it. */
#ifndef TELEMETRY_FIGHT_H
#define TELEMETRY_FIGHT_H

#include "director/arbiter/bid.h"
#include "telemetry/sink.h"

enum { FIGHT_ID_SIZE = 2 * WORD_SIZE };

/* An entry of a table of sums. */
struct amount {
    char name[NAME_SIZE];
    double sum;
};

struct opponent {
    char player[ID_SIZE];
    double threat, threat_before; /* of those who fight this player, at the last two counts */
    double life_lost;             /* in this fight, since the last respawn */
    double peak_load;
    int deaths;
    struct list spent;
};

/* The NPCs of one archetype in a fight. */
struct contingent {
    char name[NAME_SIZE];
    int npcs;
    double threat, threat_before; /* of those who fight, at the last two counts */
    double struck;                /* the damage that events have put down to them since */
    double lost;                  /* the defences that they took, as a share of one player's */
};

struct combatant {
    char id[ID_SIZE];
    bool killed;
};

struct fight {
    struct claim claim;
    char id[FIGHT_ID_SIZE];
    char key[PATH_SIZE], why[MESSAGE_SIZE], phase[NAME_SIZE];
    char scales_key[PATH_SIZE]; /* of a set piece, whether or not the config sets it */
    char reinforces[FIGHT_ID_SIZE];
    bool granted; /* else it was found under way, and only those who fight are of it */
    bool paced, scaled, arrived;
    bool by_turns; /* some of its guards were told to keep their posts, or its dead came back */
    double began_time_s, last_time_s;        /* game time */
    double began_s, fought_s, written_s;     /* by the world's clock; 0 for never */
    double sent_s;                           /* likewise, when it was last reinforced */
    double budget, fitting_threat, defenses; /* when it began */
    double target, strength;
    double threat, peak_load, peak_intensity;
    double fighting_threat, peak_threat; /* by strength; at the last count, and the most */
    double allied_threat;                /* the most that stood by its players */
    int standing, killed, deaths, reinforcements;
    struct list aliases;   /* a table of the other encounters under which it was reinforced */
    struct told_spot spot; /* where it was hardest */
    struct vec front;      /* where a player last fought it */
    struct list npcs, foes, opponents; /* tables */
    uint32_t rank;                     /* in the index of fights; not stored */
};

extern const struct record amount_record, fight_record;

struct fight *fight_from_bid(const struct sink *sink, const struct bid *bid);
struct fight *fight_found(const struct sink *sink, const struct claim *claim,
                          const struct player *player);

/* Counts the NPC in, unless it has been already. One that is back from the dead counts anew. */
void fight_add_npc(struct fight *fight, const struct rules *rules, const struct npc *npc);
void fight_note_kill(struct fight *fight, const struct rules *rules, const struct npc *npc);
struct contingent *fight_contingent(struct fight *fight, const struct npc *npc);
/* Shares a loss of defences among its archetypes. */
void fight_charge(struct fight *fight, double lost);
/* The archetype that brings the most threat to bear just now. */
const char *fight_heaviest_enemy(const struct fight *fight);
struct opponent *fight_opponent(struct fight *fight, const struct player *player);
void amounts_add(struct list *amounts, const char *name, double more);

/* What it came to, if it is over now. */
const char *fight_outcome(const struct fight *fight);
void fight_send(struct fight *fight, struct sink *sink, const char *outcome);

#endif
