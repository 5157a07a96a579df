/** Adding zero turns -0, which JSON cannot carry, into 0. */
export const round = (value: number, decimals = 2): number => Number(value.toFixed(decimals)) + 0;
