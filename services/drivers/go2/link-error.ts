/** A link that could not be made: what was seen, and what the owner should look at. */
export class LinkError extends Error {
  override readonly name = 'LinkError';

  constructor(
    readonly seen: string,
    readonly likelyCause: string,
  ) {
    super(`${seen} ${likelyCause}`);
  }
}
