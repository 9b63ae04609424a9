title: Why transparent things are drawn from back to front
about: >
  In all three groups the red disc is nearest and the blue one farthest. Alpha blending lays each
  colour over what is already there, so only the left group, drawn from the back, is right. In the
  middle the far disc comes last and looks nearest. On the right, depth writes make the red disc hide
  the others altogether. Vary `alpha`, then try `blend: add`, for which order does not matter.

size: [800, 450]

params:
  alpha: {default: 0.6, min: 0, max: 1}

camera: {eye: [0, 0, 10], target: [0, 0, 0], ortho: 4.5} # 100 pixels a unit

images:
  labels: {file: ../textures/blend-order-labels.png}

passes:
  - name: back_to_front
    draw: &shaders [../../shaders/graphics/mesh.vert, ../../shaders/graphics/solid.frag]
    objects:
      - {mesh: &disc {shape: sphere, detail: 64}, scale: &flat [0.8, 0.8, 0.01],
         translate: [-2.2, -0.1, -1],
         set: &blue {tint: [0.1, 0.5, 1, alpha]}}
      - {mesh: *disc, scale: *flat, translate: [-3, -0.1, 0],
         set: &yellow {tint: [1, 0.9, 0.1, alpha]}}
      - {mesh: *disc, scale: *flat, translate: [-2.6, 0.6, 1],
         set: &red {tint: [1, 0.1, 0.2, alpha]}}
    clear: 0.1
    cull: back
    samples: 4
    blend: alpha

  - name: front_to_back
    draw: *shaders
    objects:
      - {mesh: *disc, scale: *flat, translate: [0, 0.6, 1], set: *red}
      - {mesh: *disc, scale: *flat, translate: [-0.4, -0.1, 0], set: *yellow}
      - {mesh: *disc, scale: *flat, translate: [0.4, -0.1, -1], set: *blue}
    cull: back
    samples: 4
    depth: {write: false}
    blend: alpha

  - name: front_to_back_with_depth
    draw: *shaders
    objects:
      - {mesh: *disc, scale: *flat, translate: [2.6, 0.6, 1], set: *red}
      - {mesh: *disc, scale: *flat, translate: [2.2, -0.1, 0], set: *yellow}
      - {mesh: *disc, scale: *flat, translate: [3, -0.1, -1], set: *blue}
    cull: back
    samples: 4
    depth: {write: true}
    blend: alpha

  - name: labels
    draw: [../../shaders/graphics/fullscreen.vert, ../../shaders/graphics/labels.frag]
    vertices: 3
    depth: {test: always, write: false}
    blend: alpha

# Where all three overlap, the last drawn weighs 0.6, the one before 0.6 * 0.4 = 0.24, the first
# 0.6 * 0.4^2 = 0.096, and the wall adds 0.1 * 0.4^3 = 0.0064.
expect:
  - {image: screen, at: [140, 212], tolerance: {absolute: 0.01}, # red, yellow, blue
     equals: [0.6 + 0.24 + 0.0096 + 0.0064, 0.06 + 0.216 + 0.048 + 0.0064, 0.12 + 0.024 + 0.096 + 0.0064, 1]}
  - {image: screen, at: [400, 212], tolerance: {absolute: 0.01}, # blue, yellow, red
     equals: [0.06 + 0.24 + 0.096 + 0.0064, 0.3 + 0.216 + 0.0096 + 0.0064, 0.6 + 0.024 + 0.0192 + 0.0064, 1]}
  - {image: screen, at: [660, 212], tolerance: {absolute: 0.01}, # red and the wall alone
     equals: [0.6 + 0.04, 0.06 + 0.04, 0.12 + 0.04, 1]}
