import { LIMITS } from './limits.js';

const NOT_ASCII = /[^\0-\x7f]/;

/** Near enough to the length of its JSON, without writing that out. */
const bytesOf = (text: string): number =>
  3 + (NOT_ASCII.test(text) ? new TextEncoder().encode(text).length : text.length);

/**
 * A frozen copy of JSON-like data, so that nobody can change it once it has been checked. It throws as soon as the data
 * passes the limits of size or depth, which also ends a cycle. NaN and Infinity are kept, for a schema to name.
 */
export function frozenCopy<Data>(data: Data): Data {
  let bytes = 0;
  const count = (more: number): void => {
    bytes += more;
    if (bytes > LIMITS.dataBytes) throw new RangeError(`it is larger than the limit of ${LIMITS.dataBytes / 1e6} MB`);
  };
  const copy = (value: unknown, depth: number): unknown => {
    count(typeof value === 'string' ? bytesOf(value) : 2);
    if (['function', 'symbol', 'bigint'].includes(typeof value))
      throw new TypeError(`a ${typeof value} is not JSON data`);
    if (typeof value !== 'object' || value === null) return value;
    if (depth >= LIMITS.dataDepth)
      throw new RangeError(`it is nested deeper than the limit of ${LIMITS.dataDepth} levels`);
    if (Array.isArray(value)) return Object.freeze(Array.from(value, (item) => copy(item, depth + 1)));
    if (Symbol.iterator in value || value instanceof Date)
      throw new TypeError('only plain objects and arrays are JSON data');
    return Object.freeze(
      Object.fromEntries(Object.entries(value).map(([key, item]) => [copy(key, 0), copy(item, depth + 1)])),
    );
  };
  return copy(data, 0) as Data;
}

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
