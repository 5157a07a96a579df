import * as z from 'zod';
import { evidenceLevelSchema, type ValidationIssue as Issue } from '../review.js';
import { printable } from './facts.js';

const CHATTER =
  /\b(sorry|apolog\w+|my (mistake|error|bad)|you( a|')re right|correct(ed|ion)|revis(ed|ion)|(previous|earlier|last) (answer|draft|response|analysis))\b|抱歉|对不起|更正|修正后|申し訳|すみません|訂正/i;

/** Talk about the revision is no part of the analysis, even when a model puts it inside a claim. */
const withoutChatter = (text: string): string =>
  printable(text)
    .split(/(?<=[.!?:] |[。！？：])/)
    .filter((sentence) => !CHATTER.test(sentence))
    .join('')
    .trim();

const prose = z.string().max(1_000).overwrite(withoutChatter);
const assetName = z.string().max(100).overwrite(printable);
const support = { level: evidenceLevelSchema, facts: z.array(z.int()).max(50).default([]) };

const unitIdGuessSchema = z.object({
  unitId: z.int(),
  asset: assetName,
  ...support,
  alternatives: z.array(assetName).max(50).default([]),
});
/** What kind of object a UnitId is. */
export type UnitIdGuess = z.output<typeof unitIdGuessSchema>;

const tacticalClaimSchema = z.object({
  player: z.int(),
  conclusion: prose.min(1),
  /** What the conclusion says that the player had. */
  assets: z.array(assetName).max(20).default([]),
  ...support,
  alternatives: z.array(prose).max(10).default([]),
});
/** What a player was doing. */
export type TacticalClaim = z.output<typeof tacticalClaimSchema>;

export type Claim = UnitIdGuess | TacticalClaim;

export const claimsSchema = z.object({
  guesses: z.array(unitIdGuessSchema).max(100),
  claims: z.array(tacticalClaimSchema).max(30),
});

const analysisSegmentSchema = z.object({ start: z.number(), end: z.number(), title: prose });
/** A phase of the game, in seconds. Segments may overlap. */
export type AnalysisSegment = z.output<typeof analysisSegmentSchema>;

export const segmentsSchema = z.object({ segments: z.array(analysisSegmentSchema).min(1).max(12) });

export interface ValidationIssue extends Issue<
  'contradiction' | 'weakEvidence' | 'missingAlternative' | 'impossibleTimeline'
> {
  /** Absent when the answer could not be read at all. */
  claim?: Claim;
  /** The facts that show it. */
  facts: readonly number[];
}
