/** Each preference in turn narrows the candidates, unless it would leave none. The rules refuse what is then left. */
export const preferring = <Candidate>(
  candidates: readonly Candidate[],
  preferences: readonly ((candidate: Candidate) => boolean)[],
): readonly Candidate[] =>
  preferences.reduce((left, isPreferred) => {
    const preferred = left.filter(isPreferred);
    return preferred.length > 0 ? preferred : left;
  }, candidates);
