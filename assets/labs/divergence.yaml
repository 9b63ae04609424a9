title: One, two and three nested branches, and the lanes that they leave idle
about: >
  Each branch sends half of a warp's lanes one way and half the other, and the warp runs both arms in
  turn. So inside one, two and three branches, 1/2, 1/4 and 1/8 of its lanes are at work. See it
  with `lockstep check divergence`. Then set `run_length` to 32: the same branches cost nothing once
  each warp agrees.

device: sim

params:
  steps: {default: 400, min: 1, max: 10000}
  run_length: {default: 1, min: 1, max: 64}

buffers:
  one: {type: u32, count: 256}
  two: {like: one}
  three: {like: one}

passes:
  - {name: one, compute: &shader ../../shaders/experiments/divergence.comp, threads: 256,
     set: {DEPTH: 1}, bind: {result: one}}
  - {name: two, compute: *shader, threads: 256, set: {DEPTH: 2}, bind: {result: two}}
  - {name: three, compute: *shader, threads: 256, set: {DEPTH: 3}, bind: {result: three}}

expect:
  # A warp holds as many paths as the depth allows and its width has room for. The few instructions
  # outside the arms raise the whole pass's figure a little, and more if the arms are short.
  - {pass: one, counter: lane_efficiency, tolerance: &close {relative: "max(0.02, 8.0 / steps)"},
     equals: "1.0 / min(2, ceil_div(warp_size, run_length))"}
  - {pass: two, counter: lane_efficiency, tolerance: *close,
     equals: "1.0 / min(4, ceil_div(warp_size, run_length))"}
  - {pass: three, counter: lane_efficiency, tolerance: *close,
     equals: "1.0 / min(8, ceil_div(warp_size, run_length))"}
  # Invocation 255 adds the number of its arm at each step.
  - {buffer: one, at: 255, equals: 255 / run_length % 2 * steps}
  - {buffer: two, at: 255, equals: 255 / run_length % 4 * steps}
  - {buffer: three, at: 255, equals: 255 / run_length % 8 * steps}
