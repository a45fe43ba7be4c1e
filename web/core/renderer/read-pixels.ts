/**
 * The bound framebuffer as ImageData. GL's pixels are premultiplied, and the canvas's rows run
 * upwards.
 */
export function readFramebuffer(
  gl: WebGL2RenderingContext,
  width: number,
  height: number,
  upwards: boolean,
): ImageData {
  const raw = new Uint8Array(width * height * 4);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, raw);

  const image = new ImageData(width, height);
  const { data } = image;
  const row = width * 4;
  for (let y = 0; y < height; y++) {
    data.set(raw.subarray(y * row, (y + 1) * row), (upwards ? height - 1 - y : y) * row);
  }
  for (let i = 0; i < data.length; i += 4) {
    const alpha = data[i + 3]!;
    if (alpha === 0 || alpha === 255) continue;
    for (let channel = i; channel < i + 3; channel++)
      data[channel] = (data[channel]! * 255) / alpha;
  }
  return image;
}
