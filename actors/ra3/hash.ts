/** How the game stores a name: SuperFastHash of its lower case, seeded with the length, with a final mix of its own. */
export function hashOf(name: string): number {
  const bytes = new TextEncoder().encode(name.toLowerCase());
  const byte = (at: number): number => bytes[at] ?? 0;
  const pair = (at: number): number => byte(at) | (byte(at + 1) << 8);
  let hash = bytes.length;
  const mix = (left: number, extra: number, right: number): void => {
    hash ^= (hash << left) ^ extra;
    hash = (hash + (hash >>> right)) | 0;
  };

  for (let at = 0; at < bytes.length; at += 4) {
    const left = bytes.length - at;
    hash = (hash + pair(at)) | 0;
    if (left >= 4) mix(16, pair(at + 2) << 11, 11);
    else if (left === 3) mix(16, byte(at + 2) << 18, 11);
    else if (left === 2) mix(11, 0, 17);
    else mix(10, 0, 1);
  }
  mix(3, 0, 5);
  mix(2, 0, 15);
  return (hash ^ (hash << 10)) >>> 0;
}
