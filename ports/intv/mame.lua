-- Plays a game in MAME for tool/machine/mame.c.
--
-- CARTWRIGHT_JOB holds names and numbers, and the file `buttons` two bytes for each tick. Each report
-- goes to descriptor 3 as a letter, its length in four bytes, and numbers of four bytes, low first:
--
--     S  the game is starting           W  writes to RAM: each address << 16 | value
--     T  a tick has ended               P  the two pads that a tick read, in a window
--     B  a frame has ended              F  its number, and then the screen's pixels
--     C  cycles, late, stack            Q  probes: address, depth, cycles, is an interrupt
--     I  an illegal access: address     V  the flash, as bytes
--     E  a fault, in words              X  finished
if CARTWRIGHT_IS_RUNNING then -- MAME runs this again after a reset
    return
end
CARTWRIGHT_IS_RUNNING = true

local cartridge = dofile(os.getenv("CARTWRIGHT_PORT") .. "/cartridge.lua")
local job = {}
for name, value in os.getenv("CARTWRIGHT_JOB"):gmatch("(%S+) (%d+)") do
    job[name] = tonumber(value)
end

local machine = manager.machine
local cpu, screen = machine.devices[":maincpu"], machine.screens[":screen"]
local CLOCK, FRAME = 894886, 14934
local VIDEO_WINDOW = 2900 -- cycles after the interrupt, while the display is on
local LONGEST_WAIT = 600 -- frames without a tick
local INTERRUPT, INTERRUPT_END = 0x1004, 0x1014
local DISPLAY_ENABLE, LAST_REGISTER, GRAM, GRAM_END = 0x20, 0x3F, 0x3800, 0x3A00
local WAITING_WITH_PICTURE = 1
local PICTURE_LAG = 2 -- frames from the one that shows a picture to its pixels being readable

local reports = assert(io.open("/dev/fd/3", "wb"))
local buttons = cartridge.read_file("buttons")
local writes, probes, flash = {}, {}, {}
local tick, ticks_ahead, frame, quiet_frames = -1, job.reset_after, 0, 0
local frame_start, waited_at, has_picture, is_displaying = 0, nil, false, false
local last_frame, is_over, deepest = nil, false, 0

local function report(letter, bytes)
    reports:write(letter, string.pack("<s4", bytes or ""))
end

local function numbers(list)
    local parts = {}
    for first = 1, #list, 1000 do
        local count = math.min(1000, #list - first + 1)
        parts[#parts + 1] =
            string.pack("<" .. ("I4"):rep(count), table.unpack(list, first, first + count - 1))
    end
    return table.concat(parts)
end

local function send_writes()
    report("W", numbers(writes))
    writes = {}
end

local function flash_bytes()
    local parts = {}
    for cell = 0, #flash do
        parts[cell + 1] = string.pack("<I2", flash[cell])
    end
    return table.concat(parts)
end

local function finish(letter, words)
    if not is_over then
        is_over = true
        if job.saves == 1 then
            report("V", flash_bytes())
        end
        report(letter, words)
        reports:flush()
        cartridge.exit()
    end
end

local function fault(words)
    finish("E", words)
end

local function cycles_so_far()
    return math.max(0, math.floor((machine.time:as_double() - frame_start) * CLOCK + 0.5))
end

-- Controllers

local DISC = { "Right", "Left", nil, "Up", "Up-Right", "Up-Left", nil, "Down", "Down-Right", "Down-Left" }
local KEYS = { [job.a] = "Upper", [job.b] = "Lower-Left", [job.start] = "Enter", [job.select] = "Clear" }
local pads = {}
for pad, side in ipairs({ "left", "right" }) do
    local tag = ":iopt_" .. side .. "_ctrl:handctrl:"
    pads[pad] = { tag = tag, held = {} }
    if job.window == 0 or job.ticks > 0 then
        machine.ioport.ports[tag .. "OPTIONS"].fields["Controller Disc Emulation"].user_value = 0
    end
end

local function hold(pad, bits)
    for _, field in ipairs(pad.held) do
        field:set_value(0)
    end
    local ports = machine.ioport.ports
    pad.held = { DISC[bits & 0xF] and ports[pad.tag .. "DISC_DG"].fields[DISC[bits & 0xF]] }
    for bit, name in pairs(KEYS) do
        if bits & bit ~= 0 then
            table.insert(pad.held, ports[pad.tag .. "KEYPAD"].fields[name])
        end
    end
    for _, field in ipairs(pad.held) do
        field:set_value(1)
    end
end

local function press_for(next_tick)
    for number, pad in ipairs(pads) do
        hold(pad, buttons:byte(2 * next_tick - 2 + number) or 0)
        if job.window == 1 and next_tick == job.ticks + 1 then -- where the arrow keys make diagonals
            machine.ioport.ports[pad.tag .. "OPTIONS"].fields["Controller Disc Emulation"].user_value = 1
        end
    end
end

-- Memory

local function end_tick()
    tick, quiet_frames = tick + 1, 0
    if job.window == 1 and tick > 0 then
        report("P", numbers({ cartridge.peek(job.pad_0) & 0xFF, cartridge.peek(job.pad_1) & 0xFF }))
        reports:flush()
    end
    if job.window == 0 and tick <= job.ticks then
        send_writes()
        report("T")
    end
    if tick <= job.ticks then
        press_for(tick + 1)
    end
    if tick > 0 and tick == ticks_ahead then
        ticks_ahead = 0
        machine:soft_reset()
    end
end

local watched = {
    [job.phase] = function(value)
        if value & 0xFF == job.resting then
            end_tick()
        end
    end,
    [job.cw_intv_waiting] = function(value)
        if value ~= 0 and not waited_at then
            waited_at, has_picture = cycles_so_far(), value == WAITING_WITH_PICTURE
        end
    end,
}

local poke = cartridge.poke
local function put(address, value)
    poke(address, value)
    writes[#writes + 1] = address << 16 | value
    local watcher = watched[address]
    if watcher then
        watcher(value)
    end
end

if job.is_paged == 1 then
    cartridge.map(os.getenv("CARTWRIGHT_GAME") .. ".bin", os.getenv("CARTWRIGHT_GAME") .. ".cfg")
end
if job.dirt ~= 0 then
    local space = cpu.spaces["program"]
    math.randomseed(job.dirt)
    for address = job.ram, job.ram_end - 1 do
        poke(address, math.random(0, 0xFFFF))
    end
    for _, span in ipairs({ { 0, 0x1F }, { 0x28, 0x32 }, { 0x100, 0x35F }, { GRAM, GRAM_END - 1 } }) do
        for address = span[1], span[2] do
            space:write_u16(address, math.random(0, 0xFFFF))
        end
    end
end
cartridge.on_write(job.ram, job.ram_end - 1, put)
if job.saves == 1 then
    local saved = cartridge.read_file("save")
    for cell = 0, #saved // 2 - 1 do
        flash[cell] = string.unpack("<I2", saved, 2 * cell + 1)
    end
    cartridge.add_flash(flash, put, fault)
end
cartridge.on_read(job.cw_intv_reset, job.cw_intv_reset, function()
    tick, last_frame = -1, nil
    report("S")
end)

-- The video chip. MAME drops what comes too late; a real one may do worse.

local function check_access(address)
    is_displaying = is_displaying or address == DISPLAY_ENABLE
    if is_displaying and cycles_so_far() > VIDEO_WINDOW then
        report("I", numbers({ cpu.state["R7"].value }))
    end
end
cartridge.on_write(0, LAST_REGISTER, check_access)
cartridge.on_write(GRAM, GRAM_END - 1, check_access)

-- Probes. A call leaves its return address in R5, so the stack of calls is kept here.

local function watch_calls()
    local calls, link, is_entry = {}, cpu.state["R5"], {}
    local function probe(address, is_interrupt)
        table.move({ address, #calls, cycles_so_far(), is_interrupt }, 1, 4, #probes + 1, probes)
    end
    local function come_back(address)
        for depth = #calls, 1, -1 do
            if calls[depth] == address then
                table.move({}, 1, #calls - depth + 1, depth, calls)
                return probe(address, 0)
            end
        end
    end
    for entry in cartridge.read_file("entries"):gmatch("....") do
        entry = string.unpack("<I4", entry)
        is_entry[entry] = true
        cartridge.on_read(entry, entry, function(address)
            if calls[#calls] ~= link.value then
                calls[#calls + 1] = link.value
            end
            probe(address, 0)
        end)
    end
    local JUMP, LINKS, LINK_R5, LOAD_R5 = 0x004, 0x300, 0x100, 0x2BD
    for address = 0x2000, 0xFFFC do
        local first, second = cartridge.peek(address), cartridge.peek(address + 1)
        local back = first == JUMP and second & LINKS == LINK_R5 and address + 3
            or first == LOAD_R5 and (second == address + 3 or second == address + 4) and second
        if back and not is_entry[back] and (address < job.ram or address >= job.ram_end) then
            cartridge.on_read(back, back, come_back)
        end
    end
    cartridge.on_read(INTERRUPT, INTERRUPT, function(address)
        calls[#calls + 1] = INTERRUPT_END
        probe(address, 1)
    end)
    cartridge.on_read(INTERRUPT_END, INTERRUPT_END, come_back)
    for address = job.cw_stack, job.cw_stack + job.stack - 1 do
        watched[address] = function(value)
            deepest = value ~= 0 and math.max(deepest, address + 1 - job.cw_stack) or deepest
        end
    end
end
if job.probes == 1 then
    watch_calls()
end

-- Frames

local function shows_last_tick()
    return tick >= job.ticks and ticks_ahead == 0 and cartridge.peek(job.shown_tick) == 0x100 | job.ticks & 0xFF
end

local function end_frame()
    frame, quiet_frames = frame + 1, quiet_frames + 1
    if job.window == 1 then
        writes = {}
    elseif not last_frame then
        send_writes()
        if job.costs == 1 then
            report("Q", numbers(probes))
            report("C", numbers({ waited_at or FRAME, has_picture and 0 or 1, deepest }))
        end
        report("B")
        last_frame = shows_last_tick() and frame or nil
    end
    local seen = frame - PICTURE_LAG
    if job.frames == 1 and seen > 0 and (job.last_frame_only == 0 or seen == last_frame) then
        report("F", numbers({ seen }) .. (job.pictures == 1 and screen:pixels() or ""))
    end
    if seen == last_frame then
        finish("X")
    elseif quiet_frames > LONGEST_WAIT then
        fault(("stopped ticking at $%04X"):format(cpu.state["R7"].value))
    end
    frame_start, waited_at, has_picture, probes = machine.time:as_double(), nil, false, {}
    is_displaying = false
end

emu.register_frame(function()
    if not is_over and not machine.paused then
        local ok, problem = pcall(end_frame)
        if not ok then
            fault("met a mistake in mame.lua (" .. problem .. ")")
        end
    end
end)
emu.register_stop(function()
    finish("X")
end)
