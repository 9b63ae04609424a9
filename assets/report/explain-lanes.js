// One warp in lock-step: its lanes against its instructions, and a control that steps through them.
"use strict";

/** @typedef {Step & {first: number, last: number}} Row a run of steps on one line, with one mask */

/** @param {Step} step */
const stackOf = (step) => JSON.stringify(step.stack);

// That the warp ran after the last step that was kept.
/** @param {Warp} warp */
const instructionsCut = (warp) =>
    warp.steps.reduce((rest, step) => rest - step.instructions, warp.instructions);

/** @param {Warp} warp @param {Row} row */
const lacksValues = (warp, row) => row.last >= warp.steps_with_values;

/** @param {Warp} warp */
function rowsOf(warp) {
  /** @type {Row[]} */
  const rows = [];
  warp.steps.forEach((step, i) => {
    const row = rows[rows.length - 1];
    const sets = (/** @type {number} */ at) =>
        warp.assignments.filter((each) => each.step === at).map((each) => each.name);
    // A loop that is all on one line sets its variables again in each turn.
    const isRepeat = row &&
        sets(i).some((name) => upTo(i - row.first).some((k) => sets(row.first + k).includes(name)));
    if (!row || !isSamePlace(row, step) || row.lanes !== step.lanes ||
        stackOf(row) !== stackOf(step) || isRepeat) {
      rows.push({...step, first: i, last: i});
      return;
    }
    row.instructions += step.instructions;
    row.last = i;
  });
  return rows;
}

/** @param {Warp} warp @param {Row[]} rows @param {(row: number) => void} onRow */
function lanesDrawing(warp, rows, onRow) {
  const LEFT = 470, PITCH = 16;
  const drawing = new Drawing(`Warp ${warp.number} in lock-step`);
  const cell = Math.min(22, 384 / warp.size), right = LEFT + cell * warp.size,
        helpers = lanesOf(warp.helpers);
  drawing.text(12, 22,
      `Efficiency: ${count(warp.lane_instructions)} lane-instructions / ` +
          `(${warp.size} lanes × ${count(warp.instructions)} instructions) = ` +
          percent(warp.lane_instructions / (warp.size * warp.instructions)),
      "bold");
  drawing.legend(10, 44, [
    ["active", "active"], ["idle", "idle"], ["parted", "on the mask stack"],
    ...(helpers.length ?
            /** @type {[string, string][]} */ ([["hollow", "helper: outside the primitive"]]) :
            [])
  ]);
  for (const lane of upTo(warp.size))
    if (lane % Math.ceil(warp.size / 16) === 0)
      drawing.text(LEFT + (lane + 0.5) * cell, 66, String(lane), "small middle faint");
  drawing.text(right + 10, 66, "lanes × instructions", "small faint");
  let y = 72;
  const tops = rows.map((row, i) => {
    if (stackOf(row) !== (i ? stackOf(rows[i - 1]) : "[]"))
      for (const parted of row.stack) {
        drawing.text(LEFT - 8, y + 9,
            `wait to go on at ${parted.line ? `line ${parted.line}` : "the end"}`,
            "small end faint");
        for (const lane of lanesOf(parted.lanes))
          drawing.box(LEFT + lane * cell + 1, y + 2, cell - 3, 7, "parted");
        y += 12;
      }
    const active = lanesOf(row.lanes);
    drawing.text(36, y + 11, String(row.line), "code end faint");
    drawing.text(44, y + 11, shorten(codeAt(row), 62), "code");
    for (const lane of upTo(warp.size))
      if (!active.includes(lane))
        drawing.box(LEFT + lane * cell, y + 4, cell - 1, PITCH - 9, "idle");
      else if (helpers.includes(lane))
        drawing.box(LEFT + lane * cell + 0.5, y + 1.5, cell - 2, PITCH - 4, "hollow");
      else
        drawing.box(LEFT + lane * cell, y + 1, cell - 1, PITCH - 3, "active");
    drawing.text(
        right + 10, y + 11, `${String(active.length).padStart(2)} × ${row.instructions}`, "code");
    drawing.box(0, y, WIDTH, PITCH, "target", placeName(row))
        .addEventListener("click", () => onRow(i));
    y += PITCH;
    return y - PITCH;
  });
  if (instructionsCut(warp))
    drawing.text(
        44, (y += 16), `… and ${many(instructionsCut(warp), "more instruction")}`, "faint");
  return {
    svg: drawing.finish(WIDTH, y + 10),
    tops,
    cursor: drawing.box(1, 0, WIDTH - 2, PITCH, "cursor")
  };
}

// Each lane's state at one row, and what the row stored.
/** @param {Warp} warp @param {Row} row */
function laneTable(warp, row) {
  const active = lanesOf(row.lanes), present = upTo(warp.size).filter((lane) => warp.names[lane]);
  const state = present.map((lane) => {
    const parted = row.stack.find((entry) => lanesOf(entry.lanes).includes(lane));
    return active.includes(lane) ? "active" :
        !parted                  ? "ended" :
        parted.line              ? `waits for ${parted.line}` :
                                   "waits";
  });
  const stored =
      warp.assignments.filter((each) => each.step >= row.first && each.step <= row.last)
          .map((each) => [each.name,
                   ...present.map(
                       (lane) => (active.includes(lane) ?
                               each.values[each.values.length > 1 ? active.indexOf(lane) : 0] :
                               ""))]);
  return html("div", {}, table(["lane", ...present.map(String)], [["state", ...state], ...stored]),
      lacksValues(warp, row) &&
          html(
              "p", {class: "faint"}, "The values that this step stores did not all fit the page."));
}

/** @param {Warp} warp */
const warpName = (warp) => `${warp.stage} warp ${warp.number}, from ${warp.names[0]}`;

// The source, the lanes and the memory of one pass, which all follow one step.
/** @param {number} index */
function stepper(index) {
  const pass = data.run.passes[index],
        warps = recording.warps.filter((each) => each.pass === index && each.steps.length);
  const listing = sourceListing(pass, goToLine);
  const worst = pass.worst_line &&
      html("p", {class: "note"}, "The worst line is ",
          placeLink({source: sourceOf(pass.worst_line.file), line: pass.worst_line.line}),
          `: ${pass.worst_line.message}.`);
  if (!warps.length)
    return {
      elements: [html("h3", {}, "The source, and what each line cost"), worst, listing.element],
      goToLine: listing.mark,
      start() {}
    };

  const lanes = figure("lanes"), memory = figure("access"), values = html("div", {id: "values"}),
        requests = html("div", {class: "controls"});
  const slider = html("input", {type: "range", min: 0, id: "step", "aria-label": "Step"}),
        status = html("output", {id: "step-status"});
  const chooser = choice("Warp", warps.map(warpName), (chosen) => open(warps[chosen]));
  let warp = warps[0], rows = rowsOf(warp), at = 0, drawn = lanesDrawing(warp, rows, goTo),
      request = choice("", [], () => {});

  /** @param {number} number */
  function showRequest(number) {
    request.select.selectedIndex = number;
    if (number >= 0)
      memory.show(...accessDrawing(warp, warp.accesses[number]));
    else
      memory.show(...noAccessDrawing(
          `Step ${at + 1}, ${placeName(rows[at])}`, lacksValues(warp, rows[at])));
  }

  /** @param {number} row */
  function goTo(row) {
    at = Math.max(0, Math.min(row, rows.length - 1));
    slider.value = String(at);
    status.textContent = `Step ${at + 1} of ${rows.length}, ${placeName(rows[at])}: ${
                             lanesOf(rows[at].lanes).length} of ${warp.size} lanes run ` +
        `${many(rows[at].instructions, "instruction")}; the mask stack holds ${
            rows[at].stack.length}.` +
        (instructionsCut(warp) ?
                ` The trace is cut short: the warp runs ${
                    many(instructionsCut(warp), "instruction")} after step ${rows.length}.` :
                "");
    listing.mark(rows[at]);
    drawn.cursor.setAttribute("y", String(drawn.tops[at]));
    lanes.frame.scrollTop = drawn.tops[at] - lanes.frame.clientHeight / 2;
    values.replaceChildren(laneTable(warp, rows[at]));
    showRequest(warp.accesses.findIndex(
        (access) => access.step >= rows[at].first && access.step <= rows[at].last));
  }

  /** @param {Warp} chosen */
  function open(chosen) {
    rows = rowsOf((warp = chosen));
    drawn = lanesDrawing(warp, rows, goTo);
    chooser.select.selectedIndex = warps.indexOf(warp);
    slider.max = String(rows.length - 1);
    lanes.show(drawn.svg,
        "Time runs down. All lanes share each instruction, so where they part at " +
            "a branch some idle while the rest run. ",
        `${count(warp.alike)} of the ${
            many(warp.examined,
                `${warp.stage} warp`)} examined took just this path. Over the whole pass, lane efficiency is `,
        html("b", {"data-counter": "lane_efficiency"}, percent(pass.counters.lane_efficiency)),
        ".");
    request = choice("Request",
        warp.accesses.map(
            (access) =>
                `${placeName(warp.steps[access.step])}: ${access.verb} of ${access.element}`),
        goToRequest);
    const kept = warp.accesses.length,
          wastes = warp.accesses.map((access) => access.cost / access.ideal);
    requests.replaceChildren(...(kept ?
                                     [
                                       request.label,
                                       button("Go to the most wasteful",
                                           () => goToRequest(wastes.indexOf(Math.max(...wastes))))
                                     ] :
                                     []),
        !warp.requests ? `This warp reaches no buffer and no shared memory${
                             wasStopped ? " before it is stopped" : ""}.` :
            kept < warp.requests? `The trace is cut short: it has ${count(kept)} of this warp's ${
                                       many(warp.requests, "request")}.` :
                         "");
    memory.element.hidden = !kept;
    goTo(0);
  }

  /** @param {number} number */
  function goToRequest(number) {
    goTo(rows.findIndex((row) => row.last >= warp.accesses[number].step));
    showRequest(number);
  }

  // To the line's next visit, in another warp if this one makes none.
  /** @param {Place} place */
  function goToLine(place) {
    const visitor =
        [warp, ...warps].find((each) => each.steps.some((step) => isSamePlace(step, place)));
    if (visitor && visitor !== warp) open(visitor);
    const visits = visitor ? upTo(rows.length).filter((row) => isSamePlace(rows[row], place)) : [];
    goTo([...visits.filter((row) => row > at), ...visits, at][0]);
    if (visits.length) return;
    listing.mark(place);
    status.prepend(html("b", {},
        `No step that was kept is at ${placeName(place)}, so the figures stay where they were. `));
  }

  slider.addEventListener("input", () => goTo(Number(slider.value)));
  const controls =
      html("div", {class: "controls stepper"}, chooser.label, button("◀ Back", () => goTo(at - 1)),
          button("Forward ▶", () => goTo(at + 1)), slider, status);
  return {
    elements: [
      html("h3", {}, "Step a warp through the source"),
      html("p", {},
          "The margin has the whole pass's costs. A line's number takes the warp " +
              "there. The warps on offer are the first to take different paths."),
      worst,
      html("div", {}, controls, listing.element, values, html("h3", {}, "Lanes in lock-step"),
          lanes.element, html("h3", {}, "Each request to memory"), requests, memory.element)
    ],
    goToLine,
    start: () => open(warp),
  };
}
