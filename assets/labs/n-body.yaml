title: A galaxy moved by compute passes and drawn from the same buffer
about: >
  Every body pulls on every other. The kernel takes them in tiles through shared memory, so a
  workgroup fetches each position once rather than 128 times. The draw then reads the same buffer as
  its instances, and nothing returns to the host. Run it with `--frames 300` to see the arms wind up
  and clump. Lower `softening`, or raise `time_step` until the orbits fly apart.

size: [800, 450]
frames: 2

params:
  count: {default: 3000, min: 2, max: 30000}
  time_step: {default: 0.005, min: 0, max: 0.05}
  softening: {default: 0.06, min: 0.005, max: 0.3}

camera: {eye: [0, 2.7, 4.6], target: [0, 0, 0], up: [0.15, 1, 0], fov: 14}

buffers:
  bodies: {count: count, fields: {position: {random: [-1, 1]}}}

passes:
  - {name: start, compute: ../../shaders/graphics/n-body-start.comp, threads: count, once: true}
  - {name: pull, compute: ../../shaders/graphics/n-body-pull.comp, threads: count}
  - {name: move, compute: ../../shaders/graphics/n-body-move.comp, threads: count}

  - name: stars
    draw: [../../shaders/graphics/n-body.vert, ../../shaders/graphics/n-body.frag]
    vertices: 4
    topology: triangle_strip
    instances: count
    per_instance: {centre: {buffer: bodies, field: position}}
    depth: {test: always, write: false}
    blend: add
    clear: [0.015, 0.02, 0.05]

expect:
  # From 10 above, the disc pulls body 0 with 1 / 10^2, less 0.5% for its width. Each of the two
  # frames adds that times the step to its speed. One tile too few would be 2% or more.
  - {buffer: bodies, field: velocity, at: 0, equals: [0, -2 * time_step * 0.00995, 1, 0],
     tolerance: {absolute: 0.01 * 2 * time_step * 0.01}}
  # Meanwhile it coasts along z at the speed 1.
  - {buffer: bodies, field: position, at: 0, equals: [0, 10, 2 * time_step, 0],
     tolerance: {absolute: 0.0001}}
  # The bodies crowd at the origin, where their light adds up to a bright core.
  - {image: screen, at: [400, 225], at_least: [0.9, 0.7, 0.3, 1]}
