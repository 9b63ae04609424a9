// The picture, and the history of whichever pixel is chosen in it.
"use strict";

/** @param {Real[]} color */
function swatch(color) {
  const [red, green, blue] =
      color.map((channel) => Math.round(255 * Math.min(Math.max(Number(channel) || 0, 0), 1)));
  return html("span", {},
      html("span", {class: "swatch", style: `background: rgb(${red}, ${green}, ${blue})`}),
      html("code", {}, brief(`(${color.join(", ")})`)));
}

/** @param {string} label @param {Values} values */
function valueList(label, values) {
  const text = Object.entries(values).map(([name, value]) => `${name} = ${value}`).join(";  ");
  return text && html("p", {}, html("b", {}, `${label} `), html("code", {}, text));
}

/** @param {Fragment} fragment @param {number} index */
function fragmentCard(fragment, index) {
  const nan = fragment.nan;
  return html("div", {class: "card"},
      html("h4", {},
          `${index + 1}. ${fragment.primitive}, in “${fragment.pass}”${
              fragment.front ? "" : ", seen from the back"}`),
      html("p", {}, html("b", {}, "Barycentrics "),
          html("code", {}, brief(fragment.barycentrics.join(", "))),
          ", the weights of its vertices here. ", html("b", {}, "Depth "),
          html("code", {}, brief(String(fragment.depth)))),
      valueList("Inputs", fragment.inputs),
      fragment.lines.length > 0 &&
          table(["line", "source", "values"],
              fragment.lines.map((line) => [placeLink(line), shorten(codeAt(line), 72), line.text]),
              "wraps"),
      fragment.lines_omitted > 0 &&
          html("p", {class: "faint"},
              `${many(fragment.lines_omitted, "later line")} did not fit the page.`),
      valueList("Outputs", fragment.outputs),
      nan &&
          html("p", {class: "note"}, html("b", {}, "NaN: "), `${nan.message} `,
              nan.line !== undefined && placeLink(/** @type {Place} */ (nan))),
      html("p", {}, html("b", {}, "Output merge: "), `${fragment.merge}.`),
      fragment.written &&
          html("p", {}, swatch(fragment.before), " becomes ", swatch(fragment.after)));
}

// The pixels outside the region that have a history.
/** @param {Picture} picture */
function latticeOf({width, height, spacing, region}) {
  const along = (/** @type {number} */ side) =>
      upTo(spacing ? side : 0).filter((at) => at % spacing === spacing >> 1);
  return along(height)
      .flatMap((y) => along(width).map((x) => [x, y]))
      .filter((pixel) => !isWithin(region, pixel));
}

/** @param {number[]} box @param {number[]} pixel */
const isWithin = ([left, top, width, height], [x, y]) =>
    x >= left && y >= top && x < left + width && y < top + height;

/** @param {Picture} picture @param {number[]} pixel */
function nearestKept(picture, [x, y]) {
  const [left, top, width, height] = picture.region;
  const distance = (/** @type {number[]} */ kept) => Math.hypot(kept[0] - x, kept[1] - y);
  return latticeOf(picture).reduce(
      (best, kept) => (distance(kept) < distance(best) ? kept : best), [
        Math.max(left, Math.min(x, left + width - 1)), Math.max(top, Math.min(y, top + height - 1))
      ]);
}

/** @param {Picture} picture @param {(x: number, y: number) => void} onPixel */
function pictureDrawing(picture, onPixel) {
  const ZOOM_SIDE = 320, [left, top, width, height] = picture.region;
  const drawing = new Drawing("The picture");
  const scale = Math.min(680 / picture.width, 520 / picture.height);
  const views = [{x: 0, scale, part: [0, 0, picture.width, picture.height], url: picture.url}];
  if (picture.region_url)
    views.push({
      x: picture.width * scale + 20,
      scale: ZOOM_SIDE / Math.max(width, height),
      part: picture.region,
      url: picture.region_url
    });
  /** @param {number[]} box @param {number} least side, so that it shows @param {string} kind */
  const outline = (box, least, kind) => views.flatMap(({x, scale: by, part}) => {
    const grow = Math.max(least - box[2] * by, 0) / 2;
    return isWithin(part, box) ?
        ["shadow", kind].map(
            (layer) => drawing.box(x + (box[0] - part[0]) * by - grow,
                (box[1] - part[1]) * by - grow, box[2] * by + 2 * grow, box[3] * by + 2 * grow,
                `marker ${least < 7 ? "thin " : ""}${layer}`)) :
        [];
  });
  for (const {x, scale: by, part, url} of views) {
    const size = {x, width: part[2] * by, height: part[3] * by};
    drawing.add("image", {...size, href: url, preserveAspectRatio: "none"});
    if (!width) continue;
    const target = drawing.add("rect", {...size, class: "target"});
    target.addEventListener("click", (event) => {
      const box = target.getBoundingClientRect();
      /** @param {number} share @param {number} side */
      const along = (share, side) => Math.max(0, Math.min(Math.floor(share * side), side - 1));
      onPixel(part[0] + along((event.clientX - box.left) / box.width, part[2]),
          part[1] + along((event.clientY - box.top) / box.height, part[3]));
    });
  }
  if (views.length > 1) {
    outline(picture.region, 0, "kept");
    for (const pixel of latticeOf(picture)) outline([...pixel, 1, 1], 3, "kept");
    drawing.text(views[1].x, height * views[1].scale + 18,
        `x ${left} to ${left + width - 1}, y ${top} to ${top + height - 1}`, "faint");
  }
  const last = views[views.length - 1];
  const svg = drawing.finish(
      Math.max(last.x + last.part[2] * last.scale, views.length > 1 ? last.x + 200 : 0),
      Math.max(picture.height * scale, views.length > 1 ? ZOOM_SIDE + 28 : 0));
  return {svg, outline};
}

// Of a pixel that was kept.
/** @param {number} x @param {number} y @returns {[status: string, history: Child[]]} */
function historyOf(x, y) {
  const fragments = recording.fragments.filter((fragment) => fragment.x === x && fragment.y === y);
  const gap = recording.gaps.find((each) => each.x === x && each.y === y);
  const total = fragments.length + (gap ? gap.omitted : 0);
  const isCut = gap || fragments.some((fragment) => fragment.lines_omitted > 0);
  return [
    `Pixel (${x}, ${y}) was covered by ${total ? many(total, "primitive") : "nothing"}` +
        (wasStopped ? " before a shader was stopped." : " in this frame."),
    [
      ...fragments.map(fragmentCard),
      isCut &&
          html("p", {class: "note"}, gap && `The last ${count(gap.omitted)} did not fit the page. `,
              `This gives the pixel room of its own, for ${
                  count(recording.fragments_kept)} primitives: `,
              commandWith("--pixel", `${x},${y}`))
    ]
  ];
}

/** @param {Picture} picture */
function pixelPicker(picture) {
  const [left, top, width, height] = picture.region;
  const {svg, outline} = pictureDrawing(picture, choose);
  const frame = figure("picture");
  const likeness = [
    picture.is_reduced && " The whole picture is reduced here, by averaging its pixels.",
    picture.is_clamped && " Its values are shown clamped to 0 to 1."
  ];
  if (!width) return [frame.show(svg, "What the lab leaves in its picture.", ...likeness)];
  const inputs = [picture.width, picture.height].map(
      (side, i) => html("input", {type: "number", min: 0, max: side - 1, id: `pixel-${"xy"[i]}`}));
  const status = html("output", {id: "pixel-status"});
  const history = html("div", {id: "history"});
  /** @type {Element[]} */
  let marks = [];

  /** @param {number} x @param {number} y @returns {[status: string, history: Child[]]} */
  function answerFor(x, y) {
    const [keptX, keptY] = nearestKept(picture, [x, y]);
    if (keptX === x && keptY === y) return historyOf(x, y);
    return [
      `The history of pixel (${x}, ${y}) was not kept.`,
      [
        html("p", {class: "note"}, "This tells it: ", commandWith("--pixel", `${x},${y}`)),
        button(`Go to the nearest that was kept, (${keptX}, ${keptY})`, () => choose(keptX, keptY))
      ]
    ];
  }

  /** @param {number} x @param {number} y */
  function show(x, y) {
    const exists = Number.isInteger(x) && Number.isInteger(y) &&
        isWithin([0, 0, picture.width, picture.height], [x, y]);
    const [words, children] = exists ? answerFor(x, y) : [
      `A pixel's place is two integers, from (0, 0) to (${picture.width - 1}, ${
          picture.height - 1}).`,
      []
    ];
    for (const mark of marks) mark.remove();
    marks = exists ? outline([x, y, 1, 1], 9, "chosen") : [];
    status.textContent = words;
    history.replaceChildren(html("div", {}, ...children));
  }

  /** @param {number} x @param {number} y */
  function choose(x, y) {
    [inputs[0].value, inputs[1].value] = [String(x), String(y)];
    show(x, y);
  }

  for (const input of inputs)
    input.addEventListener("change", () => show(inputs[0].valueAsNumber, inputs[1].valueAsNumber));
  const first = data.run.pixel || {x: left + (width >> 1), y: top + (height >> 1)};
  choose(first.x, first.y);
  return [
    frame.show(svg,
        "Click a pixel, or type its place, to see each primitive that covered it and what its " +
            "fragment shader did. Clears, kernels, and primitives that were clipped away or culled are not listed. ",
        picture.spacing > 0 &&
            `Histories were kept for the marked pixels and the ${width}×${height} region from (${
                left}, ${top}), ` +
                "which is enlarged. Any other pixel gives the command that tells its own.",
        ...likeness),
    html("div", {class: "controls"}, html("label", {}, "x ", inputs[0]),
        html("label", {}, "y ", inputs[1]), status),
    history,
  ];
}
