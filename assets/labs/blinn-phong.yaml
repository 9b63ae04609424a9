title: "Blinn-Phong lighting: ambient, diffuse and specular"
about: >
  Three terms add up to a shiny surface. Ambient light is the same everywhere, diffuse light follows
  the cosine between the normal and the light, and the highlight sits where the normal is halfway
  between the light and the eye. Raise `shininess` to tighten the highlight, and move `light`. Then
  take `for_display` out of the shader to see the result without gamma.

size: [800, 450]

params:
  ambient: {default: 0.06, min: 0, max: 0.5}
  shininess: {default: 24.0, min: 1, max: 200}
  light: [-0.48, 0.64, 0.6]
  tint: [0.8, 0.16, 0.04, 1]

camera: {eye: [0, 0, 1000], target: [0, 0, 0], ortho: 4.5, near: 990, far: 1010} # 100 pixels a unit

images:
  labels: {file: ../textures/blinn-phong-labels.png}

passes:
  - name: backdrop
    draw: [../../shaders/graphics/fullscreen.vert, ../../shaders/graphics/backdrop.frag]
    vertices: 3
    samples: 4
    depth: {test: always, write: false}

  - name: terms
    draw: [../../shaders/graphics/mesh.vert, ../../shaders/graphics/blinn-phong.frag]
    objects:
      - {mesh: &ball {shape: sphere, detail: 64}, scale: 0.8, translate: [-3, 1.15, 0],
         set: {shown: [1, 0, 0]}}
      - {mesh: *ball, scale: 0.8, translate: [-1, 1.15, 0], set: {shown: [0, 1, 0]}}
      - {mesh: *ball, scale: 0.8, translate: [1, 1.15, 0], set: {shown: [0, 0, 1]}}
      - {mesh: *ball, scale: 0.8, translate: [3, 1.15, 0], set: {shown: [1, 1, 1]}}
      - {mesh: &knot ../meshes/knot.obj, scale: 0.8, translate: [-3, -0.8, 0],
         set: {shown: [1, 0, 0]}}
      - {mesh: *knot, scale: 0.8, translate: [-1, -0.8, 0], set: {shown: [0, 1, 0]}}
      - {mesh: *knot, scale: 0.8, translate: [1, -0.8, 0], set: {shown: [0, 0, 1]}}
      - {mesh: *knot, scale: 0.8, translate: [3, -0.8, 0], set: {shown: [1, 1, 1]}}
    cull: back
    samples: 4

  - name: labels
    draw: [../../shaders/graphics/fullscreen.vert, ../../shaders/graphics/labels.frag]
    vertices: 3
    depth: {test: always, write: false}
    blend: alpha

expect:
  # The middle of a ball faces the eye: its cosine is 0.6 to the light, and sqrt(0.8) to the
  # halfway vector (-0.27, 0.36, 0.89).
  - {image: screen, at: [100, 110], tolerance: {absolute: 0.01},
     equals: [pow(0.8 * ambient, 1 / 2.2), pow(0.16 * ambient, 1 / 2.2), pow(0.04 * ambient, 1 / 2.2), 1]}
  - {image: screen, at: [300, 110], tolerance: {absolute: 0.015},
     equals: [pow(0.8 * 0.6, 1 / 2.2), pow(0.16 * 0.6, 1 / 2.2), pow(0.04 * 0.6, 1 / 2.2), 1]}
  - {image: screen, at: [500, 110], tolerance: {absolute: 0.03},
     equals: [&sheen "pow(0.8, shininess / 2 / 2.2)", *sheen, *sheen, 1]}
  # The highlight peaks where the normal is the halfway vector, on a ball of 80 pixels' radius.
  - {image: screen, at: [500 - 22, 110 - 29], at_least: 0.98}
