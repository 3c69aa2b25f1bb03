/* Assets are placed whole, aligned and apart, and their references lead to their targets. */
#include "tool/link/pack.h"

static Asset *add_filled(GPtrArray *assets, const char *what, guint size, guint8 fill)
{
    Asset *asset = asset_add(assets, place_at("park.tmx", 7), "%s", what);
    for (guint i = 0; i < size; i++)
        asset_byte(asset, fill);
    return asset;
}

static guint offset_of(const Asset *asset)
{
    return asset->bank * BANK_SIZE + asset->address;
}

static GByteArray *pack(GPtrArray *assets)
{
    g_autoptr(GError) error = NULL;
    GByteArray *image = assets_pack(assets, &error);
    g_assert_no_error(error);
    return image;
}

static void three_9k_assets_are_placed(void)
{
    g_autoptr(GPtrArray) assets = assets_new();
    for (guint i = 0; i < 3; i++)
        add_filled(assets, "a map", 9 * 1024, i + 1);
    g_autoptr(GByteArray) image = pack(assets);
    for (guint i = 0; i < 3; i++) {
        const Asset *asset = assets->pdata[i];
        g_assert_cmpuint(asset->bank, ==, i);
        g_assert_cmpmem(image->data + offset_of(asset), 9 * 1024, asset->bytes->data, 9 * 1024);
    }
}

static void an_asset_over_a_bank_is_named_with_its_excess(void)
{
    g_autoptr(GPtrArray) assets = assets_new();
    g_autoptr(GError) error = NULL;
    add_filled(assets, "a full bank", BANK_SIZE, 1);
    add_filled(assets, "the tiles of 'park'", BANK_SIZE + 37, 2);
    g_assert_null(assets_pack(assets, &error));
    g_assert_cmpstr(error->message, ==,
                    "park.tmx:7: error: the tiles of 'park' cannot fit in one ROM bank: 37 bytes "
                    "over the limit of 16384; make it smaller, or split it in two");
}

static void only_true_twins_share_bytes(void)
{
    g_autoptr(GPtrArray) assets = assets_new();
    Asset *one = add_filled(assets, "one", 50, 1), *twin = add_filled(assets, "twin", 50, 1);
    Asset *named = add_filled(assets, "named", 50, 1);
    Asset *to_one = add_filled(assets, "to one", 0, 0), *to_named = add_filled(assets, "to", 0, 0);
    named->symbol = g_strdup("named");
    asset_far(to_one, one, 0);
    asset_far(to_named, named, 0);
    g_autoptr(GByteArray) image = pack(assets);
    g_assert_cmpuint(offset_of(one), ==, offset_of(twin));
    g_assert_cmpuint(offset_of(one), !=, offset_of(named));
    g_assert_cmpuint(offset_of(to_one), !=, offset_of(to_named));
    g_assert_cmpuint(image->len, ==, 106);
}

/* Each asset is a far reference to a byte of another, and then a filling of its own. */
static void check_random_assets(guint seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GPtrArray) assets = assets_new();
    guint count = g_rand_int_range(random, 1, 120), total = 0;
    for (guint i = 0; i < count; i++)
        add_filled(assets, "an asset", 0, 0)->align = 1 << g_rand_int_range(random, 0, 9);
    for (guint i = 0; i < count; i++) {
        Asset *asset = assets->pdata[i];
        guint size = g_rand_int_range(random, 4, i % 8 ? 600 : BANK_SIZE + 1);
        asset_far(asset, assets->pdata[(i * 7 + 1) % count], 3);
        g_byte_array_set_size(asset->bytes, size);
        memset(asset->bytes->data + 3, (int)i, size - 3);
        total += size;
    }
    g_autoptr(GByteArray) image = pack(assets);
    g_assert_cmpuint(image->len, <=, 2 * total + BANK_SIZE);
    for (guint i = 0; i < count; i++) {
        const Asset *asset = assets->pdata[i];
        const guint8 *bytes = image->data + offset_of(asset);
        guint size = asset->bytes->len;
        g_assert_cmpuint(asset->address % asset->align, ==, 0);
        g_assert_cmpuint(asset->address + size, <=, BANK_SIZE);
        g_assert_cmpmem(bytes + 3, size - 3, asset->bytes->data + 3, size - 3);
        g_assert_cmpuint(image->data[bytes[2] * BANK_SIZE + bytes[1] * 256 + bytes[0]], ==,
                         (i * 7 + 1) % count);
    }
}

static void random_assets_stay_whole_and_find_each_other(void)
{
    for (guint seed = 1; seed <= 50; seed++)
        check_random_assets(seed);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/assets/three 9 KB assets are placed", three_9k_assets_are_placed);
    g_test_add_func("/assets/one over a bank is named with its excess",
                    an_asset_over_a_bank_is_named_with_its_excess);
    g_test_add_func("/assets/only true twins share bytes", only_true_twins_share_bytes);
    g_test_add_func("/assets/random ones stay whole and find each other",
                    random_assets_stay_whole_and_find_each_other);
    return g_test_run();
}
