/* The picture, at the largest whole number of the display's own pixels that fits. */
/* exported Display */
"use strict";

class Display {
    /**
     * @param {HTMLCanvasElement} canvas
     * @param {HTMLElement} room what it may fill
     * @param {ImageData} picture a view of the game's memory
     */
    constructor(canvas, room, picture) {
        this.canvas = canvas;
        this.room = room;
        this.picture = picture;
        canvas.width = picture.width;
        canvas.height = picture.height;
        this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
        new ResizeObserver(() => this.fit()).observe(room);
        this.followDensity();
    }

    /** It changes with the zoom, and from one monitor to another. */
    followDensity() {
        this.fit();
        matchMedia(`(resolution: ${devicePixelRatio}dppx)`)
            .addEventListener("change", () => this.followDensity(), { once: true });
    }

    fit() {
        const { width, height } = this.picture, room = this.room.getBoundingClientRect();
        const most = Math.min(room.width / width, room.height / height) * devicePixelRatio;
        const scale = (Math.floor(most + 0.001) || most) / devicePixelRatio;
        /** @type {(start: number, spare: number) => number} */
        const margin = (start, spare) =>
            Math.round((start + spare / 2) * devicePixelRatio) / devicePixelRatio - start;
        Object.assign(this.canvas.style, {
            width: `${width * scale}px`,
            height: `${height * scale}px`,
            left: `${margin(room.left, room.width - width * scale)}px`,
            top: `${margin(room.top, room.height - height * scale)}px`,
        });
        document.body.style.setProperty("--picture-width", `${width * scale}px`);
    }

    show() {
        this.context.putImageData(this.picture, 0, 0);
    }
}
