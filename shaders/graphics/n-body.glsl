// All bodies are alike, and together they have the mass 1. Gravity's constant is 1 too.
struct Body {
    vec4 position, velocity; // w is unused
};
