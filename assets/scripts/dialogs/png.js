// @ts-check
// Tells a PNG its resolution, without which a word processor takes a 600 dpi figure for six times its size.

const SIGNATURE = 8;
const METRES_AN_INCH = 0.0254;

/** @param {Uint8Array} bytes */
function crc32(bytes) {
  let sum = ~0;
  for (const byte of bytes) {
    sum ^= byte;
    for (let bit = 0; bit < 8; bit++) sum = sum & 1 ? (sum >>> 1) ^ 0xedb88320 : sum >>> 1;
  }
  return ~sum >>> 0;
}

/** The picture with a pHYs chunk after its header, in place of any that the browser wrote.
 * @type {(png: Uint8Array<ArrayBuffer>, dpi: number) => Blob} */
export function withResolution(png, dpi) {
  const chunks = [];
  for (let at = SIGNATURE, length = 0; at < png.length; at += length) {
    length = 12 + new DataView(png.buffer, png.byteOffset).getUint32(at);
    if (String.fromCharCode(...png.subarray(at + 4, at + 8)) !== "pHYs") chunks.push(png.subarray(at, at + length));
  }
  const chunk = new Uint8Array(21);
  const fields = new DataView(chunk.buffer);
  fields.setUint32(0, 9);
  chunk.set(new TextEncoder().encode("pHYs"), 4);
  for (const at of [8, 12]) fields.setUint32(at, Math.round(dpi / METRES_AN_INCH));
  fields.setUint8(16, 1); // the unit is the metre
  fields.setUint32(17, crc32(chunk.subarray(4, 17)));
  return new Blob([png.subarray(0, SIGNATURE), chunks[0], chunk, ...chunks.slice(1)], { type: "image/png" });
}
