/** Thrown by a read past the end, so that no length in a file is ever believed. */
export class OutOfBytes extends Error {
  constructor() {
    super('it ends too soon');
  }
}

/** Reads little-endian values in order. */
export class Cursor {
  readonly #bytes: Uint8Array;
  readonly #view: DataView;
  position = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  }

  /** Passes over some bytes, and gives the position of the first. */
  skip(length: number): number {
    if (length > this.#bytes.length - this.position) throw new OutOfBytes();
    this.position += length;
    return this.position - length;
  }

  u8(): number {
    return this.#view.getUint8(this.skip(1));
  }

  u16(): number {
    return this.#view.getUint16(this.skip(2), true);
  }

  u32(): number {
    return this.#view.getUint32(this.skip(4), true);
  }

  f32(): number {
    return this.#view.getFloat32(this.skip(4), true);
  }

  bytes(length: number): Uint8Array {
    return this.#bytes.subarray(this.skip(length), this.position);
  }

  text(length: number): string {
    return new TextDecoder().decode(this.bytes(length));
  }

  /** Passes over zero-ended UTF-16. */
  skipWideText(): void {
    while (this.u16() !== 0);
  }
}
