/* Real human play. These are skipped where the recordings are not beside the checkout. */
#include "lib/session.h"
#include "tests/support/process.h"

enum { BLOCK_ROWS = 7, BLOCKS_MAX = 4096, TRACES_MAX = 256 };

/* Cuts the next line out of the text, or returns NULL. */
static char *next_line(char **text)
{
    char *line = strsep(text, "\n");
    return text_given(line) ? line : NULL;
}

TEST(in_a_quake_duel_intensity_rises_in_the_fights_and_falls_between_them)
{
    const char *frames = shared_path("recordings/quake-duel.jsonl");
    struct running_daemon daemon =
        daemon_start(read_text(shared_path("recordings/quake-duel.config.json")));
    struct finished fed = RUN_CTL("--url", daemon.url, "feed", "duel", frames);
    daemon_stop(&daemon);
    assert_int_equal(fed.status, 0);

    int replies = 0;
    int swings = 0;
    int pinned = 0;
    bool high = false;
    char *text = arena_text(test_arena(), fed.out);
    for (const char *line = next_line(&text); line; line = next_line(&text), replies++) {
        json_t *reply = json_loads(line, 0, NULL);
        double intensity = number_at(reply, "players.0.intensity");
        json_decref(reply);
        assert_between(intensity, 0, 1);
        swings += high && intensity < 0.3;
        high = intensity > (high ? 0.3 : 0.6);
        pinned += intensity > 0.95;
    }
    assert_int_equal(replies, 6060);
    assert_at_least(swings, 3);
    assert_at_most(pinned, 0.05 * replies);
}

struct rated_play {
    char name[NAME_SIZE];
    struct session *session;
    size_t rows;
    double meter[BLOCKS_MAX], rating[BLOCKS_MAX];
};

/* Pearson's r between the changes, from one whole block to the next, of the meter and the rating.
 */
static double agreement_of(const struct rated_play *trace)
{
    double n = 0, x = 0, y = 0, xx = 0, yy = 0, xy = 0;
    for (size_t block = 1; block < trace->rows / BLOCK_ROWS; block++) {
        double meter = trace->meter[block] - trace->meter[block - 1];
        double rating = trace->rating[block] - trace->rating[block - 1];
        n += 1, x += meter, y += rating, xx += meter * meter, yy += rating * rating,
            xy += meter * rating;
    }
    double spread = (n * xx - x * x) * (n * yy - y * y);
    return spread > 0 ? (n * xy - x * y) / sqrt(spread) : 0;
}

static void play_row(struct rated_play *trace, const json_t *row)
{
    char *body = json_dumps(json_at(row, "frame"), JSON_OUT_FLAGS);
    struct arena arena = {0};
    struct frame_message message;
    struct fault fault = {0};
    bool duplicate;
    assert_true(frame_read(trace->session->config, body, strlen(body), &arena, &message, &fault) &&
                session_frame(trace->session, &message, &duplicate, &fault));
    const struct player *player = trace->session->world->actors.present.items[0];
    size_t block = trace->rows++ / BLOCK_ROWS;
    assert_true(block < BLOCKS_MAX);
    trace->meter[block] += player->meters.intensity + player->meters.tension;
    trace->rating[block] += number_at(row, "arousal");
    arena_free(&arena);
    free(body);
}

static int ascending(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

TEST(intensity_plus_tension_agrees_with_players_ratings_of_their_own_arousal)
{
    char *text = arena_text(test_arena(), read_text(shared_path("recordings/flower-hunter.jsonl")));
    struct problems problems = {0};
    struct config *config =
        config_load(shared_path("recordings/flower-hunter.config.json"), &problems);
    struct list traces = {0};
    for (const char *line = next_line(&text); line; line = next_line(&text)) {
        json_t *row = json_loads(line, 0, NULL);
        struct rated_play *trace =
            TABLE_ENSURE(&traces, struct rated_play, name, text_at(row, "trace"));
        if (!trace->session)
            trace->session = session_new("w", config, "e");
        play_row(trace, row);
        json_decref(row);
    }
    assert_int_equal(traces.count, 40);
    double agreements[TRACES_MAX];
    FOR_EACH (struct rated_play, trace, &traces) {
        agreements[trace_index] = agreement_of(trace);
        session_free(trace->session);
    }
    qsort(agreements, traces.count, sizeof *agreements, ascending);
    double median = (agreements[traces.count / 2 - 1] + agreements[traces.count / 2]) / 2;
    list_free(&traces);
    config_free(config);
    print_message("arousal agreement: %.3f\n", median);
    assert_at_least(median, 0.25);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(in_a_quake_duel_intensity_rises_in_the_fights_and_falls_between_them),
        cmocka_unit_test(intensity_plus_tension_agrees_with_players_ratings_of_their_own_arousal),
    };
    return cmocka_run_group_tests_name("recordings", tests, NULL, NULL);
}
