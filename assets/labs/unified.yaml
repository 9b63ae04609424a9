title: "The unified processor array: four stages on the same cores"
about: >
  A compute shader paints a texture, and vertex, geometry and fragment shaders draw a torus with it.
  Every invocation adds 1 to a tally with an atomic, and the chart shows the tally. NVIDIA's driver
  tells a shader which multiprocessor it is on; there each gets a column, and a column with four bars
  is one core that ran all four stages. Other devices show each stage's total. Change `detail` and
  `zoom` to shift the load between the stages.

size: [800, 450]

params:
  detail: {default: 160, min: 8, max: 512}
  zoom: {default: 1.05, min: 0.2, max: 1.2}

camera: {eye: [0, 0, 10], target: [0, 0, 0], ortho: 4.5} # 100 pixels a unit

buffers:
  tally: {type: u32, shape: [4, 256]}
  totals: {type: u32, count: 4}
  busiest: {type: u32, count: 4}
  units: {type: u32, count: 2}

images:
  stripes: {size: [256, 256]}
  digits: {file: ../textures/digits.png}
  labels_by_unit: {file: ../textures/unified-by-unit-labels.png}
  labels_in_all: {file: ../textures/unified-in-all-labels.png}

passes:
  - {name: reset, compute: ../../shaders/graphics/unified-reset.comp, threads: 4 * 256}
  - {name: paint, compute: ../../shaders/graphics/unified.comp, threads: [256, 256]}

  - name: backdrop
    draw: [../../shaders/graphics/fullscreen.vert, ../../shaders/graphics/backdrop.frag]
    vertices: 3
    depth: {test: always, write: false}

  - name: torus
    draw:
      - ../../shaders/graphics/unified.vert
      - ../../shaders/graphics/unified.geom
      - ../../shaders/graphics/unified.frag
    objects:
      - {mesh: {shape: torus, detail: detail}, scale: zoom, rotate: [60, 0, 25 + 20 * time],
         translate: [-2.75, 0.2, 0]}

  - {name: sum, compute: ../../shaders/graphics/unified-sum.comp, groups: 1}

  - name: chart
    draw: [../../shaders/graphics/fullscreen.vert, ../../shaders/graphics/unified-chart.frag]
    vertices: 3
    depth: {test: always, write: false}
    blend: alpha

expect:
  # A driver may shade a vertex or a triangle more than once, but none less than once.
  - {buffer: totals, at: 0, at_least: (detail + 1) * (detail / 2 + 1)}
  - {buffer: totals, at: 1, at_least: 2 * detail * (detail / 2)}
  # The torus covers at least its flat ring, of radii 0.4 and 1, tilted by 30 degrees.
  - {buffer: totals, at: 2,
     at_least: floor(pi * (1 - 0.4 * 0.4) * pow(100 * zoom, 2) * cos(pi / 6))}
  - {buffer: totals, at: 3, equals: 256 * 256}
  # Some unit ran all four stages.
  - {buffer: units, at: 1, at_least: 1}
