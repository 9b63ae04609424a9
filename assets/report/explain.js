// Puts the page together.
"use strict";

const passView = html("div", {id: "pass"});
const passChoice =
    choice("Pass", data.run.passes.map((pass) => `${pass.name} (${pass.kind})`), showPass);
/** @type {(place: Place) => void} */
let goToLine = () => {};

/** @param {number} index */
function showPass(index) {
  /** @template {{pass: number}} T @param {T[]} list */
  const own = (list) => list.filter((each) => each.pass === index);
  const pass = data.run.passes[index], steps = stepper(index), snapshots = own(recording.snapshots);
  const schedules = own(recording.schedules).filter((schedule) => schedule.turns.length);
  passChoice.select.selectedIndex = index;
  goToLine = steps.goToLine;
  passView.replaceChildren(!pass.lines.length ?
          html("p", {},
              data.run.quick && pass.kind === "draw" ? "--quick does not examine draws." :
                                                       "This pass ran nothing in the last frame.") :
          html("div", {},
              own(recording.warps).length ?
                  html("p", {class: "faint"},
                      "The costs are of the whole pass. If it has several dispatches or draws, the figures are of its first.") :
                  html("p", {class: "note"}, "Only its costs were kept. This gives the rest: ",
                      commandWith("--pass", pass.name, "-o", "pass.html")),
              ...vertexTables(index),
              ...own(recording.grids)
                  .flatMap((grid) => [html("h3", {}, "The grid over its data"), gridFigure(grid)]),
              ...steps.elements, ...(snapshots.length ? sharedMemoryView(snapshots) : []),
              ...(schedules.length ?
                      [html("h3", {}, "The warp scheduler"), schedulerFigure(schedules)] :
                      [])));
  steps.start();  // it scrolls, so it must be in the page first
}

// Shows a line among its costs, in a pass that ran it.
/** @param {Place} place */
function revealLine(place) {
  const shown = passChoice.select.selectedIndex;
  const index = [shown, ...upTo(data.run.passes.length)].find(
      (i) => data.run.passes[i].lines.some(
          (line) => isSamePlace({source: sourceOf(line.file), line: line.line}, place)));
  if (index !== undefined && index !== shown) showPass(index);
  goToLine(place);
  const source = document.getElementById("source");
  if (source) source.scrollIntoView({block: "center"});
  if (source) source.focus({preventScroll: true});
}

function buildPage() {
  /** @type {[string, Child[]][]} */
  const candidates = [
    ["What went wrong", findingsSection()],
    ["What was not checked", uncheckedSection()],
    [
      data.picture && data.picture.region[2] ? "Why is this pixel so?" : "The picture",
      data.picture ? pixelPicker(data.picture) : []
    ],
    ["The six stages", [data.stages && stagesFigure(data.stages)]],
    ["One array of processors", [processorArrayFigure()]],
    [
      "Inside a pass",
      data.run.passes.length ? [html("div", {class: "controls"}, passChoice.label), passView] : []
    ],
  ];
  const sections = candidates.filter(([, children]) => children.some(Boolean));
  const quick = data.run.quick;
  document.getElementsByTagName("main")[0].append(
      html("p", {},
          `The last frame of this run on Lockstep's simulator, in warps of ${data.warp_size}. `,
          quick &&
              "With --quick, it ran only the first and last workgroups of each dispatch, and no " +
                  `draw; the data and the pictures are from ${quick.data_device}. `,
          data.run.hazards.length ? `It found ${many(data.run.hazards.length, "hazard")}. ` :
                                    "It found no hazard in what it ran. ",
          wasStopped && html("b", {}, "A shader was stopped, so all below is of unfinished work.")),
      html("nav", {}, ...sections.map(([title], i) => html("a", {href: `#section-${i}`}, title))),
      ...sections.map(([title, children], i) => html(
                          "section", {id: `section-${i}`}, html("h2", {}, title), ...children)));
  if (data.run.passes.length) showPass(data.first_pass);
}

document.addEventListener("DOMContentLoaded", buildPage);
