#include "director/model/meter_state.h"

#define OWNER struct loss
static const struct field loss_fields[] = {
    FIELD("at_s", at_s, FIELD_REAL), FIELD("share", share, FIELD_REAL), {0}};
static const struct record loss_record = {sizeof(OWNER), loss_fields};
#undef OWNER

#define OWNER struct meters
static const struct field meters_fields[] = {
    FIELD("threat", threat, FIELD_REAL),
    FIELD("intensity", intensity, FIELD_REAL),
    FIELD("tension", tension, FIELD_REAL),
    FIELD("load", load, FIELD_REAL),
    FIELD("lost", lost, FIELD_REAL),
    FIELD("spent_s", spent_s, FIELD_REAL),
    FIELD_OF("losses", losses, FIELD_LIST, loss_record),
    FIELD("under_attack", under_attack, FIELD_BOOL),
    {0},
};
const struct record meters_record = {sizeof(OWNER), meters_fields};
#undef OWNER
