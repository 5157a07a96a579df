import type * as z from 'zod';
import { explain } from '../explain.js';

const LONGEST_ANSWER = 100_000;

/** A reasoning model's thoughts hold braces, and drafts that it went on to discard. */
function withoutThoughts(text: string): string {
  const end = text.lastIndexOf('</think>');
  if (end >= 0) return text.slice(end);
  return text.includes('<think>') ? '' : text;
}

/** The one JSON object in a text, past any fence or prose. What was cut off is never mended: half a plan is no plan. */
function jsonIn(text: string): unknown {
  if (text.length > LONGEST_ANSWER) throw new Error('it is too long');
  const body = withoutThoughts(text);
  return JSON.parse(body.slice(Math.max(body.indexOf('{'), 0), body.lastIndexOf('}') + 1));
}

/** Reads what a model answered, as text or as parsed JSON. The problem is worded for the model. */
export function parseAnswer<Schema extends z.ZodType>(
  schema: Schema,
  answer: unknown,
): { value: z.output<Schema> } | { problem: string } {
  try {
    return { value: schema.parse(typeof answer === 'string' ? jsonIn(answer) : answer) };
  } catch (error) {
    const cause = error instanceof SyntaxError ? 'it is cut off, or is not JSON' : explain(error);
    return { problem: `The answer must be one whole JSON object of the given form (${cause}).` };
  }
}
