#include "tool/build/build.h"

void build_note_scenery(Build *build, guint area, const Scenery *scenery, guint tiles)
{
    const Art *art = build->game->art;
    g_autofree char *what =
        g_strdup_printf("tiles of '%s'", ((const Area *)art->areas->pdata[area])->name);
    ArtUse use = {intern(what), scenery->tiles->len + art->reserved_tiles, tiles};
    g_array_append_val(build->art_uses, use);
}

void build_note_sprites(Build *build, const Sprites *sprites, guint patterns)
{
    ArtUse use = {"sprite patterns", sprites->patterns_used + build->game->art->reserved_patterns,
                  patterns};
    g_array_append_val(build->art_uses, use);
}
