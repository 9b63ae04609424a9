// A pass's source with its costs in the margin, and the hazards that were found in it.
"use strict";

/** @param {Counters} counters @param {string} pattern whose * stands for load and for store */
const bothWays = (counters, pattern) =>
    counters[pattern.replace("*", "load")] + counters[pattern.replace("*", "store")];
/** @param {number} first @param {number} second */
const pair = (first, second) => (second ? `${first}/${second}` : "");

/** @type {[heading: string, cell: (counters: Counters) => string][]} */
const MARGIN = [
  ["instructions", (c) => String(c.warp_instructions || "")],
  ["lanes", (c) => (c.warp_instructions ? percent(c.lane_efficiency) : "")],
  ["diverged", (c) => String(c.divergent_branches || "")],
  [
    "sectors/ideal",
    (c) => pair(bothWays(c, "global_*_sectors"), bothWays(c, "global_*_sectors_ideal"))
  ],
  [
    "wavefronts/ideal",
    (c) => pair(bothWays(c, "shared_*_wavefronts"), bothWays(c, "shared_*_wavefronts_ideal"))
  ],
  ["texture sectors/requests", (c) => pair(c.texture_sectors, c.texture_requests)],
  ["spills", (c) => String(c.spill_requests || "")],
  ["barriers", (c) => String(c.barriers || "")],
  ["collided/atomics", (c) => pair(c.atomic_collisions, c.atomics)],
];

const unreached = new Set(data.run.unreached.map(({file, line}) => `${sourceOf(file)}:${line}`));

/** @param {Pass} pass @param {(place: Place) => void} onLine */
function sourceListing(pass, onLine) {
  const CONTEXT = 12;  // lines around those that ran
  const columns = MARGIN.filter(([, cell]) => cell(pass.counters));
  /** @param {Counters | undefined} counters */
  const margin = (counters) =>
      columns.map(([, cell]) => html("td", {class: "number"}, counters && cell(counters)));
  const body = html("table", {},
      html("tr", {},
          ...[...columns.map(([heading]) => heading), "line", ""].map(
              (heading) => html("th", {class: "number", scope: "col"}, heading))));
  /** @type {Map<string, HTMLElement>} */
  const rows = new Map();

  for (const file of [...new Set(pass.lines.map((line) => line.file))].sort(
           (a, b) => sourceOf(a) - sourceOf(b))) {
    const source = sourceOf(file);
    const costs = new Map(
        pass.lines.filter((line) => line.file === file).map((line) => [line.line, line.counters]));
    body.append(
        html("tr", {class: "file"}, html("th", {colspan: columns.length + 2}, fileName(source))));
    sourceLines[source].forEach((code, index) => {
      const line = index + 1;
      if (!upTo(2 * CONTEXT + 1).some((i) => costs.has(line + i - CONTEXT))) return;
      const isWorst =
          pass.worst_line && pass.worst_line.file === file && pass.worst_line.line === line;
      const hazard = [
        ...new Set(data.run.hazards.filter((each) => each.file === file && each.line === line)
                       .map((each) => each.kind))
      ].join(", ");
      const number = costs.has(line) ? button(String(line), () => onLine({source, line}), "link") :
                                       String(line);
      /** @type {[applies: unknown, style: string, remark: string][]} */
      const marks = [
        [hazard, "hazard", hazard], [isWorst, "worst", "worst line"],
        [unreached.has(`${source}:${line}`), "faint", "never ran"]
      ];
      const [, style, remark] = marks.find(([applies]) => applies) || [true, "", ""];
      const row = html("tr", {class: style, "data-line": line}, ...margin(costs.get(line)),
          html("td", {class: "number"}, number),
          html("td", {class: "code"}, code, remark && `   ◀ ${remark}`));
      rows.set(`${source}:${line}`, body.appendChild(row));
    });
  }
  body.append(html(
      "tr", {class: "total"}, ...margin(pass.counters), html("td", {}), html("td", {}, "in all")));

  const element = html("div", {class: "scrolls source", id: "source", tabindex: 0}, body);
  /** @param {Place} place */
  function mark(place) {
    for (const row of rows.values()) row.classList.remove("current");
    const row = rows.get(`${place.source}:${place.line}`);
    if (!row) return;
    row.classList.add("current");
    element.scrollTop = row.offsetTop - element.clientHeight / 2;
  }
  return {element, mark};
}

/** @param {HazardDetail} race */
function raceFigure(race) {
  const drawing = new Drawing(`Race on ${race.element}`);
  const middle = WIDTH / 2;
  race.sides.forEach((side, i) => {
    const left = i ? middle + 30 : 10;
    const centre = left + 240;
    drawing.box(left, 10, 480, 66, "rule");
    drawing.text(left + 10, 30, shorten(side.who, 56), "bold");
    drawing.text(left + 10, 48, placeName(side), "faint");
    drawing.text(left + 10, 66, shorten(codeAt(side), 68), "code");
    const near = middle + (i ? 60 : -60);
    if (side.writes)
      drawing.arrow(centre, 78, near, 132);
    else
      drawing.arrow(near, 132, centre, 78);
    drawing.text((centre + near) / 2 + (i ? 20 : -20), 122, side.writes ? "writes" : "reads",
        i ? "bold" : "bold end");
  });
  drawing.line(middle - 28, 44, middle + 28, 44, "ink dashed");
  drawing.text(middle, 34, "?", "bold middle");
  drawing.box(middle - 130, 134, 260, 30, "waste");
  drawing.text(middle, 153, shorten(race.element, 36), "code middle dark");
  return figure().show(drawing.finish(WIDTH, 176),
      "Two invocations reach one element, and nothing says which goes first.");
}

function findingsSection() {
  const hazards = data.run.hazards.map((hazard, i) => {
    const detail = recording.hazards[i];
    return html("div", {class: "card"},
        html("h4", {}, `${hazard.severity}: ${hazard.kind}, at `,
            placeLink({source: sourceOf(hazard.file), line: hazard.line}),
            `, ${many(hazard.count, "time")}${hazard.expected ? ", as the lab expects" : ""}`),
        html("p", {}, `${detail.what}.`), detail.sides.length > 0 && raceFigure(detail),
        html("p", {}, html("b", {}, "Why: "), `${detail.why}.`),
        html("p", {}, html("b", {}, "Likely cure: "), `${detail.cure}.`),
        hazard.made_up_data &&
            html("p", {class: "note"},
                "This rests on made-up data, and may not happen with yours: give that with --load NAME=FILE."),
        detail.repeat !== "" && html("p", {}, html("b", {}, "Repeat it with: "), detail.repeat));
  });
  const blanks = data.run.passes.map((pass) => pass.blank &&
          html("div", {class: "card"},
              html("h4", {}, `The draw “${pass.name}” left nothing to see (${pass.blank.stage})`),
              html("p", {}, `${pass.blank.message}.`),
              html("p", {}, html("b", {}, "Likely cure: "), `${pass.blank.hint}.`)));
  return [...blanks, ...hazards];
}

function uncheckedSection() {
  const names = data.run.made_up, zeros = data.run.zeros, lines = data.run.unreached;
  const rows = lines.map(({file, line}) => {
    const place = {source: sourceOf(file), line};
    return html(
        "tr", {}, html("td", {}, placeName(place)), html("td", {class: "code"}, codeAt(place)));
  });
  return [
    names &&
        html("p", {},
            `The data in ${names.join(", ")} is made up. Give your own with --load ${
                names[0]}=FILE.`),
    zeros &&
        html("p", {},
            `The data in ${zeros.join(", ")} started as zeros. Give your own with --load ${
                zeros[0]}=FILE.`),
    rows.length > 0 &&
        html("p", {}, `${many(rows.length, "line")} never ran, and so may hide hazards:`),
    rows.length > 0 &&
        html("div", {class: "scrolls source", id: "unreached", tabindex: 0},
            html("table", {}, ...rows))
  ];
}
