title: Launching for the worst case
about: >
  One kernel lists the elements that need work, and the next works on the list for several rounds.
  The host does not know the list's length, so it launches enough for all `n`. Raise `one_in`: the
  list shrinks and the launch does not. `indirect/sized` fixes that.

params:
  n: {default: 3001, min: 2, max: 100000000}
  one_in: {default: 7, min: 2, max: n}
  rounds: {default: 3, min: 1, max: 32}
  wanted: n / one_in

buffers:
  x: {type: u32, count: n, series: [1, 1]}
  y: {type: u32, count: n}
  list: {type: u32, count: n}
  count: {type: u32, count: 1}

passes:
  - {name: reset, compute: ../../../shaders/experiments/indirect-reset.comp, threads: 1}
  - {name: select, compute: ../../../shaders/experiments/indirect-select.comp, threads: n}
  - repeat: rounds
    index: turn
    passes:
      - {name: work, compute: ../../../shaders/experiments/indirect-work.comp,
         threads: n}

expect:
  - {buffer: count, equals: wanted}
  - {buffer: y, at: 0, equals: 0}
  - {buffer: y, at: one_in - 1, equals: one_in * rounds}
  - {buffer: y, at: wanted * one_in - 1, equals: wanted * one_in * rounds}
  - {pass: work, counter: compute_invocations, equals: "rounds * ceil_div(n, 256) * 256"}
