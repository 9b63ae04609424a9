title: A copy whose reads are spread out by a stride, or shifted by an offset
about: >
  Memory moves in sectors of 32 bytes, and a warp's load costs every sector that a lane touches.
  With `stride` 1, 32 lanes share 4 sectors. Raise it: from 8 on, each lane has a sector to itself
  and uses an eighth of it. Then go back to 1 and set `offset` to 1, which makes the warp straddle
  5.

params:
  n: {default: 5003, min: 1, max: 67107840}
  stride: {default: 2, min: 0, max: 64}
  offset: {default: 0, min: 0, max: 1024}
  span: "pow(2, max(13, ceil(log2(n))))"

buffers:
  x: {type: u32, count: span}
  y: {type: u32, count: n}
  wrong: {type: u32, count: 1}

passes:
  - {name: fill, compute: ../../../shaders/experiments/stride-fill.comp, once: true,
     threads: "min(span / 16, 1048576)"}
  - {name: gather, compute: ../../../shaders/experiments/stride-gather.comp,
     groups: "ceil_div(n, 1024)"}
  - {name: check, compute: ../../../shaders/experiments/stride-check.comp, once: true,
     threads: "min(n, 1048576)", set: {first: offset, rise: stride, MASK: span - 1}}

expect:
  - {buffer: wrong, equals: 0}
  # A lane pays for `stride` eighths of a sector, up to a whole one. Where a warp starts or ends
  # inside a sector, it pays for one more.
  - {pass: gather, counter: global_load_sectors, at_least: "(n - 1) * min(stride, 8) / 8 + 1"}
  - {pass: gather, counter: global_load_sectors,
     at_most: "min(n, ceil_div(n * stride, 8) + ceil_div(n, warp_size))"}
  - {pass: gather, counter: global_store_sectors, equals: "ceil_div(n, min(warp_size, 8))"}
