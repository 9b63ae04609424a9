// A dispatch's grid: its workgroups, their warps and their threads, laid over the data.
"use strict";

const NO_ELEMENT = wasStopped ? "reaches no element before the stop" : "reaches no element";

// Draws one workgroup, and returns its size.
/**
 * @param {Drawing} drawing
 * @param {number[]} corner
 * @param {number[]} size
 * @param {(string | null)[]} elements
 */
function drawWorkgroup(drawing, [left, top], size, elements) {
  const warp = data.warp_size, isFlat = size[1] * size[2] === 1 || size[0] > 128;
  const cell = isFlat ? 6 : 8, gap = isFlat ? 3 : 0;
  const across = isFlat ? Math.min(elements.length,
                              warp * Math.max(Math.floor((WIDTH - 30) / (warp * cell + gap)), 1)) :
                          size[0];
  elements.forEach((element, i) => {
    const x = left + (i % across) * cell + Math.floor((i % across) / warp) * gap,
          y = top + Math.floor(i / across) * (cell + gap);
    const tip = `invocation ${i}, warp ${Math.floor(i / warp)}: ${element || NO_ELEMENT}`;
    if (element)
      drawing.box(x, y, cell - 1, cell - 1, Math.floor(i / warp) % 2 ? "other" : "active", tip);
    else
      drawing.box(x + 0.5, y + 0.5, cell - 2, cell - 2, "parted", tip);
  });
  return [
    across * cell + Math.ceil(across / warp) * gap,
    Math.ceil(elements.length / across) * (cell + gap)
  ];
}

// The lanes of one warp, each with its element.
/** @param {Drawing} drawing @param {number} top @param {(string | null)[]} elements */
function drawWarpOverData(drawing, top, elements) {
  const pitch = Math.min(60, (WIDTH - 90) / elements.length);
  elements.forEach((element, lane) => {
    const x = 12 + lane * pitch;
    drawing.box(x, top, pitch - 2, 18, element ? "active" : "parted");
    drawing.text(
        x + pitch / 2 - 1, top + 13, String(lane), element ? "small middle dark" : "small middle");
    drawing.text(0, 0, shorten(element || "none", 20), element ? "code" : "code faint")
        .setAttribute("transform", `translate(${x + pitch / 2 - 4} ${top + 28}) rotate(55)`);
  });
  return 40 + 5.6 * Math.min(Math.max(4, ...elements.map((element) => (element || "").length)), 20);
}

/** @param {Grid} grid */
function gridFigure(grid) {
  const drawing = new Drawing("The grid over its data");
  const threads = grid.size[0] * grid.size[1] * grid.size[2],
        groups = grid.counts[0] * grid.counts[1] * grid.counts[2];
  const warps = Math.ceil(threads / data.warp_size), kept = grid.elements.length / threads;
  /** @param {number[]} triple */
  const shape = (triple) => triple.slice(0,
                                      triple[2] > 1     ? 3 :
                                          triple[1] > 1 ? 2 :
                                                          1)
                                .map(count)
                                .join("×");
  const shown = upTo(kept).filter((i) => i < 47 || i === kept - 1);
  drawing.text(12, 22,
      `${shape(grid.counts)} workgroup${groups === 1 ? "" : "s"} of ${shape(grid.size)} threads: ` +
          `${many(groups * warps, "warp")} of ${many(data.warp_size, "lane")}, ${
              many(groups * threads, "invocation")}`,
      "bold");
  drawing.legend(10, 44,
      [["active", "threads of one warp"], ["other", "of the next"], ["parted", NO_ELEMENT]]);

  let x = 12, y = 72, rowHeight = 0, width = 0;
  for (const i of shown) {
    if (x > 12 && x + width > WIDTH) [x, y] = [12, y + rowHeight + 42];
    const elements = grid.elements.slice(i * threads, (i + 1) * threads),
          reached = elements.filter(Boolean);
    const number = i === kept - 1 ? groups - 1 : i;
    const id = [
      number % grid.counts[0], Math.floor(number / grid.counts[0]) % grid.counts[1],
      Math.floor(number / grid.counts[0] / grid.counts[1])
    ];
    drawing.text(x, y - 4,
        `workgroup ${groups > grid.counts[0] ? `(${id.join(", ")})` : count(number)}${
            i === kept - 1 && i ? ", the last" : ""}`);
    [width, rowHeight] = drawWorkgroup(drawing, [x, y], grid.size, elements);
    const range = reached.length ? `${reached[0]} … ${reached[reached.length - 1]}` : "no element";
    width = Math.max(width, 196);
    drawing.text(x, y + rowHeight + 11, shorten(range, width / 6.7), "code faint");
    x += width + 12;
  }
  y += rowHeight + 48;

  // The warp in which the data ends, if it ends within the last workgroup; else the very first.
  const last = grid.elements.slice(-threads), idle = last.filter((element) => !element).length;
  const idleAtFirst =
      kept > 1 ? grid.elements.slice(0, threads).filter((element) => !element).length : 0;
  const isRagged = !wasStopped && idle > idleAtFirst && (kept > 1 || idle < threads);
  const warp = isRagged ? Math.floor(last.findIndex((element) => !element) / data.warp_size) : 0;
  if (kept) {
    drawing.text(12, y,
        `Warp ${warp} of the ${isRagged ? "last" : "first"} workgroup, lane by lane`, "bold");
    y += drawWarpOverData(drawing, y + 10,
        (isRagged ? last : grid.elements.slice(0, threads))
            .slice(warp * data.warp_size, (warp + 1) * data.warp_size));
  }
  return figure("grid").show(drawing.finish(WIDTH, y + 10),
      "Each cell is a thread, with the first element of a buffer or an image that it reaches. ",
      isRagged &&
          `A dispatch is whole workgroups, so ${count(idle)} of the last one's ${
              count(threads)} threads find nothing to do: the ragged edge. `,
      shown.length < groups &&
          `The first ${count(shown.length - 1)} and the last of ${
              count(groups)} workgroups are drawn.`);
}
