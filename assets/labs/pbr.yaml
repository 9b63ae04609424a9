title: Physically based shading, from polished to rough and from metal to plastic
about: >
  One formula and two numbers give all of these materials. Roughness grows to the right, and spreads
  the same light over a wider, dimmer highlight. The gold in the top row colours its reflection and
  has no diffuse light; the plastics below reflect white over their own colour. Set `sky` to 0 to
  see the sun's share alone, or return D, G or F from the shader by itself.

size: [800, 450]

params:
  sun: {default: 1.0, min: 0, max: 4}
  sky: {default: 0.3, min: 0, max: 1}
  light: [-0.48, 0.64, 0.6]

camera: {eye: [0, 0, 1000], target: [0, 0, 0], ortho: 4.5, near: 990, far: 1010} # 100 pixels a unit

images:
  labels: {file: ../textures/pbr-labels.png}

passes:
  - name: backdrop
    draw: [../../shaders/graphics/fullscreen.vert, ../../shaders/graphics/backdrop.frag]
    vertices: 3
    samples: 4
    depth: {test: always, write: false}

  - repeat: 6
    index: column
    passes:
      - name: balls
        draw: [../../shaders/graphics/mesh.vert, ../../shaders/graphics/pbr.frag]
        set: {roughness: (column + 1) / 6.0}
        objects:
          - {mesh: &ball {shape: sphere, detail: 48}, scale: 0.56,
             translate: [1.25 * column - 3.12, 1.45, 0],
             set: {metallic: 1, tint: [1, 0.6, 0.15, 1]}}
          - {mesh: *ball, scale: 0.56, translate: [1.25 * column - 3.12, 0.2, 0],
             set: {metallic: 0, tint: [0.6, 0.03, 0.02, 1]}}
          - {mesh: *ball, scale: 0.56, translate: [1.25 * column - 3.12, -1.05, 0],
             set: {metallic: 0, tint: [0.01, 0.2, 0.3, 1]}}
        cull: back
        samples: 4

  - name: labels
    draw: [../../shaders/graphics/fullscreen.vert, ../../shaders/graphics/labels.frag]
    vertices: 3
    depth: {test: always, write: false}
    blend: alpha

# In the middle of a ball n.v = 1, n.l = 0.6 and (n.h)^2 = 0.8, and the surroundings give 0.55 sky.
# There D = 1 / pi at roughness 1/2 and 1, so a surface reflects F (G sun / 4 + 0.55 sky).
expect:
  # Gold at roughness 1/2, where G = 0.923: F * 0.396. At roughness 1, where G = 0.75: F * 0.353.
  - {image: screen, at: [338, 80], tolerance: {absolute: 0.025},
     equals: [pow(0.396, 1 / 2.2), pow(0.6 * 0.396, 1 / 2.2), pow(0.15 * 0.396, 1 / 2.2), 1]}
  - {image: screen, at: [713, 80], tolerance: {absolute: 0.01},
     equals: [pow(0.353, 1 / 2.2), pow(0.6 * 0.353, 1 / 2.2), pow(0.15 * 0.353, 1 / 2.2), 1]}
  # Rough red plastic reflects 0.04 * 0.353, and scatters albedo * (0.96 * 0.6 sun + 0.55 sky).
  - {image: screen, at: [713, 205], tolerance: {absolute: 0.015},
     equals: [pow(0.014 + 0.6 * 0.741, 1 / 2.2), pow(0.014 + 0.03 * 0.741, 1 / 2.2),
              pow(0.014 + 0.02 * 0.741, 1 / 2.2), 1]}
  # At roughness 1/3, D peaks at 81 / pi where n = h: even 4% of that is nearly white.
  - {image: screen, at: [213 - 15, 205 - 20], at_least: 0.85}
