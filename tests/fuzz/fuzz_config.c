/* The config loader. What it takes must be playable, and must come back from a journal the same. */
#include "config/origins.h"
#include "json/pack.h"
#include "tests/fuzz/fuzz.h"

static void check_round_trip(const struct config *config)
{
    struct problems problems = {0};
    struct bytes text = pack_exact_text(config->effective);
    struct config *again = config_parse("journal", text.data, text.size, &problems);
    fuzz_require(again && json_equal(again->effective, config->effective),
                 "an effective config loads as itself");
    config_free(again);
    free(text.data);
    problems_free(&problems);
}

static void check_origins(const struct config *config)
{
    json_t *origins = config_origins(config);
    fuzz_require(json_array_size(json_object_get(origins, "values")) > 0, "values have origins");
    json_decref(origins);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (fuzz_names_a_path((const char *)data, size))
        return 0; /* the machine's files are no part of the input */
    struct problems problems = {0};
    struct config *config = config_parse("fuzz.json", (const char *)data, size, &problems);
    fuzz_require(!config == (problems.errors > 0), "a refusal says why");
    json_decref(problems_write(&problems, true));
    if (config) {
        check_round_trip(config);
        check_origins(config);
        struct session *session = session_new("fuzz", config, "first");
        fuzz_play_on(session);
        session_free(session);
    }
    config_free(config);
    problems_free(&problems);
    return 0;
}
