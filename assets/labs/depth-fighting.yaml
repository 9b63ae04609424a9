title: Depth fighting, and two fixes for it
about: >
  Each orange sheet floats just above its blue one. Perspective depth is about 1 - near / distance,
  so with `near` very close the two depths round to almost the same number, and chance decides each
  pixel. The middle pair has the near plane moved out, and the right one a depth bias. Raise
  `close_near` or `gap` until the fighting stops, and see that moving `far` hardly helps.

size: [800, 450]

params:
  gap: {default: 0.002, min: 0, max: 0.2}
  close_near: {default: 0.0001, min: 0.00001, max: 0.02}
  light: [-0.36, 0.8, 0.48]

camera: {eye: [0, 8, 6], target: [0, 0, 0], fov: 30, near: 1, far: 100}
cameras:
  close: {eye: [0, 8, 6], target: [0, 0, 0], fov: 30, near: close_near, far: 100}

images:
  labels: {file: ../textures/depth-fighting-labels.png}

passes:
  - name: backdrop
    draw: [../../shaders/graphics/fullscreen.vert, ../../shaders/graphics/backdrop.frag]
    vertices: 3
    depth: {test: always, write: false}

  - name: under_fighting_and_biased
    draw: &shaders [../../shaders/graphics/mesh.vert, ../../shaders/graphics/matte.frag]
    camera: close
    set: &blue {tint: [0.1, 0.45, 0.7, 1]}
    objects:
      - {mesh: &under {shape: grid, detail: 17}, scale: [1.2, 1, 1.8],
         rotate: &askew [0, 5, 0], translate: [-2.7, 0, 0]}
      - {mesh: *under, scale: [1.2, 1, 1.8], rotate: *askew, translate: [2.7, 0, 0]}

  - name: under_cured
    draw: *shaders
    set: *blue
    objects: [{mesh: *under, scale: [1.2, 1, 1.8], rotate: *askew}]

  - name: fighting
    draw: *shaders
    camera: close
    set: &orange {tint: [1, 0.6, 0.2, 1]}
    objects:
      - {mesh: &over {shape: grid, detail: 24}, scale: [1.05, 1, 1.6],
         rotate: *askew, translate: [-2.7, gap, 0]}

  - name: cured
    draw: *shaders
    set: *orange
    objects: [{mesh: *over, scale: [1.05, 1, 1.6], rotate: *askew, translate: [0, gap, 0]}]

  - name: biased
    draw: *shaders
    camera: close
    set: *orange
    objects: [{mesh: *over, scale: [1.05, 1, 1.6], rotate: *askew, translate: [2.7, gap, 0]}]
    depth: {bias: [-16, -1]} # nearer by 16 steps of depth, and by its change across a pixel

  - name: labels
    draw: [../../shaders/graphics/fullscreen.vert, ../../shaders/graphics/labels.frag]
    vertices: 3
    depth: {test: always, write: false}
    blend: alpha

expect:
  # Square to the camera, an orange sheet would be a trapezium 217 pixels high and from 161 to 195
  # wide. Turning it a little keeps the area.
  - {pass: cured, counter: samples_passed, equals: 217 * (161 + 195) / 2,
     tolerance: {relative: 0.01}}
  - {pass: biased, counter: samples_passed, equals: 217 * (161 + 195) / 2,
     tolerance: {relative: 0.01}}
  # Here the depths differ by near * gap / distance^2 = 2e-9, and a float near 1 has steps of 6e-8.
  # Which pixels lose is up to the driver's rounding, but many must.
  - {pass: fighting, counter: samples_passed,
     at_most: {counter: samples_passed, pass: cured, times: 0.9}}
