/* The game's battery RAM, kept in the browser's storage. */
/* exported Battery */
"use strict";

class Battery {
    /**
     * @param {string} name the game's, since many games may share a site and so its storage
     * @param {Uint8Array} bytes a view of the game's memory
     * @param {(text: string) => void} tell
     */
    constructor(name, bytes, tell) {
        this.key = `cartwright/${name}`;
        this.bytes = bytes;
        this.tell = tell;
        this.isKept = true;
        if (bytes.length)
            this.read();
        this.known = bytes.slice();
    }

    /** Whatever is stored, the engine checks it before it counts as a save. */
    read() {
        try {
            const pairs = (localStorage.getItem(this.key) || "").match(/../g) || [];
            this.bytes.set(pairs.slice(0, this.bytes.length).map((pair) => parseInt(pair, 16)));
        } catch {
            this.tell("This browser blocks storage, so saves will last only until the page closes.");
        }
    }

    write() {
        const digits = Array.from(this.bytes, (byte) => byte.toString(16).padStart(2, "0"));
        try {
            localStorage.setItem(this.key, digits.join(""));
            this.isKept = true;
        } catch {
            this.isKept = false;
            this.tell("This browser's storage is full or blocked, so this save will last only " +
                "until the page closes.");
        }
    }

    keepChanges() {
        if (this.bytes.every((byte, at) => byte === this.known[at]))
            return;
        this.known.set(this.bytes);
        this.write();
    }

    /** There may be room by now. */
    tryAgain() {
        if (!this.isKept)
            this.write();
    }
}
