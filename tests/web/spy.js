/* Lets web_test.c watch a page that runs in real time. It presses nothing. */
/* exported spy */
"use strict";

const spy = (() => {
    let memory = new Uint8Array();
    const instantiate = WebAssembly.instantiate, request = requestAnimationFrame;
    const start = AudioBufferSourceNode.prototype.start;
    /** @type {((callback: FrameRequestCallback) => void) | null} */
    let otherDisplay = null;

    Object.assign(WebAssembly, {
        /** @param {ArrayBuffer} code */
        instantiate: (code) => instantiate(code).then((made) => {
            memory = new Uint8Array(/** @type {Game} */ (made.instance.exports).memory.buffer);
            return made;
        }),
    });
    Object.assign(window, {
        /** @param {FrameRequestCallback} callback */
        requestAnimationFrame: (callback) => (otherDisplay || request)(callback),
    });
    AudioBufferSourceNode.prototype.start = function (when = 0) {
        spy.sounds.push(Math.round(when * this.context.sampleRate));
        start.call(this, when);
    };

    return {
        /**
         * The addresses of the game's variables, and its constants.
         * @type {Record<string, number>}
         */
        names: {},
        /**
         * The sample at which each piece of sound was to start.
         * @type {number[]}
         */
        sounds: [],

        /** @type {(name: string, offset?: number) => number} */
        byte: (name, offset = 0) => memory[spy.names[name] + offset],
        /** @type {(name: string, offset?: number) => number} */
        word: (name, offset = 0) => spy.byte(name, offset) | spy.byte(name, offset + 1) << 8,
        ticks: () => spy.word("cw_clock"),
        playerX: () => spy.word("cw_actor_bytes",
            spy.byte("cw_player") * spy.names.CW_SLOT_STEP + spy.names.CW_AT_X),
        /** @type {(text: string) => boolean} */
        says: (text) => spy.byte("cw_open_text") === spy.names[text] + 1,
        /** @type {(selector: string) => DOMRect} */
        box: (selector) =>
            /** @type {Element} */ (document.querySelector(selector)).getBoundingClientRect(),
        notice() {
            const notice = /** @type {HTMLElement} */ (document.getElementById("notice"));
            return notice.hidden ? "" : notice.textContent;
        },
        /** @type {(milliseconds: number) => Promise<void>} */
        sleep: (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds)),

        /** @param {() => boolean} holds */
        async until(holds) {
            for (const deadline = Date.now() + 60000; !holds() && Date.now() < deadline;)
                await spy.sleep(5);
            return Boolean(holds());
        },

        fillStorage() {
            for (let size = 1 << 20, count = 0; size; count++) {
                try {
                    localStorage.setItem(`${count}`, "x".repeat(size));
                } catch {
                    size >>= 1;
                }
            }
        },

        /** Whether the picture is a whole number of device pixels to each of its own, as large as
         * fits, and clear of the controls. */
        isSharp() {
            const picture = spy.box("canvas"), room = spy.box("main");
            const scale = picture.width * devicePixelRatio / 256, next = (scale + 1) / scale;
            const parts = ["#cross", "#actions", "#start", "#select", "footer"].map(spy.box);
            return Math.abs(scale - Math.round(scale)) < 0.001 &&
                Math.abs(picture.height * devicePixelRatio / 224 - scale) < 0.001 &&
                (picture.width * next > room.width || picture.height * next > room.height) &&
                [picture, ...parts].every((box) => box.left >= 0 && box.top >= 0 &&
                    box.right <= innerWidth && box.bottom <= innerHeight) &&
                parts.every((box) => box.right <= picture.left || box.left >= picture.right ||
                    box.top >= picture.bottom || box.bottom <= picture.top);
        },

        /**
         * Replaces the display for good, and gives the ticks of each of its refreshes. Each of
         * those comes up to a millisecond late.
         * @param {number} rate
         * @param {number} seconds
         */
        async ticksAt(rate, seconds) {
            /** @type {FrameRequestCallback} */
            let refresh = await new Promise((resolve) => otherDisplay = resolve);
            otherDisplay = (callback) => refresh = callback;
            document.dispatchEvent(new Event("visibilitychange"));
            refresh(0);
            return Array.from({ length: Math.round(rate * seconds) }, (_, number) => {
                const before = spy.ticks();
                refresh((number + 1) * 1000 / rate + number * 7 % 11 / 10);
                return spy.ticks() - before;
            });
        },
    };
})();
