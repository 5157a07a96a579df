export { analyzeReplay, type AnalysedSegment, type Analysis, type AnalysisOptions } from '../../actors/ra3/analysis.js';
export type { AnalysisSegment, TacticalClaim, UnitIdGuess, ValidationIssue } from '../../guards/ra3/claims.js';
export type { OperationFact, Player, Replay } from '../../guards/ra3/facts.js';
export type { KnowledgeEntry, KnowledgeScope, KnowledgeSet, KnowledgeTag } from '../../guards/ra3/knowledge.js';
export type { EvidenceLevel } from '../../guards/review.js';
export { loadKnowledge, readReplay, type ReadOptions } from './files.js';
