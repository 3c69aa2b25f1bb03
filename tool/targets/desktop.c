/* The desktop, which is the reference: the game as a libretro core, with its art as drawn.
 * ports/desktop/art.h has the format. */
#include "ports/desktop/art.h"
#include "tool/machine/chromium.h"
#include "tool/machine/libretro.h"
#include "tool/targets/chips.h"

G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);

enum { GLYPH_SIDE = 8, MOST_PAGES = 255 };

typedef struct {
    Build *build;
    Asset *index, *page;
    guint page_count;
    GHashTable *records; /* GBytes to cw_spot */
    GHashTable *tiles;   /* Image to cw_spot */
    Place place;         /* of what is being packed */
    GError *error;       /* the first */
} Heap;

static cw_spot add_record(Heap *heap, gconstpointer bytes, gsize size)
{
    g_autoptr(GBytes) record = g_bytes_new(bytes, size);
    const cw_spot *known = g_hash_table_lookup(heap->records, record);
    if (known || heap->error)
        return known ? *known : (cw_spot){0, 0};

    if (size > BANK_SIZE)
        set_error(&heap->error, heap->place,
                  "a list of poses or frames takes %zu bytes, %zu more than "
                  "a bank holds; use fewer",
                  size, size - BANK_SIZE);
    else if (heap->page_count == MOST_PAGES && heap->page->bytes->len + size > BANK_SIZE)
        set_error(&heap->error, heap->place,
                  "with this the art exceeds the desktop's %d KB; use fewer "
                  "different tiles",
                  MOST_PAGES * BANK_SIZE / 1024);
    if (heap->error)
        return (cw_spot){0, 0};

    if (!heap->page || heap->page->bytes->len + size > BANK_SIZE) {
        heap->page =
            asset_add(heap->build->assets, heap->place, "page %u of the art", ++heap->page_count);
        asset_far(heap->index, heap->page, 0);
    }
    cw_spot spot = {heap->page->bytes->len % BANK_SIZE, heap->page_count - 1};
    asset_bytes(heap->page, bytes, size);
    g_hash_table_insert(heap->records, g_steal_pointer(&record), g_memdup2(&spot, sizeof spot));
    return spot;
}

static void append_spot(GByteArray *list, cw_spot spot)
{
    g_byte_array_append(list, (const guint8 *)&spot, sizeof spot);
}

static cw_spot add_bytes(Heap *heap, const GByteArray *record)
{
    return add_record(heap, record->data, record->len);
}

static cw_spot add_tile(Heap *heap, const Image *image)
{
    const cw_spot *known = g_hash_table_lookup(heap->tiles, image);
    if (known)
        return *known;

    Colour colours[CW_TILE_SIDE * CW_TILE_SIDE];
    guint8 pixels[CW_TILE_SIDE * CW_TILE_SIDE];
    cw_art_tile tile = {image->width, image->height, 0};
    int count = image->width * image->height;
    for (int i = 0; i < count; i++) {
        guint number = 0;
        while (number < tile.colour_count && colours[number] != image->pixels[i])
            number++;
        if (number == tile.colour_count)
            colours[tile.colour_count++] = image->pixels[i];
        pixels[i] = number;
    }
    g_autoptr(GByteArray) record = g_byte_array_new();
    g_byte_array_append(record, (const guint8 *)&tile, sizeof tile);
    g_byte_array_append(record, (const guint8 *)colours, tile.colour_count * sizeof *colours);
    g_byte_array_append(record, pixels, count);
    cw_spot spot = add_bytes(heap, record);
    g_hash_table_insert(heap->tiles, image_crop(image, 0, 0, image->width, image->height),
                        g_memdup2(&spot, sizeof spot));
    return spot;
}

static cw_spot add_part(Heap *heap, const Image *image, int x, int y, int side)
{
    g_autoptr(Image) part =
        image_crop(image, x, y, MIN(side, image->width - x), MIN(side, image->height - y));
    return add_tile(heap, part);
}

static cw_spot add_animation(Heap *heap, const CellAnimation *animation)
{
    g_autoptr(GByteArray) record = g_byte_array_new();
    cw_art_animation whole = {0};
    for (guint i = 0; i < animation->frames->len; i++) {
        cw_art_step step = {MAX(1, g_array_index(animation->ticks, guint, i)),
                            add_tile(heap, animation->frames->pdata[i])};
        g_byte_array_append(record, (const guint8 *)&step, sizeof step);
        whole.frames += step.frames;
    }
    cw_spot spot =
        add_bytes(heap, g_byte_array_prepend(record, (const guint8 *)&whole, sizeof whole));
    spot.offset |= CW_ANIMATED;
    return spot;
}

static cw_spot add_row(Heap *heap, const Map *map, int row)
{
    g_autoptr(GByteArray) cells = g_byte_array_new();
    int side = map->cell_width;
    for (int column = 0; column < map->columns; column++) {
        guint animation = map->cell_animations[row * map->columns + column];
        append_spot(cells, animation
                               ? add_animation(heap, map->animations->pdata[animation - 1])
                               : add_part(heap, map->picture, column * side, row * side, side));
    }
    return add_bytes(heap, cells);
}

static cw_spot add_map(Heap *heap, const Map *map, const Area *area)
{
    g_autoptr(GByteArray) rows = g_byte_array_new(), stamps = g_byte_array_new();
    g_autoptr(Image) nothing = image_new(1, 1);
    heap->place = map->place;
    for (int row = 0; row < map->rows; row++)
        append_spot(rows, add_row(heap, map, row));
    for (guint type = 0; type < area->stamps->len; type++)
        append_spot(stamps, add_tile(heap, area->stamps->pdata[type] ? area->stamps->pdata[type]
                                                                     : nothing));
    cw_art_map record = {.cell_side = map->cell_width};
    record.rows = add_bytes(heap, rows);
    record.stamps = add_bytes(heap, stamps);
    return add_record(heap, &record, sizeof record);
}

static cw_spot add_pose(Heap *heap, const Pose *pose)
{
    g_autoptr(GByteArray) record = g_byte_array_new();
    cw_art_pose whole = {0};
    for (int y = 0; pose->picture && y < pose->picture->height; y += CW_TILE_SIDE) {
        for (int x = 0; x < pose->picture->width; x += CW_TILE_SIDE, whole.piece_count++) {
            cw_art_piece piece = {pose->x + x, pose->y + y,
                                  add_part(heap, pose->picture, x, y, CW_TILE_SIDE)};
            g_byte_array_append(record, (const guint8 *)&piece, sizeof piece);
        }
    }
    return add_bytes(heap, g_byte_array_prepend(record, (const guint8 *)&whole, sizeof whole));
}

static gboolean add_art(Build *build, GError **error)
{
    const Art *art = build->game->art;
    g_autoptr(GHashTable) records =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, g_free);
    g_autoptr(GHashTable) tiles = g_hash_table_new_full(image_hash, image_equal, g_free, g_free);
    Heap heap = {.build = build, .records = records, .tiles = tiles};
    cw_art_index index = {0};
    heap.index = asset_add(build->assets, NOWHERE, "the index of the art");
    heap.index->symbol = g_strdup("cw_art");
    asset_bytes(heap.index, &index, sizeof index);

    g_autoptr(GByteArray) maps = g_byte_array_new(), poses = g_byte_array_new(),
                          glyphs = g_byte_array_new();
    for (guint i = 0; i < art->maps->len; i++)
        append_spot(maps,
                    add_map(&heap, art->maps->pdata[i], art->areas->pdata[art_area_of(art, i)]));
    for (guint i = 0; i < art->poses->len; i++) {
        const Pose *pose = &g_array_index(art->poses, Pose, i);
        if (pose->picture)
            heap.place = g_array_index(art->figures, Figure, pose->figure).place;
        append_spot(poses, add_pose(&heap, pose));
    }
    for (int x = 0; art->glyphs && x < art->glyphs->width; x += GLYPH_SIDE)
        append_spot(glyphs, add_part(&heap, art->glyphs, x, 0, GLYPH_SIDE));
    index.maps = add_bytes(&heap, maps);
    index.poses = add_bytes(&heap, poses);
    index.glyphs = add_bytes(&heap, glyphs);
    memcpy(heap.index->bytes->data, &index, sizeof index);

    if (heap.error)
        g_propagate_error(error, heap.error);
    return !heap.error;
}

static const CoreDescription OWN_CORE = {.file = NULL};
static const Machine NATIVE = {
    .name = "native", .what = "the desktop", .frames_a_second = 60, LIBRETRO(&OWN_CORE)};
static const Machine *const MACHINES[] = {&NATIVE, NULL};

const Target DESKTOP_TARGET = {
    .name = "desktop",
    .extension = ".so",
    .pads = 2,
    .chip = &DESKTOP_CHIP,
    .add_art = add_art,
    .machines = MACHINES,
};

static const Machine *const BROWSERS[] = {&CHROMIUM, NULL};

/* The same port, compiled for WebAssembly. */
const Target WEB_TARGET = {
    .name = "web",
    .extension = ".html",
    .pads = 2,
    .base = &DESKTOP_TARGET,
    .chip = &DESKTOP_CHIP,
    .add_art = add_art,
    .machines = BROWSERS,
};
