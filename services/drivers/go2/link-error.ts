/** A link that could not be made: what was seen, and what the owner should look at. */
export class LinkError extends Error {
  override readonly name = 'LinkError';

  constructor(
    readonly seen: string,
    readonly likelyCause: string,
  ) {
    // The engine's wording of a fault supplies the last full stop.
    super(`${seen} ${likelyCause.replace(/\.$/, '')}`);
  }
}
