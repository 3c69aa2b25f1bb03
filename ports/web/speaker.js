/* Plays each frame's samples after the last one's, a little behind the picture. */
/* exported Speaker */
"use strict";

/** Seconds of sound in hand: at the start, and the most before some is left out. */
const SOUND_LEAD = 0.06, LONGEST_SOUND_LEAD = 0.2;

class Speaker {
    /** @param {number} rate samples a second */
    constructor(rate) {
        /** At the game's own rate, so that its pieces join without a seam. */
        this.context = new AudioContext({ sampleRate: rate });
        this.muted = false;
        /** When the next piece starts, counted in samples. */
        this.next = 0;
        /* Browsers keep a page silent until it is used. */
        for (const gesture of ["keydown", "pointerdown", "pointerup", "gamepadconnected"])
            addEventListener(gesture, () => this.context.resume());
    }

    /** @param {Int16Array} samples */
    play(samples) {
        const context = this.context, rate = context.sampleRate, now = context.currentTime * rate;
        if (this.muted || context.state !== "running" || this.next > now + LONGEST_SOUND_LEAD * rate)
            return;
        if (this.next <= now)
            this.next = Math.round(now + SOUND_LEAD * rate);
        const source = context.createBufferSource();
        const buffer = context.createBuffer(1, samples.length, rate);
        buffer.copyToChannel(Float32Array.from(samples, (sample) => sample / 32768), 0);
        source.buffer = buffer;
        source.connect(context.destination);
        source.start(this.next / rate);
        this.next += samples.length;
    }
}
