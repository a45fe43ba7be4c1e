uniform vec4 qu_color;

out vec4 qo_color;

void main() {
    qo_color = qu_color;
}
