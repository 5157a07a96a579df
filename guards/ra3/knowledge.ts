const TYPES = ['infantry', 'vehicle', 'aircraft', 'naval', 'structure', 'player'];
const CAPABILITIES = [
  'builder',
  'pack',
  'unpack',
  'amphibious',
  'returnToProducer',
  'transport',
  'harvester',
  'starting',
];
const ROLES = ['antiInfantry', 'antiVehicle', 'antiAir', 'antiNaval', 'antiStructure'];
const REFERENCES = ['specialPower', 'produces', 'becomes', 'comesWith', 'variant'] as const;

type Reference = (typeof REFERENCES)[number];

/** A word of the taxonomy, or a reference such as `specialPower:PackReplaceSelf`. */
export type KnowledgeTag = string;

export type KnowledgeScope = { kind: 'global' } | { kind: 'faction' | 'map'; name: string };

export interface KnowledgeEntry {
  id: string;
  tags: readonly KnowledgeTag[];
  /** Markdown. */
  text: string;
  /** From the path of the entry's file. */
  scope: KnowledgeScope;
}

/** All that is known of one mod. It inherits nothing. */
export interface KnowledgeSet {
  name: string;
  entries: readonly KnowledgeEntry[];
}

/** An entry with a type is a kind of object in the game. Any other is a note, for prompts only. */
export const isAsset = ({ tags }: KnowledgeEntry): boolean => tags.some((tag) => TYPES.includes(tag));

export const factionOf = ({ scope }: KnowledgeEntry): string | undefined =>
  scope.kind === 'faction' ? scope.name : undefined;

export const referencesOf = ({ tags }: KnowledgeEntry, kind: Reference): string[] =>
  tags.filter((tag) => tag.startsWith(`${kind}:`)).map((tag) => tag.slice(kind.length + 1));

/** The game's prefix is sometimes `SpecialPower_` and sometimes `SpecialPower`. Tags may leave it out. */
export const shortPower = (name: string): string => name.replace(/^SpecialPower_?/i, '');

/** Every name that a replay's hashes may stand for. */
export function namesIn({ entries }: KnowledgeSet): string[] {
  return entries.flatMap((entry) => [
    entry.id,
    ...REFERENCES.flatMap((kind) => referencesOf(entry, kind)),
    ...referencesOf(entry, 'specialPower').flatMap((power) => [`SpecialPower${power}`, `SpecialPower_${power}`]),
  ]);
}

function scopeOf(path: string): KnowledgeScope {
  const [folder, name, ...rest] = path.toLowerCase().split('/');
  if (folder === 'global' && name) return { kind: 'global' };
  if (folder === 'factions' && name && rest.length > 0) return { kind: 'faction', name };
  if (folder === 'maps' && name && rest.length > 0) return { kind: 'map', name };
  throw new Error(`${path} must be in global/, factions/<name>/ or maps/<id>/`);
}

function checkTag(tag: string, where: string): void {
  const words = [...TYPES, ...CAPABILITIES, ...ROLES];
  if (words.includes(tag) || REFERENCES.some((kind) => new RegExp(`^${kind}:\\w+$`).test(tag))) return;
  const known = [...words, ...REFERENCES.map((kind) => `${kind}:<name>`)].join(', ');
  throw new Error(`${where} has the unknown tag "${tag}". The tags are: ${known}`);
}

function entriesIn(path: string, markdown: string): KnowledgeEntry[] {
  const scope = scopeOf(path);
  const sections = markdown.split(/^## +/m).slice(1);
  if (sections.length === 0) throw new Error(`${path} has no entry. An entry is "## Id", a "Tags:" line and its text`);
  return sections.map((section) => {
    const [heading = '', ...lines] = section.split('\n');
    const id = heading.trim();
    const body = lines.join('\n').trim();
    // A line of tags that ends in a comma goes on in the next.
    const [tagLines = '', list = ''] = /^tags:((?:.*,[ \t]*\n)*.*)/i.exec(body) ?? [];
    const tags = list.split(/[\s,]+/).filter(Boolean);
    for (const tag of tags) checkTag(tag, `${path}: ${id}`);
    return { id, tags, text: body.slice(tagLines.length).trim(), scope };
  });
}

/** Makes a set from its Markdown files, keyed by their paths inside it. */
export function parseKnowledge(name: string, files: Readonly<Record<string, string>>): KnowledgeSet {
  const entries = Object.entries(files).flatMap(([path, markdown]) => entriesIn(path, markdown));
  const seen = new Set<string>();
  for (const { id, scope } of entries) {
    const key = `${scope.kind === 'map' ? scope.name : ''}/${id.toLowerCase()}`;
    if (seen.has(key)) throw new Error(`the entry ${id} is given twice`);
    seen.add(key);
  }
  return { name, entries };
}
