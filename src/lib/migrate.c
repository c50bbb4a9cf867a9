#include "lib/migrate.h"

#include "json/json_out.h"

/* Add a step at the end, and never change one that has been released. */
const struct migration migrations[] = {
    {0},
};
_Static_assert(COUNT_OF(migrations) == SAVE_FORMAT, "each new format needs one migration");

json_t *migrate(const json_t *stored, const struct migration *steps)
{
    json_t *json = json_incref((json_t *)stored);
    for (int from = 1; steps->apply; steps++, from++) {
        if (json_get_number(json, "format") != from)
            continue;
        json_t *next = json_deep_copy(json);
        json_decref(json);
        json = next;
        steps->apply(json);
        json_put(json, "format", json_integer(from + 1));
    }
    return json;
}
