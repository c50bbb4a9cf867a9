/* The ways in which an NPC can arrive. */
#ifndef DIRECTOR_RULES_DELIVERY_H
#define DIRECTOR_RULES_DELIVERY_H

#include "director/choice/option.h"

enum delivery_kind {
    DELIVERY_OFFSCREEN,
    DELIVERY_IN_PLACE,
    DELIVERY_DRIVE_IN,
    DELIVERY_DROP,
    DELIVERY_PORTAL,
    DELIVERY_TRANSFORM,
};

enum view_rule { VIEW_HIDDEN, VIEW_ANY, VIEW_SEEN };

struct delivery {
    struct entry entry;
    enum delivery_kind kind;
    enum view_rule view;
    struct span distance_m;
    double lead_s;
    struct list prefer;
    const char *portal;
    struct span emit_every_s;
    double emit_radius_m;
    struct list from;
    struct option option;
};

#define DEFAULT_DELIVERIES \
    "{\"offscreen\": {\"kind\": \"offscreen\", \"view\": \"hidden\"},\n" \
    " \"in_place\": {\"kind\": \"in_place\"},\n" \
    " \"drive_in\": {\"kind\": \"drive_in\", \"lead_s\": 3},\n" \
    " \"drop\": {\"kind\": \"drop\"}}"

extern const char *const delivery_kind_words[];
extern const struct schema delivery_schema;
bool delivery_suits(const struct delivery *delivery, bool leads_paced_bid, bool attacks);

/* Whether it asks only for a place out of view, and leaves the distance to the director. */
static inline bool delivery_is_plainly_hidden(const struct delivery *delivery)
{
    return delivery->view == VIEW_HIDDEN && delivery->distance_m.high == 0;
}

#endif
