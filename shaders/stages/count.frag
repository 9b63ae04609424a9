#version 450
// Blended by addition, this counts the fragments at each pixel.
layout(location = 0) out float count;

void main() {
    count = 1;
}
