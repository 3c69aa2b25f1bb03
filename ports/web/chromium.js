/* Plays a replay on a page as it ships, for tool/machine/chromium.c. It is no part of that page.
 *
 * It runs before the page's own script, and stands in for the display's clock, two game controllers
 * and the sound card. It reads the game's memory, the canvas and the storage. */
/* exported driver */
"use strict";

/**
 * @typedef {object} Plan
 * @property {string} buttons base64: two bytes for each tick
 * @property {string} key under which the save is stored
 * @property {string} save base64
 * @property {number} clock the address of cw_clock
 * @property {[number, number][]} variables the address and size of each
 * @property {"none" | "last" | "all"} pictures
 */

const driver = (() => {
    /** The standard layout's number for each bit of a pad. */
    const CONTROLLER = [15, 14, 12, 13, 0, 1, 8, 9];
    const BATCH_BYTES = 8 << 20, BATCH_FRAMES = 1000, LONGEST_WAIT = 600;

    /** @type {Plan} */
    let plan;
    /** @type {Uint8Array} */
    let memory;
    /** @type {FrameRequestCallback | null} */
    let refresh = null;
    let buttons = new Uint8Array(), held = [0, 0], heard = new Int16Array();
    let now = 0, tick = 0, waited = 0, loadMayGoOn = () => {};

    const planned = new Promise((resolve) => loadMayGoOn = () => resolve(null));
    const instantiate = WebAssembly.instantiate;
    Object.assign(WebAssembly, {
        /** @param {ArrayBuffer} code */
        async instantiate(code) {
            await planned;
            const made = await instantiate(code);
            memory = new Uint8Array(/** @type {Game} */ (made.instance.exports).memory.buffer);
            return made;
        },
    });

    Object.assign(navigator, {
        getGamepads: () => held.map((pad) => ({
            axes: [0, 0],
            buttons: Array.from({ length: 16 }, (_, number) => ({
                pressed: CONTROLLER.some((own, bit) => own === number && pad >> bit & 1),
            })),
        })),
    });

    Object.assign(window, {
        /** @param {FrameRequestCallback} callback */
        requestAnimationFrame: (callback) => refresh = callback,
        AudioContext: class {
            /** @param {{sampleRate: number}} options */
            constructor({ sampleRate }) {
                this.sampleRate = sampleRate;
                this.state = "running";
            }
            get currentTime() {
                return now / 1000;
            }
            resume() {}
            createBuffer() {
                /** @param {Float32Array} samples */
                const copyToChannel = (samples) => heard = Int16Array.from(samples, (s) => s * 32768);
                return { copyToChannel };
            }
            createBufferSource() {
                return { connect() {}, start() {} };
            }
        },
    });

    /** @type {(text: string) => Uint8Array} */
    const decode = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));

    /** @returns {string} */
    function notice() {
        const shown = document.getElementById("notice");
        return shown && shown.textContent || "";
    }

    /**
     * @param {Uint8Array[]} parts
     * @returns {Promise<string>} gzip, in base64
     */
    async function pack(parts) {
        const stream = new Response(new Blob(parts)).body;
        const packed = new Response(stream && stream.pipeThrough(new CompressionStream("gzip")));
        const reader = new FileReader();
        reader.readAsDataURL(await packed.blob());
        await new Promise((resolve) => reader.onload = resolve);
        return String(reader.result).split(",")[1];
    }

    /** @returns {Uint8Array} runs of one colour: red, green, blue, and the length less one */
    function picture() {
        const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
        const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
        const pixels = new Int32Array(context.getImageData(0, 0, canvas.width, canvas.height).data.buffer);
        let runs = 0;
        for (let at = 0, end = 0; at < pixels.length; at = end) {
            const limit = Math.min(at + 256, pixels.length), colour = pixels[at];
            while (end < limit && pixels[end] === colour)
                end++;
            pixels[runs++] = colour & 0xFFFFFF | end - at - 1 << 24;
        }
        return new Uint8Array(pixels.buffer, 0, 4 * runs);
    }

    /** @returns {string} what went wrong, if anything did */
    function runFrame() {
        const callback = refresh;
        held = now ? [buttons[2 * tick], buttons[2 * tick + 1]] : [0, 0];
        refresh = null;
        heard = new Int16Array();
        now += 1000 / 60;
        if (callback)
            callback(now);
        if (!refresh)
            return `crashed ${notice().replace(/^[^(]*/, "")}`;
        const gained = ((memory[plan.clock] | memory[plan.clock + 1] << 8) - tick) & 0xFFFF;
        tick += gained;
        waited = gained ? 0 : waited + 1;
        return gained > 1 ? "lost count" : waited > LONGEST_WAIT ? "stopped ticking" : "";
    }

    return {
        /** @param {Plan} given */
        async start(given) {
            plan = given;
            buttons = decode(plan.buttons);
            localStorage.setItem(plan.key,
                Array.from(decode(plan.save), (byte) => byte.toString(16).padStart(2, "0")).join(""));
            loadMayGoOn();
            while (!refresh && !notice())
                await new Promise((resolve) => setTimeout(resolve));
            if (!refresh)
                throw new Error(notice());
        },

        /**
         * Runs some frames. Each gives three words (its tick, and the sizes of its picture and its
         * sound), the variables, the picture and the sound.
         * @param {boolean} listens
         * @returns {Promise<{frames: string, ended: boolean, fault: string}>}
         */
        async run(listens) {
            const parts = [], size = plan.variables.reduce((sum, [, length]) => sum + length, 12);
            let ended = false, fault = "";
            for (let count = 0, bytes = 0; !ended && count < BATCH_FRAMES && bytes < BATCH_BYTES; count++) {
                fault = runFrame();
                if (fault)
                    break;
                ended = 2 * tick >= buttons.length;
                const shows = plan.pictures === "all" || plan.pictures === "last" && ended;
                const pixels = shows ? picture() : new Uint8Array();
                const sound = new Uint8Array(heard.buffer, 0, listens ? heard.byteLength : 0);
                const record = new Uint8Array(size + pixels.length + sound.length);
                new Uint32Array(record.buffer, 0, 3).set([tick, pixels.length, sound.length]);
                let at = 12;
                const variables = plan.variables.map(([from, n]) => memory.subarray(from, from + n));
                for (const part of [...variables, pixels, sound]) {
                    record.set(part, at);
                    at += part.length;
                }
                parts.push(record);
                bytes += record.length;
            }
            return { frames: await pack(parts), ended, fault };
        },

        /** @returns {string} base64 */
        save() {
            const pairs = (localStorage.getItem(plan.key) || "").match(/../g) || [];
            return btoa(String.fromCharCode(...pairs.map((pair) => parseInt(pair, 16))));
        },
    };
})();
