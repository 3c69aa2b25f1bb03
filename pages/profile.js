// Draws profile.html from the JSON of `cartwright profile`, which docs/profiling.md describes.
"use strict";

/**
 * @typedef {{used: number, limit: number}} Use
 * @typedef {{name: string, engine: boolean, file?: string, line?: number}} Named
 * @typedef {{mean: number, worst: number, worst_tick: number}} Tally
 * @typedef {{name: string, cycles: number, extra: number, calls?: number}} Cause
 * @typedef {{tick: number, cycles: number, stages: Cause[], functions: Cause[]}} Heavy
 * @typedef {(Named & {bytes: number})[]} Largest
 * @typedef {object} Summary
 * @property {string} game
 * @property {string} machine
 * @property {string} [replay]
 * @property {number} ticks
 * @property {Tally & {count: number, late: number, limit: number}} frames
 * @property {Heavy[]} late_frames
 * @property {Heavy[]} heavy_frames
 * @property {(Tally & {name: string})[]} stages
 * @property {(Named & Tally & {own: number, calls: number, per_call: number})[]} functions
 * @property {Use & {banks: (Use & {bank: number, home: boolean})[], largest: Largest}} rom
 * @property {Use & {largest: Largest}} ram
 * @property {Use & {bound: number}} stack
 * @property {(Use & {name: string})[]} tiles
 * @property {Use} sprites
 * @property {Use & {frames_over: number}} sprites_per_line
 * @property {{what: string, address: number, first_tick: number, count: number, function?: Named}[]}
 *     illegal_accesses
 * @property {number[][]} timeline
 * @typedef {string | number | Node} Cell
 */

{
  const TICK = 0, LATE = 1, IN_PLAY = 2, SPRITES_A_LINE = 3, FIRST_STAGE = 4; // in a row of the timeline
  const COLOURS = ["#9aa0a6", "#8c6bb1", "#e07b39", "#c9a227", "#3f7fc4", "#d4586f", "#6fb7c9", "#7a8b3c",
    "#a5794f", "#e8c33a", "#4aa66c", "#2b7a78", "#b784c9", "#ef9fb2", "#66707c", "#b9b4a8",
    "#8fc9c740"];
  const MARGIN = 46, FOOT = 20, TALLEST = 2; // px, px and frames

  /** @param {string} id */
  const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
  /** @type {Summary} */
  const summary = JSON.parse(byId("data").textContent || "");
  const limit = summary.frames.limit, rows = summary.timeline;
  const canvas = /** @type {HTMLCanvasElement} */ (byId("timeline"));
  let first = 0, end = rows.length;

  /** @param {number} number */
  const spell = (number) => number.toLocaleString("en");
  /** @param {number} cycles */
  const share = (cycles) => `${Math.round(100 * cycles / limit)}%`;
  /** Without the last stage, spare time.
   * @param {number[]} row */
  const cyclesOf = (row) => row.slice(FIRST_STAGE, -1).reduce((sum, cycles) => sum + cycles, 0);
  /** @param {Named} named */
  const placeOf = (named) => (named.file || "") + (named.line ? `:${named.line}` : "");

  /** @type {(tag: string, ...children: (string | Node)[]) => HTMLElement} */
  const make = (tag, ...children) => {
    const element = document.createElement(tag);
    element.append(...children);
    return element;
  };

  /** @type {(stage: number, ...words: (string | Node)[]) => HTMLElement} */
  const keyed = (stage, ...words) => {
    const swatch = make("i");
    swatch.style.background = COLOURS[stage % COLOURS.length];
    return make("span", swatch, ...words);
  };

  /** @type {(used: number, most: number) => HTMLElement} */
  const bar = (used, most) => {
    const filled = make("div"), whole = make("div", filled);
    whole.className = "bar";
    filled.style.width = `${Math.min(100, 100 * used / Math.max(most, 1))}%`;
    if (used > most)
      filled.style.background = "var(--bad)";
    return whole;
  };

  /** @type {(id: string, heads: string[], lines: Cell[][]) => void} */
  const fill = (id, heads, lines) => {
    if (!lines.length)
      return;
    /** @type {(tag: string, cells: Cell[]) => HTMLElement} */
    const line = (tag, cells) => make("tr", ...cells.map((cell, column) => {
      const element = make(tag, typeof cell === "number" ? spell(cell) : cell);
      element.className = typeof lines[0][column] === "number" ? "number" : "";
      return element;
    }));
    byId(id).append(line("th", heads), ...lines.map((cells) => line("td", cells)));
    /** @type {HTMLElement} */ (byId(id).closest("section")).hidden = false;
  };

  // The timeline

  /** The heaviest row from one fraction of the shown part to another.
   * @type {(from: number, to: number) => number[]} */
  const heaviest = (from, to) => {
    const start = Math.min(end - 1, first + Math.floor(from * (end - first)));
    const part = rows.slice(start, Math.max(start + 1, first + Math.floor(to * (end - first))));
    /** @param {number[]} row */
    const weight = (row) => cyclesOf(row) + (row[IN_PLAY] && row[LATE] ? Infinity : 0);
    return part.reduce((best, row) => weight(row) > weight(best) ? row : best);
  };

  const drawTimeline = () => {
    const width = canvas.clientWidth - MARGIN, height = canvas.clientHeight - FOOT;
    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = canvas.clientHeight * devicePixelRatio;
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    const style = getComputedStyle(canvas);
    const scale = height / limit / Math.min(TALLEST, Math.max(1.1, 1.05 * summary.frames.worst / limit));
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.font = "12px system-ui, sans-serif";
    for (let x = 0; x < width && rows.length; x++) {
      const row = heaviest(x / width, (x + 1) / width);
      let top = height;
      row.slice(FIRST_STAGE).forEach((cycles, stage) => {
        pen.fillStyle = row[IN_PLAY] ? COLOURS[stage % COLOURS.length] : style.getPropertyValue("--rule");
        top -= cycles * scale;
        pen.fillRect(MARGIN + x, top, 1, cycles * scale);
      });
      pen.fillStyle = style.getPropertyValue("--bad");
      if (row[IN_PLAY] && row[LATE])
        pen.fillRect(MARGIN + x - 1, height + 1, 3, 5);
    }
    for (let part = 0.25; part * limit * scale < height - 8; part += 0.25) {
      const y = Math.round(height - part * limit * scale);
      pen.fillStyle = style.getPropertyValue(part === 1 ? "--bad" : "--dim");
      pen.fillText(share(part * limit), 2, y + 4);
      pen.globalAlpha = part === 1 ? 1 : 0.25;
      pen.fillRect(MARGIN - 4, y, width + 4, 1);
      pen.globalAlpha = 1;
    }
    pen.fillStyle = style.getPropertyValue("--dim");
    for (let x = 0; x < width - 70 && rows.length; x += 130)
      pen.fillText(`tick ${spell(heaviest(x / width, 0)[TICK])}`, MARGIN + x, height + FOOT - 2);
  };

  /** @param {number[]} row */
  const describeFrame = (row) => {
    const note = !row[IN_PLAY] ? ", loading" : row[LATE] ? ", late" : "", cycles = cyclesOf(row);
    const head = `Tick ${spell(row[TICK])}: ${spell(cycles)} cycles, ${share(cycles)}${note}`;
    byId("frame").textContent = "";
    byId("frame").append(
      make("span", make("b", head)), make("span", `${row[SPRITES_A_LINE]} sprites on a line`), make("br"),
      ...summary.stages.flatMap((stage, index) => row[FIRST_STAGE + index]
        ? [keyed(index, `${stage.name} ${spell(row[FIRST_STAGE + index])}`)] : []));
  };

  /** @type {(from: number, to: number) => void} */
  const zoom = (from, to) => {
    first = Math.max(0, Math.floor(from));
    end = Math.min(rows.length, Math.max(first + 20, Math.ceil(to)));
    drawTimeline();
  };

  /** @param {number} tick */
  const tickButton = (tick) => {
    const button = make("button", spell(tick));
    button.onclick = () => {
      const index = rows.findIndex((row) => row[TICK] >= tick);
      zoom(index - 40, index + 40);
      describeFrame(rows[index]);
      canvas.scrollIntoView({ block: "center" });
    };
    return button;
  };

  const followPointer = () => {
    /** @param {MouseEvent} event */
    const along = (event) =>
      Math.min(1, Math.max(0, (event.offsetX - MARGIN) / (canvas.clientWidth - MARGIN)));
    let pressed = 0;
    canvas.onpointermove = (event) =>
      describeFrame(heaviest(along(event), along(event) + 1 / canvas.clientWidth));
    canvas.onpointerdown = (event) => pressed = along(event);
    canvas.onpointerup = (event) => {
      const ends = [pressed, along(event)].map((part) => first + part * (end - first));
      if (Math.abs(pressed - along(event)) > 0.005)
        zoom(Math.min(...ends), Math.max(...ends));
    };
    canvas.ondblclick = () => zoom(0, rows.length);
  };

  // The tables

  /** @type {(value: string, words: string, bad: boolean) => HTMLElement} */
  const figure = (value, words, bad) => {
    const element = make("div", make("b", value), words);
    element.className = bad ? "bad" : "";
    return element;
  };

  /** @type {(causes: Cause[], most: number) => string} */
  const listCauses = (causes, most) => causes.filter((cause) => cause.extra > 0).slice(0, most)
    .map((cause) => `${cause.name}\u00a0+${spell(cause.extra)}`).join(", ");

  /** @type {(id: string, frames: Heavy[]) => void} */
  const fillFrames = (id, frames) =>
    fill(id, ["Tick", "Cycles", "Frame", "Stages, above their mean", "Functions, above their mean"],
      frames.map((frame) => [tickButton(frame.tick), frame.cycles, share(frame.cycles),
        listCauses(frame.stages, 2), listCauses(frame.functions, 3)]));

  /** @type {(id: string, engine: boolean) => void} */
  const fillFunctions = (id, engine) =>
    fill(id, ["Function", "Own", "With its calls", "Worst frame", "At tick", "Calls", "A call", "Where"],
      summary.functions.filter((each) => each.engine === engine).map((each) => [each.name, each.own,
        each.mean, each.worst, tickButton(each.worst_tick), each.calls, each.per_call, placeOf(each)]));

  /** @type {(name: string, use: Use) => Cell[]} */
  const room = (name, use) => [name, use.used, use.limit, bar(use.used, use.limit)];

  const frames = summary.frames, illegal = summary.illegal_accesses;
  document.title = byId("title").textContent = `${summary.game} on ${summary.machine}`;
  byId("run").textContent =
    `${summary.replay || "No buttons"}: ${spell(summary.ticks)} ticks. A frame is ${spell(limit)} cycles.`;
  byId("figures").append(
    figure(share(frames.mean), `mean frame, ${spell(frames.mean)} cycles`, false),
    figure(share(frames.worst), `worst frame, at tick ${spell(frames.worst_tick)}`, frames.late > 0),
    figure(spell(frames.late), `late, of ${spell(frames.count)} frames`, frames.late > 0),
    figure(spell(illegal.reduce((sum, each) => sum + each.count, 0)), "illegal video accesses",
      illegal.length > 0));
  fill("illegal", ["Function", "Did", "Times", "From tick", "Where"], illegal.map((each) => [
    each.function ? each.function.name : "", each.what, each.count, each.first_tick,
    each.function ? placeOf(each.function) : `$${each.address.toString(16).toUpperCase()}`]));
  fillFrames("late", summary.late_frames);
  fillFrames("heavy", summary.heavy_frames.slice(0, 5));
  const longest = Math.max(...summary.stages.map((stage) => stage.mean));
  fill("stages", ["Stage", "Mean", "", "Worst", "At tick"], summary.stages.flatMap((stage, index) =>
    stage.worst ? [[keyed(index, stage.name), stage.mean, bar(stage.mean, longest), stage.worst,
      tickButton(stage.worst_tick)]] : []));
  fill("room", ["", "Used", "Of", ""], [
    room("ROM bytes", summary.rom),
    ...summary.rom.banks.filter((bank) => bank.used).map((bank) =>
      room(`\u2003bank ${bank.bank}${bank.home ? ", always visible" : ""}`, bank)),
    room("RAM bytes", summary.ram),
    room(`stack bytes (C's bound is ${summary.stack.bound})`, summary.stack),
    ...summary.tiles.map((use) => room(use.name, use)),
    room("hardware sprites", summary.sprites),
    room(`sprites on a line (${spell(summary.sprites_per_line.frames_over)} frames over)`,
      summary.sprites_per_line)]);
  fillFunctions("game", false);
  fillFunctions("engine", true);
  for (const [id, list] of Object.entries({ rom: summary.rom.largest, ram: summary.ram.largest }))
    fill(id, ["Name", "Bytes", "Where"], list.map((each) => [each.name, each.bytes, placeOf(each)]));

  drawTimeline();
  addEventListener("resize", drawTimeline);
  const worst = rows.find((row) => row[IN_PLAY] && row[TICK] === frames.worst_tick);
  if (worst) {
    describeFrame(worst);
    followPointer();
  }
}
