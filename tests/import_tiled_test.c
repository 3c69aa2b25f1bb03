/* Tiled maps. The tiles here are 2 x 2 px, and a picture is written as letters, one for each
 * colour. */
#include "tests/support/scratch.h"
#include "tool/import/copy.h"
#include "tool/import/import.h"
#include "tool/import/png.h"
#include "tool/support/files.h"

#define GRID(columns, rows) "width='" #columns "' height='" #rows "' tilewidth='2' tileheight='2' "
#define TILESET(first, attributes, body)                                                    \
    "<tileset firstgid='" #first "' tilewidth='2' tileheight='2' " attributes ">" body "</" \
    "tileset>"
#define SHEET "<image source='sheet.png'/>"
#define TILES(body) TILESET(1, "", SHEET body)
#define LAYER(attributes, csv) "<layer " attributes "><data encoding='csv'>" csv "</data></layer>"
#define DATA(attributes, data) TILES("") "\n<layer><data " attributes ">" data "</data></layer>"
#define OBJECTS(body) "<objectgroup name='things'>" body "</objectgroup>"
#define FRAME(tile, milliseconds) "<frame tileid='" #tile "' duration='" #milliseconds "'/>"
#define ANIMATED(tile, frames) "<tile id='" #tile "'><animation>" frames "</animation></tile>"

/* From rows such as "ab/c.", where a dot is transparent. */
static void draw(const char *name, const char *letters)
{
    g_auto(GStrv) rows = g_strsplit(letters, "/", -1);
    g_autoptr(Image) image = image_new(strlen(rows[0]), g_strv_length(rows));
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++)
            image_set(image, x, y, rows[y][x] == '.' ? 0 : 0xFF000000 | rows[y][x]);
    g_assert_true(write_png(image, scratch_path(name), NULL));
}

static void assert_looks(const Image *image, const char *letters)
{
    g_autoptr(GString) seen = g_string_new("");
    for (int i = 0; i < image->width * image->height; i++)
        g_string_append_printf(seen, "%s%c", i && i % image->width == 0 ? "/" : "",
                               image->pixels[i] ? (char)image->pixels[i] : '.');
    g_assert_cmpstr(seen->str, ==, letters);
}

/* The body starts on line 2. */
static const char *write_map(const char *attributes, const char *body)
{
    draw("sheet.png", "abefi./cdgh..");
    return scratch_write("map.tmx", "<map %s>\n%s</map>", attributes, body);
}

static Map *import_with(const char *path, ImportOptions options)
{
    g_autoptr(GError) error = NULL;
    Map *map = import_map(path, &options, &error);
    g_assert_no_error(error);
    return map;
}

static Map *load(const char *attributes, const char *body)
{
    return import_with(write_map(attributes, body), (ImportOptions){0});
}

static void assert_draws(const char *attributes, const char *body, const char *letters)
{
    g_autoptr(Map) map = load(attributes, body);
    assert_looks(map->picture, letters);
}

static void assert_refused(const char *attributes, const char *body, const char *pattern)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(import_map(write_map(attributes, body), NULL, &error));
    assert_error(error, pattern);
}

static void every_encoding_gives_the_same_cells(void)
{
    static const char *const BODIES[] = {
        DATA("encoding='csv'", "\r\n2, 0,\r\n1\r\n"),
        DATA("", "<tile gid='2'/><tile/><tile gid='1'/>"),
        DATA("encoding='base64'", "\n AgAAAAAAAAABAAAA\n"),
        DATA("encoding='base64' compression='zlib'", "eJxjYoAARiAGAAAoAAQ="),
        DATA("encoding='base64' compression='gzip'", "H4sIAAAAAAACA2NigABGIAYAlT9SLwwAAAA="),
    };
    for (guint i = 0; i < G_N_ELEMENTS(BODIES); i++)
        assert_draws(GRID(3, 1), BODIES[i], "ef..ab/gh..cd");
}

static void all_eight_flips_are_drawn(void)
{
    assert_draws(GRID(8, 1),
                 TILES("") LAYER("", "1,536870913,1073741825,1610612737,"
                                     "2147483649,2684354561,3221225473,3758096385"),
                 "abaccdbdbacadcdb/cdbdabacdcdbbaca");
}

static void sheets_have_margins_spacing_and_colour_keys(void)
{
    draw("spaced.png", "xxxxxx/xjkxmx/xlxxno");
    assert_draws(GRID(3, 1),
                 TILES("") TILESET(9, "margin='1' spacing='1'",
                                   "<image source='spaced.png' trans='000078'/>")
                     LAYER("", "9,10,1"),
                 "jkm.ab/l.nocd");
}

static void the_image_wins_over_a_stale_size(void)
{
    assert_draws(GRID(1, 1),
                 TILESET(1, "columns='1' tilecount='1'",
                         "<image source='sheet.png' width='2' height='8'/>") LAYER("", "2"),
                 "ef/gh");
}

static void large_tiles_stand_on_their_cell_in_the_render_order(void)
{
    static const char BODY[] =
        TILESET(1, "", "<tile id='5'><image source='big.png'/></tile>") LAYER("", "0,0,6,6");
    draw("big.png", "jkl/mno/pqr");
    assert_draws(GRID(2, 2), BODY, "..../jkjk/mnmn/pqpq");
    assert_draws(GRID(2, 2) "renderorder='left-up'", BODY, "..../jklk/mnon/pqrq");
    assert_draws(
        GRID(2, 1),
        TILESET(1, "", "<tileoffset x='1' y='-1'/><tile id='0' x='2' width='2'>" SHEET "</tile>")
            LAYER("", "1,0"),
        ".gh./....");
}

static void groups_pass_on_offsets_and_visibility(void)
{
    assert_draws(GRID(2, 1),
                 TILES("") "<group offsetx='2'>" LAYER(
                     "offsetx='-1'", "1,0") "</group>"
                                            "<group visible='0'>" LAYER("", "2,2") "</group>" LAYER(
                                                "visible='0'", "2,2"),
                 ".ab./.cd.");
}

static void image_layers_are_placed_and_repeated(void)
{
    assert_draws(GRID(4, 1),
                 "<imagelayer offsetx='1' offsety='1'>" SHEET "</imagelayer><imagelayer/>",
                 "......../.abefi..");
    assert_draws(GRID(4, 1), "<imagelayer offsetx='3' repeatx='1'>" SHEET "</imagelayer>",
                 "fi.abefi/h..cdgh.");
}

static void opacity_tint_and_background_mix(void)
{
    g_autoptr(Map) map =
        load(GRID(2, 1) "backgroundcolor='#c80000'",
             TILES("") LAYER("tintcolor='#000080'", "1,0") "<group opacity='0.5'>" LAYER(
                 "opacity='0.8'", "2,1") "</group>");
    g_assert_cmphex(image_get(map->picture, 0, 0), ==, 0xFF000046);
    g_assert_cmphex(image_get(map->picture, 2, 0), ==, 0x66000000 | 'a');
    map_make_opaque(map);
    g_assert_cmphex(image_get(map->picture, 2, 0), ==, 0xFF780027);
}

static const char *class_at(const Map *map, int cell)
{
    guint number = map->cell_classes[cell];
    return number ? ((const CellClass *)map->classes->pdata[number - 1])->name : NULL;
}

static void the_top_classed_tile_gives_the_class(void)
{
    g_autoptr(Map) map =
        load(GRID(4, 1), TILES("<tile id='0' type='Water'/><tile id='1' class='LADDER'/>") LAYER(
                             "", "1,1,1,0") LAYER("", "0,2,3,3") LAYER("visible='0'", "2,2,2,2"));
    g_assert_cmpstr(class_at(map, 0), ==, "water");
    g_assert_cmpstr(class_at(map, 1), ==, "ladder");
    g_assert_cmpstr(class_at(map, 2), ==, "water");
    g_assert_null(class_at(map, 3));
    assert_looks(((const CellClass *)map->classes->pdata[1])->look, "ef/gh");
}

static void a_collision_layer_is_solid_and_never_drawn(void)
{
    g_autoptr(Map) map = load(GRID(3, 1), TILES("") LAYER("name='Collision'", "1,0,0")
                                              LAYER("name='COLLISION' visible='0'", "0,0,2"));
    assert_looks(map->picture, "....../......");
    g_assert_cmpstr(class_at(map, 0), ==, "solid");
    g_assert_null(class_at(map, 1));
    g_assert_cmpstr(class_at(map, 2), ==, "solid");
}

static void named_layers_alone_are_drawn(void)
{
    const char *path =
        write_map(GRID(3, 1), TILES("") LAYER("name='Été' visible='0'", "1,0,0")
                                  LAYER("name='notes'", "2,2,2") "<group name='Trees'>" LAYER(
                                      "", "0,0,2") "</group>" OBJECTS(""));
    g_autoptr(Map) map =
        import_with(path, (ImportOptions){.layers = (const char *[]){"éTÉ", "trees", NULL}});
    assert_looks(map->picture, "ab..ef/cd..gh");

    g_autoptr(GError) error = NULL;
    g_assert_null(
        import_map(path, &(ImportOptions){.layers = (const char *[]){"tres", NULL}}, &error));
    assert_error(error, "*/map.tmx: error: there is no layer 'tres'; did you mean 'Trees'?");
}

static void animations_are_composed_with_the_other_layers(void)
{
    g_autoptr(Map) map = load(GRID(4, 1), TILES(ANIMATED(0, FRAME(1, 100) FRAME(0, 250)))
                                              LAYER("", "1,1,1,1") LAYER("", "0,3,0,2"));
    assert_looks(map->picture, "efifefef/ghghghgh");
    g_assert_cmpmem(map->cell_animations, 4, ((guint8[]){1, 2, 1, 0}), 4);
    const CellAnimation *covered = map->animations->pdata[1];
    assert_looks(covered->frames->pdata[1], "ib/cd");
    g_assert_cmpmem(covered->ticks->data, covered->ticks->len * sizeof(guint), ((guint[]){6, 15}),
                    2 * sizeof(guint));
}

static void stacked_animations_run_until_they_meet(void)
{
    g_autoptr(Map) map = load(GRID(1, 1), TILES(ANIMATED(0, FRAME(0, 50) FRAME(1, 50))
                                                    ANIMATED(2, FRAME(2, 100) FRAME(0, 50)))
                                              LAYER("", "1") LAYER("", "3"));
    const CellAnimation *both = map->animations->pdata[0];
    static const char *const LOOKS[] = {"ib/cd", "if/gh", "ab/cd", "if/gh", "ib/cd", "ab/cd"};
    g_assert_cmpuint(both->frames->len, ==, G_N_ELEMENTS(LOOKS));
    for (guint i = 0; i < G_N_ELEMENTS(LOOKS); i++)
        assert_looks(both->frames->pdata[i], LOOKS[i]);
}

static void assert_object(const char *body, const char *description)
{
    g_autoptr(Map) map = load(GRID(1, 1), body);
    const MapObject *object = map->objects->pdata[0];
    g_autofree char *seen = g_strdup_printf("%s %d,%d %dx%d", object->class, object->x, object->y,
                                            object->width, object->height);
    g_assert_cmpstr(seen, ==, description);
}

static void objects_are_measured_from_the_top_left(void)
{
    assert_object(OBJECTS("<object type='Bat' x='3' y='4' width='5' height='6'/>"), "bat 3,4 5x6");
    assert_object(OBJECTS("<object class='bat' x='3' y='4' width='5' height='6'/>"), "bat 3,4 5x6");
    assert_object(
        "<group offsetx='10'>" OBJECTS("<object x='2.6' y='-4.2'><point/></object>") "</group>",
        " 13,-4 0x0");
    assert_object(OBJECTS("<object x='10' y='10' width='4' height='2' rotation='90'/>"),
                  " 8,10 2x4");
    assert_object(TILES("<tile id='1' type='Key'/>")
                      OBJECTS("<object gid='2147483650' x='8' y='8'/>"),
                  "key 8,6 2x2");
    assert_object(TILESET(1, "objectalignment='top'", SHEET "<tile id='0' type='key'/>")
                      OBJECTS("<object gid='1' type='gem' x='8' y='8' width='4' height='6'/>"),
                  "gem 6,8 4x6");
}

static void properties_are_text_and_come_from_the_tile_too(void)
{
    g_autoptr(Map) map = load(
        GRID(1, 1),
        "<properties><property name='Sign'>two\nlines</property></properties>" TILES(
            "<tile id='0'><properties><property name='hp' value='1'/>"
            "<property name='speed' value='2'/></properties></tile>")
            OBJECTS("<object id='7' gid='1'><properties><property name='HP' type='int' value='9'/>"
                    "<property name='loot' type='class'><properties><property name='name' "
                    "value='&lt;é&gt;'/>"
                    "</properties></property></properties></object>"));
    const MapObject *object = map->objects->pdata[0];
    g_assert_cmpstr(g_hash_table_lookup(map->properties, "sign"), ==, "two\nlines");
    g_assert_cmpstr(g_hash_table_lookup(object->properties, "hp"), ==, "9");
    g_assert_cmpstr(g_hash_table_lookup(object->properties, "speed"), ==, "2");
    g_assert_cmpstr(g_hash_table_lookup(object->properties, "loot.name"), ==, "<é>");
    g_assert_true(object->id == 7 && object->place.line == 3);
}

static void files_saved_on_windows_are_read(void)
{
    draw("Art é/Stone.PNG", "jk/lm");
    scratch_write("sets/stone.tsx", "\xEF\xBB\xBF%s\r\n",
                  TILESET(1, "", "\r\n<image source='..\\art é\\stone.png'/>"));
    assert_draws(GRID(1, 1), "<tileset firstgid='4' source='Sets\\stone.tsx'/>" LAYER("", "4"),
                 "jk/lm");
}

static void a_copy_needs_nothing_outside_and_keeps_files_apart(void)
{
    draw("old/Sheet.png", "jk/lm");
    draw("old/Sheet.msx.png", "no/pq");
    scratch_write("old/set.tsx", TILESET(1, "", "<image source='Sheet.png'/>"));
    const char *path = write_map(
        GRID(2, 1), TILES("") "<tileset firstgid='4' source='old/set.tsx'/>" LAYER("", "1,4"));
    g_assert_true(copy_map(path, scratch_path("game"), (const char *[]){"msx", NULL}, NULL));
    remove_tree(scratch_path("old"));
    remove_tree(scratch_path("sheet.png"));
    g_autoptr(Map) plain = import_with(scratch_path("game/map.tmx"), (ImportOptions){0});
    g_autoptr(Map) msx =
        import_with(scratch_path("game/map.tmx"), (ImportOptions){.variant = "msx"});
    assert_looks(plain->picture, "abjk/cdlm");
    assert_looks(msx->picture, "abno/cdpq");
}

static void missing_files_are_named_with_their_users(void)
{
    scratch_write("set.tsx", TILESET(1, "", "\n\n<image source='lost.png'/>"));
    assert_refused(GRID(1, 1), "<tileset firstgid='1' source='lost.tsx'/>",
                   "*/map.tmx:2: error: the tileset 'lost.tsx' is missing*");
    assert_refused(GRID(1, 1), "<tileset firstgid='1' source='set.tsx'/>",
                   "*/set.tsx:3: error: the image 'lost.png' is missing*");
}

static void bad_maps_are_refused_with_the_line(void)
{
    static const char *const CASES[][3] = {
        {GRID(2, 2), DATA("encoding='csv'", "1,1,1,4"), "3: *column 1, row 1*tile number 4,*"},
        {GRID(2, 2), DATA("encoding='csv'", "1,1,1,"), "3: *cut off after 3 of its 4 cells*"},
        {GRID(1, 1), DATA("encoding='csv'", "1,1"), "3: *more than its 1 cells*"},
        {GRID(2, 1), DATA("encoding='csv'", "1,\n-1"), "4: *entry 2 *"},
        {GRID(1, 1), DATA("encoding='csv'", "4294967297"), "3: *entry 1 *"},
        {GRID(1, 1), DATA("encoding='base64'", "AQ!AAAA=="), "3: *not base64*"},
        {GRID(3, 1), DATA("encoding='base64' compression='zlib'", "eJxjYoAARiAGAAA="),
         "3: *cut off*"},
        {GRID(1, 1), DATA("encoding='base64' compression='lzma'", ""), "3: *'lzma' compression*"},
        {GRID(1, 1), DATA("", "<tile gid='x'/>"), "3: *gid=\"x\"*"},
        {GRID(1, 1), TILES(ANIMATED(0, FRAME(3, 1))), "2: *animation shows tile 3*"},
        {GRID(1, 1), TILES("") OBJECTS("<object gid='9'/>"), "2: *tile number 9,*"},
        {GRID(1, 1), OBJECTS("<object x='1,5'/>"), "2: *x=\"1,5\"*"},
        {GRID(1, 1), OBJECTS("<object template='a.tx'/>"), "2: *template 'a.tx' is missing*"},
        {GRID(1, 1), OBJECTS("<object type='solid'><polygon points='0,0 4,4 0,4'/></object>"),
         "2: *polygon*"},
        {GRID(1, 1), "<group mode='melt'/>", "2: *mode=\"melt\"*"},
        {GRID(1, 1), "<voxels/>", "2: *<voxels>*"},
        {GRID(1, 1), "\n<group>", "3: *damaged*"},
        {GRID(1, 1) "orientation='isometric'", "", "1: *isometric*"},
        {GRID(1, 1) "orientation='hexagonal'", "", "1: *hexagonal*"},
        {GRID(0, 1), "", "1: *width=\"0\"*"},
        {GRID(2000000000, 2000000000), "", "1: *the limit is 1048576*"},
        {"width='99' height='99' tilewidth='999' tileheight='999'", "", "1: *98901 x 98901 px*"},
        {"width='1' height='1'", "", "1: *no tilewidth*"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *pattern = g_strconcat("*/map.tmx:", CASES[i][2], NULL);
        assert_refused(CASES[i][0], CASES[i][1], pattern);
    }
}

static void entities_are_refused(void)
{
    g_autoptr(GError) error = NULL;
    const char *path = scratch_write("map.tmx", "<!DOCTYPE map [<!ENTITY note SYSTEM 'note.txt'>]>"
                                                "<map " GRID(1, 1) ">&note;</map>");
    g_assert_null(import_map(path, NULL, &error));
    assert_error(error, "*/map.tmx:1: error: XML entities are not read*");
}

static void a_map_cut_off_anywhere_is_refused(void)
{
    g_autofree char *whole = read_text(write_map(GRID(2, 1), DATA("encoding='csv'", "1,2")), NULL);
    for (int size = 0; whole[size]; size++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(import_map(scratch_write("map.tmx", "%.*s", size, whole), NULL, &error));
        assert_error(error, "*/map.tmx:*error: *");
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD_SCRATCH_TEST(every_encoding_gives_the_same_cells);
    ADD_SCRATCH_TEST(all_eight_flips_are_drawn);
    ADD_SCRATCH_TEST(sheets_have_margins_spacing_and_colour_keys);
    ADD_SCRATCH_TEST(the_image_wins_over_a_stale_size);
    ADD_SCRATCH_TEST(large_tiles_stand_on_their_cell_in_the_render_order);
    ADD_SCRATCH_TEST(groups_pass_on_offsets_and_visibility);
    ADD_SCRATCH_TEST(image_layers_are_placed_and_repeated);
    ADD_SCRATCH_TEST(opacity_tint_and_background_mix);
    ADD_SCRATCH_TEST(the_top_classed_tile_gives_the_class);
    ADD_SCRATCH_TEST(a_collision_layer_is_solid_and_never_drawn);
    ADD_SCRATCH_TEST(named_layers_alone_are_drawn);
    ADD_SCRATCH_TEST(animations_are_composed_with_the_other_layers);
    ADD_SCRATCH_TEST(stacked_animations_run_until_they_meet);
    ADD_SCRATCH_TEST(objects_are_measured_from_the_top_left);
    ADD_SCRATCH_TEST(properties_are_text_and_come_from_the_tile_too);
    ADD_SCRATCH_TEST(files_saved_on_windows_are_read);
    ADD_SCRATCH_TEST(a_copy_needs_nothing_outside_and_keeps_files_apart);
    ADD_SCRATCH_TEST(missing_files_are_named_with_their_users);
    ADD_SCRATCH_TEST(bad_maps_are_refused_with_the_line);
    ADD_SCRATCH_TEST(entities_are_refused);
    ADD_SCRATCH_TEST(a_map_cut_off_anywhere_is_refused);
    return g_test_run();
}
