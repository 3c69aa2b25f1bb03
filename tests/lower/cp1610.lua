-- Runs a test program in MAME, and writes what it prints to the file `put`.
local cartridge = dofile("cartridge.lua")
local PRINT, STOP, CLOCK = 0x500, 0x501, 894886
local LONGEST = 200 -- emulated seconds
local output = assert(io.open("put", "wb"))

cartridge.on_write(0x8100, 0x9EFF, cartridge.poke)
cartridge.on_write(0xDC00, 0xDCFF, cartridge.poke) -- for hardware.c
cartridge.on_write(PRINT, STOP, function(address, value)
    if address == PRINT then
        output:write(string.char(value)) -- which fails unless the high half is 0
    else
        output:close()
        print(("Simulated %d"):format(math.floor(manager.machine.time:as_double() * CLOCK)))
        cartridge.exit()
    end
end)
emu.register_frame(function()
    if manager.machine.time.seconds > LONGEST then
        cartridge.exit()
    end
end)
