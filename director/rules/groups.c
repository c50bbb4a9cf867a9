#include "director/rules/groups.h"

#include "director/rules/rules.h"

static void check_groups(const void *section, const struct rules *rules, struct findings *findings)
{
    (void)rules;
    const struct group_rules *groups = section;
    if (groups->split_distance_m < groups->merge_distance_m)
        findings_error(findings, &groups->entry, "split_distance_m",
                       "%g is below merge_distance_m, %g", groups->split_distance_m,
                       groups->merge_distance_m);
}

#define OWNER struct group_rules
static const struct key group_keys[] = {
    NUMBER("merge_distance_m", merge_distance_m, 0, FAR_M, 60,
           "Players who come this near join one group."),
    NUMBER("split_distance_m", split_distance_m, 0, FAR_M, 100,
           "A player this far from all the others leaves it."),
    {0},
};
const struct schema group_schema = {
    .size = sizeof(OWNER), .keys = group_keys, .check = check_groups};
#undef OWNER
