title: A sky and its reflections from one cube map
about: >
  Six pictures make a cube map, which is looked up by direction. The sky is drawn last, as one
  triangle at the greatest depth, so it is shaded only where nothing else is. The mirrors look up the
  same map along the reflected ray, and so show what is behind you, but never each other. Move
  `heading` and `fov`, then change `reflect` to `refract` to make glass.

size: [800, 450]

params:
  heading: {default: 0.0, min: -3.14, max: 3.14} # radians
  fov: {default: 60.0, min: 20, max: 120}

camera: {eye: [4 * sin(heading), 0, 4 * cos(heading)], target: [0, 0, 0], fov: fov}

images:
  sky:
    file: [../textures/sky-right.png, ../textures/sky-left.png, ../textures/sky-up.png,
           ../textures/sky-down.png, ../textures/sky-back.png, ../textures/sky-front.png]
    mipmaps: true

passes:
  - name: mirrors
    draw: [../../shaders/graphics/mesh.vert, ../../shaders/graphics/mirror.frag]
    objects:
      - {mesh: {shape: sphere, detail: 96}, set: {tint: [0.9, 0.9, 0.9, 1]}}
      - {mesh: {shape: torus, detail: 96}, scale: 0.95, rotate: [65 + 20 * time, -45, 0],
         translate: [2.35, 0, 0],
         set: {tint: [1, 0.85, 0.6, 1]}}
    cull: back
    samples: 4

  - name: sky
    draw: [../../shaders/graphics/skybox.vert, ../../shaders/graphics/skybox.frag]
    vertices: 3
    samples: 4
    depth: {test: less_equal, write: false}

expect:
  # The map has its sun in the direction (-0.6, 0.25, -1), and the focal length is 390 pixels.
  - {image: screen, at: [400 - 234, 225 - 97], at_least: [0.98, 0.95, 0.8, 1]}
  # The ball's normal at 39.4 degrees up sends the line of sight to the zenith, 77 pixels above its
  # centre. The map is (0.1, 0.2, 0.5) there, and the lake straight below has 60% of that.
  - {image: screen, at: [400, 225 - 77], equals: [0.9 * 0.1, 0.9 * 0.2, 0.9 * 0.5, 1],
     tolerance: {absolute: 0.02}}
  - {image: screen, at: [400, 225 + 77], equals: [0.54 * 0.1, 0.54 * 0.2, 0.54 * 0.5, 1],
     tolerance: {absolute: 0.02}}
