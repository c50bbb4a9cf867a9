/* What games send. Each line is a frame, or after a letter an override (o), map (m) or open (n). */
#include "protocol/map_read.h"
#include "tests/daemon/differential.h"
#include "tests/fuzz/fuzz.h"

static void apply_other(struct session *session, char letter, const char *body, size_t length)
{
    struct arena arena = {0};
    struct fault fault = {0};
    struct request request;
    struct map_message map = {0};
    if (letter == 'm' && map_read(body, length, &arena, &map, &fault))
        session_set_map(session, map.map, &fault);
    if (letter == 'o' && request_read(REQUEST_OVERRIDE, body, length, &arena, &request, &fault))
        session_override(session, &request.override, &fault);
    if (letter == 'n' && request_read(REQUEST_OPEN, body, length, &arena, &request, &fault))
        session_open(session, &request, "other", &fault);
    map_message_free(&map);
    arena_free(&arena);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct session *session = session_new("fuzz", fuzz_config(), "first");
    const char *line;
    size_t length;
    while (fuzz_next_line(&data, &size, &line, &length)) {
        fuzz_require(compare_readers(line, length) != READERS_DIFFER,
                     "the reader and jansson agree on valid JSON");
        if (length && line[0] >= 'm' && line[0] <= 'o')
            apply_other(session, line[0], line + 1, length - 1);
        else
            fuzz_apply_frame(session, line, length);
    }
    session_free(session);
    return 0;
}
