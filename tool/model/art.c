#include "tool/model/art.h"

static void area_free(gpointer data)
{
    Area *area = data;
    g_free(area->name);
    g_array_unref(area->maps);
    g_ptr_array_unref(area->stamps);
    g_free(area);
}

static void pose_clear(gpointer pose)
{
    g_free(((Pose *)pose)->picture);
}

Art *art_new(void)
{
    Art *art = g_new0(Art, 1);
    art->maps = g_ptr_array_new_with_free_func((GDestroyNotify)map_free);
    art->areas = g_ptr_array_new_with_free_func(area_free);
    art->figures = g_array_new(FALSE, TRUE, sizeof(Figure));
    art->poses = g_array_new(FALSE, TRUE, sizeof(Pose));
    g_array_set_clear_func(art->poses, pose_clear);
    art->glyph_characters = g_array_new(FALSE, FALSE, sizeof(gunichar));
    return art;
}

void art_free(Art *art)
{
    g_ptr_array_unref(art->maps);
    g_ptr_array_unref(art->areas);
    g_array_unref(art->figures);
    g_array_unref(art->poses);
    g_free(art->glyphs);
    g_free(art->changes_folder);
    g_array_unref(art->glyph_characters);
    g_free(art);
}

Area *art_add_area(Art *art, const char *name)
{
    Area *area = g_new0(Area, 1);
    area->name = g_strdup(name);
    area->maps = g_array_new(FALSE, FALSE, sizeof(guint));
    area->stamps = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(art->areas, area);
    return area;
}

guint art_area_of(const Art *art, guint map)
{
    for (guint i = 0; i < art->areas->len; i++) {
        const Area *area = art->areas->pdata[i];
        for (guint j = 0; j < area->maps->len; j++)
            if (g_array_index(area->maps, guint, j) == map)
                return i;
    }
    g_return_val_if_reached(0);
}
