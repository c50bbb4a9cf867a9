/* The frame reader and the reply writer against jansson, on valid JSON that is drawn at random. */
#include "director/base/rng.h"
#include "json/fields.h"
#include "json/json_dump.h"
#include "json/pack.h"
#include "protocol/frame_read.h"
#include "tests/daemon/differential.h"
#include "tests/support/check.h"

enum { TEXTS = 20000, DEPTH_MAX = 5 };

static uint64_t random_state = 1;

static unsigned pick(size_t count)
{
    random_state = random_state * 6364136223846793005U + 1442695040888963407U;
    return (unsigned)((random_state >> 33) % count);
}

#define PUT_ONE_OF(out, ...) \
    put_one_of(out, (const char *[]){__VA_ARGS__}, COUNT_OF(((const char *[]){__VA_ARGS__})))

static void put_one_of(FILE *out, const char *const *choices, size_t count)
{
    fputs(choices[pick(count)], out);
}

static void put_digits(FILE *out, unsigned most)
{
    for (unsigned left = 1 + pick(most); left > 0; left--)
        fputc('0' + (int)pick(10), out);
}

static void put_number(FILE *out)
{
    PUT_ONE_OF(out, "", "-");
    if (pick(4)) {
        fputc('1' + (int)pick(9), out);
        put_digits(out, pick(4) ? 4 : 22);
    } else {
        fputc('0', out);
    }
    if (pick(3)) {
        fputc('.', out);
        put_digits(out, pick(2) ? 4 : 22);
    }
    if (!pick(5)) {
        PUT_ONE_OF(out, "e", "E", "e+", "e-", "E-");
        put_digits(out, 2);
    }
}

static void put_string(FILE *out)
{
    fputc('"', out);
    for (unsigned left = pick(6); left > 0; left--)
        PUT_ONE_OF(out, "a", "archetype", " ", "%41", "+", "\\\"", "\\\\", "\\/", "\\b\\f\\n\\r\\t",
                   "\\u0041", "\\u00E9", "\\u20ac", "\\ud83d\\ude00", "\xc3\xa9", "\xe2\x82\xac",
                   "\xf0\x9f\x98\x80", "\x7f", "{", "],");
    fputc('"', out);
}

static void put_value(FILE *out, int depth);

static void put_container(FILE *out, int depth, bool is_object)
{
    fputc(is_object ? '{' : '[', out);
    for (unsigned left = pick(5); left > 0; left--) {
        if (is_object) {
            put_string(out);
            PUT_ONE_OF(out, ":", " :");
        }
        put_value(out, depth + 1);
        fputs(left > 1 ? "," : "", out);
    }
    fputs(is_object ? "}" : " ]", out);
}

static void put_value(FILE *out, int depth)
{
    PUT_ONE_OF(out, "", "", " ", "\r\n\t");
    unsigned kind = pick(depth < DEPTH_MAX ? 6 : 4);
    if (kind == 0)
        PUT_ONE_OF(out, "true", "false", "null");
    else if (kind == 1)
        put_string(out);
    else if (kind <= 3)
        put_number(out);
    else
        put_container(out, depth, kind == 4);
    PUT_ONE_OF(out, "", "", " ", "\n");
}

TEST(the_reader_takes_valid_json_as_jansson_does_to_the_last_bit)
{
    for (int i = 0; i < TEXTS; i++) {
        char *text;
        size_t size;
        FILE *out = open_memstream(&text, &size);
        put_value(out, 0);
        fclose(out);
        if (compare_readers(text, size) != READERS_AGREE)
            FAIL("they do not agree on %s", text);
        free(text);
    }
}

TEST(the_reply_writer_gives_the_text_that_jansson_does)
{
    json_t *all = kept(json_pack("[II]", (json_int_t)INT64_MIN, (json_int_t)INT64_MAX));
    char *text;
    size_t size;
    for (int i = 0; i < TEXTS; i++) {
        FILE *out = open_memstream(&text, &size);
        put_value(out, 0);
        fclose(out);
        json_t *value = json_loads(text, JSON_DECODE_ANY, NULL);
        if (json_is_number(value))
            json_array_append_new(all, json_rounded(json_number_value(value)));
        json_array_append_new(all, value);
        free(text);
    }
    struct dump dump = {0};
    dump_json(&dump, all);
    char *expected = json_dumps(all, JSON_OUT_FLAGS);
    assert_int_equal(dump.length, strlen(expected));
    assert_memory_equal(dump.text, expected, dump.length);
    free(expected);
    free(dump.text);

    struct bytes exact = pack_exact_text(all);
    assert_true(json_equal(kept(json_loads(exact.data, 0, NULL)), all));
    free(exact.data);
}

static void expect_exact_digits(double real)
{
    struct dump dump = {.exact = true};
    dump_real(&dump, real);
    char *text = dump_into_text(&dump).data;
    json_t *json = json_real(real);
    char *expected = json_dumps(json, JSON_ENCODE_ANY | JSON_REAL_PRECISION(17));
    bool is_millionths = round(real * 1e6) / 1e6 == real; /* which may take fewer digits */
    if (strtod(text, NULL) != real || (!is_millionths && !text_equal(text, expected)))
        FAIL("%s was written as %s", expected, text);
    json_decref(json);
    free(expected);
    free(text);
}

TEST(an_exact_number_has_the_digits_that_jansson_gives_it)
{
    struct rng rng = {1};
    for (int power = -16; power <= 34; power++) {
        const double edges[] = {ldexp(1, power), pow(10, power % 11)};
        for (size_t i = 0; i < COUNT_OF(edges); i++) {
            expect_exact_digits(edges[i]);
            expect_exact_digits(nextafter(edges[i], 0));
            expect_exact_digits(nextafter(edges[i], INFINITY));
        }
        /* Those with few bits often lie just half way between two last digits. */
        for (int i = 0; i < 2000; i++) {
            int bits = 1 + (int)rng_below(&rng, 52);
            double mantissa = floor(ldexp(1 + rng_unit(&rng), bits));
            expect_exact_digits(ldexp(i % 2 ? mantissa : -mantissa, power - bits));
        }
    }
}

static const char *position_in(const char *text)
{
    struct reader reader;
    struct vec pos = {0};
    const char *why = "";
    reader_open(&reader, test_arena(), text, strlen(text));
    enum field_status status = field_position(&reader, &pos, &why);
    if (!reader_close(&reader, &(struct fault){0}))
        return "not JSON";
    return arena_format(test_arena(), "%d %a %a %a %s", status, pos.x, pos.y, pos.z, why);
}

TEST(a_position_reads_the_same_by_the_short_cut_as_with_spaces)
{
    static const char *const values[] = {"1",    "-0.25", "1e3", "1e13", "nan", "-inf",
                                         "null", "'2'",   "1,5", "",     "1}"};
    for (size_t i = 0; i < COUNT_OF(values) * COUNT_OF(values); i++) {
        const char *x = values[i % COUNT_OF(values)];
        const char *z = values[i / COUNT_OF(values)];
        assert_string_equal(position_in(quoted("{'x':%s,'y':2,'z':%s}", x, z)),
                            position_in(quoted("{ 'x':%s, 'y':2, 'z':%s}", x, z)));
    }
}

static const char *npc_in(const struct config *config, const char *members)
{
    const char *text = quoted("{'time':0,'npcs':[{%s}]}", members);
    struct frame_message message;
    if (!frame_read(config, text, strlen(text), test_arena(), &message, &(struct fault){0}))
        return "refused";
    if (!message.frame.npcs.count)
        return "left out";
    const struct npc_report *npc = message.frame.npcs.items[0];
    return arena_format(test_arena(), "%s %s %s %a %a %d %d %zu", npc->id,
                        npc->archetype ? npc->archetype : "-", npc->target ? npc->target : "-",
                        npc->pos.x, npc->health, npc->alertness, npc->unusable,
                        message.notices.count);
}

TEST(an_npc_reads_the_same_by_the_short_cuts_as_with_spaces)
{
    static const char *const keys[] = {"id",    "archetype", "pos", "health",
                                       "state", "target",    "ids"};
    const char *too_long = quoted("'%0*d'", NAME_SIZE, 0);
    const char *values[] = {"'a'", "''", "'combat'", "0.5", "[1,2,3]", "'\\u00e9'", too_long, ""};
    struct problems problems = {0};
    struct config *config = config_parse("test", "{}", 2, &problems);
    for (int i = 0; i < TEXTS / 10; i++) {
        const char *tight = "";
        const char *spaced = "";
        for (size_t place = pick(2); place < COUNT_OF(keys); place += pick(5) ? 1 : 2) {
            const char *key = keys[pick(8) ? place : pick(COUNT_OF(keys))];
            const char *value = values[pick(COUNT_OF(values))];
            const char *comma = !tight[0] == !pick(30) ? "," : "";
            tight = arena_format(test_arena(), "%s%s'%s':%s", tight, comma, key, value);
            spaced = arena_format(test_arena(), "%s%s '%s': %s", spaced, comma, key, value);
        }
        assert_string_equal(npc_in(config, tight), npc_in(config, spaced));
    }
    assert_contains(npc_in(config, "'id':'a','archetype':'b','pos':[1,2,3],'target':'c'"), "a b c");
    config_free(config);
    problems_free(&problems);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_reader_takes_valid_json_as_jansson_does_to_the_last_bit),
        cmocka_unit_test(the_reply_writer_gives_the_text_that_jansson_does),
        cmocka_unit_test(an_exact_number_has_the_digits_that_jansson_gives_it),
        cmocka_unit_test(a_position_reads_the_same_by_the_short_cut_as_with_spaces),
        cmocka_unit_test(an_npc_reads_the_same_by_the_short_cuts_as_with_spaces),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
