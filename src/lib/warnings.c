#include "lib/warnings.h"

#include <stdlib.h>

#include "director/base/frame_warning.h"
#include "json/json_out.h"

/* The limit is for each kind, so that many warnings of one kind never push out the other kind. */
enum { KEPT_ONCE_MAX = 128, KEPT_REPEATED_MAX = 32 };

#define OWNER struct warning
static const struct field warning_fields[] = {
    FIELD("text", text, FIELD_TEXT),     FIELD("topic", topic, FIELD_BITS),
    FIELD("count", count, FIELD_SERIAL), FIELD("told_frame", told_frame, FIELD_SERIAL),
    FIELD("time_s", time_s, FIELD_REAL), {0},
};
static const struct record warning_record = {sizeof(OWNER), warning_fields};
#undef OWNER

#define OWNER struct warnings
static const struct field warnings_fields[] = {FIELD_OF("kept", kept, FIELD_LIST, warning_record),
                                               {0}};
const struct record warnings_record = {sizeof(OWNER), warnings_fields};
#undef OWNER

/* Takes out the earlier copy of this warning, or else makes room for a new one. */
static struct warning *take_or_make(struct list *kept, const struct frame_warning *notice,
                                    uint64_t topic)
{
    size_t of_kind = 0;
    size_t oldest = 0;
    FOR_EACH (const struct warning, warning, kept) {
        if (warning->topic == topic && (topic || text_equal(warning->text, notice->text)))
            return list_take(kept, warning_index);
        if (!warning->topic == !topic && of_kind++ == 0)
            oldest = warning_index;
    }
    if (of_kind >= (topic ? KEPT_ONCE_MAX : KEPT_REPEATED_MAX))
        free(list_take(kept, oldest));
    struct warning *warning = alloc_zeroed(sizeof *warning);
    TEXT_SET(warning->text, notice->text);
    warning->topic = topic;
    return warning;
}

void warnings_note(struct warnings *warnings, const struct list *notices, double time_s,
                   int64_t frame)
{
    FOR_EACH (const struct frame_warning, notice, notices) {
        uint64_t topic = notice->topic ? text_hash(notice->topic) : 0;
        struct warning *warning = take_or_make(&warnings->kept, notice, topic);
        if (warning->count++ == 0 || !topic)
            warning->told_frame = frame;
        warning->time_s = time_s;
        list_push(&warnings->kept, warning);
    }
}

json_t *warnings_write_fresh(const struct warnings *warnings, int64_t frame)
{
    json_t *texts = json_array();
    FOR_EACH (const struct warning, warning, &warnings->kept)
        if (warning->told_frame == frame)
            json_array_append_new(texts, json_text(warning->text));
    return texts;
}

json_t *warnings_write_all(const struct warnings *warnings)
{
    json_t *all = json_array();
    FOR_EACH (const struct warning, warning, &warnings->kept) {
        json_t *out = json_object();
        json_put_text(out, "message", warning->text);
        json_put_number(out, "count", (double)warning->count);
        json_put_number(out, "time", warning->time_s);
        json_array_append_new(all, out);
    }
    return all;
}
