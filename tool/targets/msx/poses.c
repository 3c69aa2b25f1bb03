/* Sprite patterns, and the tables that the port draws and animates poses from. */
#include "tool/targets/msx/msx.h"

enum { PAGE = 256, PIECE_BYTES = 4, PATTERN_STEP = 4, FURTHEST_PLAIN_LEFT = 16 };

static guint8 pattern_byte(const guint8 *pixels)
{
    guint8 bits = 0;
    for (int x = 0; x < 8; x++)
        bits = bits << 1 | (pixels[x] != 0);
    return bits;
}

Asset *msx_add_patterns(Build *build, Place place, const GArray *patterns)
{
    Asset *asset = asset_add(build->assets, place, "sprite patterns");
    for (guint i = 0; i < patterns->len; i++) {
        const guint8 *pixels = g_array_index(patterns, Pattern, i).pixels;
        for (gsize left = 0; left < CW_MSX_SPRITE_SIZE; left += 8)
            for (gsize y = 0; y < CW_MSX_SPRITE_SIZE; y++)
                asset_byte(asset, pattern_byte(pixels + y * CW_MSX_SPRITE_SIZE + left));
    }
    return asset;
}

static const Drawing *drawing_of(const Sprites *sprites, guint pose)
{
    return &g_array_index(sprites->drawings, Drawing, pose);
}

/* The one piece of a plain pose; NULL for any other. */
static const Piece *plain_piece(const Drawing *drawing)
{
    if (drawing->pieces->len != 1 || drawing->streamed)
        return NULL;
    const Piece *piece = &g_array_index(drawing->pieces, Piece, 0);
    gboolean near = piece->y >= -CW_MSX_PLAIN_ABOVE && piece->y < CW_MSX_PLAIN_BELOW &&
                    piece->x >= -FURTHEST_PLAIN_LEFT;
    return near ? piece : NULL;
}

static int plain_left(const Sprites *sprites)
{
    int left = 0;
    for (guint pose = 0; pose < sprites->drawings->len; pose++) {
        const Piece *piece = plain_piece(drawing_of(sprites, pose));
        left = MAX(left, piece ? -piece->x : 0);
    }
    return left;
}

static void add_pieces(Asset *asset, const Drawing *drawing, guint first_pattern)
{
    for (guint i = 0; i < drawing->pieces->len; i++) {
        const Piece *piece = &g_array_index(drawing->pieces, Piece, i);
        asset_byte(asset, piece->y + CW_MSX_PIECE_BIAS);
        asset_byte(asset, piece->x + CW_MSX_PIECE_BIAS);
        asset_byte(asset, (first_pattern + piece->pattern) * PATTERN_STEP);
        asset_byte(asset, piece->palette);
    }
    asset_byte(asset, 0);
}

static void add_streamed(Build *build, Asset *asset, const Sprites *sprites, guint pose)
{
    const Art *art = build->game->art;
    const Drawing *drawing = drawing_of(sprites, pose);
    guint figure = g_array_index(art->poses, Pose, pose).figure, number = 0;
    while (g_array_index(sprites->streams, Stream, number).figure != figure)
        number++;
    const Stream *stream = &g_array_index(sprites->streams, Stream, number);
    Place place = g_array_index(art->figures, Figure, figure).place;

    asset_byte(asset, CW_MSX_STREAMED);
    asset_byte(asset, number);
    asset_far(asset, msx_add_patterns(build, place, drawing->streamed), 0);
    asset_byte(asset, drawing->streamed->len);
    asset_byte(asset, stream->first);
    asset_byte(asset, stream->first + stream->size);
    asset_word(asset, drawing->pieces->len * PIECE_BYTES + 1);
    add_pieces(asset, drawing, stream->first);
    add_pieces(asset, drawing, stream->first + stream->size);
}

static guint place_in_page(guint pose, guint page)
{
    return (pose / PAGE * CW_MSX_POSE_PAGES + page) * PAGE + pose % PAGE;
}

static void add_pose(Build *build, Asset *asset, const Sprites *sprites, guint pose, int left)
{
    const Drawing *drawing = drawing_of(sprites, pose);
    const Piece *piece = plain_piece(drawing);
    if (piece) {
        guint8 *pages = asset->bytes->data;
        pages[place_in_page(pose, CW_MSX_POSE_Y)] = piece->y - CW_MSX_PLAIN_BELOW;
        pages[place_in_page(pose, CW_MSX_POSE_X)] = piece->x + left;
        pages[place_in_page(pose, CW_MSX_POSE_PATTERN)] = piece->pattern * PATTERN_STEP;
        pages[place_in_page(pose, CW_MSX_POSE_COLOUR)] = piece->palette;
    }
    int list = (int)asset->bytes->len;
    const Reference references[] = {
        {place_in_page(pose, CW_MSX_POSE_PIECES), PART_LOW, asset, list},
        {place_in_page(pose, CW_MSX_POSE_PIECES + 1), PART_HIGH, asset, list},
    };
    g_array_append_vals(asset->references, references, G_N_ELEMENTS(references));
    if (drawing->streamed && drawing->streamed->len)
        add_streamed(build, asset, sprites, pose);
    else
        add_pieces(asset, drawing, 0);
}

static void add_steps(Build *build, Place place)
{
    const GArray *poses = build->game->art->poses;
    Asset *asset = asset_add(build->assets, place, "the steps of the animations");
    asset->symbol = g_strdup("cw_msx_steps");
    asset->home = poses->len <= CW_MSX_FEW_POSES;
    asset->align = asset->home ? PAGE : 1;
    for (guint pose = 0; asset->home && pose < CW_MSX_FEW_POSES; pose++)
        asset_byte(asset, pose < poses->len ? g_array_index(poses, Pose, pose).next : 0);
    for (guint pose = 0; pose < poses->len; pose++) {
        guint next = g_array_index(poses, Pose, pose).next;
        if (!asset->home)
            asset_word(asset, next);
        asset_byte(asset, g_array_index(poses, Pose, next).ticks);
    }
}

void msx_add_poses(Build *build, const Sprites *sprites)
{
    Place place = place_at(build->game->folder, 0);
    guint count = sprites->drawings->len;
    int left = plain_left(sprites);
    Asset *asset = asset_add(build->assets, place, "the sprites of %u poses", count);
    asset->symbol = g_strdup("cw_msx_poses");
    asset->align = PAGE;
    while (asset->bytes->len <= place_in_page(MAX(count, 1) - 1, CW_MSX_POSE_PAGES - 1))
        asset_byte(asset, 0);
    for (guint pose = 0; pose < count; pose++)
        add_pose(build, asset, sprites, pose, left);
    add_steps(build, place);
    msx_add_patterns(build, place, sprites->common)->symbol = g_strdup("cw_msx_common_patterns");

    build_define(build, "CW_MSX_STREAMS", (int)sprites->streams->len);
    build_define(build, "CW_MSX_PLAIN_LEFT", left);
    build_define(build, "CW_MSX_FIRST_COMMON", (int)sprites->first_common);
    build_define(build, "CW_MSX_COMMON", (int)sprites->common->len);
}
