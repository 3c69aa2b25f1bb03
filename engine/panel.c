/* The panel: the map's own lines (its HUD, or a scene's words), and below them an open text. */
#include "engine/panel.h"

#if CW_PANEL_ROWS
extern const cw_far cw_texts;

CW_SHARED uint8_t cw_panel[CW_PANEL_ROWS][CW_PANEL_COLUMNS];
CW_SHARED uint8_t cw_panel_stale[CW_PANEL_ROWS], cw_panel_changed, cw_panel_rows;

uint8_t cw_rows_wanted;
bool cw_lines_are_covered;
cw_page_record cw_page;
cw_far cw_page_at;

/* The blanks of the map's own lines, and the bytes of `vars` that they show. */
static cw_far live_blanks;
static uint16_t watched_at[2 * CW_LIVE_BLANKS];
static uint8_t watched_values[2 * CW_LIVE_BLANKS], watched_blanks[2 * CW_LIVE_BLANKS];
static uint8_t watch_count, next_watch;

static cw_blank_record blank;

uint8_t *cw_touch_row(uint8_t row)
{
    cw_panel_stale[row] = cw_panel_changed = 1;
    return cw_panel[row];
}

#if CW_USES_VARS
#define VARS ((const uint8_t *)&vars)
#else
#define VARS cw_bits /* never read: a game with no variables has no blanks */
#endif

/* A gauge's value has its length in the high byte. */
static uint16_t value_of(const cw_blank_record *of)
{
    const uint8_t *bytes = VARS + of->value;
    if (of->style == CW_BLANK_GAUGE)
        return bytes[0] | (of->limit == CW_NO_LIMIT ? of->width : VARS[of->limit]) << 8;
    return of->is_wide ? bytes[0] | bytes[1] << 8 : of->is_signed ? (int8_t)bytes[0] : bytes[0];
}

/* Gives how many glyphs it wrote. What has too many digits shows as nines. */
CW_OUT_OF_LINE static uint8_t write_number(uint8_t *glyphs, uint16_t value)
{
    static const uint16_t POWERS[] = {1, 10, 100, 1000, 10000};
    uint8_t length = 0, digits = blank.width;
    if (blank.is_signed && (int16_t)value < 0 && digits > 1) {
        glyphs[length++] = CW_GLYPH_MINUS;
        digits--;
        value = -value;
    }
    if (digits < 5 && value >= POWERS[digits])
        value = POWERS[digits] - 1;
    bool has_begun = blank.style == CW_BLANK_PADDED;
    while (digits--) {
        uint8_t digit = 0;
        for (uint16_t power = digits < 5 ? POWERS[digits] : 0; power && value >= power; digit++)
            value -= power;
        has_begun |= digit || !digits;
        if (has_begun)
            glyphs[length++] = CW_GLYPH_ZERO + digit;
    }
    return length;
}

/* In a sentence, the words after a short number close up. */
CW_OUT_OF_LINE static void fill_blank(uint8_t first_row, uint16_t value, bool closes_up)
{
    uint8_t *glyphs = cw_touch_row(first_row + blank.line) + blank.column;
    uint8_t length = 0, end = blank.width;
    if (blank.style != CW_BLANK_GAUGE)
        length = write_number(glyphs, value);
    else
        for (; length < end && length < (uint8_t)(value >> 8); length++)
            glyphs[length] = length < (uint8_t)value ? blank.full : blank.empty;
    if (closes_up)
        for (uint8_t from = end; from < (uint8_t)(CW_TEXT_END - blank.column); from++, end = from)
            glyphs[length++] = glyphs[from];
    while (length < end)
        glyphs[length++] = 0;
}

static void read_on(void *to, uint8_t count)
{
    cw_read(to, &cw_page_at, 0, count);
    cw_page_at.address += count;
}

void cw_find_text(cw_text text)
{
    cw_read(&cw_page_at, &cw_texts, text * sizeof cw_page_at, sizeof cw_page_at);
}

static void watch_byte(uint8_t index, uint16_t at)
{
    watched_at[watch_count] = at;
    watched_values[watch_count] = VARS[at];
    watched_blanks[watch_count++] = index;
}

void cw_show_page(uint8_t first_row, bool is_live)
{
    read_on(&cw_page, sizeof cw_page);
    if (first_row + cw_page.lines > CW_PANEL_ROWS) { /* a long text on a scene */
        first_row = CW_PANEL_ROWS - cw_page.lines;
        cw_lines_are_covered = true;
    }
    for (uint8_t line = 0; line < cw_page.lines; line++)
        read_on(cw_touch_row(first_row + line), CW_PANEL_COLUMNS);
    if (is_live)
        live_blanks = cw_page_at;
    for (uint8_t i = 0; i < cw_page.blanks; i++) {
        read_on(&blank, sizeof blank);
        fill_blank(first_row, value_of(&blank), !is_live);
        if (!is_live)
            continue;
        watch_byte(i, blank.value);
        if (blank.style == CW_BLANK_GAUGE ? blank.limit != CW_NO_LIMIT : blank.is_wide)
            watch_byte(i, blank.is_wide ? blank.value + 1 : blank.limit);
    }
    cw_rows_wanted = first_row + cw_page.lines;
}

void cw_start_panel(void)
{
    watch_count = next_watch = cw_rows_wanted = 0;
    cw_lines_are_covered = false;
    if (cw_map_panel_rows[cw_map()]) {
        cw_find_text(cw_map_text[cw_map()]);
        cw_show_page(0, true);
    }
    cw_panel_rows = cw_rows_wanted;
}

CW_OUT_OF_LINE static void refresh(uint8_t index)
{
    cw_read(&blank, &live_blanks, (uint8_t)(index * sizeof blank), sizeof blank);
    fill_blank(0, value_of(&blank), false);
}

void cw_update_panel(void)
{
    if (!cw_panel_changed || cw_rows_wanted < cw_panel_rows)
        cw_panel_rows = cw_rows_wanted;
}

/* One byte of one variable a frame, which keeps the cost small and even. */
void cw_refresh_panel(void)
{
    static uint8_t waited;
    if (cw_panel_changed || !watch_count)
        return;
    uint8_t watch = next_watch, value = VARS[watched_at[watch]];
    if (value != watched_values[watch]) {
        if (cw_should_wait(&waited))
            return;
        cw_effort++;
        watched_values[watch] = value;
        refresh(watched_blanks[watch]);
    }
    next_watch = (watch ? watch : watch_count) - 1;
}
#endif
