#include "journal/digest.h"

#include <stdlib.h>

#include "protocol/world_write.h"

uint32_t journal_digest(const struct session *session, int64_t issued_before)
{
    const struct world *world = session->world;
    uint64_t digest =
        world->tick.rng.state + (uint64_t)world->actors.outbox.issued * 0x9e3779b97f4a7c15U;
    if (world->actors.outbox.issued > issued_before) {
        json_t *commands = write_commands(world, issued_before, SIZE_MAX);
        char *text = json_dumps(commands, JSON_OUT_FLAGS);
        digest ^= text_hash(text);
        free(text);
        json_decref(commands);
    }
    return (uint32_t)(digest ^ digest >> 32);
}
