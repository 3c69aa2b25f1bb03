/* Finds contacts, and then answers them.
 *
 * Of two kinds that touch, the build picks one, usually the rarer, to seek the other. Only seekers
 * cost time, each one pass of the hot loop, which drops most actors on one byte of their x.
 * With over seven seeking kinds some share a group bit, and cw_seeks has the last word.
 */
#include "engine/engine.h"

uint8_t cw_seekers[CW_SLOTS], cw_seeker_count;

/* Whom each seeker touched on the last tick, a bit a slot, and whether that is anyone. */
CW_SHARED_IF(CW_USES_CONTACTS) uint8_t cw_touched[CW_SLOT_BYTES][CW_SLOTS];
static uint8_t was_touching[CW_SLOTS];

static void call_rules(cw_actor actor, cw_actor other, bool is_new)
{
    cw_kind kind = cw_kind_at(other);
    uint8_t end = cw_kind_rules[cw_kind_at(actor) + 1];
    for (uint8_t rule = cw_kind_rules[cw_kind_at(actor)]; rule != end; rule++)
        if (cw_rule_other[rule] == kind && (is_new || cw_rule_repeats[rule]) &&
            CW_BYTE(actor, FLAGS) && CW_BYTE(other, FLAGS))
            cw_rule_action[rule](actor, other);
}

static bool seeks(cw_actor seeker, cw_actor other)
{
    cw_kind kind = cw_kind_at(seeker), other_kind = cw_kind_at(other);
    if (CW_USES_SHARED_GROUPS &&
        !(cw_seeks[kind * ((CW_KINDS + 7) / 8) + (other_kind >> 3)] & CW_BIT(other_kind)))
        return false;
    return !CW_USES_LIFT || cw_share_a_height(seeker, other);
}

static void touch_nobody(cw_actor seeker)
{
    for (uint8_t i = 0; i < CW_SLOT_BYTES; i++)
        cw_touched[i][seeker] = 0;
    was_touching[seeker] = 0;
}

/* Remembers who is touched now, and lists them with a note of whether each is new. The game's code
 * may search again, so cw_found cannot be the list. */
CW_OUT_OF_LINE static void sort_found(cw_actor seeker)
{
    cw_listed_count = 0;
    for (uint8_t i = 0; i < cw_found_count; i++) {
        cw_actor other = cw_found[i];
        if (!seeks(seeker, other))
            continue;
        cw_notes[cw_listed_count] = !(cw_touched[other >> 3][seeker] & CW_BIT(other));
        cw_listed[cw_listed_count++] = other;
    }
    if (was_touching[seeker])
        touch_nobody(seeker);
    was_touching[seeker] = cw_listed_count;
}

CW_OUT_OF_LINE static void answer(cw_actor seeker)
{
    bool repeats = CW_USES_REPEATS && cw_kind_repeats[cw_kind_at(seeker)];
    cw_effort++;
    sort_found(seeker);
    for (uint8_t i = 0; i < cw_listed_count; i++) {
        cw_actor other = cw_listed[i];
        cw_touched[other >> 3][seeker] |= CW_BIT(other);
        if (!cw_notes[i] && !repeats)
            continue;
        if (CW_USES_STOMPING && cw_notes[i] && (cw_stomp(seeker, other) || cw_stomp(other, seeker)))
            continue;
        call_rules(seeker, other, cw_notes[i]);
        call_rules(other, seeker, cw_notes[i]);
    }
}

/* Most contacts last many ticks, and unless a rule repeats only the first and last matter. */
CW_OUT_OF_LINE static bool is_news(cw_actor seeker)
{
    if (CW_USES_LIFT || cw_found_count != was_touching[seeker] ||
        (CW_USES_REPEATS && cw_kind_repeats[cw_kind_at(seeker)]))
        return true;
    for (uint8_t i = cw_found_count; i--;)
        if (!(cw_touched[cw_found[i] >> 3][seeker] & CW_BIT(cw_found[i])))
            return true;
    return false;
}

void cw_find_contacts(void)
{
    for (uint8_t i = 0, count = cw_seeker_count; i < count; i++) {
        cw_actor seeker = cw_seekers[i];
        if (CW_BYTE(seeker, GROUPS) && /* neither removed nor carried */
            (CW_HOT(cw_seek)(seeker) | was_touching[seeker]) && is_news(seeker))
            answer(seeker);
    }
}

void cw_forget_contacts(cw_actor actor)
{
    uint8_t others = ~CW_BIT(actor);
    uint8_t *row = cw_touched[actor >> 3];
    for (uint8_t i = 0; i < cw_seeker_count; i++)
        row[cw_seekers[i]] &= others;
    if (!cw_kind_seeks[cw_kind_at(actor)])
        return;
    cw_list_drop(cw_seekers, &cw_seeker_count, actor);
    if (was_touching[actor])
        touch_nobody(actor);
}

bool cw_overlap(cw_actor a, cw_actor b)
{
    int16_t dx = cw_x(b) - cw_x(a), dy = cw_y(b) - cw_y(a);
    return dx < cw_width(a) && dx > -cw_width(b) && dy < cw_height(a) && dy > -cw_height(b);
}

static cw_actor first_in_query(cw_actor except)
{
    CW_HOT(cw_find_overlaps)(CW_EVERY_ACTOR);
    for (uint8_t i = 0; i < cw_found_count; i++)
        if (cw_found[i] != except)
            return cw_found[i];
    return CW_NOBODY;
}

cw_actor cw_actor_in(int16_t x, int16_t y, uint8_t width, uint8_t height, cw_actor except)
{
    CW_CHECK(width >= 1 && width <= 128, "the width must be 1 to 128", width);
    CW_CHECK(height >= 1 && height <= 128, "the height must be 1 to 128", height);
    cw_query_x = x;
    cw_query_y = y;
    cw_query_width = width;
    cw_query_height = height;
    return first_in_query(except);
}

void cw_query_ahead(cw_actor actor, uint8_t reach)
{
    uint8_t facing = cw_facing(actor);
    cw_query_actor(actor);
    if (facing & CW_SIDEWAYS) {
        cw_query_x += facing & CW_LEFT ? -reach : (int16_t)cw_query_width;
        cw_query_width = reach;
    }
    if (facing & CW_UPRIGHT) {
        cw_query_y += facing & CW_UP ? -reach : (int16_t)cw_query_height;
        cw_query_height = reach;
    }
}

cw_actor cw_actor_ahead(cw_actor actor, uint8_t reach)
{
    CW_CHECK(reach >= 1 && reach <= 128, "the reach must be 1 to 128", reach);
    cw_query_ahead(actor, reach);
    return first_in_query(actor);
}
