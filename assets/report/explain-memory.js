// One request as lanes onto sectors or banks, and shared memory at each barrier.
"use strict";

const SECTOR = 32, BANKS = 32, LANES_TOP = 40, MEMORY_TOP = 140;

/** @param {Access} access @returns {number[]} */
function bytesOf(access) {
  return access.addresses.flatMap((address) => upTo(access.bytes).map((byte) => address + byte));
}

/** @param {Drawing} drawing @param {Access} access @returns {[places: number[], bottom: number]} */
function drawSectors(drawing, access) {
  const used = new Set(bytesOf(access));
  const step =
      [4, 2].find((size) => [access.bytes, ...access.addresses].every((n) => n % size === 0)) ?? 1;
  const sectors =
      [...new Set([...used].map((address) => Math.floor(address / SECTOR)))].sort((a, b) => a - b);
  const pitch = Math.min(200, (WIDTH - 24) / sectors.length),
        width = pitch - Math.min(7, pitch / 5), cell = width * step / SECTOR;
  /** @param {number} address */
  const place = (address) => 12 + sectors.indexOf(Math.floor(address / SECTOR)) * pitch +
      ((address % SECTOR) / SECTOR) * width;
  sectors.forEach((sector, i) => {
    const x = 12 + i * pitch;
    drawing.box(x, MEMORY_TOP, width, 24, "idle");
    for (let address = sector * SECTOR; address < (sector + 1) * SECTOR; address += step)
      if (used.has(address))
        drawing.box(place(address), MEMORY_TOP, cell - Math.min(0.5, cell / 3), 24, "active");
    drawing.box(x, MEMORY_TOP, width, 24, "ink",
        `bytes ${sector * SECTOR} to ${sector * SECTOR + SECTOR - 1}`);
    if (i % Math.ceil(56 / pitch) === 0)
      drawing.text(x, MEMORY_TOP + 38, String(sector * SECTOR), "small faint");
  });
  drawing.legend(10, MEMORY_TOP + 62, [
    ["ink", "a sector of 32 bytes, above its address"], ["active", "bytes wanted"],
    ["idle", "moved for nothing"]
  ]);
  return [access.addresses.map((address) => place(address) + cell / 2), MEMORY_TOP + 74];
}

/** @param {Drawing} drawing @param {Access} access @returns {[places: number[], bottom: number]} */
function drawBanks(drawing, access) {
  const pitch = (WIDTH - 24) / BANKS;
  const words =
      [...new Set(bytesOf(access).map((address) => Math.floor(address / 4)))].sort((a, b) => a - b);
  const banks = upTo(BANKS).map((bank) => words.filter((word) => word % BANKS === bank));
  const deepest = Math.max(...banks.map((bank) => bank.length));
  banks.forEach((wanted, bank) => {
    const x = 12 + bank * pitch;
    drawing.box(x, MEMORY_TOP, pitch - 2, 18 + 13 * deepest, "rule");
    drawing.text(x + pitch / 2 - 1, MEMORY_TOP + 12, String(bank), "small middle faint");
    wanted.forEach((word, i) => {
      drawing.box(
          x + 1, MEMORY_TOP + 17 + 13 * i, pitch - 4, 12, i < access.ideal ? "active" : "waste");
      drawing.text(x + pitch / 2 - 1, MEMORY_TOP + 27 + 13 * i, String(word), "small middle dark");
    });
  });
  const bottom = MEMORY_TOP + 42 + 13 * deepest;
  drawing.legend(10, bottom, [
    ["active", "a word, in the column of its bank"],
    ["waste", "lower down: one that waits its turn"]
  ]);
  return [
    access.addresses.map((address) => 11 + (Math.floor(address / 4) % BANKS + 0.5) * pitch),
    bottom + 12
  ];
}

/** @param {Warp} warp @param {Access} access @returns {[svg: SVGElement, caption: string]} */
function accessDrawing(warp, access) {
  const drawing = new Drawing(`Lanes onto ${access.shared ? "banks" : "sectors"}`);
  const [places, bottom] = (access.shared ? drawBanks : drawSectors)(drawing, access);
  const lanes = lanesOf(access.lanes), pitch = Math.min(60, (WIDTH - 24) / warp.size),
        unit = access.shared ? "wavefront" : "sector";
  drawing.text(12, 24,
      shorten(`${placeName(warp.steps[access.step])}, ${access.verb} of ${access.element} …: ${
                  many(access.cost, unit)}, ideally ${access.ideal}`,
          120),
      "bold");
  for (const lane of upTo(warp.size)) {
    const x = 12 + lane * pitch, index = lanes.indexOf(lane);
    drawing.box(x, LANES_TOP, pitch - 2, 18, index < 0 ? "idle" : "active", warp.names[lane] || "");
    drawing.text(x + pitch / 2 - 1, LANES_TOP + 13, String(lane),
        index < 0 ? "small middle faint" : "small middle dark");
    if (index >= 0)
      drawing.line(x + pitch / 2 - 1, LANES_TOP + 18, places[index], MEMORY_TOP, "wire");
  }
  const rule = access.shared ?
      "Shared memory has 32 banks, and each serves one word at a time; lanes " +
          "that want the same word share it." :
      "Memory moves in whole sectors, however little of one a warp wants.";
  return [
    drawing.finish(WIDTH, bottom),
    `${rule} ${
        access.cost > access.ideal ?
            `These lanes cost ${
                Number(
                    (access.cost / access.ideal).toPrecision(3))} times what their bytes could.` :
            "This request costs no more than it must."}`
  ];
}

/** @param {string} step @param {boolean} isUnknown @returns {[svg: SVGElement, caption: string]} */
function noAccessDrawing(step, isUnknown) {
  const drawing = new Drawing("No request");
  drawing.text(12, 24,
      `${step}: ${
          isUnknown ? "its requests, if any, did not fit the page" :
                      "no request to a buffer or to shared memory"}`,
      "bold faint");
  return [
    drawing.finish(WIDTH, 40),
    "This figure follows the step. Choose a request to see its lanes laid onto memory."
  ];
}

/** @param {Snapshot} snapshot @param {Snapshot | undefined} before */
function snapshotDrawing(snapshot, before) {
  const drawing = new Drawing(`${snapshot.variable} at barrier ${snapshot.barrier}`);
  const across = snapshot.columns > 1 && snapshot.columns <= 66 ? snapshot.columns : 16;
  const longest = Math.max(3, ...snapshot.values.map((value) => brief(value || "").length)),
        pitch = Math.max(6.2 * longest + 6, across > 16 ? 0 : 56);
  drawing.text(12, 22,
      `${snapshot.variable}, as barrier ${snapshot.barrier} opens at ${placeName(snapshot)}`,
      "bold");
  drawing.legend(10, 44, [
    ["active", "changed since the barrier before"], ["ink", "as it was"], ["idle", "never stored"]
  ]);
  snapshot.values.forEach((value, i) => {
    const x = 52 + (i % across) * pitch, y = 58 + Math.floor(i / across) * 17;
    const hasChanged = value !== null && (!before || before.values[i] !== value);
    if (i % across === 0)
      drawing.text(
          46, y + 12, `[${across === snapshot.columns ? i / across : i}]`, "small end faint");
    drawing.box(x, y, pitch - 2, 15,
        value === null ? "idle" :
            hasChanged ? "active" :
                         "rule",
        value || "");
    drawing.text(x + pitch / 2 - 1, y + 11, value === null ? "?" : brief(value),
        hasChanged ? "small middle dark" : "small middle faint");
  });
  return drawing.finish(
      Math.max(60 + across * pitch, 620), 68 + Math.ceil(snapshot.values.length / across) * 17);
}

/** @param {Snapshot[]} snapshots */
function sharedMemoryView(snapshots) {
  const frame = figure("shared"), last = snapshots[snapshots.length - 1].barrier;
  const shown = snapshots.filter((each) => each.barrier === last).length;
  /** @param {number} index */
  function show(index) {
    const snapshot = snapshots[index];
    const before = snapshots.find(
        (other) => other.barrier === snapshot.barrier - 1 && other.variable === snapshot.variable);
    frame.show(snapshotDrawing(snapshot, before),
        "What one thread stores before a barrier, all may read after it. This is " +
            "the first workgroup to run, at ",
        placeLink(snapshot), ".",
        snapshot.barriers > last &&
            ` The page has the first ${last} of its ${count(snapshot.barriers)} barriers.`,
        snapshot.variables > shown &&
            ` It has ${shown} of the ${snapshot.variables} shared variables.`,
        snapshot.total > snapshot.values.length &&
            ` These are the first ${count(snapshot.values.length)} of ${
                count(snapshot.total)} scalars.`);
  }
  show(0);
  const {label} = choice("Barrier",
      snapshots.map((each) => `${each.barrier}: ${each.variable}, at ${placeName(each)}`), show);
  return [
    html("h3", {}, "Shared memory at each barrier"), html("div", {class: "controls"}, label),
    frame.element
  ];
}
