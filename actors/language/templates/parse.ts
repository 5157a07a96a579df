import type { Language } from '../../../guards/language.js';
import { PARAMETER_UNITS, type UnitName } from '../numbers/quantities.js';
import { wordsOf } from '../text/tokens.js';
import {
  inAnyOrder,
  inOrder,
  markPattern,
  NOTHING,
  oneOf,
  partPattern,
  slotPattern,
  wordsPattern,
  type Constant,
  type Pattern,
  type Slot,
} from './pattern.js';

export interface TemplateSource {
  language: Language;
  parts: Readonly<Record<string, string>>;
  readings?: Readonly<Record<string, string>>;
  /** The values of a parameter's enum. */
  choicesOf(param: string): readonly Constant[];
}

const PIECE = /[()[\]|;]|<[^<>]*>|\{[^{}]*\}|(?:\\.|[^()[\]|;<>{}\\])+|[^]/g;
const LONGEST_READING = 3;

function constant(text: string): Constant {
  if (text === 'true' || text === 'false') return text === 'true';
  return /^-?\d+(\.\d+)?$/.test(text) ? Number(text) : text;
}

function slotOf(param: string, type: string): Slot | undefined {
  if (type === 'number') return { type, param };
  if (type === 'text') return { type, param, form: 'either' };
  if (type === 'quoted' || type === 'bare') return { type: 'text', param, form: type };
  if (type === 'it' || type === 'ask') return { type: 'target', param, unsaid: type };
  if (type.startsWith('@')) return { type: 'target', param, targetKind: type.slice(1) };
  const [, dimension, unitRequired] = /^(length|angle|duration)(!)?$/.exec(type) ?? [];
  if (!dimension) return undefined;
  const unitName = param.slice(param.lastIndexOf('_') + 1) as UnitName;
  const unit = Object.hasOwn(PARAMETER_UNITS, unitName) ? PARAMETER_UNITS[unitName] : undefined;
  if (unit?.dimension !== dimension) throw new Error(`the name "${param}" does not end in a unit of ${dimension}`);
  return { type: 'quantity', param, unit, unitName, unitRequired: Boolean(unitRequired) };
}

function negated(pattern: Pattern): Pattern {
  if (pattern.kind !== 'slot' || pattern.slot.type !== 'quantity') throw new Error('only a quantity can be negated');
  const { unit } = pattern.slot;
  return slotPattern({ ...pattern.slot, unit: { ...unit, size: -unit.size } });
}

/** Makes the function that compiles one language's templates. Equal pieces are compiled once, and shared. */
export function templateParser(source: TemplateSource): (template: string) => Pattern {
  const compiled = new Map<string, Pattern>();
  const open = new Set<string>();
  const words = (text: string): Pattern => wordsPattern(text.trim(), wordsOf(text, source.language));

  function literal(text: string): Pattern {
    const { readings } = source;
    if (!readings) return words(text);
    for (let at = 0; at < text.length; at++) {
      for (let end = Math.min(text.length, at + LONGEST_READING); end > at && text.charCodeAt(at) > 0x4dff; end--) {
        const written = text.slice(at, end);
        const spoken = readings[written];
        if (!spoken) continue;
        const spellings = written === text ? oneOf([written, ...spoken.split('|')].map(words)) : piece(written);
        return inOrder(
          [words(text.slice(0, at)), spellings, piece(text.slice(end))].filter((item) => item !== NOTHING),
        );
      }
    }
    return words(text);
  }

  function part(name: string): Pattern {
    const template = Object.hasOwn(source.parts, name) ? source.parts[name] : undefined;
    if (template === undefined) throw new Error(`there is no part <${name}>`);
    if (open.has(name)) throw new Error(`the part <${name}> contains itself`);
    open.add(name);
    const pattern = parse(template);
    open.delete(name);
    return partPattern(pattern);
  }

  function braces(inside: string): Pattern {
    if (inside === '?') return markPattern({ type: 'offer' });
    const [, cue, silent] = /^#(.+?)(\?)?$/.exec(inside) ?? [];
    if (cue) return markPattern({ type: 'cue', cue, silent: Boolean(silent) || cue.startsWith('_') });
    if (inside === 'target') return slotPattern({ type: 'target', param: 'target' });
    if (inside.startsWith('-')) return negated(braces(inside.slice(1)));
    const [, param, sign, rest] = /^(\w+)\s*([:=~])\s*([^]+)$/.exec(inside) ?? [];
    if (!param || !rest) throw new Error(`{${inside}} is not a slot`);
    if (sign !== ':') return markPattern({ type: 'value', param, value: constant(rest), assumed: sign === '~' });
    const slot = slotOf(param, rest);
    if (slot) return slotPattern(slot);
    if (rest !== 'choice' && !rest.includes('|')) throw new Error(`"${rest}" is not a type of slot`);
    const values = rest === 'choice' ? source.choicesOf(param) : rest.split('|').map((word) => constant(word.trim()));
    if (values.length === 0) throw new Error(`no action has an enum named "${param}"`);
    return oneOf(values.map((value) => inOrder([piece(String(value)), markPattern({ type: 'value', param, value })])));
  }

  function piece(text: string): Pattern {
    let pattern = compiled.get(text);
    if (pattern) return pattern;
    if (/^[<>{}\\]$/.test(text)) throw new Error(`a "${text}" has no partner`);
    if (text.startsWith('<')) pattern = part(text.slice(1, -1).trim());
    else if (text.startsWith('{')) pattern = braces(text.slice(1, -1).trim());
    else pattern = literal(text.replace(/\\(.)/g, '$1').replace(/\s+/g, ' '));
    compiled.set(text, pattern);
    return pattern;
  }

  function parse(template: string): Pattern {
    const pieces = template.match(PIECE) ?? [];
    let at = 0;

    function group(closer: string | undefined): Pattern {
      const members: Pattern[] = [];
      let alternatives: Pattern[] = [];
      let items: Pattern[] = [];
      for (;;) {
        const text = pieces[at++];
        if (text === closer || text === '|' || text === ';') {
          alternatives.push(inOrder(items));
          items = [];
          if (text === '|') continue;
          members.push(oneOf(alternatives));
          alternatives = [];
          if (text === closer) return inAnyOrder(members);
        } else if (text === undefined) throw new Error(`a "${closer}" is missing`);
        else if (text === ')' || text === ']') throw new Error(`a "${text}" has no partner`);
        else if (text === '(') items.push(group(')'));
        else if (text === '[') items.push(oneOf([NOTHING, group(']')]));
        else if (text.trim()) items.push(piece(text.trim()));
      }
    }
    return group(undefined);
  }

  return (template) => {
    try {
      return parse(template);
    } catch (error) {
      const where = open.size > 0 ? ` in <${[...open].join('> <')}>` : '';
      open.clear();
      const cause = error instanceof Error ? error.message : String(error);
      throw new TypeError(`Invalid ${source.language} template "${template}": ${cause}${where}`);
    }
  };
}
