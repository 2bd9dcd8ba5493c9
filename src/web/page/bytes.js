// Bytes as text, and packed small.

/**
 * One character for each byte, which is what `btoa` takes.
 * @param {Uint8Array} bytes
 */
function toCharacters(bytes) {
  let text = "";
  // A function takes only so many arguments.
  for (let start = 0; start < bytes.length; start += 8192) {
    text += String.fromCharCode(...bytes.subarray(start, start + 8192));
  }
  return text;
}

/** @param {string} text */
export function fromCharacters(text) {
  const bytes = new Uint8Array(text.length);
  for (let place = 0; place < text.length; place++) {
    bytes[place] = text.charCodeAt(place);
  }
  return bytes;
}

/**
 * Gzipped, and in the kind of base64 that can stand in an address.
 * @param {string} text
 */
export async function pack(text) {
  const packed = await new Response(new Blob([text]).stream().pipeThrough(new CompressionStream("gzip"))).arrayBuffer();
  return btoa(toCharacters(new Uint8Array(packed))).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/**
 * It stops with a RangeError as soon as it has passed `most` bytes.
 * @param {string} base64
 * @param {number} most
 */
export async function unpack(base64, most) {
  const packed = fromCharacters(atob(base64.replaceAll("-", "+").replaceAll("_", "/")));
  // The browser unpacks a whole chunk at once, and that can grow a thousand times.
  const chunks = new ReadableStream({
    start(queue) {
      for (let start = 0; start < packed.length; start += 8192) {
        queue.enqueue(packed.subarray(start, start + 8192));
      }
      queue.close();
    },
  });
  const reader = chunks.pipeThrough(new DecompressionStream("gzip")).getReader();
  const parts = [];
  let size = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    size += part.value.length;
    if (size > most) {
      await reader.cancel();
      throw new RangeError(`it unpacks to over ${most} bytes`);
    }
    parts.push(part.value);
  }
  return new Blob(parts);
}
