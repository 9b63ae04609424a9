// A draw's six stages, and its vertices before and after each shader.
"use strict";

/** @param {Stages} stages */
function stagesFigure(stages) {
  const GUTTER = 104, SIDE = 236;
  const pass = data.run.passes[stages.pass];
  const drawing = new Drawing(`The six stages of ${pass.name}`);
  const scale = SIDE / Math.max(stages.width, stages.height);
  const width = stages.width * scale, height = stages.height * scale, pitch = height + 84;
  stages.panels.slice(0, 6).forEach((panel, i) => {
    const x = GUTTER + (i % 3) * (GUTTER + SIDE), y = 32 + Math.floor(i / 3) * pitch;
    drawing.text(x, y - 9, panel.title, "bold");
    if (panel.picture)
      drawing.add(
          "image", {href: panel.picture, x, y, width, height, style: "image-rendering: auto"});
    drawing.box(x, y, width, height, "rule dashed");
    drawing.paragraph(x, y + height + 16, panel.caption, 42, "faint");
    if (!panel.counter || !panel.inflow) return;
    const flow = pass.counters[panel.counter];
    drawing.arrow(x - GUTTER + 12, y + height / 2, x - 10, y + height / 2);
    drawing
        .text(x - GUTTER / 2, y + height / 2 - 9, flow === undefined ? "uncounted" : count(flow),
            "bold middle")
        .setAttribute("data-counter", panel.counter);
    drawing.paragraph(x - GUTTER / 2, y + height / 2 + 18, panel.inflow, 12, "faint middle");
  });
  return figure("stages").show(drawing.finish(WIDTH, 2 * pitch + 12),
      `The draw “${
          pass.name}” after each stage. The arrows count what flows between them: see where the work multiplies.`);
}

/** @param {number} pass */
function vertexTables(pass) {
  const counters = data.run.passes[pass].counters;
  return ["vertex", "geometry"].map((stage) => {
    const vertices =
        recording.vertices.filter((vertex) => vertex.pass === pass && vertex.stage === stage);
    if (!vertices.length) return null;
    const inputs = [...new Set(vertices.flatMap((vertex) => Object.keys(vertex.inputs)))],
          outputs = [...new Set(vertices.flatMap((vertex) => Object.keys(vertex.outputs)))];
    return html("div", {id: `${stage}-table`},
        html("h3", {},
            stage === "vertex" ? "Vertices, before and after the vertex shader" :
                                 "Vertices that the geometry shader emitted"),
        html("p", {},
            stage === "vertex" ?
                `The first ${vertices.length} of ${
                    count(
                        counters
                            .vertex_invocations)}. Dividing gl_Position by its w gives the place on the screen, from −1 to 1.` :
                `The first ${vertices.length}. Its inputs are the outputs in the table above.`),
        table(["", ...inputs.map((name) => `in ${name}`), ...outputs.map((name) => `out ${name}`)],
            vertices.map(
                (vertex) => [vertex.name, ...inputs.map((name) => vertex.inputs[name] || "unset"),
                    ...outputs.map((name) => vertex.outputs[name] || "unset")]),
            "vertices"));
  });
}
