title: Multisampling, magnified five times
about: >
  The same triangles are drawn into two tiny images. On the left a pixel is in or out by its centre
  alone, so edges are stairs and thin tips fall apart. On the right coverage is tested at four
  points of each pixel, and the four are averaged, though the fragment shader still runs once for
  each pixel of a triangle. Turn `spin` slowly to see the stairs crawl, and add `blades`.

size: [800, 450]

params:
  spin: {default: 0.0, min: 0, max: 30} # degrees
  blades: {default: 14, min: 2, max: 60}

images:
  one_sample: {size: [80, 90], filter: nearest}
  four_samples: {size: [80, 90], filter: nearest}
  labels: {file: ../textures/multisampling-labels.png}

passes:
  - name: plain
    draw: &pinwheel
      - ../../shaders/graphics/multisampling.vert
      - ../../shaders/graphics/varying-color.frag
    vertices: 3 * blades
    target: one_sample
    clear: &wall [0.04, 0.06, 0.12]

  - name: multisampled
    draw: *pinwheel
    vertices: 3 * blades
    target: four_samples
    clear: *wall
    samples: 4

  - name: magnify
    draw: [../../shaders/graphics/fullscreen.vert, ../../shaders/graphics/side-by-side.frag]
    vertices: 3
    bind: {left: one_sample, right: four_samples}

  - name: labels
    draw: [../../shaders/graphics/fullscreen.vert, ../../shaders/graphics/labels.frag]
    vertices: 3
    depth: {test: always, write: false}
    blend: alpha

expect:
  # The first blade's top edge is level, a quarter of the way down row 42. That covers the pixel's
  # centre, and three of Vulkan's four sample points, at 1/8, 3/8, 5/8 and 7/8 of the way down.
  - {image: one_sample, at: [68, 42], equals: [1, 0.7, 0.2, 1], tolerance: {absolute: 0.01}}
  - {image: four_samples, at: [68, 42], tolerance: {absolute: 0.01},
     equals: [(3 * 1 + 0.04) / 4, (3 * 0.7 + 0.06) / 4, (3 * 0.2 + 0.12) / 4, 1]}
  - {pass: multisampled, counter: samples_passed,
     equals: {counter: samples_passed, pass: plain, times: 4},
     tolerance: {relative: 0.05}}
