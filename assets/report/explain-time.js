// Time in the model: which stage each multiprocessor ran, and how one of them scheduled its warps.
"use strict";

/**
 * A frame's stages in order, each with its multiprocessors' shifts; a pass that was not recorded
 * has none.
 */
function stageRuns() {
  return data.run.passes.flatMap((pass, index) => {
    /** @type {Map<string, Shift[]>} */
    const runs = new Map();
    for (const shift of recording.shifts.filter((each) => each.pass === index))
      runs.set(`${shift.start} ${shift.stage}`,
          [...(runs.get(`${shift.start} ${shift.stage}`) || []), shift]);
    const kept = [...runs.values()].map((shifts) => ({
      pass,
      shifts,
      cycles: Math.max(...shifts.map((shift) => shift.end)) - shifts[0].start
    }));
    // The limit may fall within a stage, whose other multiprocessors would then seem idle.
    if ([...runs.values()].flat().length === recording.shifts_kept) kept.pop();
    const rest = (pass.counters.cycles || 0) - kept.reduce((sum, run) => sum + run.cycles, 0);
    return rest > 0 ? [...kept, {pass, shifts: [], cycles: rest}] : kept;
  });
}

function processorArrayFigure() {
  const LEFT = 62, TOP = 62, runs = stageRuns().filter((run) => run.cycles > 0);
  if (!runs.length || wasStopped) return null;
  const drawing = new Drawing("The processor array over time");
  const cores = Math.min(data.multiprocessors, 32), pitch = cores > 8 ? 13 : 28,
        bottom = TOP + cores * pitch;
  const scale = (WIDTH - LEFT - 12) / runs.reduce((sum, run) => sum + Math.sqrt(run.cycles), 0);
  const stages = [...new Set(recording.shifts.map((shift) => shift.stage))];
  drawing.legend(10, 20, stages.map((stage) => [stage, `${stage} (${stage[0].toUpperCase()})`]));
  for (const core of upTo(cores))
    drawing.text(LEFT - 8, TOP + (core + 0.5) * pitch + 3, `core ${core}`, "end");
  let x = LEFT;
  runs.forEach((run, i) => {
    const width = Math.sqrt(run.cycles) * scale;
    if (!i || run.pass !== runs[i - 1].pass) {
      const room = runs.filter((other) => other.pass === run.pass)
                       .reduce((sum, other) => sum + Math.sqrt(other.cycles) * scale, 0);
      drawing.line(x, TOP - 26, x, bottom + 4, "ink");
      if (room > 20) drawing.text(x + 4, TOP - 10, shorten(run.pass.name, Math.floor(room / 7)));
    }
    if (!run.shifts.length) drawing.box(x, TOP, width, cores * pitch - 2, "idle", "not recorded");
    for (const shift of run.shifts.filter((each) => each.core < cores)) {
      const length = (width * (shift.end - shift.start)) / run.cycles, y = TOP + shift.core * pitch;
      drawing.box(x, y, Math.max(length - 0.5, 0.5), pitch - 2, shift.stage,
          `${shift.stage}: ${many(shift.warps, "warp")} in ${
              many(shift.end - shift.start, "cycle")}`);
      if (length > 10)
        drawing.text(x + length / 2, y + pitch / 2 + 3,
            length > 150 ? `${shift.stage}, ${many(shift.warps, "warp")}` :
                           shift.stage[0].toUpperCase(),
            "middle dark");
    }
    if (width > 6.4 * count(run.cycles).length)
      drawing.text(x + width / 2, bottom + 14, count(run.cycles), "small middle faint");
    x += width;
  });
  drawing.text(LEFT - 8, bottom + 14, "cycles", "small end faint");
  const passages = runs.filter((run) => run.shifts.length).length,
        isPartial = passages < runs.length;
  const total = data.run.passes.reduce((sum, pass) => sum + (pass.counters.cycles || 0), 0);
  return figure("array").show(drawing.finish(WIDTH, bottom + 26),
      `Every kind of shader runs on the same cores: this frame passes through the array ${
          isPartial ? "at least " :
                      ""}${passages === 1 ? "once" : `${count(passages)} times`}, in `,
      html("b", {"data-counter": "cycles"}, count(total)),
      " cycles of the model. Widths grow with the square root of the cycles, " +
          "so that short stages show.",
      isPartial && " Grey is work that was not recorded; --pass NAME chooses a pass.",
      cores < data.multiprocessors &&
          ` These are the first ${cores} of ${data.multiprocessors} multiprocessors.`);
}

// Returns its bottom.
/**
 * @param {Drawing} drawing
 * @param {Schedule} schedule
 * @param {number} top
 * @param {number} span in cycles
 */
function drawSchedule(drawing, schedule, top, span) {
  const LEFT = 92, MOST_ROWS = 32;
  /** @param {number} cycle */
  const at = (cycle) => LEFT + (Math.min(cycle, span) / span) * (WIDTH - LEFT - 12);
  const turns = schedule.turns.filter((turn) => turn[3] < span),
        nameOf = (/** @type {Turn} */ turn) =>
            `${turn[1] === "compute" ? "warp" : turn[1]} ${turn[0]}`;
  const names = [...new Set(turns.map(nameOf))], pitch = names.length > 12 ? 7 : 13,
        rows = Math.min(names.length, MOST_ROWS);
  const known = schedule.turns[schedule.turns.length - 1][4];
  drawing
      .text(12, top,
          `${schedule.own ? "This run, with room for" : "With"} ${
              many(schedule.resident, "resident warp")}: ` +
              `${many(schedule.cycles, "cycle")}, ${
                  count(schedule.stall_cycles)} of them stalled (${
                  percent(schedule.stall_cycles / schedule.cycles)})`,
          "bold")
      .setAttribute("data-resident", String(schedule.resident));
  drawing.text(LEFT - 8, top + 22, "the core", "end");
  drawing.line(LEFT, top + 18, at(known), top + 18, "stall");
  if (known < span)
    drawing.text(at(known) + 6, top + 22,
        schedule.turns.length === recording.turns_kept ? "not recorded" : "done", "small faint");
  names.slice(0, rows).forEach((name, row) => {
    if (pitch > 10 || row % 4 === 0)
      drawing.text(LEFT - 8, top + 34 + (row + 0.5) * pitch + 3, name, "small end faint");
  });
  turns.forEach((turn, i) => {
    const [, stage, wait, start, end, ready] = turn, row = names.indexOf(nameOf(turn)),
                                      y = top + 34 + row * pitch;
    const width = Math.max(at(end) - at(start), 0.7), middle = y + pitch / 2 - 0.5;
    drawing.box(at(start), top + 11, width, 14, stage);
    if (row >= rows) return;
    const next = schedule.turns.slice(i + 1).find((later) => nameOf(later) === nameOf(turn));
    const resumes = next ? next[3] : Math.max(known, ready);
    if (wait !== "ended")
      drawing.line(at(end), middle, at(resumes), middle, wait === "barrier" ? "barrier" : "rule");
    if (wait === "memory") drawing.line(at(end), middle, at(ready), middle, "stall");
    drawing.box(at(start), y, width, pitch - 1, stage,
        `${nameOf(turn)} issues from cycle ${start} to ${end}`);
  });
  const bottom = top + 36 + rows * pitch;
  drawing.line(LEFT, bottom, at(span), bottom, "ink");
  const unit = 10 ** Math.floor(Math.log10(span / 2)),
        tick = Math.max(span / unit > 10 ? 2 * unit : unit, 1);
  for (let cycle = 0; cycle < span * 0.98; cycle += tick)
    drawing.text(at(cycle), bottom + 13, count(cycle), "small middle faint");
  drawing.text(LEFT - 16, bottom + 13, "cycle", "small end faint");
  if (names.length > rows)
    drawing.text(WIDTH - 12, top, `the first ${rows} of ${names.length} warps`, "small end faint");
  return bottom + 44;
}

/** @param {Schedule[]} schedules the run's own first */
function schedulerFigure(schedules) {
  const drawing = new Drawing("The warp scheduler");
  const slowest = schedules[schedules.length - 1].turns;
  const span = Math.max(Math.min(slowest[slowest.length - 1][4],
                            Math.max(1200, slowest[Math.min(11, slowest.length - 1)][4])),
      2);
  const stages = [...new Set(schedules[0].turns.map((turn) => turn[1]))];
  drawing.legend(10, 20, [
    ...stages.map((stage) => /** @type {[string, string]} */ (
                      [stage, stages.length > 1 ? `${stage} issues` : "issues"])),
    ["stall", "stalls for memory"], ["barrier", "waits at a barrier"],
    ["rule", "ready, waiting its turn"]
  ]);
  const bottom =
      schedules.reduceRight((top, schedule) => drawSchedule(drawing, schedule, top, span), 52);
  return figure("scheduler")
      .show(drawing.finish(WIDTH, bottom - 20),
          "A core issues one instruction a cycle. While one warp waits for memory " +
              "it runs another, so the more are resident, the fewer gaps in its row. ",
          `These are the first ${
              many(span,
                  "cycle")} of core 0; the totals are of the pass's first dispatch or draw. It is a teaching model, not a prediction.`);
}
