/* Writes first inputs for the save and journal fuzzers, from a game played on lines of frames. */
#include <fcntl.h>

#include "config/source.h"
#include "lib/save.h"
#include "platform/file.h"
#include "storage/journal.h"
#include "tests/fuzz/fuzz.h"

static void write_file(const char *path, const char *first, const char *second, const char *third)
{
    FILE *file = fopen(path, "we");
    fuzz_require(file && fprintf(file, "%s%s%s", first, second, third) > 0 && fclose(file) == 0,
                 path);
}

static void write_segment(const char *path, struct bytes state, const char *frame)
{
    struct bytes config = pack_exact_text(fuzz_config()->effective);
    const struct journal_record records[] = {{JOURNAL_CONFIG, 0, config.data, config.size},
                                             {JOURNAL_STATE, 0, state.data, state.size},
                                             {JOURNAL_FRAME, 0, frame, strlen(frame)},
                                             {JOURNAL_FRAME, 0, frame, strlen(frame)}};
    struct journal_packer packer = {0};
    struct journal_writer writer;
    fuzz_require(journal_begin(&writer, open(path, O_WRONLY | O_CREAT | O_TRUNC, 0600)), path);
    for (size_t i = 0; i < COUNT_OF(records); i++)
        fuzz_require(journal_append(&writer, &packer, &records[i]), path);
    journal_close(&writer);
    journal_packer_free(&packer);
    free(config.data);
}

int main(int argc, char **argv)
{
    static const char inputs[] = "\nf{\"time\":900,\"players\":[{\"id\":\"p1\",\"pos\":[0,0,0]}]}"
                                 "\no{\"action\":\"suspend\"}\nm{}\nc\neclosed";
    fuzz_require(argc == 2, "usage: make_seeds FRAMES, in the folder of the corpora");
    struct bytes frames = file_read(argv[1], SOURCE_BYTES_MAX);
    struct session *session = session_new("fuzz", fuzz_config(), "first");
    const uint8_t *data = (const uint8_t *)frames.data;
    const char *line;
    size_t length;
    while (fuzz_next_line(&data, &frames.size, &line, &length))
        fuzz_apply_frame(session, line, length);

    json_t *json = checkpoint_write(session);
    struct bytes state = pack_exact_text(json);
    char *save = save_write(session);
    write_file("save/state", state.data, "", "");
    write_file("save/packed", save, "", "");
    write_file("journal/lines", "s", state.data, inputs);
    write_segment("journal/packed", state, "{\"time\":900}");
    free(save);
    free(state.data);
    json_decref(json);
    session_free(session);
    free(frames.data);
    return 0;
}
