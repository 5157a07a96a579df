import type { Claim } from '../../guards/ra3/claims.js';
import type { OperationFact } from '../../guards/ra3/facts.js';
import type { AnalysedSegment, Analysis } from './analysis.js';

const MOST_FACTS_SHOWN = 3;

const minutes = (seconds: number): string =>
  `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, '0')}`;

const orderOf = ({ time, command, asset, specialPower, count }: OperationFact): string =>
  [minutes(time), command, asset ?? specialPower, count === 5 && 'x5'].filter(Boolean).join(' ');

const section = (title: string, lines: readonly string[]): string[] =>
  lines.length > 0 ? [title, ...lines.map((line) => `  ${line}`)] : [];

/** An analysis as plain text. */
export function reportOf({ mod, map, duration, players, guesses, segments, evidence }: Analysis): string {
  const facts = new Map(evidence.map((fact) => [fact.id, fact]));
  const claimLines = (claim: Claim): string[] => {
    const subject =
      'unitId' in claim ? `Unit ${claim.unitId}: ${claim.asset}` : `Player ${claim.player}: ${claim.conclusion}`;
    const others = claim.alternatives.length > 0 ? `; or ${claim.alternatives.join(', ')}` : '';
    const cited = claim.facts.slice(0, MOST_FACTS_SHOWN).flatMap((id) => facts.get(id) ?? []);
    return [`${subject} (${claim.level}${others})`, ...cited.map((fact) => `  fact ${fact.id}, ${orderOf(fact)}`)];
  };
  const playerLines = ({ id, name, kind, faction, buildOrder }: Analysis['players'][number]): string[] =>
    section(`\nPlayer ${id}${name ? ` "${name}"` : ''}: ${kind}, ${faction ?? 'unknown faction'}`, [
      ...(buildOrder.length > 0 ? section('Build order', buildOrder.map(orderOf)) : ['No build orders are recorded.']),
      ...section('Units', guesses.filter(({ player }) => player === id).flatMap(claimLines)),
    ]);
  const segmentLines = (segment: AnalysedSegment): string[] =>
    section(`\n${minutes(segment.start)} to ${minutes(segment.end)}: ${segment.title}`, [
      ...[...segment.claims, ...segment.guesses].flatMap(claimLines),
      ...section(
        'Not borne out',
        segment.unresolved.map(({ action, kind, message }) => `${action} (${kind}) ${message}`),
      ),
    ]);

  return [
    `${map} (${mod}), ${minutes(duration)}`,
    ...players.filter(({ kind }) => kind !== 'observer').flatMap(playerLines),
    ...segments.flatMap(segmentLines),
  ].join('\n');
}
