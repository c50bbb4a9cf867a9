/* The save reader. An input that begins with { is packed first, to get past the checksum. */
#include "json/pack.h"
#include "tests/fuzz/fuzz.h"

static char *save_of(const uint8_t *data, size_t size)
{
    if (!size || data[0] != '{')
        return strndup((const char *)data, size);
    struct bytes packed = pack_text((struct bytes){(char *)data, size});
    char *save = pack_ascii("director.", packed);
    free(packed.data);
    return save;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct session *session = session_new("fuzz", fuzz_config(), "first");
    struct fault fault = {0};
    char *save = save_of(data, size);
    if (session_open(session, &(struct request){.save = save}, "second", &fault))
        fuzz_play_on(session);
    else
        fuzz_require(text_equal(session->epoch, "first") && fault.message[0],
                     "a refusal says why, and changes nothing");
    free(save);
    session_free(session);
    return 0;
}
