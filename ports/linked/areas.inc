; The areas of an SM83 or Z80 cartridge, in order. The tool says where _TABLES, _CODE, _PAGES, _DATA
; and, if the board has fast memory, _FAST start. Any other area follows the one before it.

        .area _CODE
        .area _HOME
        .area _HOME_END
cw_home_end::
        .area _TABLES
        .area _PAGES
        .area _DATA
        .area _RAM_END
cw_ram_end::
        .area _FAST
        .area _FAST_END
cw_fast_end::
