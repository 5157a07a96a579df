/** Past any of these comes a quick refusal that names it. */
export const LIMITS = {
  utteranceCharacters: 2_000,
  planSteps: 200,
  dataBytes: 5_000_000,
  dataDepth: 32,
  queuedCommands: 32,
} as const;
